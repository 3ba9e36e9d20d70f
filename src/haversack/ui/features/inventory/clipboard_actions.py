"""Handlers of Cut, Copy and Paste."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QApplication

from haversack.core.file_errors import FileOperation
from haversack.core.i18n import _
from haversack.engine.inventory.edits import copy_entries, delete_entries
from haversack.engine.summaries import ItemsCut
from haversack.model.location import Location
from haversack.presentation.names import format_character_name, format_stacks
from haversack.storage.files import wrap_file_errors
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.drag_payload import GEAR_MIME_TYPE, DragPayload, DropTarget, decode_stacks, encode_stacks
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.selection import SelectionState
lazy from haversack.formats.exporters.text import format_text


@dataclass
class ClipboardActions:
    selection: SelectionState
    editor: EditController
    notifier: Notifier
    get_paste_location: Callable[[], Location | None]

    def bind_actions(self, actions: ActionManager) -> None:
        actions.bind_action(ActionId.CUT, self._cut_selection, lambda: self.selection.entry_ids)
        actions.bind_action(ActionId.COPY, self._copy_selection, lambda: self.selection.entry_ids)
        actions.bind_action(ActionId.PASTE, lambda: self._paste_clipboard(actions))
        actions.bind_action(ActionId.COPY_AS_TEXT, self._copy_as_text)

    def _copy_selection(self) -> None:
        stacks = copy_entries(self.editor.sheet, self.selection.character_id, self.selection.entry_ids)
        QApplication.clipboard().setMimeData(encode_stacks(stacks))
        self.notifier.show_message(_("Copied {items}.", items=format_stacks(self.selection.entries)))

    def _cut_selection(self) -> None:
        summary, delete = (
            ItemsCut(self.selection.entries),
            self.editor.bind_edit(delete_entries, self.selection.entry_ids),
        )
        self._copy_selection()
        self.editor.apply_edit(lambda sheet: delete(sheet)._replace(summary=summary))

    def _paste_clipboard(self, actions: ActionManager) -> None:
        mime_data = QApplication.clipboard().mimeData()
        if not (mime_data and mime_data.hasFormat(GEAR_MIME_TYPE)):
            actions.trigger_action(ActionId.IMPORT_CLIPBOARD)
            return
        with wrap_file_errors(FileOperation.PASTE, _("the clipboard")):
            payload = DragPayload(decode_stacks(mime_data))
        target = DropTarget(self.selection.character_id, self.get_paste_location())
        self.editor.apply_edit(lambda sheet: payload.compute_drop(sheet, target))

    def _copy_as_text(self) -> None:
        QApplication.clipboard().setText(format_text([self.selection.report]))
        self.notifier.show_message(_("Copied {name} as text.", name=format_character_name(self.selection.character)))
