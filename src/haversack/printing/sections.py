"""The structure of a document before pagination."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from haversack.printing.primitives import Inline, Line
from haversack.printing.wrapping import wrap_groups

type LineBuilder = Callable[[float], list[Line]]  # takes the available width


class Block(NamedTuple):
    """Lines that stay on one page if possible."""

    build_lines: LineBuilder
    is_underlined: bool = False  # an underlined block also gets padding for handwriting


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]
    annotation: str = ""  # right-aligned beside the title
    table_header: Block | None = None  # repeated with the title on each page
    is_framed: bool = False
    is_highlighted: bool = False
    stretch: float = 0  # its weight in the distribution of unused height
    is_continuation: bool = False


class PrintDocument(NamedTuple):
    running_title: str
    build_header: LineBuilder
    main_sections: Sequence[Section]
    side_sections: Sequence[Section] = ()
    is_side_on_left: bool = False


def create_paragraph(*inlines: Inline, is_underlined: bool = False) -> Block:
    return Block(lambda width: wrap_groups([inlines], width), is_underlined)
