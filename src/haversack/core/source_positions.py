"""Positions in an imported source."""

from enum import Enum, auto
from typing import NamedTuple


class PositionKind(Enum):
    LINE = auto()
    LEADING_LINES = auto()  # lines 1 to `number`
    ROW = auto()
    # JSON sources have sections, which are not numbered.
    ITEMS = auto()
    COINS = auto()
    POSSESSIONS = auto()


class SourcePosition(NamedTuple):
    kind: PositionKind
    number: int = 0  # 1-based
    worksheet: str | None = None

    @staticmethod
    def from_line(line_number: int) -> SourcePosition:
        return SourcePosition(PositionKind.LINE, line_number)


class RowLabel(NamedTuple):
    """Identifies an imported row in a message."""

    position: SourcePosition
    name: str
