"""Opening files, samples, backups and recovery files."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from haversack.core.file_errors import FileLockedError, FileOperationError
from haversack.core.i18n import _
from haversack.document.file_binding import FileBinding
from haversack.engine.result import EditResult
from haversack.engine.summaries import BackupRestored
from haversack.model.sheet import Sheet, create_sheet
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_events
from haversack.presentation.text import format_timestamp
from haversack.storage.backups import Backup, find_valid_backup
from haversack.storage.paths import RESOURCE_DIRECTORY
from haversack.storage.sheet_file import SHEET_SUFFIX, LoadedSheet, load_sheet
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.prompts import ask_confirmation, ask_open_path, show_message_box
from haversack.ui.common.settings import Setting, add_recent_file, set_setting
from haversack.ui.features.files.saving import SaveController


def load_sample(name: str) -> Sheet:
    return load_sheet(RESOURCE_DIRECTORY / "samples" / f"{name}{SHEET_SUFFIX}").sheet


@dataclass
class OpenController:
    parent: QWidget
    binding: FileBinding
    saver: SaveController
    editor: EditController
    notifier: Notifier

    def open_sample(self, name: str) -> None:
        if self.saver.confirm_close():
            self.binding.attach_sheet(load_sample(name))

    def open_file(self, path: Path | None = None) -> None:
        path = path or ask_open_path(self.parent, _("Open"), _("Haversack sheets"), [SHEET_SUFFIX])
        if not path or not self.saver.confirm_close():
            return
        try:
            loaded = run_with_progress(self.parent, _("Opening…"), partial(load_sheet, path))
        except FileOperationError as error:
            self._offer_backup(path, format_error(error))
        else:
            self.attach_loaded(loaded)

    def attach_loaded(self, loaded: LoadedSheet) -> None:
        set_setting(Setting.LAST_DIRECTORY, str(loaded.path.absolute().parent))
        try:
            self.binding.attach_loaded(loaded)
        except FileLockedError as error:
            self._offer_copy(loaded, format_error(error))
            return
        add_recent_file(loaded.path)
        if repairs := format_events(loaded.repairs):
            self.notifier.show_message(
                _("The file needed repairs, which are not saved yet. {repair}", repair=repairs[0]), repairs
            )

    def restore_backup(self, backup: Backup) -> None:
        """Load a backup as one undo step. The file is unchanged until the next save."""
        loaded = run_with_progress(self.parent, _("Opening…"), partial(load_sheet, backup.path))
        if not self.editor.apply_edit(
            lambda sheet: EditResult(sheet, loaded.sheet, BackupRestored(backup.timestamp), loaded.repairs)
        ):
            self.notifier.show_message(_("That version is the same as this one."))

    def _offer_copy(self, loaded: LoadedSheet, reason: str) -> None:
        question = _("{reason} Work on a copy of it here?", reason=reason)
        if ask_confirmation(self.parent, _("Already open"), question, _("Open a copy")):
            self.binding.attach_sheet(loaded.sheet)
            self.notifier.show_message(
                _("This is a copy of {file}. Save it under a name of its own.", file=loaded.path.name)
            )
        elif self.editor.sheet is loaded.sheet:  # the window was created with this sheet
            self.binding.attach_sheet(create_sheet(loaded.sheet.rules))

    def _offer_backup(self, path: Path, reason: str) -> None:
        if (backup := find_valid_backup(path)) is None:
            show_message_box(self.parent, _("Cannot open"), reason)
            return
        time = format_timestamp(backup.timestamp)
        text = _("{reason}\n\nA good copy was kept on {time}. The file itself is left alone.", reason=reason, time=time)
        if ask_confirmation(self.parent, _("Cannot open"), text, _("Open the good copy")):
            self.binding.attach_sheet(load_sheet(backup.path).sheet, is_modified=True)
            self.binding.backup_source = path
