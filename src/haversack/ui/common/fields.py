"""Widgets that edit one value of the sheet in place. A rejected value is reported at the field and reverted."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import Enum, auto
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QObject, QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QToolTip, QWidget

from haversack.core.errors import HaversackError, attach_field_name
from haversack.core.expressions import parse_typed_integer
from haversack.presentation.errors import format_error
from haversack.presentation.text import capitalise_first
from haversack.ui.common.widgets import format_tooltip

type ErrorReporter = Callable[[], AbstractContextManager[None]]


@runtime_checkable
class DeferredInput(Protocol):
    """A widget whose text reaches the sheet only when it is committed."""

    def has_pending_text(self) -> bool: ...

    def apply_text(self) -> object:
        """Apply the text to the sheet. Raises HaversackError."""

    def commit_text(self) -> bool:
        """Call `apply_text` for any pending text, or report the error and revert it. Return whether it was valid."""


class _InputMonitor(QObject):
    pending_text_changed = Signal(QWidget)  # a DeferredInput


input_monitor = _InputMonitor()


def parse_field_integer(text: str, field_name: str, current: int | None = None) -> int:
    with attach_field_name(field_name):
        return parse_typed_integer(text, current)


@contextmanager
def show_field_errors(field: QWidget) -> Iterator[None]:
    """Show a HaversackError of the block as a tooltip at `field`."""
    try:
        yield
    except HaversackError as error:
        message, position = capitalise_first(format_error(error)), field.mapToGlobal(QPoint(0, field.height() - 12))
        field.setProperty("error_message", message)
        # Delayed, because the release of the key or button would hide the tooltip.
        tooltip = format_tooltip(message)
        QTimer.singleShot(150, field, lambda: QToolTip.showText(position, tooltip, field.window(), msecShowTime=6000))


def find_pending_input() -> DeferredInput | None:
    field = QApplication.focusWidget()
    return field if isinstance(field, DeferredInput) and field.has_pending_text() else None


def commit_pending_input() -> bool:
    """Commit the text in the focused field, so that an action works on what the user sees. False if it is invalid."""
    field = find_pending_input()
    return field is None or field.commit_text()


def focus_and_select(field: QLineEdit) -> None:
    field.setFocus(Qt.FocusReason.ShortcutFocusReason)
    field.selectAll()


def is_window_shortcut(event: QEvent, *, includes_undo: bool) -> bool:
    """Whether a text field should leave a shortcut to the window. On X11 it would take Ctrl+E, Ctrl+K and others."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    keys = QKeySequence.StandardKey
    if event.matches(keys.Undo) or event.matches(keys.Redo):
        return includes_undo
    is_control_letter = (
        event.modifiers() == Qt.KeyboardModifier.ControlModifier and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
    )
    return is_control_letter and not any(map(event.matches, (keys.SelectAll, keys.Cut, keys.Copy, keys.Paste)))


def dispatch_field_event(field: DeferredInput, event: QEvent, default_handler: Callable[[QEvent], bool]) -> bool:
    """Escape and Undo go to the field while it has pending text, and otherwise to the window."""
    if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
        if event.key() == Qt.Key.Key_Escape and field.has_pending_text():
            event.accept()
            return True
        if is_window_shortcut(event, includes_undo=not field.has_pending_text()):
            return False
    return default_handler(event)


def _count_common_prefix(first: str, second: str) -> int:
    mismatches = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(mismatches, min(len(first), len(second)))


def _find_change_end(old_text: str, new_text: str) -> int:
    """Return the end of the range of `new_text` that differs from `old_text`, in Qt's UTF-16 code units."""
    start = _count_common_prefix(old_text, new_text)
    suffix_length = _count_common_prefix(old_text[start:][::-1], new_text[start:][::-1])
    return len(new_text[: len(new_text) - suffix_length].encode("utf-16-le", "surrogatepass")) // 2


class CommitMode(Enum):
    ON_FINISH = auto()  # on Enter or focus loss
    ON_EDIT = auto()  # on every keystroke
    MANUAL = auto()  # only through commit_text


class TextField(QLineEdit):
    def __init__(
        self,
        name: str,
        commit: Callable[[str], object],
        mode: CommitMode = CommitMode.ON_FINISH,
        *,
        is_flat: bool = False,
        report_errors: ErrorReporter | None = None,
    ) -> None:
        super().__init__()
        self._commit, self._value = commit, ""
        self._report_errors = report_errors
        self.setAccessibleName(name)
        self.setProperty("flat", is_flat)
        self.setAcceptDrops(False)
        self.textEdited.connect(self.commit_text if mode is CommitMode.ON_EDIT else self._announce_pending_text)
        if mode is CommitMode.ON_FINISH:
            self.editingFinished.connect(self.commit_text)

    def show_value(self, text: str) -> None:
        self._value = text
        if (old_text := self.text()) != text:
            self.setText(text)
            self.setCursorPosition(_find_change_end(old_text, text) if self.hasFocus() else 0)

    def has_pending_text(self) -> bool:
        return self.text() != self._value

    def apply_text(self) -> object:
        return self._commit(self.text())

    def commit_text(self) -> bool:
        if not self.has_pending_text():
            return True
        is_valid = False
        with self._report_errors() if self._report_errors else show_field_errors(self):
            self.apply_text()
            is_valid = True
        self.revert_text()
        return is_valid

    def revert_text(self) -> None:
        self.show_value(self._value)
        self._announce_pending_text()

    def _announce_pending_text(self) -> None:
        input_monitor.pending_text_changed.emit(self)

    def event(self, event: QEvent) -> bool:
        return dispatch_field_event(self, event, super().event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.revert_text()
        super().keyPressEvent(event)


class NumberField(TextField):
    """Selects its text on focus and after a commit, so that typing `-5` replaces it."""

    def __init__(self, name: str, commit: Callable[[str], object], *, is_flat: bool = True) -> None:
        super().__init__(name, commit, is_flat=is_flat)
        self.returnPressed.connect(self._schedule_selection)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._schedule_selection()

    def _schedule_selection(self) -> None:
        QTimer.singleShot(
            0, self, lambda: self.selectAll() if self.hasFocus() and not self.has_pending_text() else None
        )


class NotesField(QPlainTextEdit):
    """Commits every keystroke, so that the recovery file includes it."""

    def __init__(self, name: str, commit: Callable[[str], object]) -> None:
        super().__init__(placeholderText=name, tabChangesFocus=True, undoRedoEnabled=False)
        self._commit, self._value = commit, ""
        self.setAccessibleName(name)
        self.setAcceptDrops(False)
        self.textChanged.connect(self._on_text_changed)

    def show_value(self, text: str) -> None:
        self._value = text
        if (old_text := self.toPlainText()) != text:
            with QSignalBlocker(self):
                self.setPlainText(text)
            if self.hasFocus():
                cursor = self.textCursor()
                cursor.setPosition(_find_change_end(old_text, self.toPlainText()))
                self.setTextCursor(cursor)

    def _on_text_changed(self) -> None:
        with show_field_errors(self):
            self._commit(self.toPlainText())
        if self.toPlainText() != self._value:
            QTimer.singleShot(0, self, lambda: self.show_value(self._value))

    def event(self, event: QEvent) -> bool:
        return not is_window_shortcut(event, includes_undo=True) and super().event(event)
