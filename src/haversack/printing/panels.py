"""Rows of cells whose text wraps, so that a row is as tall as its tallest cell."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from haversack.printing.primitives import Inline, Line, draw_lines, sum_heights
from haversack.printing.sections import LineBuilder
from haversack.printing.wrapping import INLINE_SPACING, wrap_groups


class Panel(NamedTuple):
    build_lines: LineBuilder
    weight: float = 1  # its share of the row's width
    draw_outline: Callable[[QPainter, QRectF], None] | None = None
    padding: float = 0
    is_bottom_aligned: bool = False


def create_spacer(height: float) -> Line:
    return Line(height, lambda _painter, _x, _y: None)


def wrap_centred(inlines: Sequence[Inline], width: float) -> list[Line]:
    """Centre `inlines` if they fit on one line, else wrap them."""
    offset = max(0, (width - sum(inline.width + INLINE_SPACING for inline in inlines) + INLINE_SPACING) / 2)
    return [Line(line.height, partial(_draw_offset, line, offset)) for line in wrap_groups([inlines], width)]


def _draw_offset(line: Line, offset: float, painter: QPainter, x: float, y: float) -> None:
    line.draw(painter, x + offset, y)


def build_panel_row(panels: Sequence[Panel], width: float, spacing: float = 8, min_height: float = 0) -> Line:
    unit = (width - spacing * (len(panels) - 1)) / sum(panel.weight for panel in panels)
    contents = [(panel, panel.build_lines(panel.weight * unit - 2 * panel.padding)) for panel in panels]
    height = max(min_height, *(sum_heights(lines) + 2 * panel.padding for panel, lines in contents))

    def draw(painter: QPainter, x: float, y: float) -> None:
        for panel, lines in contents:
            if panel.draw_outline:
                panel.draw_outline(painter, QRectF(x, y, panel.weight * unit, height))
            top = height - sum_heights(lines) - panel.padding if panel.is_bottom_aligned else panel.padding
            draw_lines(painter, lines, x + panel.padding, y + top)
            x += panel.weight * unit + spacing

    return Line(height, draw)
