"""List models of the current character's regions."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, Qt

from haversack.core.i18n import _
from haversack.document.change_set import FULL_CHANGE, Aspect, CharacterChange
from haversack.engine.inventory.edits import copy_entries, set_quantity
from haversack.engine.stats.fetch import get_fetch_cost
from haversack.engine.stats.load import EntryCost
from haversack.model.item import Entry
from haversack.model.location import Location
from haversack.model.rules.regions import RegionRole
from haversack.model.rules.rule_set import Measure
from haversack.presentation import entries as entry_text
from haversack.presentation.names import format_stack
from haversack.presentation.text import capitalise_first, join_parts
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.drag_payload import GEAR_MIME_TYPE, DropTarget, encode_stacks
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import parse_field_integer
from haversack.ui.common.list_model import ListModel, ModelIndex
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import format_tooltip


class CellRole(IntEnum):
    CELL = Qt.ItemDataRole.UserRole


@dataclass(eq=False, slots=True)
class Cell:
    """An entry, an empty slot, or the end of a list. A model replaces a cell exactly when its appearance changes."""

    location: Location
    entry: Entry | None = None
    span: int = 1
    cost: EntryCost | None = None
    content_count: int = 0


class RegionModel(ListModel[Cell]):
    def __init__(self, selection: SelectionState, editor: EditController, drag: DragController) -> None:
        super().__init__()
        self._selection, self._editor, self._drag = selection, editor, drag
        self.report = selection.report
        self._cells: dict[int | Location, Cell] = {}  # by entry id, or by location if empty
        self._on_character_changed(FULL_CHANGE)
        selection.character_changed.connect(self._on_character_changed)

    def _list_contents(self) -> dict[Hashable, Entry | Location]:
        """Return the entries and empty locations to display, by row key."""
        raise NotImplementedError

    def _on_character_changed(self, change: CharacterChange) -> None:
        self.report = self._selection.report
        if not change.aspects & (Aspect.ENTRIES | Aspect.LAYOUT):
            return
        old_cells, self._cells = {} if Aspect.LAYOUT in change.aspects else self._cells, {}
        contents = self._list_contents()
        for content in contents.values():
            key = content if isinstance(content, Location) else content.id
            self._cells[key] = (key not in change.entry_ids and old_cells.get(key)) or self._create_cell(content)
        self.update_rows(list(self._cells.values()), list(contents))

    def _create_cell(self, content: Entry | Location) -> Cell:
        if isinstance(content, Location):
            return Cell(content)
        index = self.report.index
        span = index.get_span(content) if isinstance(content.place, int) else 1
        content_count = len(index.get_contents(content)) if content.item.is_container else 0
        return Cell(content.location, content, span, self.report.load.costs[content.id], content_count)

    def find_row(self, entry_id: int | None) -> int | None:
        cell = self._cells.get(entry_id) if entry_id else None
        return self.rows.index(cell) if cell else None

    def get_entry_ids(self, rows: Sequence[int]) -> list[int]:
        return [entry.id for row in rows if (entry := self.rows[row].entry)]

    def get_drop_target(self, row: int) -> DropTarget:
        """A drop on a container goes inside it."""
        cell, character_id = self.rows[row], self._selection.character_id
        entry = cell.entry
        if entry and entry.item.is_container and entry.quantity and not self._drag.is_dragged(entry.id):
            return DropTarget(character_id, Location.from_container(entry.id), entry.id)
        return DropTarget(character_id, cell.location, entry.id if entry and isinstance(entry.place, str) else None)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        cell, entry = self.rows[index.row()], self.rows[index.row()].entry
        if role == CellRole.CELL:
            return cell
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return entry.item.name if entry else ""
            case Qt.ItemDataRole.EditRole if entry:
                return str(entry.quantity)
            case Qt.ItemDataRole.AccessibleTextRole:
                return self._format_accessible_text(cell)
            case Qt.ItemDataRole.AccessibleDescriptionRole:
                return self._format_description(entry)
            case Qt.ItemDataRole.ToolTipRole if entry:
                lines = format_stack(entry), self._format_description(entry), entry.item.notes
                return format_tooltip(join_parts("\n", lines))
        return None

    def setData(self, index: ModelIndex, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """Set the entry's quantity from typed text."""
        entry = self.rows[index.row()].entry if index.isValid() else None
        if entry is None or role != Qt.ItemDataRole.EditRole:
            return False
        return self.set_quantity(entry, parse_field_integer(str(value), _("Quantity"), entry.quantity))

    def set_quantity(self, entry: Entry, quantity: int) -> bool:
        return bool(self._editor.apply_edit(self._editor.bind_edit(set_quantity, entry.id, quantity), is_silent=True))

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsDropEnabled
        entry_flags = Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsDragEnabled
        return flags | entry_flags if self.rows[index.row()].entry else flags

    def mimeTypes(self) -> list[str]:
        return [GEAR_MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """During a drag, encode its whole payload, which can be part of a stack or span several regions."""
        if self._drag.payload:
            return encode_stacks(self._drag.payload.stacks)
        entry_ids = self.get_entry_ids([index.row() for index in indexes])
        return encode_stacks(copy_entries(self._editor.sheet, self._selection.character_id, entry_ids))

    def _format_accessible_text(self, cell: Cell) -> str:
        report, entry, place = self.report, cell.entry, cell.location.place
        name = (
            entry_text.format_entry_location(entry, report)
            if entry
            else entry_text.format_location(cell.location, report)
        )
        name = capitalise_first(name)
        if isinstance(place, int) and (slot := report.layout.slots.get(place)):
            name += f", {slot.region.label}"
            if slot.is_locked:
                return _("{place}: locked", place=name)
        contents = f"{entry.item.name}, {entry_text.format_quantity(entry, report.rules)}" if entry else _("empty")
        if fetch_cost := get_fetch_cost(report.layout, place):
            return _("{place}: {contents}; DC {dc}", place=name, contents=contents, dc=fetch_cost.dc)
        return f"{name}: {contents}"

    def _format_description(self, entry: Entry | None) -> str:
        report = self.report
        if not entry or entry.id not in report.index.entries:  # a row that is about to be removed
            return ""
        is_slots = report.rules.measure == Measure.SLOTS
        label = capitalise_first(entry_text.format_rating(entry.item, report.rules)) if is_slots else _("Cost")
        cost = f"{label}: {entry_text.format_cost_derivation(entry, report)}"
        return "; ".join([cost, *entry_text.list_entry_details(entry, report)])


class SlotModel(RegionModel):
    """A row for each entry and each empty slot of the regions with `roles`."""

    def __init__(
        self, roles: Sequence[RegionRole], selection: SelectionState, editor: EditController, drag: DragController
    ) -> None:
        self._roles = roles
        super().__init__(selection, editor, drag)

    @property
    def slot_numbers(self) -> list[int]:
        return [slot.number for slot in self.report.layout.slots.values() if slot.region.role in self._roles]

    def _list_contents(self) -> dict[Hashable, Entry | Location]:
        index, contents = self.report.index, dict[Hashable, Entry | Location]()
        for slot in self.slot_numbers:
            if not index.is_occupied(Location(slot)):
                contents[slot, 0] = Location(slot)
            contents |= {(slot, position): entry for position, entry in enumerate(index.get_slot_entries(slot))}
        return contents


class EntryListModel(RegionModel):
    """A row for each entry at `location`, then an empty row as the keyboard's drop target."""

    def __init__(
        self, location: Location, selection: SelectionState, editor: EditController, drag: DragController
    ) -> None:
        self.location = location
        super().__init__(selection, editor, drag)

    def _list_contents(self) -> dict[Hashable, Entry | Location]:
        return {**{entry.id: entry for entry in self.report.index.get_entries_at(self.location)}, None: self.location}
