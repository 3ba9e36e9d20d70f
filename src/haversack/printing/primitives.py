"""Text styles, inline elements and basic shapes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from haversack.graphics.fonts import Weight, get_font, get_font_metrics
from haversack.graphics.icons import draw_icon

BLACK, DARK_GREY, LINE_GREY, FILL_GREY = "#000000", "#444444", "#999999", "#d4d4d4"

_ICON_COLOUR = "#222222"
_CIRCLES_PER_GROUP = 5

type DrawAt = Callable[[QPainter, float, float], None]


class TextStyle(NamedTuple):
    size: int = 15
    weight: Weight = Weight.REGULAR
    colour: str = BLACK

    @property
    def font(self) -> QFont:
        return get_font(self.size, self.weight, for_print=True)


BODY = TextStyle()
STRONG = TextStyle(15, Weight.BOLD)
SMALL = TextStyle(12, colour=DARK_GREY)
NUMBER = TextStyle(14)
HEADING = TextStyle(11, Weight.BOLD, DARK_GREY)
TITLE = TextStyle(30, Weight.BOLD)
SUBTITLE = TextStyle(14, colour=DARK_GREY)


class InlineBox(NamedTuple):
    """An element that is never split across lines."""

    width: float
    draw: DrawAt  # takes the left end of the baseline
    font_size: float = 15


class Text(NamedTuple):
    content: str
    style: TextStyle = BODY

    @property
    def width(self) -> float:
        return get_font_metrics(self.style.size, self.style.weight, for_print=True).horizontalAdvance(self.content)

    def draw(self, painter: QPainter, x: float, baseline: float) -> None:
        painter.setFont(self.style.font)
        painter.setPen(QColor(self.style.colour))
        painter.drawText(QPointF(x, baseline), self.content)


type Inline = InlineBox | Text


class Line(NamedTuple):
    height: float
    draw: DrawAt  # takes the top left corner


def sum_heights(lines: Iterable[Line]) -> float:
    return sum(line.height for line in lines)


def draw_lines(painter: QPainter, lines: Iterable[Line], x: float, y: float) -> None:
    for line in lines:
        line.draw(painter, x, y)
        y += line.height


def draw_frame(
    painter: QPainter, rect: QRectF, radius: float, *, is_bold: bool = False, is_filled: bool = False
) -> None:
    painter.setPen(QPen(QColor(BLACK if is_bold else LINE_GREY), 1.8 if is_bold else 0.8))
    painter.setBrush(QColor(FILL_GREY) if is_filled else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)


def draw_horizontal_rule(painter: QPainter, x: float, y: float, width: float, *, is_bold: bool = False) -> None:
    painter.setPen(QPen(QColor(BLACK if is_bold else LINE_GREY), 1.6 if is_bold else 0.6))
    painter.drawLine(QPointF(x, y), QPointF(x + width, y))


def create_icon(name: str) -> InlineBox:
    def draw(painter: QPainter, x: float, baseline: float) -> None:
        draw_icon(painter, name, QRectF(x, baseline - 13, 16, 16), _ICON_COLOUR)

    return InlineBox(16, draw)


def create_tally_circles(count: int) -> list[InlineBox]:
    """Return `count` empty circles, in groups that can wrap."""
    starts = range(0, count, _CIRCLES_PER_GROUP)
    return [_create_circle_group(min(_CIRCLES_PER_GROUP, count - start)) for start in starts]


def _create_circle_group(count: int) -> InlineBox:
    def draw(painter: QPainter, x: float, baseline: float) -> None:
        painter.setPen(QPen(QColor(DARK_GREY), 0.7))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for index in range(count):
            painter.drawEllipse(QRectF(x + index * 10.5, baseline - 9, 9, 9))

    return InlineBox(count * 10.5 - 1.5, draw)


def create_number_box(number: int, *, is_filled: bool) -> InlineBox:
    label = Text(str(number), TextStyle(12))

    def draw(painter: QPainter, x: float, baseline: float) -> None:
        draw_frame(painter, QRectF(x, baseline - 15.5, 23, 18), 3, is_filled=is_filled)
        label.draw(painter, x + (23 - label.width) / 2, baseline - 2.5)

    return InlineBox(21, draw, 18)
