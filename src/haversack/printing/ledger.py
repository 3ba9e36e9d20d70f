"""The table of entries, with columns for quantity, rating and load."""

from typing import NamedTuple

from haversack.core.i18n import N_, _
from haversack.core.numbers import ONE
from haversack.engine.inventory.rates import get_stack_size
from haversack.engine.stats.report import CharacterReport
from haversack.model.item import Entry
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.presentation.entries import format_rating_number
from haversack.presentation.names import format_size
from haversack.presentation.numbers import format_load_number, get_load_unit
from haversack.printing.entries import (
    NESTING_INDENT,
    SLOT_NUMBER_WIDTH,
    NestedEntry,
    build_entry_label,
    create_slot_number_cell,
    format_slot_annotation,
)
from haversack.printing.primitives import NUMBER, SMALL, Inline, Line, Text
from haversack.printing.sections import Block
from haversack.printing.wrapping import Cell, decorate_lines, wrap_groups

_MIN_LABEL_WIDTH = 60
_RATING_HEADINGS = {Measure.WEIGHT: N_("lb each"), Measure.SLOTS: N_("Bulk"), Measure.POINTS: N_("Each")}


class _Column(NamedTuple):
    heading: str
    min_width: int


def _list_columns(rules: RuleSet) -> list[_Column]:
    return [
        _Column(_("Qty"), 40),
        _Column(_("Stack"), 40),
        *([_Column(_("Size"), 60)] if rules.size_power else []),
        _Column(_(_RATING_HEADINGS[rules.measure]), 44),
        _Column(get_load_unit(rules), 48),
    ]


def _format_values(entry: Entry, report: CharacterReport) -> list[str]:
    """Return one value for each column of `_list_columns`."""
    item, rules, cost = entry.item, report.rules, report.load.costs[entry.id]
    amount = format_load_number(cost.amount, rules)
    return [
        f"{entry.quantity:,}",
        f"{get_stack_size(item, rules):,}",
        *([format_size(item.size or ONE, rules)] if rules.size_power else []),
        format_rating_number(item, report),
        amount if cost.is_counted else f"({amount})",
    ]


def _build_row_lines(label: list[Inline], values: list[Text], rules: RuleSet, width: float, indent: int) -> list[Line]:
    cells, right = [], width
    for column, value in zip(reversed(_list_columns(rules)), reversed(values), strict=True):
        cells.append(Cell(right, value))
        right -= max(column.min_width, value.width + 8)
    label_lines = wrap_groups([label], max(_MIN_LABEL_WIDTH, right - indent))
    return decorate_lines(label_lines, indent=indent, cells=cells[::-1])


def build_ledger_header(rules: RuleSet) -> Block:
    headings = [Text(column.heading, SMALL) for column in _list_columns(rules)]
    return Block(lambda width: _build_row_lines([Text(_("Item"), SMALL)], headings, rules, width, 0))


def build_ledger_row(nested_entry: NestedEntry, report: CharacterReport, slot: int | None = None) -> Block:
    entry, depth = nested_entry

    def build_lines(width: float) -> list[Line]:
        label, number_cells = build_entry_label(entry, report, shows_quantity=False), []
        if slot and not depth:
            annotation = format_slot_annotation(slot, report)
            label.append(Text(annotation and f"· {annotation}", SMALL))
            number_cells.append(create_slot_number_cell(slot))
        values = [Text(value, NUMBER) for value in _format_values(entry, report)]
        indent = NESTING_INDENT * depth + (SLOT_NUMBER_WIDTH if slot else 0)
        return decorate_lines(_build_row_lines(label, values, report.rules, width, indent), cells=number_cells)

    return Block(build_lines, is_underlined=True)
