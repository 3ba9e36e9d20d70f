"""The latest roll in large type, a field for any dice, and the recent rolls."""

from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget
lazy from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from haversack.core.dice import RolledDie
from haversack.core.i18n import _
from haversack.graphics.fonts import Weight
from haversack.presentation.rolls import RollDisplay
from haversack.presentation.text import join_parts
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.painting import draw_card, draw_text, fill_rect, get_text_width
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import (
    ButtonStyle,
    create_button,
    create_column,
    create_heading,
    create_row,
    set_derivation,
)
from haversack.ui.features.play.roller import Roller, RollRecord
from haversack.ui.features.play.row_list import Chip, Row, RowList

_DIE_SIZE, _LINE_HEIGHT, _LINES_TOP, _MAX_LINES = 26, 17, 90, 5


def _format_record(record: RollRecord) -> str:
    display = record.display
    faces = ", ".join(str(die.face) if die.weight else f"({die.face})" for die in display.dice)
    dice = faces and _("Dice: {faces}", faces=faces)
    return join_parts(
        "\n", [record.roller_name, f"{display.title}: {display.total}", display.remark, dice, *display.lines]
    )


class _ResultCard(QWidget):
    display: RollDisplay | None = None

    def sizeHint(self) -> QSize:
        return QSize(100, _LINES_TOP + _MAX_LINES * _LINE_HEIGHT + 6)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, display, width = theme.colours, self.display, self.width() - 20
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_card(painter, self.rect(), colours.card, colours.line)
            if display is None:
                hints = (
                    _("Click a bonus to roll it."),
                    _("Shift adds advantage."),
                    _("Ctrl adds disadvantage."),
                    _("Hover over it for the formula."),
                )
                for number, hint in enumerate(hints):
                    draw_text(painter, QRect(10, 8 + 20 * number, width, 20), hint, 14, colours.muted)
                return
            draw_text(painter, QRect(10, 5, width, 20), display.title, 15, colours.text, Weight.MEDIUM)
            size = 48 if len(display.total) < 5 else 30
            total_width = draw_text(painter, QRect(10, 22, width, 50), display.total, size, colours.accent, Weight.BOLD)
            self._paint_dice(painter, display.dice, QRect(22 + total_width, 35, width - total_width - 12, _DIE_SIZE))
            draw_text(painter, QRect(10, 72, width, 18), display.remark, 15, colours.brass, Weight.BOLD)
            top = _LINES_TOP - (0 if display.remark else 16)
            lines = [*_wrap_line(line, width) for line in display.lines]
            line_count = (self.height() - top - 4) // _LINE_HEIGHT
            if len(lines) > line_count:
                lines[line_count - 1 :] = [_("Hover for more…")]
            for number, line in enumerate(lines):
                draw_text(painter, QRect(10, top + number * _LINE_HEIGHT, width, _LINE_HEIGHT), line, 14, colours.muted)

    def _paint_dice(self, painter: QPainter, dice: tuple[RolledDie, ...], area: QRect) -> None:
        colours, step = theme.colours, _DIE_SIZE + 3
        column_count = max(1, (area.width() + 3) // step)
        shown = dice if len(dice) <= 2 * column_count else dice[: 2 * column_count - 1]
        top = area.top() - (step // 2 - 3) * (len(dice) > column_count)
        for number in range(len(shown) + (len(shown) < len(dice))):
            line, column = divmod(number, column_count)
            rect = QRect(
                area.left() + column * step,
                top + line * (step - 4),
                _DIE_SIZE,
                _DIE_SIZE - 4 * (len(dice) > column_count),
            )
            text, is_kept = (
                (str(shown[number].face), bool(shown[number].weight)) if number < len(shown) else ("…", True)
            )
            size = 15 if len(text) < 3 else 11
            draw_card(painter, rect, colours.highlight if is_kept else None, colours.line, radius=5)
            margin = (rect.width() - get_text_width(text, size, Weight.BOLD)) // 2
            draw_text(
                painter,
                rect.adjusted(margin, 0, 0, 0),
                text,
                size,
                colours.text if is_kept else colours.muted,
                Weight.BOLD,
            )
            if not is_kept:
                fill_rect(painter, QRect(rect.left() + 4, rect.center().y() + 1, rect.width() - 8, 1), colours.muted)


def _wrap_line(text: str, width: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and get_text_width(f"{lines[-1]} {word}", 14) > width:
            lines.append(word)
        else:
            lines[-1] = join_parts(" ", [lines[-1], word])
    return lines


class RollPanel(QWidget):
    def __init__(self, roller: Roller, notifier: Notifier) -> None:
        super().__init__()
        self._roller, self._notifier = roller, notifier
        self.result_card = _ResultCard()
        self.result_card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.dice_field = QLineEdit(placeholderText=_("2d6+3, or 4d6kh3"))
        self.dice_field.setAccessibleName(_("Dice to roll"))
        self.damage_button = create_button(_("Damage"), self._roll_damage, ButtonStyle.PRIMARY)
        self.damage_button.hide()
        self.recent_list = RowList(_("Recent rolls"), notifier, can_scroll=True)
        self.recent_list.is_in_sidebar = True
        self.recent_list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = create_column(
            self.result_card,
            create_row(self.dice_field, self.damage_button),
            create_heading(_("Recent rolls")),
            self.recent_list,
            spacing=5,
        )
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.dice_field.returnPressed.connect(self._roll_typed_dice)
        roller.rolled.connect(self._show_latest_roll)
        self._show_latest_roll()  # a rest can roll before this panel exists

    def _roll_typed_dice(self) -> None:
        with self._notifier.report_errors():
            self._roller.roll_expression(self.dice_field.text())
            self._notifier.show_hint(self.result_card.accessibleName())  # replaces any earlier error
        self.dice_field.selectAll()

    def _roll_damage(self) -> None:
        if roll_damage := self._roller.records[0].roll_damage:
            roll_damage()

    def _show_latest_roll(self) -> None:
        records, card = self._roller.records, self.result_card
        if not records:
            card.display = None
            card.update()
            set_derivation(card, "")
            self.damage_button.hide()
            self.recent_list.show_rows([])
            return
        card.display, text = records[0].display, _format_record(records[0])
        card.setAccessibleName(f"{card.display.title}: {card.display.total}")
        set_derivation(card, text)
        card.update()
        self.damage_button.setVisible(records[0].roll_damage is not None)
        newest = records[0]
        row = Row(
            newest.display.title, partial(_format_record, newest), (Chip(newest.display.total),), newest.roller_name
        )
        self.recent_list.show_rows([row, *self.recent_list.row_model.rows][: len(records)], [r.number for r in records])
        self.recent_list.scrollToTop()
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
