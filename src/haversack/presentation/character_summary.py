"""The character's values as the front page and the text exports list them."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from haversack.core.i18n import _
from haversack.engine.play.attacks import Attack, list_attacks
from haversack.engine.stats.checks import Check
from haversack.engine.stats.report import CharacterReport
from haversack.engine.stats.stat_block import ResourceValue
from haversack.engine.stats.value import Source, StatValue
from haversack.model.abilities import Feature, Spell
from haversack.model.item import Item
from haversack.model.rules.levels import Level
from haversack.model.rules.play import Condition
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import GroupLayout, Stat, StatGroup
from haversack.presentation.derivations import format_source
from haversack.presentation.modifiers import format_modifiers
from haversack.presentation.numbers import format_fraction, format_signed
from haversack.presentation.rolls import format_attack_details, format_mode_mark, format_stat_value
from haversack.presentation.text import join_parts

_MAX_NAMED_ROLLS = 3


class RollMark(NamedTuple):
    text: str  # a few letters, for beside the bonus
    meaning: str
    source: str


class StatRow(NamedTuple):
    label: str
    value: str
    note: str = ""
    marks: tuple[RollMark, ...] = ()
    rank: Fraction | int | None = None  # None if the stat has no rank
    die_cap: str = ""


class SpellLevel(NamedTuple):
    label: str
    slots: ResourceValue | None
    spells: list[Spell]


def _list_penalty_marks(value: StatValue) -> list[RollMark]:
    """Return a mark for each step in which an item, a feature, a condition or the load lowers `value`."""
    marks, previous = [], None
    for step in value.modifiers:
        change = step.result - (previous or 0)
        if change < 0 and isinstance(step.source, Level | Condition | Item | Feature):
            text = _("incl. {amount}", amount=format_fraction(change))
            marks.append(RollMark(text, _("already counted"), format_source(step.source)))
        previous = step.result
    return marks


def list_check_marks(check: Check) -> tuple[RollMark, ...]:
    def build_marks(text: str, meaning: str, sources: tuple[Source, ...]) -> list[RollMark]:
        return [RollMark(text, meaning, format_source(source)) for source in sources]

    if die := check.fixed_die:
        meaning = _("the die counts as {face}", face=format_fraction(die.modifier.amount))
        marks = build_marks(format_mode_mark(check), meaning, (die.source,))
    elif check.advantages and check.disadvantages:
        marks = build_marks("±", _("advantage and disadvantage cancel"), check.advantages + check.disadvantages)
    else:
        meaning = _("advantage") if check.advantages else _("disadvantage")
        marks = build_marks(format_mode_mark(check), meaning, check.advantages + check.disadvantages)
    return (*_list_penalty_marks(check.bonus), *marks)


def list_mark_texts(marks: tuple[RollMark, ...]) -> list[str]:
    return list(dict.fromkeys(mark.text for mark in marks))


def list_score_rows(report: CharacterReport) -> list[StatRow]:
    """`value` is the score, and `note` is the bonus of its check, if it is rolled."""
    rows = []
    for attribute in report.rules.attributes:
        row = StatRow(attribute.label, format_fraction(report.scores[attribute.id].value))
        if check := report.stats.checks.get(attribute.id):
            row = row._replace(note=format_signed(check.total_bonus), marks=list_check_marks(check))
        rows.append(row)
    return rows


def _format_die_cap(check: Check | None) -> str:
    return (
        _("die at most {cap}", cap=check.die_cap) if check and check.die_cap is not None and not check.fixed_die else ""
    )


def _build_stat_row(report: CharacterReport, stat: Stat) -> StatRow:
    check, value = report.stats.checks.get(stat.id), report.stats.values[stat.id]
    return StatRow(
        stat.label,
        format_stat_value(stat, check.total_bonus if check else value.value),
        stat.note,
        list_check_marks(check) if check else tuple(_list_penalty_marks(value)),
        report.stats.get_input(stat) if stat.is_ranked else None,
        _format_die_cap(check),
    )


def list_group_rows(report: CharacterReport, group: StatGroup) -> list[StatRow]:
    """The first open group also has the player's own skills."""
    rows = [_build_stat_row(report, stat) for stat in group.stats]
    if group is next((other for other in report.rules.stat_groups if other.open), None):
        for key, skill in report.stats.custom_skills.items():
            check, note = report.stats.checks[key], report.rules.tags.get(skill.tag or "", "")
            rows.append(
                StatRow(
                    skill.name,
                    format_signed(check.total_bonus),
                    note,
                    list_check_marks(check),
                    die_cap=_format_die_cap(check),
                )
            )
    return rows


def list_groups(rules: RuleSet, layout: GroupLayout) -> list[StatGroup]:
    return [group for group in rules.stat_groups if group.layout is layout]


def list_layout_rows(report: CharacterReport, layout: GroupLayout) -> list[StatRow]:
    return [*list_group_rows(report, group) for group in list_groups(report.rules, layout)]


def list_field_rows(report: CharacterReport) -> list[StatRow]:
    """Return the input fields and the unlimited resources, except those that are listed with health."""
    health = report.rules.health
    sides = report.stats.definitions.get(health.hit_dice.sides) if health and health.hit_dice else None
    rows = [row for row in list_layout_rows(report, GroupLayout.FIELDS) if not sides or row.label != sides.label]
    unlimited = (value for value in list_other_resources(report) if value.limit is None)
    return rows + [StatRow(value.resource.label, format_resource(value)) for value in unlimited]


def list_other_resources(report: CharacterReport) -> list[ResourceValue]:
    """Return the resources that belong to neither health nor spellcasting."""
    rules = report.rules
    listed_ids: list[str | None] = list(rules.spellcasting.slots) if rules.spellcasting else []
    if health := rules.health:
        listed_ids += [health.resource, health.temporary, health.hit_dice.resource if health.hit_dice else None]
        listed_ids += [saves.successes, saves.failures] if (saves := health.death_saves) else []
    return [value for key, value in report.stats.resources.items() if key not in listed_ids]


def format_resource(value: ResourceValue) -> str:
    if value.limit is None:
        return f"{value.current:,}"
    return _("{current:,} of {maximum:,}", current=value.current, maximum=value.limit)


def format_hit_die(report: CharacterReport) -> str:
    hit_dice = report.rules.health.hit_dice if report.rules.health else None
    return _("d{sides}", sides=int(report.stats.build_value(hit_dice.sides).value)) if hit_dice else ""


def find_death_save_check(report: CharacterReport) -> Check | None:
    saves = report.rules.health.death_saves if report.rules.health else None
    return report.stats.checks[saves.stat] if saves else None


def format_attack_note(attack: Attack) -> str:
    return join_parts(" · ", [format_attack_details(attack), "" if attack.is_ready else _("fetch it first")])


def format_feature_details(feature: Feature, rules: RuleSet) -> str:
    rest = next((rest.label for rest in rules.rests if rest.id == feature.recharge), "")
    modifiers = format_modifiers(feature.modifiers, rules)
    return join_parts(" · ", [rest, modifiers, _("inactive") if modifiers and not feature.active else ""])


def list_attuned_items(report: CharacterReport) -> list[Item]:
    entries = report.character.entries if report.rules.attunement_limit is not None else ()
    return [entry.item for entry in entries if entry.quantity and entry.item.attuned and entry.item.needs_attunement]


def list_spell_levels(report: CharacterReport) -> list[SpellLevel]:
    """Return the levels that have spells or slots. It is empty if the rule set has no spellcasting."""
    if not (rules := report.rules.spellcasting):
        return []
    levels, spells = [], report.character.spells
    slots_by_level = {level: report.stats.resources[key] for level, key in enumerate(rules.slots, 1)}
    for level in sorted({spell.level for spell in spells} | {n for n, slots in slots_by_level.items() if slots.limit}):
        slots = slots_by_level.get(level)
        label = slots.resource.label if slots else _("Level {level}", level=level) if level else _("At will")
        levels.append(SpellLevel(label, slots, [spell for spell in spells if spell.level == level]))
    return levels


def is_spellcaster(report: CharacterReport) -> bool:
    return bool(report.rules.spellcasting and (report.stats.casting_attribute or list_spell_levels(report)))


def _iter_marked_rows(report: CharacterReport) -> Iterator[StatRow]:
    yield from list_score_rows(report)
    for layout in (GroupLayout.FIELDS, GroupLayout.TILES, GroupLayout.LIST):
        yield from list_layout_rows(report, layout)
    if is_spellcaster(report):
        yield from list_layout_rows(report, GroupLayout.SPELLCASTING)
    for check in filter(None, [find_death_save_check(report), *(attack.check for attack in list_attacks(report))]):
        yield StatRow(check.label, "", marks=list_check_marks(check))


def build_legend(report: CharacterReport) -> list[RollMark]:
    """Return one entry for each mark, with all of its sources. A source that affects few rolls names them."""
    labels: dict[RollMark, list[str]] = {}
    for row in _iter_marked_rows(report):
        for mark in row.marks:
            labels.setdefault(mark, []).append(row.label)
    sources: dict[tuple[str, str], list[str]] = {}
    for (text, meaning, source), names in labels.items():
        suffix = f" ({', '.join(names)})" if len(names) <= _MAX_NAMED_ROLLS else ""
        sources.setdefault((text, meaning), []).append(source + suffix)
    return [RollMark(text, meaning, "; ".join(names)) for (text, meaning), names in sources.items()]
