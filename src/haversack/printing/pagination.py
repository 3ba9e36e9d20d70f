"""Splitting a document into pages."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from haversack.core.i18n import _
from haversack.printing.columns import SECTION_SPACING, SectionFragment, compute_column_height, draw_column, fill_column
from haversack.printing.primitives import HEADING, SMALL, Line, Text, draw_lines, sum_heights
from haversack.printing.sections import PrintDocument, Section
from haversack.printing.wrapping import wrap_groups

_REDUCED_SCALES = (0.93, 0.86, 0.8, 0.74)
_MAX_OVERFLOW_BLOCKS = 40  # with more, no reduced scale is likely to fit one page
_GUTTER_WIDTH = 20
_SIDE_WIDTH_RATIO = 0.31
_MAX_SIDE_WIDTH = 240
_RUNNING_TITLE = HEADING._replace(size=14)


class Page(NamedTuple):
    scale: float
    header: list[Line]
    columns: Sequence[tuple[list[SectionFragment], QRectF]]

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.scale(self.scale, self.scale)
        draw_lines(painter, self.header, 0, 0)
        for column, area in self.columns:
            draw_column(painter, column, area)
        painter.restore()


def paginate_document(document: PrintDocument, width: float, height: float) -> list[Page]:
    """Return one page if the document fits at full or reduced scale, else several pages at full scale."""
    first_page, overflow = _build_first_page(document, width, height, 1)
    if overflow and (reduced_page := _fit_reduced_page(document, width, height, overflow)):
        return [reduced_page]
    pages = [first_page]
    while overflow:
        page_number = Text(_("page {number}", number=len(pages) + 1), SMALL)
        header = wrap_groups([[Text(document.running_title, _RUNNING_TITLE), page_number]], width)
        top = sum_heights(header) + SECTION_SPACING
        column = fill_column(overflow, width, height - top, can_split=True)
        pages.append(Page(1, header, [(column, QRectF(0, top, width, 0))]))  # height 0 disables stretching
    return pages


def _fit_reduced_page(document: PrintDocument, width: float, height: float, overflow: deque[Section]) -> Page | None:
    for scale in _REDUCED_SCALES:
        if sum(len(section.blocks) for section in overflow) > _MAX_OVERFLOW_BLOCKS:
            break
        page, overflow = _build_first_page(document, width / scale, height / scale, scale)
        if not overflow:
            return page
    return None


def _build_first_page(
    document: PrintDocument, width: float, height: float, scale: float
) -> tuple[Page, deque[Section]]:
    """Return the page, and the sections that overflow it."""
    header = document.build_header(width)
    top = sum_heights(header) + SECTION_SPACING
    column_height = height - top
    side_width = min(width * _SIDE_WIDTH_RATIO, _MAX_SIDE_WIDTH) if document.side_sections else -_GUTTER_WIDTH
    main_width = width - side_width - _GUTTER_WIDTH
    overflow = deque(document.main_sections)
    main_column = fill_column(overflow, main_width, column_height, can_split=True)
    is_main_complete = not overflow
    side_column, side_overflow = _fill_side_column(document.side_sections, side_width, column_height)
    overflow += side_overflow
    if side_overflow and is_main_complete:
        if main_column and not main_column[-1].blocks:  # content takes priority over writing space
            main_column.pop()
        free_height = column_height - compute_column_height(main_column)
        main_column += fill_column(overflow, main_width, free_height, can_split=True)
    main_area = QRectF(0, top, main_width, column_height)
    side_area = QRectF(width - side_width, top, side_width, column_height)
    if document.is_side_on_left:
        main_area.moveRight(width)
        side_area.moveLeft(0)
    return Page(scale, header, [(main_column, main_area), (side_column, side_area)]), overflow


def _fill_side_column(
    sections: Sequence[Section], width: float, height: float
) -> tuple[list[SectionFragment], list[Section]]:
    """Return the column, and the sections that do not fit unsplit, restyled for the main column."""
    column: list[SectionFragment] = []
    overflow = []
    for section in sections:
        if fragments := fill_column(deque([section]), width, height - compute_column_height(column), can_split=False):
            column += fragments
        else:
            overflow.append(section._replace(is_framed=False, stretch=0))
    return column, overflow
