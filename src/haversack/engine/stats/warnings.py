"""Inventory warnings, which do not block an edit."""

from collections.abc import Iterator

from haversack.engine.errors import CapacityExceededError
from haversack.engine.inventory.constraints import validate_capacity
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.result import Event
from haversack.engine.stats.equipment import (
    Equipment,
    SizeMismatch,
    count_attuned_items,
    find_size_mismatch,
    has_both_hands_for_one_item,
)
from haversack.model.item import Item
from haversack.model.location import CARRIED
from haversack.model.rules.regions import RegionRole


class InventoryWarning(Event): ...


class CarryingNeedsHand(InventoryWarning): ...


class CarryingNeedsBothHands(InventoryWarning):
    item: Item


class WeaponNeedsBothHands(InventoryWarning):
    item: Item


class HeldItemSizeMismatch(InventoryWarning):
    item: Item
    mismatch: SizeMismatch


class ContainerOverfull(InventoryWarning):
    error: CapacityExceededError


class TooManyAttunements(InventoryWarning):
    limit: int


class PackIsDropped(InventoryWarning): ...


def iter_warnings(index: InventoryIndex, equipment: Equipment) -> Iterator[InventoryWarning]:
    yield from _iter_carrying_warnings(index)
    for item in equipment.held:
        if item.two_handed and not has_both_hands_for_one_item(index.layout, equipment):
            yield WeaponNeedsBothHands(item)
        if mismatch := find_size_mismatch(index.layout, item):
            yield HeldItemSizeMismatch(item, mismatch)
    for entry in index.entries.values():
        if entry.item.capacity is not None and (error := validate_capacity(index, entry)):
            yield ContainerOverfull(error)
    if (limit := index.rules.attunement_limit) is not None and count_attuned_items(index.layout.character) > limit:
        yield TooManyAttunements(limit)
    if index.layout.character.pack_dropped:
        yield PackIsDropped()


def _iter_carrying_warnings(index: InventoryIndex) -> Iterator[InventoryWarning]:
    hand_slots = index.layout.get_slots(RegionRole.HANDS)
    if not (index.rules.has_slot_capacity and hand_slots):
        return
    carried = [entry.item for entry in index.get_entries_at(CARRIED) if entry.quantity]
    free_hand_count = sum(map(index.is_vacant, hand_slots))
    hand_only = next((item for item in carried if item.hand_only), None)
    if hand_only and free_hand_count < min(2, len(hand_slots)):
        yield CarryingNeedsBothHands(hand_only)
    elif carried and not free_hand_count:
        yield CarryingNeedsHand()
