"""The rectangles of cells: slots in a grid, rows in a list, or chips in a flow."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from haversack.ui.features.inventory.model import Cell

SPACING = 6
SLOT_HEADER_HEIGHT = 18
MIN_SLOT_HEIGHT, MAX_SLOT_HEIGHT = 58, 200
_LINE_HEIGHT, _ROW_HEIGHT, _CHIP_HEIGHT = 16, 30, 23
_MIN_COLUMN_WIDTH = 380


class SlotFrame(NamedTuple):
    """One slot, or the slots of one multi-slot entry."""

    slots: range
    rects: list[QRect]  # one for each grid line that the slots touch
    rows: range
    hidden_count: int = 0  # the entries that do not fit in the frame


class Arrangement(NamedTuple):
    rects: list[QRect]  # by row; empty for a hidden entry
    height: int
    frames: Sequence[SlotFrame] = ()


def get_grid_size(slot_count: int) -> tuple[int, int]:
    """Return the numbers of columns and lines."""
    column_count = slot_count if 5 < slot_count <= 7 else 5
    return column_count, -(-slot_count // column_count)


def compute_slot_rects(slots: Sequence[int], size: QSize) -> dict[int, QRect]:
    column_count, line_count = get_grid_size(len(slots) or 1)
    height = max(MIN_SLOT_HEIGHT, min(MAX_SLOT_HEIGHT, (size.height() + SPACING) // line_count - SPACING))
    edges = [round(column * (size.width() + SPACING) / column_count) for column in range(column_count + 1)]
    return {
        slot: QRect(edges[column], line * (height + SPACING), edges[column + 1] - edges[column] - SPACING, height)
        for position, slot in enumerate(slots)
        for line, column in [divmod(position, column_count)]
    }


def unite_slot_rects(slots: range, slot_rects: Mapping[int, QRect]) -> list[QRect]:
    """Return one rectangle for each grid line that `slots` touch."""
    lines = (list(run) for _top, run in groupby((slot_rects[n] for n in slots if n in slot_rects), key=QRect.top))
    return [line[0].united(line[-1]) for line in lines]


def arrange_grid(cells: list[Cell], slot_rects: dict[int, QRect], pinned_rows: set[int]) -> Arrangement:
    """`pinned_rows` stay visible in a slot that has more entries than lines."""
    rects: list[QRect] = []
    frames = []
    for slot, run in groupby(cells, key=lambda cell: int(cell.location.place)):
        slot_cells = list(run)
        slots, rows = range(slot, slot + slot_cells[0].span), range(len(rects), len(rects) + len(slot_cells))
        frame_rects = unite_slot_rects(slots, slot_rects) or [QRect()]
        cell_rects, hidden_count = (
            _divide_slot(frame_rects[0], rows, pinned_rows) if len(rows) > 1 else (frame_rects[:1], 0)
        )
        rects += cell_rects
        frames.append(SlotFrame(slots, frame_rects, rows, hidden_count))
    return Arrangement(rects, max((rect.bottom() + 1 for rect in slot_rects.values()), default=0), frames)


def _divide_slot(slot_rect: QRect, rows: range, pinned_rows: set[int]) -> tuple[list[QRect], int]:
    available_height = max(slot_rect.height(), MIN_SLOT_HEIGHT) - SLOT_HEADER_HEIGHT - 2
    line_count = available_height // (_LINE_HEIGHT - 1)
    visible_rows = list(rows if len(rows) <= line_count else rows[: line_count - 1])
    if hidden_pinned_rows := [row for row in rows if row in pinned_rows and row not in visible_rows]:
        visible_rows[-1] = hidden_pinned_rows[0]
    height, top = min(24, available_height // min(len(rows), line_count)), slot_rect.top() + SLOT_HEADER_HEIGHT
    line_rects = {
        row: QRect(slot_rect.left() + 4, top + line * height, slot_rect.width() - 8, height)
        for line, row in enumerate(visible_rows)
    }
    return [line_rects.get(row, QRect()) for row in rows], len(rows) - len(visible_rows)


def get_overflow_rect(frame: SlotFrame) -> QRect:
    """Return the rectangle of the "+N more" line."""
    rect = frame.rects[0]
    return QRect(rect.left() + 4, rect.bottom() - 18, rect.width() - 8, 17)


def arrange_rows(row_count: int, width: int) -> Arrangement:
    column_count = max(1, width // _MIN_COLUMN_WIDTH)
    step = (width + SPACING) // column_count
    rects = [
        QRect(row % column_count * step, row // column_count * (_ROW_HEIGHT + 3), step - SPACING, _ROW_HEIGHT)
        for row in range(row_count)
    ]
    return Arrangement(rects, rects[-1].bottom() + 1)


def arrange_chips(chip_widths: Sequence[int], width: int) -> Arrangement:
    """Flow the chips into lines. An extra rectangle, for the empty row, fills the last line."""
    rects, x, y = [], 0, 0
    for chip_width in (min(chip_width, width, 300) for chip_width in chip_widths):
        if x and x + chip_width > width:
            x, y = 0, y + _CHIP_HEIGHT + 3
        rects.append(QRect(x, y, chip_width, _CHIP_HEIGHT))
        x += chip_width + 4
    rects.append(QRect(min(x, width - 8), y, max(8, width - x), _CHIP_HEIGHT))
    return Arrangement(rects, y + _CHIP_HEIGHT)
