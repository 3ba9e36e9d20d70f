"""Edits of a character's own fields: name, size, scores, the pack and its slots."""

from copy import replace
from fractions import Fraction

from haversack.core.errors import OutOfRangeError, attach_field_name
from haversack.engine import errors, summaries
from haversack.engine.economy.coins import spend_coins
from haversack.engine.events import PricePaid
from haversack.engine.inventory.index import get_index
from haversack.engine.inventory.layout import CharacterLayout
from haversack.engine.inventory.refit import refit_inventory
from haversack.engine.inventory.transaction import InventoryTransaction
from haversack.engine.result import EditResult, Summary
from haversack.model.character import Character
from haversack.model.item import SIZED_KINDS, Entry
from haversack.model.rules.regions import RegionRole
from haversack.model.sheet import Sheet


def update_character(sheet: Sheet, character_id: int, summary: Summary, /, **changes: object) -> EditResult:
    """Validate and set fields. Entries are re-placed only if the size, the entries or the slots changed."""
    old = sheet.get_character(character_id)
    new, old_layout = old.update_validated(**changes), CharacterLayout(old, sheet.rules)
    if (new.size, new.entries, CharacterLayout(new, sheet.rules).slots) == (old.size, old.entries, old_layout.slots):
        return EditResult(sheet, sheet.replace_character(new), summary)
    return refit_inventory(new, sheet.rules, old_layout).commit(sheet, summary)


def set_attribute(sheet: Sheet, character_id: int, attribute_id: str, score: int) -> EditResult:
    attribute = sheet.rules.get_attribute(attribute_id)
    if not attribute.least <= score <= attribute.most:
        with attach_field_name(attribute.label):
            raise OutOfRangeError(attribute.least, attribute.most)
    scores = dict(sorted((sheet.get_character(character_id).attributes | {attribute.storage_key: score}).items()))
    return update_character(sheet, character_id, summaries.AttributeSet(attribute, score), attributes=scores)


def set_speed(sheet: Sheet, character_id: int, speed: int) -> EditResult:
    return update_character(sheet, character_id, summaries.SpeedSet(speed), speed=speed)


def set_custom_field(sheet: Sheet, character_id: int, field_index: int, value: int | str) -> EditResult:
    fields = list(sheet.get_character(character_id).fields)
    field = fields[field_index] = fields[field_index].update_validated(value=value)
    return update_character(sheet, character_id, summaries.CustomFieldSet(field.label), fields=tuple(fields))


def find_fitted_entries(character: Character) -> list[Entry]:
    """Return the weapons, shields, armour and outfits that have the character's size."""
    return [e for e in character.entries if e.item.kind in SIZED_KINDS and e.item.size == character.size]


def set_size(sheet: Sheet, character_id: int, size: Fraction, *, resize_items: bool = False) -> EditResult:
    character = sheet.get_character(character_id)
    fitted_ids = {entry.id for entry in find_fitted_entries(character)} if resize_items else set()
    entries = tuple(replace(e, item=replace(e.item, size=size)) if e.id in fitted_ids else e for e in character.entries)
    return update_character(sheet, character_id, summaries.SizeChanged(size, sheet.rules), size=size, entries=entries)


def toggle_pack(sheet: Sheet, character_id: int) -> EditResult:
    was_dropped = sheet.get_character(character_id).pack_dropped
    summary = summaries.PackPickedUp() if was_dropped else summaries.PackDropped()
    return update_character(sheet, character_id, summary, pack_dropped=not was_dropped)


def count_purchasable_slots(layout: CharacterLayout) -> int:
    slots = layout.slots.values() if layout.character.locked_slots else ()
    return sum(slot.is_locked for slot in slots if slot.region.role == RegionRole.BACKPACK)


def buy_slot(sheet: Sheet, character_id: int, *, is_free: bool = False) -> EditResult:
    layout = CharacterLayout(sheet.get_character(character_id), sheet.rules)
    locked_count = count_purchasable_slots(layout)
    if not locked_count:
        raise errors.NoLockedSlotError
    inventory = InventoryTransaction(get_index(replace(layout.character, locked_slots=locked_count - 1), sheet.rules))
    if not is_free and (price := layout.backpack.slot_price):
        inventory.events.append(PricePaid(spend_coins(inventory, price), sheet.rules))
    return inventory.commit(sheet, summaries.SlotBought())


def release_slot(sheet: Sheet, character_id: int) -> EditResult:
    layout = CharacterLayout(sheet.get_character(character_id), sheet.rules)
    if layout.backpack.slot_price is None or not layout.get_slots(RegionRole.BACKPACK):
        raise errors.NoOwnedSlotError
    locked_count = count_purchasable_slots(layout) + 1
    return update_character(sheet, character_id, summaries.SlotReleased(), locked_slots=locked_count)
