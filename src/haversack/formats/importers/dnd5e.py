"""The constants and row fields that the Foundry VTT and D&D Beyond importers share."""

from fractions import Fraction
from typing import Any

from haversack.core.errors import NotAnIntegerError, attach_field_name
from haversack.core.limits import MAX_NOTES_LENGTH
from haversack.core.source_positions import PositionKind, SourcePosition
from haversack.engine.import_events import NotesTruncated
from haversack.formats.importers.draft import ImportDraft, ImportRow
from haversack.formats.importers.html_text import convert_html_to_text
from haversack.formats.importers.json_values import get_integer
from haversack.model.item import ItemKind

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DEX_CAPS = frozendict(light=None, medium=2, heavy=0)
DEFAULT_SIZE = "Medium"
DEFAULT_SPEED = 30
ITEM_POSITION = SourcePosition(PositionKind.ITEMS)

_COIN_NAMES = frozendict(pp="Platinum", gp="Gold", ep="Electrum", sp="Silver", cp="Copper")
_MAX_HTML_LENGTH = 5 * MAX_NOTES_LENGTH


def set_quantity(row: ImportRow, quantity: Fraction | None) -> None:
    if quantity is not None and quantity.denominator != 1:
        with attach_field_name("quantity"):
            raise NotAnIntegerError(float(quantity))
    row.quantity = 1 if quantity is None else int(quantity)


def set_notes(row: ImportRow, *html_parts: object) -> None:
    html = "<p>".join(part for part in html_parts if isinstance(part, str))
    notes = convert_html_to_text(html[:_MAX_HTML_LENGTH])
    if len(notes) > MAX_NOTES_LENGTH or len(html) > _MAX_HTML_LENGTH:
        row.remarks.append(NotesTruncated())
    if notes:
        row.item_fields["notes"] = notes[:MAX_NOTES_LENGTH]


def add_coin_rows(currency: Any, draft: ImportDraft, parent: str = "") -> None:
    for coin_id, name in _COIN_NAMES.items():
        if count := get_integer(currency, coin_id):
            position, text = SourcePosition(PositionKind.COINS), f"{count} {coin_id}"
            draft.add_row(ImportRow(position, text, name, count, item_fields={"kind": ItemKind.COIN}, parent=parent))
