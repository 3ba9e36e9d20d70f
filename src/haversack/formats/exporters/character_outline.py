"""The character's sections of the text and Markdown formats.

Each heading starts with a word that the typed-list importer treats as a section without items.
"""

from collections.abc import Iterable, Iterator

from haversack.core.i18n import _
from haversack.engine.play.attacks import list_attacks
from haversack.engine.stats.report import CharacterReport
from haversack.model.rules.stats import GroupLayout
from haversack.presentation import character_summary as summary
from haversack.presentation.character_summary import StatRow
from haversack.presentation.modifiers import format_condition, list_conditions
from haversack.presentation.numbers import format_fraction, format_signed
from haversack.presentation.rolls import format_damage
from haversack.presentation.text import join_parts


def build_character_sections(report: CharacterReport) -> dict[str, list[str]]:
    """Return the non-empty lines of each non-empty section, by heading."""
    sections = {
        # Not translated, because the typed-list importer skips the sections with these headings.
        "Stats": _iter_stat_lines(report),
        "Skills and rolls": _iter_roll_lines(report),
        "Features": _iter_feature_lines(report),
        "Spells": _iter_spell_lines(report),
    }
    return {heading: lines for heading, all_lines in sections.items() if (lines := list(filter(None, all_lines)))}


def _append_details(text: str, *details: str) -> str:
    return f"{text} ({joined})" if (joined := join_parts(", ", details)) else text


def _format_row(row: StatRow) -> str:
    rank = _("rank {rank}", rank=format_fraction(row.rank)) if row.rank else ""
    return _append_details(f"{row.label} {row.value}", rank, row.die_cap, *summary.list_mark_texts(row.marks))


def _format_rows(rows: Iterable[StatRow]) -> str:
    return ", ".join(map(_format_row, rows))


def _format_list(label: str, text: str) -> str:
    return text and f"{label}: {text}"


def _iter_stat_lines(report: CharacterReport) -> Iterator[str]:
    character, rules = report.character, report.rules
    yield from (_format_list(detail.label, character.details.get(detail.id, "")) for detail in rules.details)
    yield _format_rows(summary.list_field_rows(report))
    yield ", ".join(
        _append_details(f"{row.label} {row.value}", row.note, *summary.list_mark_texts(row.marks))
        for row in summary.list_score_rows(report)
    )
    yield _format_rows(summary.list_layout_rows(report, GroupLayout.TILES))
    yield from _iter_resource_lines(report)
    yield _format_list(_("Conditions"), ", ".join(format_condition(*c) for c in list_conditions(character, rules)))
    yield _format_list(_("Attuned items"), ", ".join(item.name for item in summary.list_attuned_items(report)))


def _iter_resource_lines(report: CharacterReport) -> Iterator[str]:
    resources = report.stats.resources
    if health := report.rules.health:
        points = resources[health.resource]
        yield _format_list(points.resource.label, summary.format_resource(points) if points.limit else "")
        if health.temporary and (temporary := resources[health.temporary]).current:
            yield _format_list(temporary.resource.label, summary.format_resource(temporary))
        if health.hit_dice:
            dice = resources[health.hit_dice.resource]
            text = _append_details(summary.format_resource(dice), summary.format_hit_die(report))
            yield _format_list(dice.resource.label, text)
        if (saves := health.death_saves) and (check := summary.find_death_save_check(report)):
            tallies = (resources[key] for key in (saves.successes, saves.failures))
            yield _format_list(check.label, ", ".join(f"{t.resource.label} {t.current}" for t in tallies if t.current))
    for value in summary.list_other_resources(report):
        yield _format_list(value.resource.label, summary.format_resource(value) if value.limit else "")


def _iter_roll_lines(report: CharacterReport) -> Iterator[str]:
    for group in summary.list_groups(report.rules, GroupLayout.LIST):
        yield _format_list(group.label, _format_rows(summary.list_group_rows(report, group)))
    for attack in list_attacks(report):
        to_hit = _("{bonus} to hit", bonus=format_signed(attack.check.total_bonus))
        to_hit = _append_details(to_hit, *summary.list_mark_texts(summary.list_check_marks(attack.check)))
        parts = [to_hit, format_damage(attack), summary.format_attack_note(attack)]
        yield _format_list(attack.source.name, join_parts(", ", parts))
    yield from (_format_list(mark.text, mark.source) for mark in summary.build_legend(report))


def _iter_feature_lines(report: CharacterReport) -> Iterator[str]:
    for feature in report.character.features:
        uses = _("{current:,} of {maximum:,}", current=feature.uses, maximum=feature.max_uses) * bool(feature.max_uses)
        text = _append_details(feature.name, uses, summary.format_feature_details(feature, report.rules))
        yield join_parts(": ", [text, feature.notes])


def _iter_spell_lines(report: CharacterReport) -> Iterator[str]:
    if not summary.is_spellcaster(report):
        return
    attribute, rows = report.stats.casting_attribute, summary.list_layout_rows(report, GroupLayout.SPELLCASTING)
    yield join_parts(": ", [attribute.label if attribute else "", _format_rows(rows)])
    for level in summary.list_spell_levels(report):
        if level.slots and level.slots.limit:
            yield _("{level} slots: {count}", level=level.label, count=summary.format_resource(level.slots))
        for spell in level.spells:
            text = _append_details(spell.name, level.label, spell.dice, "" if spell.prepared else _("not prepared"))
            yield join_parts(": ", [text, spell.notes])
