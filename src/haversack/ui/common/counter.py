"""An integer of the sheet, with buttons for minus and plus."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from haversack.core.i18n import _
from haversack.core.limits import MAX_AMOUNT
from haversack.ui.common.fields import dispatch_field_event, input_monitor, parse_field_integer, show_field_errors
from haversack.ui.common.widgets import ButtonStyle, create_button, create_row, format_tooltip


class CounterSpinBox(QSpinBox):
    """Passes steps and typed text to `commit`. Only `setValue` changes its value."""

    def __init__(self, name: str, commit: Callable[[int], object]) -> None:
        super().__init__(minimum=-MAX_AMOUNT, maximum=MAX_AMOUNT)
        self._commit = commit
        self.setLineEdit(QLineEdit())
        self.setObjectName("counter")
        self.setAccessibleName(name)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(62)
        self.setToolTip(
            format_tooltip(_("Type a number, or a change such as −5 or +2. To set a negative number, type =−5."))
        )
        self.lineEdit().setAcceptDrops(False)
        self.lineEdit().textEdited.connect(self._announce_pending_text)

    def has_pending_text(self) -> bool:
        return self.lineEdit().isModified()

    def apply_text(self) -> object:
        return self._commit(parse_field_integer(self.text(), self.accessibleName(), self.value()))

    def commit_text(self) -> bool:
        if not self.has_pending_text():
            return True
        is_valid = False
        self.lineEdit().setModified(False)  # the edit can move the focus, which commits again
        with show_field_errors(self):
            self.apply_text()
            is_valid = True
        self._revert_text()
        return is_valid

    def _revert_text(self) -> None:
        self.lineEdit().setText(self.textFromValue(self.value()))
        self._announce_pending_text()

    def _announce_pending_text(self) -> None:
        input_monitor.pending_text_changed.emit(self)

    def stepBy(self, steps: int) -> None:
        self.commit_text()
        with show_field_errors(self):
            self._commit(self.value() + steps)

    def textFromValue(self, value: int) -> str:
        return str(value)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Intermediate, text, position  # commit_text reports invalid text

    def event(self, event: QEvent) -> bool:
        return dispatch_field_event(self, event, super().event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit_text()
        elif event.key() == Qt.Key.Key_Escape:
            self._revert_text()
        super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select_unmodified_text)  # after the click has placed the cursor

    def _select_unmodified_text(self) -> None:
        if self.hasFocus() and not self.has_pending_text():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit_text()
        super().focusOutEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sidebar must not change a value


class Counter(QWidget):
    def __init__(self, name: str, commit: Callable[[int], object]) -> None:
        super().__init__()
        self.spin_box = CounterSpinBox(name, commit)
        self.decrement_button = create_button("−", self.spin_box.stepDown, ButtonStyle.STEP)
        self.increment_button = create_button("+", self.spin_box.stepUp, ButtonStyle.STEP)
        self.decrement_button.setAccessibleName(_("{name}: one less", name=name))
        self.increment_button.setAccessibleName(_("{name}: one more", name=name))
        self.setLayout(create_row(self.decrement_button, self.spin_box, self.increment_button, spacing=2))

    def show_value(self, value: int) -> None:
        if value != self.spin_box.value():
            self.spin_box.setValue(value)
