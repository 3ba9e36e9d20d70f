"""The printed labels of entries and slots."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from haversack.engine.stats.fetch import get_fetch_cost
from haversack.engine.stats.report import CharacterReport
from haversack.graphics.icons import get_item_icon
from haversack.model.item import Entry
from haversack.model.rules.regions import RegionRole
from haversack.presentation.entries import format_entry_location, format_fetch_cost, list_entry_details
from haversack.presentation.names import format_stack
from haversack.presentation.text import join_parts
from haversack.printing.primitives import SMALL, STRONG, Inline, Text, create_icon, create_tally_circles
from haversack.printing.wrapping import Cell

SLOT_NUMBER_WIDTH = 28
NESTING_INDENT = 14

_MAX_TALLY_CIRCLES = 40
_MAX_INLINE_NOTE_LENGTH = 40


class NestedEntry(NamedTuple):
    entry: Entry
    depth: int


def iter_nested_entries(entries: Iterable[Entry], report: CharacterReport, depth: int = 0) -> Iterator[NestedEntry]:
    """Yield each entry, then its contents, depth first."""
    for entry in entries:
        yield NestedEntry(entry, depth)
        yield from iter_nested_entries(report.index.get_contents(entry), report, depth + 1)


def has_long_note(entry: Entry) -> bool:
    """Whether the note is printed in the Notes section instead of beside the entry."""
    return len(entry.item.notes) > _MAX_INLINE_NOTE_LENGTH


def build_entry_label(entry: Entry, report: CharacterReport, *, shows_quantity: bool = True) -> list[Inline]:
    item = entry.item
    details = list_entry_details(entry, report) + ([] if has_long_note(entry) else [item.notes])
    if report.index.get_span(entry) > 1 and isinstance(entry.place, int):
        details.insert(0, format_entry_location(entry, report))
    use_count = item.charges if item.max_charges else entry.quantity * item.is_expendable
    return [
        create_icon(get_item_icon(item)),
        Text(format_stack(entry) if shows_quantity else item.name),
        Text(join_parts("; ", details), SMALL),
        *create_tally_circles(use_count if use_count <= _MAX_TALLY_CIRCLES else 0),
    ]


def format_slot_annotation(slot: int, report: CharacterReport) -> str:
    """Return the slot's fetch cost or, outside the backpack, its region."""
    if cost := get_fetch_cost(report.layout, slot):
        return format_fetch_cost(cost)
    region = report.layout.slots[slot].region
    return "" if region.role == RegionRole.BACKPACK else region.label.lower()


def create_slot_number_cell(slot: int) -> Cell:
    return Cell(SLOT_NUMBER_WIDTH - 9, Text(str(slot), STRONG))
