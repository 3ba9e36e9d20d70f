"""Handlers of the import actions."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from haversack.core.file_errors import FileOperation
from haversack.core.i18n import _
from haversack.storage.files import read_file, wrap_file_errors
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.prompts import ask_open_path
from haversack.ui.common.selection import SelectionState
lazy from haversack.formats.importers.registry import list_import_suffixes
lazy from haversack.ui.features.importing.preview_dialog import ImportPreviewDialog


@dataclass
class ImportActions:
    parent: QWidget
    selection: SelectionState
    editor: EditController
    notifier: Notifier

    def bind_actions(self, actions: ActionManager) -> None:
        actions.bind_action(ActionId.IMPORT_FILE, self._import_file)
        actions.bind_action(ActionId.IMPORT_CLIPBOARD, self._import_clipboard)

    def _import_file(self, path: Path | None = None) -> None:
        if path := path or ask_open_path(self.parent, _("Import"), _("Characters and lists"), list_import_suffixes()):
            with wrap_file_errors(FileOperation.IMPORT, path):
                data = read_file(path)
            self._import_data(data, path.name)

    def _import_clipboard(self) -> None:
        mime_data = QApplication.clipboard().mimeData()
        if mime_data and mime_data.hasUrls() and mime_data.urls()[0].isLocalFile():
            self._import_file(Path(mime_data.urls()[0].toLocalFile()))
        elif mime_data and mime_data.text().strip():
            self._import_data(mime_data.text().encode(errors="replace"), _("the pasted text"))
        else:
            self.notifier.show_warning(_("There is nothing to paste."))

    def _import_data(self, data: bytes, source_name: str) -> None:
        with wrap_file_errors(FileOperation.IMPORT, source_name):
            dialog = ImportPreviewDialog(self.parent, self.selection, self.editor, data, source_name)
        dialog.run_import()
