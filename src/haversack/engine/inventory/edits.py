"""Edits of one character's entries."""

from collections.abc import Sequence
from copy import replace

from haversack.engine import errors, summaries
from haversack.engine.events import DepletedEntryRemoved
from haversack.engine.inventory.constraints import can_hold, require_capacity, require_reachable, validate_placement
from haversack.engine.inventory.drop import Drop, resolve_drop
from haversack.engine.inventory.intake import receive_stacks
from haversack.engine.inventory.placement import (
    distribute_entry,
    iter_region_locations,
    iter_vacant_slots,
    place_entry,
    reinsert_entry,
    relocate_entry,
    unpack_container,
)
from haversack.engine.inventory.transaction import InventoryTransaction, begin_transaction
from haversack.engine.result import EditResult
from haversack.model.item import Entry, Item, ItemKind, ItemStack
from haversack.model.location import BACKPACK, CARRIED, STASH, TRINKETS, WORN, Area, Location
from haversack.model.rules.regions import RegionRole
from haversack.model.sheet import Sheet


def add_stacks(sheet: Sheet, character_id: int, stacks: Sequence[ItemStack]) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    receive_stacks(inventory, stacks)
    return inventory.commit(sheet, summaries.ItemsAdded(stacks))


def drop_stacks(
    sheet: Sheet, character_id: int, stacks: Sequence[ItemStack], location: Location, *, target_id: int | None = None
) -> EditResult:
    """Add new stacks at `location`. In a list, `target_id` is the entry under the pointer."""
    inventory = begin_transaction(sheet, character_id)
    drop = Drop(list(map(inventory.create_entry, stacks)), is_new=True)
    return resolve_drop(inventory, drop, location, target_id).commit(sheet, summaries.ItemsAdded(stacks))


def move_entries(
    sheet: Sheet,
    character_id: int,
    entry_ids: Sequence[int],
    location: Location,
    *,
    target_id: int | None = None,
    count: int | None = None,
) -> EditResult:
    """Move entries, or `count` pieces of one. In a list, `target_id` is the entry under the pointer."""
    inventory = begin_transaction(sheet, character_id)
    entries = inventory.get_root_entries(entry_ids)
    if location != STASH:
        require_reachable(inventory, *entries)
    detached = [inventory.detach_pieces(entry, count) for entry in entries]
    drop = Drop(detached, is_partial_stack=[e.id for e in detached] != [e.id for e in entries])
    is_list = isinstance(location.place, str) and location != WORN
    moved_count = count if drop.is_partial_stack else None
    if all(entry.location == location for entry in detached) and (not is_list or target_id in entry_ids):
        return EditResult(sheet, sheet, summaries.ItemsMoved(detached, moved_count))
    inventory = resolve_drop(inventory, drop, location, target_id)
    summary_type = {WORN: summaries.ItemsWorn, STASH: summaries.ItemsStashed}.get(location, summaries.ItemsMoved)
    if all(inventory.entries[i].location != location for i in inventory.placed_ids if i in inventory.entries):
        summary_type = summaries.ItemsMoved
    return inventory.commit(sheet, summary_type(detached, moved_count))


def update_entry(sheet: Sheet, character_id: int, entry_id: int, item: Item, quantity: int | None = None) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    entry = inventory.get_entry(entry_id)
    quantity = entry.quantity if quantity is None else quantity
    _replace_entry(inventory, entry, entry.update_validated(item=item, quantity=quantity))
    return inventory.commit(sheet, summaries.ItemEdited(item))


def set_quantity(sheet: Sheet, character_id: int, entry_id: int, quantity: int) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    entry = inventory.get_entry(entry_id)
    _replace_entry(inventory, entry, entry.update_validated(quantity=quantity))
    if entry.quantity and (entry.item.is_consumed_by_use or entry.item.kind == ItemKind.COIN):
        _remove_depleted(inventory)
    return inventory.commit(sheet, summaries.QuantitySet(entry.item, quantity))


def use_item(sheet: Sheet, character_id: int, entry_id: int) -> EditResult:
    """Spend one charge if the item has charges, else one piece."""
    inventory = begin_transaction(sheet, character_id)
    entry = inventory.get_entry(entry_id)
    item = entry.item
    require_reachable(inventory, entry)
    if not entry.quantity or (item.max_charges and not item.charges):
        raise errors.DepletedError(item)
    if not item.max_charges:
        _replace_entry(inventory, entry, replace(entry, quantity=entry.quantity - 1))
    elif entry.quantity == 1:
        _replace_entry(inventory, entry, replace(entry, item=replace(item, charges=item.charges - 1)))
    else:  # the used piece no longer merges with the rest of the stack
        used = replace(inventory.detach_pieces(entry, 1), item=replace(item, charges=item.charges - 1))
        if distribute_entry(inventory, used, [entry.location]):
            place_entry(inventory, used)
    _remove_depleted(inventory)
    return inventory.commit(sheet, summaries.ItemUsed(item))


def _remove_depleted(inventory: InventoryTransaction) -> None:
    """Remove the entries that the edit has just used up, unless they are marked to restock."""
    for entry in map(inventory.get_entry, set(inventory.placed_ids)):
        item = entry.item
        is_depleted = not entry.quantity or (item.consumable and item.max_charges and not item.charges)
        if is_depleted and not item.restock and not inventory.has_contents(entry):
            inventory.detach(entry)
            if not any(other.quantity and other.item.name == item.name for other in inventory.entries.values()):
                inventory.events.append(DepletedEntryRemoved(item))


def _replace_entry(inventory: InventoryTransaction, old: Entry, new: Entry) -> None:
    if new.quantity != old.quantity:
        require_reachable(inventory, old)
    if inventory.has_contents(old) and (new.quantity != 1 or not new.item.is_container):
        raise errors.ContainerNotEmptyError(old.item)
    inventory.detach(old)
    reinsert_entry(inventory, new)
    if new.parent in inventory.entries and new.quantity > old.quantity:
        require_capacity(inventory, inventory.get_entry(new.parent or 0))


def split_stack(sheet: Sheet, character_id: int, entry_id: int, count: int) -> EditResult:
    """Move `count` pieces to a vacant slot, or to a new entry after the stack in its list."""
    inventory = begin_transaction(sheet, character_id)
    entry, layout = inventory.get_entry(entry_id), inventory.layout
    require_reachable(inventory, entry)
    if not 0 < count < entry.quantity:
        raise errors.SplitRangeError(entry.quantity)
    part = inventory.detach_pieces(entry, count)
    inventory.move_next_to(part.id, entry.id, after=True)
    location = entry.location
    if isinstance(entry.place, int):
        regions = [layout.slots[entry.place].region, layout.backpack]
        candidates = [*[*iter_vacant_slots(inventory, part, region) for region in regions], BACKPACK, CARRIED]
        location = next(
            candidate
            for candidate in candidates
            if not layout.is_in_dropped_pack(candidate.place) and can_hold(inventory, part, candidate, count)
        )
    elif location == TRINKETS and not inventory.count_fitting_pieces(part, location):
        location = CARRIED
    inventory.put_entry(part, location, merge=False)
    return inventory.commit(sheet, summaries.StackSplit(entry.item))


def draw_item(sheet: Sheet, character_id: int, entry_id: int) -> EditResult:
    """Move one piece to a hand. If the hands are full, their contents are placed automatically."""
    inventory = begin_transaction(sheet, character_id)
    entry, layout = inventory.get_entry(entry_id), inventory.layout
    hand_slots, summary = layout.get_slots(RegionRole.HANDS), summaries.ItemDrawn(entry.item)
    require_reachable(inventory, entry)
    if not hand_slots:
        raise errors.NoHandsError(layout.character)
    if not entry.quantity:
        raise errors.DepletedError(entry.item)
    if entry.place in hand_slots:
        return EditResult(sheet, sheet, summary)
    piece, hands = inventory.detach_pieces(entry, 1), layout.regions_by_role[RegionRole.HANDS]
    if error := validate_placement(inventory, piece, Location(hand_slots[0])):
        raise error
    displaced: list[Entry] = []
    while distribute_entry(inventory, piece, iter_region_locations(inventory, piece, hands)):
        displaced += map(inventory.detach, inventory.get_entries_at(Location(hand_slots.pop())))
    with inventory.suspend_tracking():
        for held in displaced:
            relocate_entry(inventory, held, errors.HandNeededError())
    return inventory.commit(sheet, summary)


def pack_entries(sheet: Sheet, character_id: int, entry_ids: Sequence[int]) -> EditResult:
    """Move entries to Trinkets or the backpack. What does not fit is placed automatically."""
    inventory = begin_transaction(sheet, character_id)
    entries, layout = inventory.get_root_entries(entry_ids), inventory.layout
    require_reachable(inventory, *entries)
    for entry in map(inventory.detach, entries):
        backpack = () if layout.character.pack_dropped else iter_region_locations(inventory, entry, layout.backpack)
        inventory.move_to_end(entry.id)
        if remainder := distribute_entry(inventory, entry, [TRINKETS, *backpack]):
            place_entry(inventory, remainder)
    summary_type = summaries.ItemsTakenOff if entries[0].location == WORN else summaries.ItemsPacked
    return inventory.commit(sheet, summary_type(entries))


def duplicate_entries(sheet: Sheet, character_id: int, entry_ids: Sequence[int]) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    entries, stacks = inventory.get_root_entries(entry_ids), []
    for entry in entries:
        place = Area.STASH if inventory.get_outermost(entry).place == Area.STASH else None
        stacks.append(replace(inventory.build_stack(entry).end_attunement(), place=place))
    receive_stacks(inventory, stacks)
    return inventory.commit(sheet, summaries.ItemsDuplicated(entries))


def delete_entries(
    sheet: Sheet, character_id: int, entry_ids: Sequence[int], *, keep_contents: bool = False
) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    entries = inventory.get_root_entries(entry_ids)
    if keep_contents:
        for entry in list(map(inventory.get_entry, entry_ids)):
            unpack_container(inventory, inventory.detach(entry))
    else:
        for entry in entries:
            inventory.delete_tree(entry)
    return inventory.commit(sheet, summaries.ItemsDeleted(entries))


def copy_entries(
    sheet: Sheet, character_id: int, entry_ids: Sequence[int], count: int | None = None
) -> list[ItemStack]:
    """Return entries and their contents as stacks, for the clipboard or a drag."""
    inventory = begin_transaction(sheet, character_id)
    return [inventory.build_stack(inventory.detach_pieces(e, count)) for e in inventory.get_root_entries(entry_ids)]
