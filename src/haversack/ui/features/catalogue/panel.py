"""The Add gear panel."""

from copy import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from haversack.core.i18n import _
from haversack.document.change_set import Aspect, ChangeSet, CharacterChange
from haversack.document.sheet_document import SheetDocument
from haversack.engine.economy.trade import buy_stacks
from haversack.engine.errors import MissingPriceError
from haversack.presentation.names import format_stacks
from haversack.presentation.numbers import format_feet
from haversack.storage.catalogue import Catalogue
from haversack.storage.user_catalogue import set_user_item
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.bulk_prompt import rate_payload
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.drag_events import execute_drag
from haversack.ui.common.drag_payload import GEAR_MIME_TYPE, DragPayload, DropTarget
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import focus_and_select, is_window_shortcut
from haversack.ui.common.list_model import ModelIndex
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import (
    create_button,
    create_caption,
    create_column,
    create_heading,
    create_popup_menu,
    create_row,
)
from haversack.ui.features.catalogue.results import SearchResult, search_catalogue
from haversack.ui.features.catalogue.view import ResultView

_MAX_PASTE_LENGTH = 2000
_NAVIGATION_KEYS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown


class CataloguePanel(QWidget):
    def __init__(
        self,
        document: SheetDocument,
        selection: SelectionState,
        editor: EditController,
        drag: DragController,
        notifier: Notifier,
        actions: ActionManager,
    ) -> None:
        super().__init__()
        self._selection, self._editor, self._drag = selection, editor, drag
        self._notifier, self._actions = notifier, actions
        self.search_field = QLineEdit(placeholderText=_("Search, or type a list"))
        self.search_field.setAccessibleName(_("Add gear"))
        self.search_field.setMinimumHeight(30)
        self.search_field.setAcceptDrops(False)
        self.view = ResultView(selection)
        self.add_button, self.buy_button = (
            create_button(_("Add"), self.add_selected_results),
            create_button(_("Buy"), self.buy_selected_results),
        )
        new_item_button = create_button(_("New item…"), actions.create_trigger(ActionId.NEW_ITEM))
        buttons = create_row(self.add_button, self.buy_button, None, new_item_button)
        hint = create_caption(_("Drag, or press Enter. You can type a whole list: 3 torches, rope, 120 gp"), wrap=True)
        layout = create_column(create_heading(_("Add gear")), self.search_field, self.view, buttons, hint)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.search_field.textChanged.connect(self._update_results)
        self.view.doubleClicked.connect(self.add_selected_results)
        self.view.clicked.connect(self._on_row_clicked)
        self.view.drag_requested.connect(self._drag_selected_results)
        self.view.customContextMenuRequested.connect(self._show_context_menu)
        self.view.selectionModel().currentChanged.connect(self._update_preview)
        document.changed.connect(self._on_document_changed)
        selection.character_changed.connect(self._on_character_changed)
        for widget in (self.search_field, self.view):
            widget.installEventFilter(self)
        actions.bind_action(ActionId.FOCUS_CATALOGUE, partial(focus_and_select, self.search_field))
        actions.bind_action(ActionId.SAVE_TO_CATALOGUE, self._save_selection, lambda: selection.entry_ids)
        self._reload_catalogue()

    def add_selected_results(self) -> None:
        with self._notifier.report_errors():
            payload = self._build_valid_payload()
            if payload and self._drag.apply_drop(payload, DropTarget(self._selection.character_id)):
                self.search_field.clear()

    def buy_selected_results(self) -> None:
        with self._notifier.report_errors():
            if not (payload := self._build_valid_payload()):
                return
            results = [result for result in self._get_selected_results() if result.stacks]
            if unpriced := next((result for result in results if result.price is None), None):
                raise MissingPriceError(unpriced.format_title())
            price = sum((result.price or Fraction() for result in results), Fraction())
            if rated := rate_payload(self, payload, self._selection.rules):
                self._editor.apply_edit(self._editor.bind_edit(buy_stacks, rated.stacks, price))
                self.search_field.clear()

    def _get_selected_results(self) -> list[SearchResult]:
        return [self.view.result_model.rows[row] for row in self.view.get_selected_rows()]

    def _build_payload(self) -> DragPayload | None:
        chosen = self._get_selected_results()
        stacks = [*result.stacks for result in chosen]
        unrated_items = dict.fromkeys(result.item for result in chosen if result.requires_bulk_prompt and result.item)
        return DragPayload(stacks, unrated_items=tuple(unrated_items)) if stacks else None

    def _build_valid_payload(self) -> DragPayload | None:
        if error := next((result.error for result in self._get_selected_results() if result.error), None):
            raise error
        return self._build_payload()

    def _on_document_changed(self, changes: ChangeSet) -> None:
        if changes.rules_changed:
            self._reload_catalogue()

    def _on_character_changed(self, change: CharacterChange) -> None:
        if Aspect.LAYOUT in change.aspects:  # ratings depend on the size
            self.view.viewport().update()

    def _reload_catalogue(self) -> None:
        self.catalogue = Catalogue(self._selection.rules)
        self._update_results()

    def _update_results(self) -> None:
        text, model = self.search_field.text(), self.view.result_model
        rows, model.is_typed_list = search_catalogue(text, self.catalogue)
        model.reset_rows(rows)
        if text:
            self.search_field.setClearButtonEnabled(True)  # loading its icon would slow the launch
        self.add_button.setText(_("Add all") if model.is_typed_list else _("Add"))
        if text.strip():
            self.view.setCurrentIndex(model.index(0))
        self._update_preview()

    def _update_preview(self) -> None:
        """Preview the chosen rows on the load bar."""
        payload, has_focus = self._build_payload(), self.search_field.hasFocus() or self.view.hasFocus()
        self.add_button.setEnabled(payload is not None)
        self.buy_button.setEnabled(
            payload is not None and all(r.price is not None for r in self._get_selected_results())
        )
        if not self._drag.payload:
            self._drag.preview_drop(payload, DropTarget(self._selection.character_id) if has_focus else None)
        report = self._drag.get_previewed_report()
        self.view.pack_preview = f"→ {report.level.name}, {format_feet(report.speed.value)}" if report else ""

    def _on_row_clicked(self, index: ModelIndex) -> None:
        model = self.view.result_model
        if model.is_typed_list and (correction := model.rows[index.row()].correction):
            self.search_field.setText(self.search_field.text().replace(*correction, 1))
            self.search_field.setFocus()
        self._update_preview()

    def _drag_selected_results(self) -> None:
        if payload := self._build_payload():
            model = self.view.result_model
            self._drag.start_drag(payload)
            execute_drag(
                self.view, self._drag, model.mimeData([model.index(row) for row in self.view.get_selected_rows()])
            )

    def _show_context_menu(self, point: QPoint) -> None:
        menu = create_popup_menu(self)
        menu.addAction(_("Add"), self.add_selected_results)
        menu.addAction(_("Buy"), self.buy_selected_results)
        for result in self._get_selected_results():
            if result.is_user_defined and result.item:
                menu.addAction(_("Remove from my catalogue"), partial(self._remove_user_item, result.item.name))
        menu.popup(self.view.viewport().mapToGlobal(point))

    def _save_selection(self) -> None:
        for entry in self._selection.entries:
            fits_owner = entry.item.size == self._selection.character.size  # if so, it fits the next owner too
            set_user_item(entry.item.name, replace(entry.item, size=None) if fits_owner else entry.item)
        self._reload_catalogue()
        self._notifier.show_message(_("Saved {items} to your catalogue.", items=format_stacks(self._selection.entries)))

    def _remove_user_item(self, name: str) -> None:
        with self._notifier.report_errors():
            set_user_item(name, None)
        self._reload_catalogue()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and not self._drag.payload:
            self.view.pack_preview = ""
            self._drag.preview_drop(None, None)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._handle_key(event, is_in_field=watched is self.search_field)
        return is_window_shortcut(event, includes_undo=not self.search_field.text())

    def _handle_key(self, event: QKeyEvent, *, is_in_field: bool) -> bool:
        is_shift_pressed = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.buy_selected_results() if is_shift_pressed else self.add_selected_results()
        elif is_in_field and event.key() in _NAVIGATION_KEYS:
            QApplication.sendEvent(self.view, event)
        elif is_in_field and event.matches(QKeySequence.StandardKey.Paste) and _is_clipboard_importable():
            self._actions.trigger_action(ActionId.PASTE)
        elif event.key() == Qt.Key.Key_Escape and self.search_field.text():
            self.search_field.clear()
        else:
            return False
        return True


def _is_clipboard_importable() -> bool:
    """Gear, a file or a long list is pasted onto the sheet, not into the field."""
    data = QApplication.clipboard().mimeData()
    text = data.text().strip() if data else ""
    return bool(data) and (
        data.hasFormat(GEAR_MIME_TYPE) or data.hasUrls() or "\n" in text or len(text) > _MAX_PASTE_LENGTH
    )
