"""The small symbols of the front page: roll marks, rank marks and use circles."""

from fractions import Fraction

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from haversack.graphics.fonts import Weight
from haversack.presentation.character_summary import RollMark, list_mark_texts
from haversack.presentation.numbers import format_fraction
from haversack.printing.primitives import BLACK, DARK_GREY, Inline, InlineBox, Text, TextStyle

MAX_USE_CIRCLES = 20

_BADGE_TEXT = TextStyle(10, Weight.BOLD, "#ffffff")
_RANK_TEXT = TextStyle(11, Weight.BOLD)
_CIRCLE_PITCH = 13
_CIRCLES_PER_GROUP = 5


def create_badge(text: str) -> InlineBox:
    label = Text(text, _BADGE_TEXT)
    width = label.width + 8

    def draw(painter: QPainter, x: float, baseline: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(DARK_GREY))
        painter.drawRoundedRect(QRectF(x, baseline - 10, width, 12), 3, 3)
        label.draw(painter, x + 4, baseline - 1)

    return InlineBox(width, draw, 13)


def create_badges(marks: tuple[RollMark, ...]) -> list[InlineBox]:
    return list(map(create_badge, list_mark_texts(marks)))


def create_rank_mark(rank: Fraction | int) -> Inline:
    """Return a circle that is empty for 0, half filled for 1/2, filled for 1 and ringed for 2; else the number."""
    if rank not in (0, Fraction(1, 2), 1, 2):
        return Text(format_fraction(rank), _RANK_TEXT)

    def draw(painter: QPainter, x: float, baseline: float) -> None:
        centre = QPointF(x + 5, baseline - 4)
        painter.setPen(QPen(QColor(BLACK if rank else DARK_GREY), 0.8))
        painter.setBrush(QColor(BLACK) if rank == 1 else Qt.BrushStyle.NoBrush)
        radius = 5.2 if rank == 2 else 4
        painter.drawEllipse(centre, radius, radius)
        painter.setBrush(QColor(BLACK))
        if rank == 2:
            painter.drawEllipse(centre, 3, 3)
        elif 0 < rank < 1:
            painter.drawPie(QRectF(x + 1, baseline - 8, 8, 8), 90 * 16, 180 * 16)

    return InlineBox(10, draw, 13)


def create_use_circles(count: int, crossed_count: int = 0) -> list[InlineBox]:
    """Return `count` circles in groups that can wrap. The first `crossed_count` are crossed out."""
    return [
        _create_circle_group(min(_CIRCLES_PER_GROUP, count - start), crossed_count - start)
        for start in range(0, count, _CIRCLES_PER_GROUP)
    ]


def _create_circle_group(count: int, crossed_count: int) -> InlineBox:
    def draw(painter: QPainter, x: float, baseline: float) -> None:
        painter.setPen(QPen(QColor(BLACK), 0.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for index in range(count):
            rect = QRectF(x + index * _CIRCLE_PITCH, baseline - 9.5, 10.5, 10.5)
            painter.drawEllipse(rect)
            if index < crossed_count:
                painter.drawLine(QLineF(rect.bottomLeft(), rect.topRight()))

    return InlineBox(count * _CIRCLE_PITCH - 2.5, draw, 13)
