"""Attunement, and concealing an item's identity."""

from copy import replace

from haversack.engine.inventory.edits import update_entry
from haversack.engine.inventory.index import get_index
from haversack.engine.play import summaries
from haversack.engine.result import EditResult
from haversack.model.item import Item, ItemIdentity
from haversack.model.sheet import Sheet


def _get_item(sheet: Sheet, character_id: int, entry_id: int) -> Item:
    return get_index(sheet.get_character(character_id), sheet.rules).get_entry(entry_id).item


def toggle_attunement(sheet: Sheet, character_id: int, entry_id: int) -> EditResult:
    item = _get_item(sheet, character_id, entry_id)
    summary = (summaries.AttunementEnded if item.attuned else summaries.ItemAttuned)(item.name)
    return update_entry(sheet, character_id, entry_id, replace(item, attuned=not item.attuned))._replace(
        summary=summary
    )


def conceal_item(sheet: Sheet, character_id: int, entry_id: int, apparent_name: str) -> EditResult:
    """Move the name, notes and price to `identity`, which nothing displays or exports."""
    item = _get_item(sheet, character_id, entry_id)
    concealed = item.update_validated(name=apparent_name)
    if not item.identity:  # otherwise the notes and price are the player's own
        identity = ItemIdentity(name=item.name, notes=item.notes, price=item.price)
        concealed = replace(concealed, notes="", price=None, identity=identity)
    return update_entry(sheet, character_id, entry_id, concealed)._replace(
        summary=summaries.ItemConcealed(concealed.name)
    )


def reveal_item(sheet: Sheet, character_id: int, entry_id: int) -> EditResult:
    """Notes that were made meanwhile follow the true ones."""
    item = _get_item(sheet, character_id, entry_id)
    identity = item.identity or ItemIdentity(name=item.name)
    notes, price = (
        "\n".join(filter(None, [identity.notes, item.notes])),
        item.price if identity.price is None else identity.price,
    )
    revealed = item.update_validated(name=identity.name, notes=notes, price=price, identity=None)
    return update_entry(sheet, character_id, entry_id, revealed)._replace(summary=summaries.ItemRevealed(revealed.name))
