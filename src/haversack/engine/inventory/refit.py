"""Re-placement of all entries after the layout has changed."""

from copy import replace

from haversack.engine import errors
from haversack.engine.events import RegionRepacked
from haversack.engine.inventory.constraints import validate_placement
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.layout import CharacterLayout
from haversack.engine.inventory.placement import Overflow, distribute_entry, relocate_entry, try_reinsert
from haversack.engine.inventory.rates import is_insignificant
from haversack.engine.inventory.transaction import InventoryTransaction
from haversack.model.character import Character
from haversack.model.item import Entry
from haversack.model.location import TRINKETS, Area, Location
from haversack.model.rules.regions import RegionRole
from haversack.model.rules.rule_set import RuleSet


def refit_inventory(
    character: Character, rules: RuleSet, old_layout: CharacterLayout | None = None
) -> InventoryTransaction:
    """Keep each entry at its location where possible. Stored slot numbers refer to `old_layout`, if given."""
    inventory = InventoryTransaction(InventoryIndex(character, rules, (e for e in character.entries if e.parent)))
    packed, others = list[Entry](), list[Entry]()
    for entry in character.entries:
        if entry.parent is None:
            is_packed = old_layout and old_layout.get_role(entry.place) == RegionRole.BACKPACK
            (packed if is_packed else others).append(entry)
    overflows = [_reinsert(inventory, entry, old_layout) for entry in sorted(others, key=lambda e: not e.quantity)]
    if old_layout and packed:
        overflows += _refit_backpack(inventory, packed, old_layout)
    if rules.has_slot_capacity:
        hand_only = [entry for entry in inventory.entries.values() if entry.parent and entry.item.hand_only]
        overflows += [(inventory.detach(entry), errors.HandOnlyError(entry.item)) for entry in hand_only]
    for overflow in filter(None, overflows):
        relocate_entry(inventory, *overflow)
    inventory.placed_ids.clear()
    return inventory


def _reinsert(inventory: InventoryTransaction, entry: Entry, old_layout: CharacterLayout | None) -> Overflow | None:
    """Reinsert `entry` at the same offset within the corresponding region."""
    if old_layout is None or isinstance(entry.place, str):
        return try_reinsert(inventory, entry)
    old = old_layout.slots[entry.place].region
    candidates = [region for region in inventory.layout.regions if region.role == old.role]
    new = min(candidates, key=lambda region: region.id != old.id, default=None)
    slots = inventory.layout.unlocked_slots.get(new.id, range(0)) if new else range(0)
    slot = slots.start + entry.place - old_layout.unlocked_slots[old.id].start
    if slot in slots:
        return try_reinsert(inventory, replace(entry, place=slot))
    is_packed = old.role == RegionRole.BACKPACK
    return entry, errors.SlotRemovedError(entry.place) if is_packed else errors.MissingPlaceError(old)


def _refit_backpack(
    inventory: InventoryTransaction, packed: list[Entry], old_layout: CharacterLayout
) -> list[Overflow | None]:
    """Keep the order of the backpack. Only a change of rule set may close its gaps."""
    was_numbered = old_layout.backpack.is_numbered
    if was_numbered:
        packed = sorted(packed, key=lambda entry: entry.place)
    if not inventory.layout.backpack.is_numbered:
        for entry in packed if was_numbered else ():
            inventory.move_to_end(entry.id)
        # Stacks that slot capacity had split are merged again.
        return [try_reinsert(inventory, replace(entry, place=Area.BACKPACK), merge=was_numbered) for entry in packed]
    if was_numbered:
        trial, entries = InventoryTransaction(inventory), sorted(packed, key=lambda entry: not entry.quantity)
        if old_layout.rules is inventory.rules or not any(
            _reinsert(trial, replace(entry, id=trial.allocate_id()), old_layout) for entry in entries
        ):
            return [_reinsert(inventory, entry, old_layout) for entry in entries]
        inventory.events.append(RegionRepacked(inventory.layout.backpack))
    return _pack_in_order(inventory, packed, use_trinkets=inventory.layout.has_trinkets and not old_layout.has_trinkets)


def _pack_in_order(
    inventory: InventoryTransaction, packed: list[Entry], *, use_trinkets: bool
) -> list[Overflow | None]:
    region = inventory.layout.backpack
    slots, overflows = inventory.layout.unlocked_slots[region.id], list[Overflow | None]()
    cursor = slots.start
    for entry in packed:
        trinkets = [TRINKETS] if use_trinkets and is_insignificant(entry.item, inventory.rules) else []
        if remainder := distribute_entry(inventory, entry, [*trinkets, *map(Location, range(cursor, slots.stop))]):
            error = validate_placement(inventory, remainder, Location(slots.start)) if slots else None
            overflows.append((remainder, error or errors.RegionFullError(region)))
        cursor = max((slot for slot in slots if inventory.is_occupied(Location(slot))), default=cursor)
    return overflows
