"""A dialog of labelled inputs. It shows an error without closing, so the input is kept."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from haversack.core.dice import parse_dice
from haversack.core.errors import (
    HaversackError,
    InvalidValueError,
    NegativeValueError,
    NotPositiveError,
    OutOfRangeError,
    attach_field_name,
)
from haversack.core.expressions import parse_typed_integer, parse_typed_number
from haversack.core.i18n import _
from haversack.core.limits import MAX_QUANTITY
from haversack.core.numbers import parse_number
from haversack.engine.result import Edit
from haversack.presentation.errors import format_error
from haversack.presentation.numbers import format_lossless
from haversack.presentation.registry import error_formatters
from haversack.ui.common.editor import EditController
from haversack.ui.common.widgets import (
    TextRole,
    create_button,
    create_column,
    create_label,
    create_row,
    create_scroll_area,
    escape_mnemonics,
    iter_tab_stops,
)


class InputError(HaversackError):
    field: QLineEdit
    cause: InvalidValueError


error_formatters.register(InputError, lambda error: format_error(error.cause))


class FormInput(QLineEdit):
    counter_value: int | None = None  # if set, text with a leading sign is a change of this value

    def __init__(self, name: str, value: object = "", placeholder: str = "") -> None:
        super().__init__(format_lossless(value) if isinstance(value, Fraction) else "" if value is None else str(value))
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setCursorPosition(0)

    @property
    def is_blank(self) -> bool:
        return not self.text().strip()

    @contextmanager
    def attach_errors(self) -> Iterator[None]:
        """Convert an InvalidValueError of the block to an InputError that names and focuses this input."""
        try:
            with attach_field_name(self.accessibleName()):
                yield
        except InvalidValueError as error:
            raise InputError(self, error) from None

    def read_integer(self, minimum: int = 0, maximum: int = MAX_QUANTITY) -> int:
        """A blank input is 0, or `minimum` if that is larger."""
        with self.attach_errors():
            number = max(0, minimum) if self.is_blank else parse_typed_integer(self.text(), self.counter_value)
            if not minimum <= number <= maximum:
                raise OutOfRangeError(minimum, maximum)
            return number

    def read_optional_integer(self, minimum: int = 0, maximum: int = MAX_QUANTITY) -> int | None:
        return None if self.is_blank else self.read_integer(minimum, maximum)

    def read_number(
        self,
        parse: Callable[[str], Fraction] = parse_typed_number,
        *,
        is_signed: bool = False,
    ) -> Fraction | None:
        """A blank input is None."""
        with self.attach_errors():
            number = None if self.is_blank else parse_number(parse(self.text()), is_signed=is_signed)
            if number is not None and number < 0 and not is_signed:
                raise NegativeValueError
            return number

    def read_dice(self) -> str:
        with self.attach_errors():
            return "" if self.is_blank else str(parse_dice(self.text()))

    def read_positive_number(self) -> Fraction:
        with self.attach_errors():
            if not (number := self.read_number()):
                raise NotPositiveError
            return number


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, accept_text: str, introduction: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(420)
        self.preview_label, self.error_label = create_label(wrap=True), create_label(role=TextRole.DANGER, wrap=True)
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(_("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.accept_button = self.buttons.addButton(
            escape_mnemonics(accept_text), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self.buttons.rejected.connect(self.reject)
        self._columns = create_row(spacing=22)
        header = [create_label(introduction, wrap=True)] if introduction else []
        self.body = create_column(*header, self._columns, spacing=10)
        self.add_column()
        layout = create_column(self.body, self.preview_label, self.error_label, self.buttons, spacing=8)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.preview_label.hide()
        self.error_label.hide()
        self.initial_input: FormInput | None = None  # has the focus at first; the default is the first input
        self._build_preview: Callable[[], str] | None = None

    def add_column(self) -> None:
        """Start a column. The `add_` methods append to `current_column`."""
        self.current_column = QFormLayout(verticalSpacing=5, horizontalSpacing=10)
        self._columns.addLayout(self.current_column, 1)

    def add_row(self, name: str, field: QWidget | QLayout) -> None:
        self.current_column.addRow(create_label(name), field)

    def add_input(self, name: str, value: object = "", placeholder: str = "") -> FormInput:
        field = FormInput(name, value, placeholder)
        field.textChanged.connect(self.update_preview)
        self.add_row(name, field)
        return field

    def add_counter_input(self, name: str, value: int) -> FormInput:
        field = self.add_input(name, value)
        field.counter_value = value
        return field

    def add_row_list(self, grid: QLayout, min_height: int, append_row: Callable[[], QWidget]) -> None:
        """Add `grid` in a scroll area, and a button for `append_row`, which returns the widget to focus."""
        grid_column = create_column(grid, None)
        grid_column.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        scroll_area = create_scroll_area(grid_column)
        scroll_area.setMinimumHeight(min_height)

        def append_and_focus() -> None:
            field = append_row()
            field.show()
            field.setFocus()
            QTimer.singleShot(20, field, lambda: scroll_area.ensureWidgetVisible(field))  # after the layout
            for first, second in pairwise([*iter_tab_stops(self.layout()), self.accept_button]):
                QWidget.setTabOrder(first, second)

        self.body.addWidget(scroll_area, 1)
        self.body.addLayout(create_row(create_button(_("Another row"), append_and_focus), None))

    def add_check_box(self, name: str, is_checked: bool = False) -> QCheckBox:
        check_box = QCheckBox(escape_mnemonics(name))
        check_box.setChecked(is_checked)
        check_box.toggled.connect(self.update_preview)
        self.current_column.addRow(check_box)
        return check_box

    def add_combo_box(self, name: str, options: Sequence[str], current_index: int = 0) -> QComboBox:
        combo_box = create_combo_box(name, options, current_index)
        combo_box.currentIndexChanged.connect(self.update_preview)
        self.add_row(name, combo_box)
        return combo_box

    def add_choice[Value](self, name: str, labels: Mapping[Value, str], current: Value) -> Callable[[], Value]:
        """Add a combo box, and return the function that reads it."""
        values = list(labels)
        combo_box = self.add_combo_box(name, list(labels.values()), values.index(current))
        return lambda: values[combo_box.currentIndex()]

    def add_notes(self, text: str) -> Callable[[], str]:
        notes = QPlainTextEdit(text, placeholderText=_("Notes"), tabChangesFocus=True)
        notes.setAccessibleName(_("Notes"))
        notes.setMinimumHeight(72)
        notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.body.addWidget(notes, 1)
        return notes.toPlainText

    def show_error(self, error: HaversackError | None) -> None:
        self.error_label.setText(format_error(error) if error else "")
        self.error_label.setVisible(error is not None)

    def update_preview(self) -> None:
        if not self._build_preview:
            return
        preview, failure = "", None
        try:
            preview = self._build_preview()
        except HaversackError as error:
            failure = error
        self.preview_label.setText(preview)
        self.preview_label.setVisible(bool(preview))
        self.show_error(failure)
        self.accept_button.setEnabled(failure is None)

    def run_modal(self, submit: Callable[[], object], build_preview: Callable[[], str] | None = None) -> bool:
        """Return whether `submit` succeeded. `build_preview` is called whenever an input changes."""
        self._build_preview = build_preview
        self.accept_button.setDefault(True)
        self.buttons.accepted.connect(lambda: self._try_submit(submit))
        self.update_preview()
        if first_input := self.initial_input or self.findChild(FormInput):
            first_input.setFocus(Qt.FocusReason.TabFocusReason)
            first_input.selectAll()
        is_accepted = bool(self.exec())
        self.deleteLater()
        return is_accepted

    def run_edit(
        self, editor: EditController, build_edit: Callable[[], Edit], build_preview: Callable[[], str] | None = None
    ) -> bool:
        """Call `run_modal` to apply the edit that `build_edit` reads from the inputs."""
        return self.run_modal(lambda: editor.apply_edit(build_edit()), build_preview)

    def _try_submit(self, submit: Callable[[], object]) -> None:
        try:
            submit()
        except HaversackError as error:
            self.show_error(error)
            if isinstance(error, InputError):
                error.field.setFocus()
                error.field.selectAll()
        else:
            self.accept()


def create_combo_box(name: str, options: Sequence[str], current_index: int = 0) -> QComboBox:
    combo_box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo_box.setMinimumContentsLength(9)
    combo_box.setAccessibleName(name)
    combo_box.setMaxVisibleItems(18)
    combo_box.addItems(options)
    combo_box.setCurrentIndex(current_index)
    return combo_box
