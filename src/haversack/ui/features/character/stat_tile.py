"""One stat in the header."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from haversack.core.i18n import _
from haversack.engine.character import set_attribute, set_speed
from haversack.graphics.fonts import Weight, get_font
from haversack.presentation.character import StatDisplay, StatKind, format_stat
from haversack.presentation.text import truncate_text
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import TextField, parse_field_integer
from haversack.ui.common.painting import get_text_width
from haversack.ui.common.widgets import (
    create_caption,
    create_column,
    create_heading,
    create_label,
    create_row,
    set_derivation,
)

_DIALOG_ACTIONS = {StatKind.ARMOUR_CLASS: ActionId.EDIT_DETAILS, StatKind.PURSE: ActionId.EDIT_PURSE}


class StatTile(QFrame):
    """An attribute or the speed is edited in place. The other stats open a dialog."""

    def __init__(self, stat: StatDisplay, min_width: int, editor: EditController, actions: ActionManager) -> None:
        super().__init__()
        self._stat, self._base_speed, self._editor, self._actions = stat, 0, editor, actions
        self._displayed_state: object = None
        self.setObjectName("tile")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.suffix_label, heading = create_caption(), create_heading(truncate_text(stat.label, 14))
        self.suffix_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedWidth(max(heading.sizeHint().width() + 17, min_width))  # so that no tile moves during play
        self.value_widget: TextField | QLabel
        if stat.kind in _DIALOG_ACTIONS:
            self.value_widget = create_label("", 20, Weight.BOLD)
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.value_widget = TextField(stat.label, self._commit_value, is_flat=True)
            self.value_widget.setFont(get_font(20, Weight.BOLD))
            self.value_widget.installEventFilter(self)
        self.value_widget.setFixedHeight(25)
        value_row = create_row(self.value_widget, self.suffix_label, spacing=2)
        value_row.setStretch(1, 1)
        layout = create_column(heading, value_row, spacing=0)
        layout.setContentsMargins(9, 4, 4, 2)
        self.setLayout(layout)

    def show_stat(self, stat: StatDisplay, base_speed: int) -> None:
        widget = self.value_widget
        if (state := (stat, base_speed, widget.hasFocus())) == self._displayed_state:
            return
        self._displayed_state, self._stat, self._base_speed = state, stat, base_speed
        text, suffix = stat.value, stat.suffix
        if stat.kind is StatKind.SPEED and widget.hasFocus():
            text, suffix = str(base_speed), _("base")
        self.suffix_label.setText(suffix)
        self.setAccessibleName(format_stat(stat))
        set_derivation(self, stat.derivation)
        if isinstance(widget, TextField):
            widget.show_value(text)
            widget.setFixedWidth(max(32, get_text_width(text, 20, Weight.BOLD) + 9))
            set_derivation(widget, stat.derivation)
        else:
            widget.setFont(get_font(20 if len(text) < 7 else 15 if len(text) < 10 else 12, Weight.BOLD))
            widget.setText(text)

    def _commit_value(self, text: str) -> None:
        stat, bind_edit = self._stat, self._editor.bind_edit
        current = self._base_speed if stat.kind is StatKind.SPEED else parse_field_integer(stat.value, stat.label)
        value = parse_field_integer(text.casefold().removesuffix("ft"), stat.label, current)
        edit = (
            bind_edit(set_speed, value)
            if stat.kind is StatKind.SPEED
            else bind_edit(set_attribute, stat.attribute_id, value)
        )
        self._editor.apply_edit(edit, is_silent=True)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        field = self.value_widget
        if isinstance(field, TextField) and event.type() == QEvent.Type.FocusIn:
            self.show_stat(self._stat, self._base_speed)
            QTimer.singleShot(0, field, field.selectAll)
        elif isinstance(field, TextField) and event.type() == QEvent.Type.FocusOut:
            field.commit_text()
            self.show_stat(self._stat, self._base_speed)
        return False

    def _start_editing(self) -> None:
        if action_id := _DIALOG_ACTIONS.get(self._stat.kind):
            self._actions.trigger_action(action_id)
        else:
            self.value_widget.setFocus()

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self._start_editing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.hasFocus() and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._start_editing()
        else:
            event.ignore()
