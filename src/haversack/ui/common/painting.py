"""Drawing primitives for custom widgets and delegates."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy

from haversack.graphics.fonts import Weight, get_font, get_font_metrics
from haversack.graphics.icons import get_icon_pixmap, get_item_icon
from haversack.model.item import Item
from haversack.ui.common.theme import theme


@lru_cache(maxsize=20_000)
def get_text_width(text: str, size: int, weight: Weight = Weight.REGULAR) -> int:
    return round(get_font_metrics(size, weight).horizontalAdvance(text) + 0.5)


@lru_cache(maxsize=2_000)
def _elide_text(text: str, size: int, weight: Weight, width: int) -> str:
    return get_font_metrics(size, weight).elidedText(" ".join(text[:400].split()), Qt.TextElideMode.ElideRight, width)


@cache
def _get_pen(colour: str, width: int = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style)


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    size: int,
    colour: str,
    weight: Weight = Weight.REGULAR,
    *,
    align_right: bool = False,
) -> int:
    """Draw one line, centred vertically and elided to `rect`. Return its width."""
    if not text:
        return 0
    elided = _elide_text(text, size, weight, rect.width())
    width = get_text_width(elided, size, weight)
    painter.setFont(get_font(size, weight))
    painter.setPen(_get_pen(colour))
    x = rect.right() + 1 - width if align_right else rect.left()
    painter.drawText(QPointF(x, round(rect.top() + rect.height() / 2 + size * 0.3)), elided)
    return width


def draw_card(
    painter: QPainter,
    rect: QRect,
    fill: str | None,
    border: str | None,
    *,
    radius: float = 7,
    is_thick: bool = False,
    is_dashed: bool = False,
) -> None:
    width = 2 if is_thick else 1
    style = Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine
    painter.setPen(_get_pen(border, width, style) if border else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(rect).adjusted(width / 2, width / 2, -width / 2, -width / 2), radius, radius)


def fill_rect(painter: QPainter, rect: QRect, colour: str) -> None:
    """Avoids QPainter.fillRect, whose first call loads QGradient's enums and slows the launch."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRect(rect)


def draw_row_icon(painter: QPainter, name: str, x: int, rect: QRect, size: int, colour: str) -> None:
    """Draw an icon at `x`, centred vertically in `rect`."""
    pixmap = get_icon_pixmap(name, size, colour, painter.device().devicePixelRatio())
    painter.drawPixmap(x, rect.top() + (rect.height() - size) // 2, pixmap)


def draw_item_icon(painter: QPainter, item: Item, x: int, rect: QRect, size: int) -> None:
    draw_row_icon(painter, get_item_icon(item), x, rect, size, theme.colours.get_item_colour(item))


def set_alpha(colour: str, alpha: int) -> str:
    """Convert `#rrggbb` to `#aarrggbb`."""
    return f"#{alpha:02x}{colour[1:]}"


class ElidedLabel(QLabel):
    """One line of plain text that does not affect the width of its layout."""

    def __init__(self, size: int, weight: Weight = Weight.REGULAR, *, is_warning: bool = False) -> None:
        """A warning is in the danger colour, and aligned right."""
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._size, self._weight, self._is_warning = size, weight, is_warning
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(size + 6)

    def paintEvent(self, _event: QPaintEvent) -> None:
        is_long = get_text_width(self.text(), self._size, self._weight) > self.width()
        size, colour = (
            min(self._size, 15) if is_long else self._size,
            theme.colours.danger if self._is_warning else theme.colours.text,
        )
        with QPainter(self) as painter:
            draw_text(painter, self.rect(), self.text(), size, colour, self._weight, align_right=self._is_warning)
