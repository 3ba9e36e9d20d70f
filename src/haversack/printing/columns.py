"""Fitting sections into a column, and drawing the column."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from haversack.core.i18n import _
from haversack.printing.primitives import (
    HEADING,
    SMALL,
    Line,
    Text,
    draw_frame,
    draw_horizontal_rule,
    draw_lines,
    sum_heights,
)
from haversack.printing.sections import Block, Section
from haversack.printing.wrapping import Cell, decorate_lines, wrap_text

SECTION_SPACING = 8

_FRAME_PADDING_X, _FRAME_PADDING_Y = 8, 6
_HEADING_SPACING = 2
_UNDERLINE_PADDING = 5
_WRITING_LINE_HEIGHT = 27
_MIN_SPLITTABLE_LINES = 8


class _FittedBlock(NamedTuple):
    lines: list[Line]
    is_underlined: bool


@dataclass
class SectionFragment:
    """The part of a section that is on one page."""

    section: Section
    heading: list[Line]
    height: float
    blocks: list[_FittedBlock] = field(default_factory=list)


def compute_column_height(column: Sequence[SectionFragment]) -> float:
    """Include the spacing after the last fragment."""
    return sum(fragment.height + SECTION_SPACING for fragment in column)


def fill_column(queue: deque[Section], width: float, height: float, *, can_split: bool) -> list[SectionFragment]:
    """Remove from `queue` the sections that fit. The remainder of a split section stays at its front."""
    column: list[SectionFragment] = []
    while queue:
        section = queue[0]
        fragment, remaining_blocks = _fit_section(section, width, height, is_first=not column)
        is_too_tall = fragment.height > height
        if not can_split and (remaining_blocks or is_too_tall):
            break
        if remaining_blocks and not fragment.blocks:
            break
        queue.popleft()
        if is_too_tall and not remaining_blocks:
            continue  # a section without blocks is only writing space, and does not justify a new page
        column.append(fragment)
        height -= fragment.height + SECTION_SPACING
        if remaining_blocks:
            queue.appendleft(section._replace(blocks=remaining_blocks, is_continuation=True))
            break
    return column


def _fit_section(
    section: Section, width: float, max_height: float, *, is_first: bool
) -> tuple[SectionFragment, list[Block]]:
    """Return the fragment that fits in `max_height`, and the remaining blocks."""
    inner_width = width - 2 * _FRAME_PADDING_X * section.is_framed
    heading = _build_heading(section, inner_width)
    padding = 2 * _FRAME_PADDING_Y if section.is_framed else _HEADING_SPACING
    fragment = SectionFragment(section, heading, sum_heights(heading) + padding)
    for index, block in enumerate(section.blocks):
        lines, padding = block.build_lines(inner_width), _UNDERLINE_PADDING * block.is_underlined
        line_count = len(lines)
        while line_count and fragment.height + sum_heights(lines[:line_count]) + padding > max_height:
            line_count = line_count // 2 if line_count > 200 else line_count - 1  # halving avoids quadratic time
        is_split = line_count < len(lines)
        can_defer = len(lines) < _MIN_SPLITTABLE_LINES and (not is_first or fragment.blocks)
        if is_split and (not line_count or can_defer):
            return fragment, list(section.blocks[index:])
        fragment.blocks.append(_FittedBlock(lines[:line_count], block.is_underlined and not is_split))
        fragment.height += sum_heights(lines[:line_count]) + padding
        if is_split:
            return fragment, [_replace_lines(block, lines[line_count:]), *section.blocks[index + 1 :]]
    return fragment, []


def _replace_lines(block: Block, lines: list[Line]) -> Block:
    return Block(lambda _width: lines, block.is_underlined)


def _build_heading(section: Section, width: float) -> list[Line]:
    header_lines = section.table_header.build_lines(width) if section.table_header else []
    if not section.title:
        return header_lines
    title = _("{title} (continued)", title=section.title) if section.is_continuation else section.title
    annotation = Text(section.annotation, SMALL)
    title_lines = wrap_text(Text(title.upper(), HEADING), width - annotation.width)
    return decorate_lines(title_lines, cells=[Cell(width, annotation)]) + header_lines


def draw_column(painter: QPainter, column: Sequence[SectionFragment], area: QRectF) -> None:
    """Distribute unused height first to underlined blocks, then to sections by their stretch."""
    unused_height = max(0, area.height() - compute_column_height(column) + SECTION_SPACING)
    underlined_count = sum(block.is_underlined for fragment in column for block in fragment.blocks)
    total_stretch = sum(fragment.section.stretch for fragment in column)
    row_padding = min(unused_height / underlined_count, 4 if total_stretch > 1 else 15) if underlined_count else 0
    unused_height -= row_padding * underlined_count
    y = area.top()
    for fragment in column:
        stretch = fragment.section.stretch
        extra_height = unused_height * stretch / total_stretch if stretch else 0
        y = _draw_fragment(painter, fragment, area, y, row_padding, extra_height) + SECTION_SPACING


def _draw_fragment(
    painter: QPainter, fragment: SectionFragment, area: QRectF, top: float, row_padding: float, extra_height: float
) -> float:
    """Return the y coordinate of the fragment's bottom edge."""
    is_framed = fragment.section.is_framed
    x, y = area.left() + _FRAME_PADDING_X * is_framed, top + _FRAME_PADDING_Y * is_framed
    draw_lines(painter, fragment.heading, x, y)
    y += sum_heights(fragment.heading) + _HEADING_SPACING * (not is_framed)
    for lines, is_underlined in fragment.blocks:
        padding = (_UNDERLINE_PADDING + row_padding) * is_underlined
        draw_lines(painter, lines, x, y + padding / 2)
        y += sum_heights(lines) + padding
        if is_underlined:
            draw_horizontal_rule(painter, x, y, area.width() - 2 * _FRAME_PADDING_X * is_framed)
    bottom = y + (extra_height + _FRAME_PADDING_Y * is_framed)
    if is_framed:
        frame = QRectF(area.left(), top, area.width(), bottom - top)
        draw_frame(painter, frame, 5, is_bold=fragment.section.is_highlighted)
    else:
        for line_number in range(1, int(extra_height / _WRITING_LINE_HEIGHT) + 1):
            draw_horizontal_rule(painter, x, y + line_number * _WRITING_LINE_HEIGHT, area.width())
    return bottom
