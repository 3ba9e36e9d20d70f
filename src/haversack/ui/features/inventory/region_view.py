"""The base view of a region: its selection, and its mouse and keyboard input."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication

from haversack.presentation.text import join_parts
from haversack.ui.common.drag_controller import DragController, DropPreview
from haversack.ui.common.drag_events import DropFilter, execute_drag
from haversack.ui.common.drag_payload import DropTarget
from haversack.ui.common.list_model import group_ranges
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.selection import SelectionState
from haversack.ui.features.inventory.arranged_view import ArrangedView
from haversack.ui.features.inventory.delegates import CellDelegate, CellState, QuantityBadge
from haversack.ui.features.inventory.model import RegionModel

_NO_MODIFIER = Qt.KeyboardModifier.NoModifier
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROW_DIRECTIONS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class RegionView(ArrangedView):
    arrow_pressed = Signal(object, object)  # (dx, dy) and the modifiers; the cursor can leave this view
    context_menu_requested = Signal(QPoint)
    activation_requested = Signal()
    focus_entered = Signal()
    selected_rows_changed = Signal()

    delegate_type: type[CellDelegate]

    def __init__(
        self, name: str, model: RegionModel, selection: SelectionState, drag: DragController, notifier: Notifier
    ) -> None:
        super().__init__()
        self.region_model, self._selection, self._drag, self._notifier = model, selection, drag, notifier
        self._selected_rows: set[int] = set()
        self._is_syncing_selection = self._is_badge_pressed = False
        self._hovered_row = -1
        self._press: tuple[QPoint, list[int]] | None = None  # the position, and the entry ids under it
        self._preview_rects: list[QRect] = []
        self.delegate = self.delegate_type(model, self.get_cell_state, notifier)
        model.setParent(self)
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setItemDelegate(self.delegate)
        self.setModel(model)
        DropFilter(self, drag, self.find_drop_target)
        model.rowsRemoved.connect(self.invalidate_arrangement)
        selection.character_changed.connect(self._sync_selection)
        selection.selection_changed.connect(self._sync_selection)
        drag.drag_changed.connect(self.viewport().update)
        drag.preview_changed.connect(self._update_preview_rects)
        self._sync_selection()

    def find_drop_target(self, point: QPoint) -> DropTarget | None:
        raise NotImplementedError

    def list_cursor_rows(self) -> list[int]:
        """Return the rows at which the arrow keys stop."""
        raise NotImplementedError

    def _compute_preview_rects(self, preview: DropPreview) -> list[QRect]:
        raise NotImplementedError

    def _find_entry_ids(self, point: QPoint) -> list[int]:
        index = self.indexAt(point)
        return self.region_model.get_entry_ids([index.row()] if index.isValid() else [])

    # State

    @property
    def cursor_row(self) -> int:
        return max(0, self.currentIndex().row())

    def get_cell_state(self, row: int) -> CellState:
        entry, payload = self.region_model.rows[row].entry, self._drag.payload
        is_dragged = bool(
            entry and payload and payload.source and not payload.source.piece_count and self._drag.is_dragged(entry.id)
        )
        is_focused = self.hasFocus() and self.currentIndex().row() == row
        return CellState(row in self._selected_rows, row == self._hovered_row and not payload, is_focused, is_dragged)

    def get_badge(self, row: int) -> QuantityBadge | None:
        """Return the quantity badge, in viewport coordinates."""
        entry, rect = self.region_model.rows[row].entry, self.visualRect(self.region_model.index(row))
        return self.delegate.get_badge(entry, rect, self.get_cell_state(row)) if entry else None

    def _update_preview_rects(self) -> None:
        preview, old_rects, self._preview_rects = self._drag.preview, self._preview_rects, []
        if preview and preview.target.location:
            row = self.region_model.find_row(preview.target.location.parent or preview.target.entry_id)
            self._preview_rects = self._compute_preview_rects(preview) if row is None else [self.arrangement.rects[row]]
        self.repaint_rects(*old_rects, *self._preview_rects)

    # Selection. SelectionState and the QItemSelectionModel follow each other.

    def _sync_selection(self) -> None:
        model, selected_ids = self.region_model, set(self._selection.entry_ids)
        rows = [row for row, cell in enumerate(model.rows) if cell.entry and cell.entry.id in selected_ids]
        if not rows and not self._selected_rows:
            return
        item_selection = QItemSelection()
        for span in group_ranges(rows):
            item_selection.select(model.index(span[0]), model.index(span[-1]))
        changed_rows, self._selected_rows = self._selected_rows ^ set(rows), set(rows)
        self._is_syncing_selection = True
        self.selectionModel().select(item_selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._is_syncing_selection = False
        for span in group_ranges(sorted(changed_rows)):
            self._on_state_changed(span[0], span[-1])
        if changed_rows and rows:
            self.selected_rows_changed.emit()

    def _on_state_changed(self, first: int, last: int) -> None:
        self.repaint_rows(first, last)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        is_own_change = self._is_syncing_selection or self.region_model.is_updating
        if not is_own_change and not (selected.isEmpty() and deselected.isEmpty()):  # by assistive technology
            self._selection.select_entries(self.region_model.get_entry_ids([i.row() for i in self.selectedIndexes()]))

    def set_cursor(self, row: int) -> None:
        index = self.region_model.index(row)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.scrollTo(index)

    def move_cursor(self, row: int, modifiers: Qt.KeyboardModifier = _NO_MODIFIER) -> None:
        """Move the keyboard cursor. It sets the drop target during a drag, and otherwise the selection."""
        model, selection = self.region_model, self._selection
        self.set_cursor(row)
        self.setFocus()
        if self._drag.payload:
            self._drag.set_target(model.get_drop_target(row))
            return
        if not modifiers & _CONTROL:
            selection.select_entries(
                [*(selection.entry_ids if modifiers & _SHIFT else ()), *model.get_entry_ids([row])]
            )
        roles = Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.AccessibleDescriptionRole
        self._notifier.show_hint(join_parts(". ", (model.data(model.index(row), role) for role in roles)))

    # Mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, self._press, self._is_badge_pressed = event.position().toPoint(), None, False
        self.setFocus()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        row = self.indexAt(point).row()
        if self._drag.payload:
            self._drag.finish_drag(self.find_drop_target(point))
        elif row >= 0 and (badge := self.get_badge(row)) and badge.rect.contains(point):
            self._is_badge_pressed = True
            self.move_cursor(row)
            self._press_badge(row, badge.get_step(point.x()))
        else:
            self._press = point, self._find_entry_ids(point)
            if not event.modifiers() & (_CONTROL | _SHIFT) and not self._is_selected(self._press[1]):
                self._select_at(point, _NO_MODIFIER)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not self._press or not event.buttons() & Qt.MouseButton.LeftButton:
            self._set_hovered_row(self.indexAt(point).row())
        elif (point - self._press[0]).manhattanLength() >= QApplication.startDragDistance():
            entry_ids, self._press = self._press[1], None
            if entry_ids:
                self._drag_entries(entry_ids, event.modifiers())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press:
            point, self._press = self._press[0], None
            self._select_at(point, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._is_badge_pressed or event.modifiers():
            self.mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.activation_requested.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._set_hovered_row(-1)
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        position = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            position = event.globalPos()
            if not self._is_selected(self._find_entry_ids(event.pos())):
                self._select_at(event.pos(), _NO_MODIFIER)
        self.context_menu_requested.emit(position)

    def _is_selected(self, entry_ids: list[int]) -> bool:
        return bool(entry_ids) and set(entry_ids) <= set(self._selection.entry_ids)

    def _set_hovered_row(self, row: int) -> None:
        if row != self._hovered_row:
            self.repaint_rows(self._hovered_row, self._hovered_row)
            self._hovered_row = row
            self.repaint_rows(row, row)

    def _select_at(self, point: QPoint, modifiers: Qt.KeyboardModifier) -> None:
        entry_ids, row, selected_ids = self._find_entry_ids(point), self.indexAt(point).row(), self._selection.entry_ids
        if modifiers & _CONTROL:
            entry_ids = [i for i in (*selected_ids, *entry_ids) if (i in selected_ids) != (i in entry_ids)]
        elif modifiers & _SHIFT:
            first, last = sorted([self.currentIndex().row(), row])
            rows_between = range(first, last + 1) if first >= 0 and selected_ids else ()
            entry_ids = [*selected_ids, *self.region_model.get_entry_ids(rows_between), *entry_ids]
        if row >= 0 or not self.arrangement.frames:
            self.set_cursor(row % self.region_model.rowCount())  # outside the entries of a list, its empty row
        self._selection.select_entries(entry_ids)

    def _press_badge(self, row: int, step: int) -> None:
        if not step:
            self.edit(self.region_model.index(row))
        elif entry := self.region_model.rows[row].entry:
            with self._notifier.report_errors():
                self.region_model.set_quantity(entry, max(0, entry.quantity + step))

    def _drag_entries(self, entry_ids: list[int], modifiers: Qt.KeyboardModifier) -> None:
        if not self._is_selected(entry_ids):
            self._selection.select_entries(entry_ids)
        self._set_hovered_row(-1)
        self._start_selection_drag(modifiers)
        execute_drag(self, self._drag, self.region_model.mimeData(self.selectedIndexes()))

    def _start_selection_drag(self, modifiers: Qt.KeyboardModifier) -> None:
        """Ctrl takes one piece of a stack, and Shift takes half."""
        entry, piece_count = self._selection.single_entry, None
        if entry and entry.quantity > 1:
            piece_count = 1 if modifiers & _CONTROL else entry.quantity // 2 if modifiers & _SHIFT else None
        self._drag.start_drag(self._drag.build_selection_payload(piece_count))

    # Keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, model = Qt.Key(event.key()), self.region_model
        if self.state() == QAbstractItemView.State.EditingState:
            return  # propagated from the quantity editor
        if key in _ARROW_DIRECTIONS:
            self.arrow_pressed.emit(_ARROW_DIRECTIONS[key], event.modifiers())
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.move_cursor(0 if key == Qt.Key.Key_Home else model.rowCount() - 1, event.modifiers())
        elif key in (Qt.Key.Key_Space, *_ENTER_KEYS) and self._drag.payload:
            self._drag.finish_drag(model.get_drop_target(self.cursor_row))
        elif key == Qt.Key.Key_Space and self._selection.entry_ids:
            self._start_selection_drag(event.modifiers() & _SHIFT)
            self._drag.set_target(model.get_drop_target(self.cursor_row))
        elif key in _ENTER_KEYS:
            self.activation_requested.emit()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focus_entered.emit()
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.move_cursor(
                self.cursor_row, _CONTROL if self._selection.entry_ids else _NO_MODIFIER
            )  # keeps the selection
        self.repaint_rows(self.cursor_row, self.cursor_row)

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self.repaint_rows(self.cursor_row, self.cursor_row)
