"""An attribute on the character page: its score, and the button that rolls it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from haversack.core.i18n import _
from haversack.engine.character import set_attribute
from haversack.graphics.fonts import Weight, get_font
from haversack.model.rules.attributes import Attribute
from haversack.presentation.derivations import format_score_derivation
from haversack.presentation.numbers import format_decimal
from haversack.presentation.rolls import format_check_formula
from haversack.presentation.text import join_parts
from haversack.ui.common.fields import NumberField, parse_field_integer
from haversack.ui.common.painting import ElidedLabel
from haversack.ui.common.widgets import create_button, create_column, create_heading, create_row, set_derivation
from haversack.ui.features.play.row_list import get_roll_mode
from haversack.ui.features.play.rows import RowBuilder, build_check_chip

_MIN_FULL_WIDTH = 120


class ScoreTile(QFrame):
    def __init__(self, attribute: Attribute, builder: RowBuilder) -> None:
        super().__init__()
        self._attribute, self._builder = attribute, builder
        self.setObjectName("tile")
        self._heading, self._is_narrow = create_heading(attribute.label), False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.score_field, self._modified_label = (
            NumberField(attribute.label, self._commit_score),
            ElidedLabel(15, Weight.BOLD),
        )
        self.score_field.setFont(get_font(22, Weight.BOLD))
        self.score_field.setFixedSize(32 if attribute.most < 100 else 46, 27)
        self.roll_button = create_button("", lambda: self._roll_check(QApplication.keyboardModifiers()))
        self.roll_button.setFont(get_font(15, Weight.BOLD))
        self.roll_button.setAccessibleName(_("Roll {name}", name=attribute.label))
        self.roll_button.installEventFilter(self)
        value_row = create_row(self.score_field, self._modified_label, self.roll_button, spacing=0)
        value_row.setStretch(1, 1)
        layout = create_column(self._heading, value_row, spacing=0)
        layout.setContentsMargins(8, 4, 6, 4)
        self.setLayout(layout)
        self.roll_button.setVisible(attribute.modifier is not None)

    def refresh_contents(self) -> None:
        report, attribute_id = self._builder.selection.report, self._attribute.id
        score, modified = report.layout.get_score(attribute_id), report.scores[attribute_id]
        self.score_field.show_value(format_decimal(score))
        self._modified_label.setText("" if modified.value == score else f"({format_decimal(modified.value)})")
        set_derivation(self.score_field, format_score_derivation(modified))
        if check := report.stats.checks.get(attribute_id):
            chip = build_check_chip(check, lambda _mode: None)
            self.roll_button.setText(
                chip.text if self._is_narrow or modified.value != score else join_parts(" ", [chip.remark, chip.text])
            )
            set_derivation(self.roll_button, format_check_formula(check))
            if chip.is_penalised != bool(self.roll_button.property("penalised")):
                self.roll_button.setProperty("penalised", chip.is_penalised)
                self.roll_button.style().polish(self.roll_button)

    def resizeEvent(self, _event: object) -> None:
        if self._is_narrow != (self.width() < _MIN_FULL_WIDTH):
            self._is_narrow = not self._is_narrow
            self._heading.setText(self._attribute.label[: 3 if self._is_narrow else None].upper())
            self.refresh_contents()

    def _commit_score(self, text: str) -> None:
        attribute, editor = self._attribute, self._builder.editor
        score = parse_field_integer(
            text, attribute.label, self._builder.selection.report.layout.get_score(attribute.id)
        )
        editor.apply_edit(editor.bind_edit(set_attribute, attribute.id, score), is_silent=True)

    def _roll_check(self, modifiers: Qt.KeyboardModifier) -> None:
        self._builder.roller.roll_check(
            self._builder.selection.report.stats.checks[self._attribute.id], get_roll_mode(modifiers)
        )

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """Enter rolls, as in the lists."""
        if not (isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._roll_check(event.modifiers())
        event.accept()
        return True
