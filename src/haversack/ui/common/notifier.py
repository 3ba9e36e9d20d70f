"""Notices and hints for the status bar."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from haversack.core.errors import HaversackError
from haversack.core.file_errors import FileOperationError
from haversack.core.i18n import _
from haversack.presentation.errors import format_error
from haversack.ui.common.progress import CancelledError
from haversack.ui.common.prompts import show_message_box


class Suggestion(NamedTuple):
    """A button in a notice."""

    text: str
    run: Callable[[], object]


class Notice(NamedTuple):
    """A message that stays until it expires or the sheet changes."""

    text: str
    is_error: bool = False
    details: Sequence[str] = ()
    suggestion: Suggestion | None = None
    can_undo: bool = False


@dataclass(eq=False)
class Banner:
    """A message that stays until it is dismissed. It replaces an earlier one with the same key."""

    key: Hashable
    text: str
    suggestions: Sequence[Suggestion] = ()
    on_dismiss: Callable[[], object] | None = None


class Notifier(QObject):
    banners_changed = Signal()
    notice_posted = Signal(object)  # Notice
    hint_changed = Signal(str, bool)  # the text, and whether it is an error

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.banners: dict[Hashable, Banner] = {}

    def show_banner(self, banner: Banner) -> None:
        self.banners[banner.key] = banner
        self.banners_changed.emit()

    def dismiss_banner(self, key: Hashable) -> None:
        if banner := self.banners.pop(key, None):
            if banner.on_dismiss:
                banner.on_dismiss()
            self.banners_changed.emit()

    def show_notice(self, notice: Notice) -> None:
        self.notice_posted.emit(notice)

    def show_message(self, text: str, details: Sequence[str] = ()) -> None:
        self.show_notice(Notice(text, details=details))

    def show_warning(self, text: str, suggestion: Suggestion | None = None) -> None:
        self.show_notice(Notice(text, is_error=True, suggestion=suggestion))

    def show_recovery_failure(self, error: HaversackError) -> None:
        self.show_warning(_("{reason} Save your work.", reason=format_error(error)))

    def show_hint(self, text: str, *, is_error: bool = False) -> None:
        """Describe the focused widget or the pending drop. An empty `text` clears the hint."""
        self.hint_changed.emit(text, is_error)

    @contextmanager
    def report_errors(self) -> Iterator[None]:
        """Report a HaversackError of the block: a failed file operation in a dialog, any other as a notice."""
        try:
            yield
        except HaversackError as error:
            cause = error.cause if isinstance(error, FileOperationError) else None
            if cause and not isinstance(cause, CancelledError):
                show_message_box(self._window, "Haversack", format_error(error))
            else:
                self.show_warning(format_error(cause if isinstance(cause, CancelledError) else error))
