"""Line breaking of inline elements."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtGui import QPainter, QTextLayout, QTextOption

from haversack.printing.primitives import BODY, Inline, InlineBox, Line, Text

INLINE_SPACING = 5


class Cell(NamedTuple):
    """Right-aligned text that ends at the offset `right`."""

    right: float
    text: Text


def wrap_groups(groups: Sequence[Sequence[Inline]], width: float) -> list[Line]:
    """Break `groups` into lines of `width`. A group is split only if it is wider than a line. Nothing is clipped."""
    rows: list[list[tuple[float, InlineBox]]] = [[]]
    x = 0.0
    for group in groups:
        # Text is narrowed by a leading icon, so that the icon is never alone on a line.
        text_width = width - (group[0].width + INLINE_SPACING if group and isinstance(group[0], InlineBox) else 0)
        boxes = [*_split_into_boxes(inline, text_width) for inline in group]
        if x and x + sum(box.width + INLINE_SPACING for box in boxes) - INLINE_SPACING > width:
            rows.append([])
            x = 0
        for box in boxes:
            if x and x + box.width > width + 0.5:
                rows.append([])
                x = width - text_width if len(boxes) > 1 and not isinstance(group[-1], InlineBox) else 0
            rows[-1].append((x, box))
            x += box.width + INLINE_SPACING
        x += INLINE_SPACING
    return [_create_line(row) for row in rows]


def wrap_text(text: Text, width: float) -> list[Line]:
    return wrap_groups([[text]], width)


def _split_into_boxes(inline: Inline, width: float) -> Iterator[InlineBox]:
    if isinstance(inline, InlineBox):
        yield inline
    elif inline.content:
        yield from _break_text(Text(" ".join(inline.content.split()), inline.style), width)


def _break_text(text: Text, width: float) -> Iterator[InlineBox]:
    if (natural_width := text.width) <= width:
        yield InlineBox(natural_width, text.draw, text.style.size)
        return
    layout, option = QTextLayout(text.content, text.style.font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    encoded = text.content.encode("utf-16-le")  # Qt's offsets are in UTF-16 code units
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
        fragment = Text(encoded[start:end].decode("utf-16-le", "ignore").rstrip(), text.style)
        yield InlineBox(fragment.width if end == len(encoded) else width, fragment.draw, text.style.size)
    layout.endLayout()


def _create_line(row: list[tuple[float, InlineBox]]) -> Line:
    font_size = max((box.font_size for _offset, box in row), default=BODY.size)

    def draw(painter: QPainter, x: float, y: float) -> None:
        for offset, box in row:
            box.draw(painter, x + offset, y + font_size * 0.95)

    return Line(font_size * 1.25, draw)


def decorate_lines(lines: Sequence[Line], *, indent: float = 0, cells: Sequence[Cell] = ()) -> list[Line]:
    """Indent `lines`, and add `cells` to the first. The cells are not indented."""
    return [_decorate_line(line, indent, () if index else cells) for index, line in enumerate(lines)]


def _decorate_line(line: Line, indent: float, cells: Sequence[Cell]) -> Line:
    def draw(painter: QPainter, x: float, y: float) -> None:
        line.draw(painter, x + indent, y)
        for right, text in cells:
            text.draw(painter, x + right - text.width, y + line.height * 0.76)

    return Line(line.height, draw)
