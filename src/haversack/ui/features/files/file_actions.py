"""Handlers of New, Open and Save, and of the file binding's signals."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from haversack.core.errors import HaversackError
from haversack.core.i18n import _
from haversack.document.file_binding import FileBinding
from haversack.model.sheet import create_sheet
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_events
from haversack.presentation.text import format_timestamp, truncate_text
from haversack.storage.backups import list_backups
from haversack.storage.sheet_file import LoadedSheet
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.actions.manager import ActionManager, MenuChoice
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.settings import list_recent_files
from haversack.ui.features.files.opening import OpenController
from haversack.ui.features.files.saving import SaveController
lazy from haversack.ui.features.files.new_sheet_dialog import NewSheetDialog


@dataclass(eq=False)
class FileActions:
    binding: FileBinding
    opener: OpenController
    saver: SaveController
    notifier: Notifier

    def bind_actions(self, actions: ActionManager) -> None:
        actions.bind_action(ActionId.NEW_SHEET, partial(self._create_sheet, actions))
        actions.bind_action(ActionId.OPEN_FILE, self.opener.open_file)
        actions.bind_action(ActionId.OPEN_SAMPLE, self.opener.open_sample)
        actions.bind_action(ActionId.SAVE, self.saver.save_sheet)
        actions.bind_action(ActionId.SAVE_AS, self.saver.save_sheet_as)
        actions.bind_menu(MenuId.RECENT_FILES, self._iter_recent_choices)
        actions.bind_menu(MenuId.BACKUPS, self._iter_backup_choices)
        self.binding.reloaded.connect(self._report_reload)
        self.binding.reload_failed.connect(self._report_reload_failure)
        self.binding.conflict_detected.connect(self.saver.offer_conflict_choices)
        self.binding.path_changed.connect(self.saver.withdraw_conflict_choices)

    def _create_sheet(self, actions: ActionManager) -> None:
        if not self.saver.confirm_close():
            return
        if sheet := NewSheetDialog(self.opener.parent, self.binding.document.sheet.rules).ask_sheet():
            self.binding.attach_sheet(sheet, is_modified=sheet != create_sheet(sheet.rules))
            actions.trigger_action(ActionId.FOCUS_CATALOGUE)

    def _iter_recent_choices(self) -> Iterator[MenuChoice]:
        for path in list_recent_files():
            yield MenuChoice(f"{path.name}  ({truncate_text(path.parent, 60)})", partial(self.opener.open_file, path))

    def _iter_backup_choices(self) -> Iterator[MenuChoice]:
        for backup in list_backups(self.binding.backup_source) if self.binding.backup_source else ():
            yield MenuChoice(format_timestamp(backup.timestamp), partial(self.opener.restore_backup, backup))

    def _report_reload(self, loaded: LoadedSheet) -> None:
        self.saver.withdraw_conflict_choices()
        text = _("The file changed outside this window, and was reloaded. Undo brings back what was here.")
        self.notifier.show_message(text, format_events(loaded.repairs))

    def _report_reload_failure(self, error: HaversackError) -> None:
        text = _(
            "The file changed outside this window, and your sheet is kept here. {reason}", reason=format_error(error)
        )
        self.notifier.show_warning(text)
