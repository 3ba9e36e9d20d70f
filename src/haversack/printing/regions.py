"""Inventory regions as sections: numbered slots, a ledger, or a compact list."""

from collections.abc import Iterable, Sequence

from haversack.core.i18n import _
from haversack.engine.stats.report import CharacterReport
from haversack.model.item import Entry
from haversack.model.location import Location
from haversack.model.rules.regions import Region, RegionRole
from haversack.presentation.entries import format_free_room
from haversack.printing.entries import (
    NESTING_INDENT,
    SLOT_NUMBER_WIDTH,
    NestedEntry,
    build_entry_label,
    create_slot_number_cell,
    format_slot_annotation,
    iter_nested_entries,
)
from haversack.printing.ledger import build_ledger_header, build_ledger_row
from haversack.printing.primitives import SMALL, Line, Text
from haversack.printing.sections import Block, Section
from haversack.printing.wrapping import Cell, decorate_lines, wrap_groups

_MAX_ENTRIES_PER_BLOCK = 30


def build_slot_section(title: str, regions: Sequence[Region], report: CharacterReport, annotation: str = "") -> Section:
    slots = [slot.number for slot in report.layout.slots.values() if slot.region in regions]
    if report.rules.has_slot_capacity:
        return Section(title, [_build_slot_row(slot, report) for slot in slots], annotation)
    rows = []
    for slot in slots:
        nested_entries = iter_nested_entries(report.index.get_entries_at(Location(slot)), report)
        rows += [build_ledger_row(nested, report, slot) for nested in nested_entries] or [_build_slot_row(slot, report)]
    return Section(title, rows, table_header=build_ledger_header(report.rules))


def build_list_section(region: Region, report: CharacterReport) -> Section:
    """Build the section of a region that is not numbered."""
    nested_entries = iter_nested_entries(report.index.get_region_entries(region), report)
    is_backpack = region.role == RegionRole.BACKPACK
    stretch = 4 if is_backpack else 1
    if report.rules.has_slot_capacity and not is_backpack:
        blocks = _build_compact_list(nested_entries, report)
        return Section(region.label, blocks, is_framed=report.carries_load, stretch=stretch)
    rows = [build_ledger_row(nested, report) for nested in nested_entries]
    annotation = _("not counted") if region.role == RegionRole.STASH else ""
    table_header = build_ledger_header(report.rules) if rows or is_backpack else None
    return Section(region.label, rows, annotation, table_header, stretch=stretch)


def _build_slot_row(slot: int, report: CharacterReport) -> Block:
    def build_lines(width: float) -> list[Line]:
        entries, annotation = report.index.get_slot_entries(slot), Text(format_slot_annotation(slot, report), SMALL)
        groups = [build_entry_label(entry, report) for entry in entries]
        if report.layout.slots[slot].is_locked:
            groups = [[Text(_("locked"), SMALL)]]
        elif not entries and report.index.is_occupied(Location(slot)):  # covered by a multi-slot entry
            groups = [[Text("↑", SMALL)]]
        if free_room := format_free_room(slot, report):
            groups.append([Text(free_room, SMALL)])
        inner_width = width - SLOT_NUMBER_WIDTH - annotation.width - 8
        lines = wrap_groups(groups, inner_width)
        for entry, depth in iter_nested_entries(entries, report):
            if depth:
                lines += _build_entry_block([entry], depth, report).build_lines(inner_width)
        cells = [create_slot_number_cell(slot), Cell(width, annotation)]
        return decorate_lines(lines, indent=SLOT_NUMBER_WIDTH, cells=cells)

    return Block(build_lines, is_underlined=True)


def _build_compact_list(nested_entries: Iterable[NestedEntry], report: CharacterReport) -> list[Block]:
    """Consecutive entries of one depth share lines. A container with contents starts a new line."""
    batches: list[tuple[list[Entry], int]] = []
    for entry, depth in nested_entries:
        can_append = batches and batches[-1][1] == depth and len(batches[-1][0]) < _MAX_ENTRIES_PER_BLOCK
        if not can_append or report.index.has_contents(entry):
            batches.append(([], depth))
        batches[-1][0].append(entry)
    return [_build_entry_block(entries, depth, report) for entries, depth in batches]


def _build_entry_block(entries: Sequence[Entry], depth: int, report: CharacterReport) -> Block:
    indent = NESTING_INDENT * depth

    def build_lines(width: float) -> list[Line]:
        labels = [build_entry_label(entry, report) for entry in entries]
        return decorate_lines(wrap_groups(labels, width - indent), indent=indent)

    return Block(build_lines)
