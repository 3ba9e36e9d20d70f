"""The front page: the character, laid out from the declarations of the rule set."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched, groupby

from PySide6.QtGui import QPainter

from haversack.core.i18n import _
from haversack.engine.play.attacks import Attack, list_attacks
from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.page_options import PageContent
from haversack.graphics.fonts import Weight
from haversack.model.abilities import Feature, Spell
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import GroupLayout, StatGroup
from haversack.presentation import character_summary as summary
from haversack.presentation.character_summary import SpellLevel, StatRow
from haversack.presentation.modifiers import format_condition, format_condition_effects, list_conditions
from haversack.presentation.names import format_character_name
from haversack.presentation.numbers import format_signed
from haversack.presentation.rolls import format_damage
from haversack.presentation.text import join_parts, truncate_text
from haversack.printing.front_header import (
    MAX_DETAIL_LENGTH,
    MAX_HEADER_STATS,
    build_front_header,
    list_legend_groups,
    list_resource_inlines,
)
from haversack.printing.marks import MAX_USE_CIRCLES, create_badges, create_rank_mark, create_use_circles
from haversack.printing.panels import Panel, build_panel_row, create_spacer
from haversack.printing.primitives import SMALL, Inline, InlineBox, Line, Text, TextStyle, draw_horizontal_rule
from haversack.printing.sections import Block, PrintDocument, Section, create_paragraph
from haversack.printing.wrapping import INLINE_SPACING, decorate_lines, wrap_groups, wrap_text

_ROW = TextStyle(14)
_ROW_STRONG = TextStyle(14, Weight.BOLD)
_NOTE = SMALL._replace(size=10)
_VALUE_WIDTH = 24
_ATTACK_COLUMN_WEIGHTS = (27, 17, 16, 40)
_SPELL_COLUMN_COUNT = 3
_MAX_SPELL_CELL_LENGTH = 44  # a spell with more text takes the full width
_MIN_ATTACK_ROWS = 4
_SPARE_SKILL_ROWS = 8
_MAX_ATTUNEMENT_CELLS = 3
_EMPTY_ROW = create_paragraph(Text("", _ROW), is_underlined=True)
_BASELINE_STRUT = InlineBox(-INLINE_SPACING, lambda _painter, _x, _y: None, _ROW.size)  # aligns smaller text with _ROW


def build_front_document(report: CharacterReport, content: PageContent) -> PrintDocument:
    is_filled = content.shows_inventory
    groups = summary.list_groups(report.rules, GroupLayout.LIST)
    builders = (
        _iter_legend_sections,
        _iter_attack_sections,
        _iter_resource_sections,
        _iter_header_overflow_sections,
        _iter_feature_sections,
        _iter_spell_sections,
        _iter_notes_sections,
        _iter_attunement_sections,
        _iter_condition_sections,
    )
    return PrintDocument(
        truncate_text(format_character_name(report.character), 80) if content.shows_character else report.rules.name,
        partial(build_front_header, report, content),
        [*iter_sections(report, is_filled=is_filled) for iter_sections in builders],
        [_build_group_section(report, group, is_filled=is_filled) for group in groups],
        is_side_on_left=True,
    )


def _create_writing_space(width: float) -> InlineBox:
    return InlineBox(width, lambda painter, x, baseline: draw_horizontal_rule(painter, x, baseline + 1, width), 14)


def _create_columns(cells: Sequence[Sequence[Inline]], weights: Sequence[float]) -> Block:
    """`cells` can be shorter than `weights`."""
    padded = [*cells, *[[Text("", _NOTE)]] * (len(weights) - len(cells))]
    panels = [Panel(partial(wrap_groups, [cell]), weight) for cell, weight in zip(padded, weights, strict=True)]
    return Block(lambda width: [build_panel_row(panels, width, spacing=6)])


def _iter_legend_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    if is_filled and (groups := list_legend_groups(report)):
        yield Section("", [create_paragraph(*group) for group in groups], is_framed=True)


def _build_group_section(report: CharacterReport, group: StatGroup, *, is_filled: bool) -> Section:
    rows = summary.list_group_rows(report, group)
    blocks = [_create_stat_block(row, is_filled=is_filled) for row in (rows if is_filled else rows[: len(group.stats)])]
    spare_count = max(2, _SPARE_SKILL_ROWS - len(blocks)) if group.open else 0
    is_rolled = group.open or any(stat.rolled for stat in group.stats)
    annotation = _("{dice} + bonus", dice=report.rules.roll.dice) if is_rolled else ""
    return Section(group.label, blocks + [_EMPTY_ROW] * spare_count, annotation, stretch=2 if group.open else 0)


def _create_stat_block(row: StatRow, *, is_filled: bool) -> Block:
    printed_row = row if is_filled else row._replace(value="", marks=(), die_cap="", rank=row.rank and 0)
    return Block(partial(_build_stat_lines, printed_row), is_underlined=True)


def _build_stat_lines(row: StatRow, width: float) -> list[Line]:
    value = Text(row.value, _ROW_STRONG)
    value_width = max(_VALUE_WIDTH, value.width)

    def draw_value(painter: QPainter, x: float, baseline: float) -> None:
        value.draw(painter, x + value_width - value.width, baseline)

    prefix = [*([] if row.rank is None else [create_rank_mark(row.rank)]), InlineBox(value_width, draw_value, 14)]
    indent = sum(inline.width for inline in prefix) + 7 * len(prefix)
    label: list[Inline] = [
        Text(row.label, _ROW_STRONG if row.rank else _ROW),
        Text(join_parts(" · ", [row.note, row.die_cap]), _NOTE),
        *create_badges(row.marks),
    ]
    first_line, *other_lines = decorate_lines(wrap_groups([label], width - indent), indent=indent)
    (prefix_line,) = wrap_groups([prefix], width)

    def draw(painter: QPainter, x: float, y: float) -> None:
        prefix_line.draw(painter, x, y)
        first_line.draw(painter, x, y)

    return [Line(first_line.height, draw), *other_lines]


def _build_attack_row(attack: Attack) -> Block:
    check = attack.check
    cells: list[list[Inline]] = [
        [Text(attack.source.name, _ROW_STRONG if attack.is_ready else _ROW)],
        [Text(format_signed(check.total_bonus), _ROW_STRONG), *create_badges(summary.list_check_marks(check))],
        [Text(format_damage(attack), _ROW_STRONG)],
        [_BASELINE_STRUT, Text(summary.format_attack_note(attack), SMALL)],
    ]
    return _create_columns(cells, _ATTACK_COLUMN_WEIGHTS)._replace(is_underlined=True)


def _iter_attack_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    if report.rules.attacks:
        rows = list(map(_build_attack_row, list_attacks(report))) if is_filled else []
        headings = [[Text(text, _NOTE)] for text in (_("Name"), _("To hit"), _("Damage"), _("Details"))]
        rows += [_EMPTY_ROW] * max(2, _MIN_ATTACK_ROWS - len(rows))
        yield Section(_("Attacks"), rows, table_header=_create_columns(headings, _ATTACK_COLUMN_WEIGHTS))


def _iter_resource_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    rows = [
        create_paragraph(
            Text(value.resource.label, _ROW_STRONG),
            *(list_resource_inlines(value) if is_filled else ()),
            is_underlined=True,
        )
        for value in summary.list_other_resources(report)
        if value.limit is not None
    ]
    if rows:
        yield Section(_("Resources"), rows)


def _iter_header_overflow_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    fields, tiles = summary.list_field_rows(report), summary.list_layout_rows(report, GroupLayout.TILES)
    if rows := fields[MAX_HEADER_STATS:] + tiles[MAX_HEADER_STATS:]:
        yield Section(_("Stats"), [_create_stat_block(row, is_filled=is_filled) for row in rows])
    for detail in report.rules.details if is_filled else ():
        if len(text := report.character.details.get(detail.id, "")) > MAX_DETAIL_LENGTH:
            yield Section(detail.label, [create_paragraph(Text(text, _ROW))])


def _build_noted_lines(inlines: Sequence[Inline], notes: str, width: float) -> list[Line]:
    first_note, *other_notes = notes.strip().splitlines() or [""]
    lines = wrap_groups([inlines, [Text(first_note, SMALL)]] if first_note else [inlines], width)
    return lines + [*wrap_text(Text(note, SMALL), width) for note in other_notes if note.strip()]


def _build_feature_row(feature: Feature, rules: RuleSet) -> Block:
    uses: Sequence[Inline] = (
        create_use_circles(feature.max_uses, feature.max_uses - feature.uses)
        if feature.max_uses <= MAX_USE_CIRCLES
        else [Text(_("{current:,} of {maximum:,}", current=feature.uses, maximum=feature.max_uses), _ROW)]
    )
    details = Text(summary.format_feature_details(feature, rules), SMALL._replace(weight=Weight.MEDIUM))
    inlines = [Text(feature.name, _ROW_STRONG), *uses, details]
    return Block(partial(_build_noted_lines, inlines, feature.notes), is_underlined=True)


def _iter_feature_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    rows = [_build_feature_row(feature, report.rules) for feature in report.character.features if is_filled]
    yield Section(_("Features"), rows or [_EMPTY_ROW], stretch=2)


def _list_spell_inlines(spell: Spell) -> list[Inline]:
    return [create_rank_mark(int(spell.prepared)), Text(spell.name, _ROW), Text(spell.dice, SMALL)]


def _is_short_spell(spell: Spell) -> bool:
    return not spell.notes and len(spell.name + spell.dice) <= _MAX_SPELL_CELL_LENGTH


def _iter_spell_blocks(spells: Sequence[Spell]) -> Iterator[Block]:
    for is_short, run in groupby(sorted(spells, key=lambda spell: not _is_short_spell(spell)), _is_short_spell):
        if is_short:
            for row in batched(run, _SPELL_COLUMN_COUNT, strict=False):
                yield _create_columns(list(map(_list_spell_inlines, row)), [1] * _SPELL_COLUMN_COUNT)
        else:
            yield from (Block(partial(_build_noted_lines, _list_spell_inlines(spell), spell.notes)) for spell in run)


def _list_spell_level_blocks(level: SpellLevel) -> list[Block]:
    """The level's heading shares a block with its first spells, so that it is never last on a page."""
    heading = [Text(level.label, _ROW_STRONG), *(list_resource_inlines(level.slots) if level.slots else ())]
    blocks = list(_iter_spell_blocks(level.spells))

    def build_first_lines(width: float) -> list[Line]:
        rule = Line(6, lambda painter, x, y: draw_horizontal_rule(painter, x, y + 3, width))
        return [rule, *wrap_groups([heading], width), *(blocks[0].build_lines(width) if blocks else ())]

    return [Block(build_first_lines), *blocks[1:]]


def _has_spell_section(report: CharacterReport, *, is_filled: bool) -> bool:
    return summary.is_spellcaster(report) if is_filled else report.rules.spellcasting is not None


def _iter_notes_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    """Writing space, in the height that spells would take."""
    if not _has_spell_section(report, is_filled=is_filled):
        yield Section(_("Notes"), [], stretch=2)


def _iter_spell_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    if not (rules := report.rules.spellcasting) or not _has_spell_section(report, is_filled=is_filled):
        return
    stats: list[list[Inline]] = [
        [
            Text(row.label, _ROW),
            *([Text(row.value, _ROW_STRONG), *create_badges(row.marks)] if is_filled else [_create_writing_space(34)]),
        ]
        for row in summary.list_layout_rows(report, GroupLayout.SPELLCASTING)
    ]
    blocks = [Block(partial(wrap_groups, stats))] if stats else []
    attribute = report.stats.casting_attribute if is_filled else None
    if is_filled:
        blocks += [*_list_spell_level_blocks(level) for level in summary.list_spell_levels(report)]
    else:
        slots: Iterator[list[Inline]] = (
            [Text(report.rules.get_resource(key).label, SMALL), _create_writing_space(34)] for key in rules.slots
        )
        blocks += [Block(lambda _width: [create_spacer(3)])]
        blocks += [_create_columns(row, [1] * 5) for row in batched(slots, 5, strict=False)]
    annotation = join_parts(" · ", [attribute.label if attribute else "", _("a filled dot is prepared") * is_filled])
    yield Section(_("Spells"), blocks, annotation, stretch=1 if is_filled else 2)


def _iter_attunement_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    if not (limit := report.rules.attunement_limit):
        return
    cells = [[Text(item.name, _ROW)] for item in summary.list_attuned_items(report) if is_filled]
    rows = [
        _create_columns(row, [1] * min(limit, _MAX_ATTUNEMENT_CELLS))._replace(is_underlined=True)
        for row in batched(cells, min(limit, _MAX_ATTUNEMENT_CELLS), strict=False)
    ]
    yield Section(_("Attuned items"), rows or [_EMPTY_ROW], _("at most {count}", count=limit))


def _iter_condition_sections(report: CharacterReport, *, is_filled: bool) -> Iterator[Section]:
    rules = report.rules
    if not rules.conditions:
        return
    active = list_conditions(report.character, rules) if is_filled else []
    active_ids = {condition.id for condition, _level in active}
    cells = (
        [create_rank_mark(int(condition.id in active_ids)), Text(condition.label, SMALL)]
        for condition in rules.conditions
    )
    blocks = [_create_columns(row, [1] * 5) for row in batched(cells, 5, strict=False)]
    blocks += [
        create_paragraph(
            Text(format_condition(condition, level), _ROW_STRONG),
            Text(format_condition_effects(condition, level, rules), SMALL),
        )
        for condition, level in active
    ]
    yield Section(_("Conditions"), blocks)
