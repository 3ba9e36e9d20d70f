"""The offers to restore the recovery files of earlier runs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from haversack.core.file_errors import FileLockedError
from haversack.core.i18n import _
from haversack.document.recovery_files import RecoveryFile, RecoveryWriter, find_recovery_files
from haversack.presentation.names import format_character_name
from haversack.presentation.text import format_timestamp, truncate_text
from haversack.ui.common.notifier import Banner, Notifier, Suggestion


@dataclass
class RecoveryOffers:
    writer: RecoveryWriter
    notifier: Notifier
    open_window: Callable[[], RecoveryWriter]  # shows an empty window, and returns its writer

    def show_offers(self) -> None:
        for found in reversed(list(find_recovery_files())):  # the newest banner is the last
            if isinstance(found, RecoveryFile):
                suggestions = (
                    Suggestion(_("Restore"), partial(self._restore_file, found)),
                    Suggestion(_("Discard"), partial(self._discard_file, found)),
                )
                self.notifier.show_banner(Banner(found.path, _format_offer(found), suggestions, found.lock.unlock))
            else:
                text = _(
                    "Haversack closed with unsaved work, and its copy could not be read. It is kept as {path}.",
                    path=found,
                )
                self.notifier.show_banner(Banner(found, text))

    def _restore_file(self, file: RecoveryFile) -> None:
        binding = self.writer.binding
        is_window_free = not binding.document.is_modified and binding.path in (None, file.sheet_path)
        writer = self.writer if is_window_free else self.open_window()
        try:
            writer.binding.attach_sheet(file.sheet, file.sheet_path, file.base_digest, is_modified=True)
        except FileLockedError:
            writer.binding.attach_sheet(file.sheet, is_modified=True)
        if writer.write_synchronously():
            file.delete_file()
        self.notifier.dismiss_banner(file.path)

    def _discard_file(self, file: RecoveryFile) -> None:
        file.delete_file()
        self.notifier.dismiss_banner(file.path)


def _format_offer(file: RecoveryFile) -> str:
    names = truncate_text(", ".join(map(format_character_name, file.sheet.characters)), 80)
    if file.sheet_path:
        summary = _("Haversack closed with unsaved work: {names}, in {file}.", names=names, file=file.sheet_path.name)
    else:
        summary = _("Haversack closed with unsaved work: {names}, which was never saved.", names=names)
    time = format_timestamp(file.timestamp)
    return _(
        "{summary} It was last changed on {time}. Restoring it changes no file until you save.",
        summary=summary,
        time=time,
    )
