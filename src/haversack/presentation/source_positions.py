"""Positions in an imported source."""

from haversack.core.i18n import N_, _
from haversack.core.source_positions import PositionKind, RowLabel, SourcePosition
from haversack.presentation.text import truncate_text

_POSITION_MESSAGES = {
    PositionKind.LINE: N_("line {number}"),
    PositionKind.LEADING_LINES: N_("lines 1–{number}"),
    PositionKind.ROW: N_("row {number}"),
    PositionKind.ITEMS: N_("item"),
    PositionKind.COINS: N_("coins"),
    PositionKind.POSSESSIONS: N_("other possessions"),
}


def format_position(position: SourcePosition) -> str:
    text = _(_POSITION_MESSAGES[position.kind], number=position.number)
    if position.worksheet is None:
        return text
    return _("{worksheet}, {position}", worksheet=position.worksheet, position=text)


def format_row_label(label: RowLabel) -> str:
    return _("{position}, {name}", position=format_position(label.position), name=truncate_text(label.name))
