"""Resolution of a drop. On a slot it tries, in order: merge, share, swap, shift, spread, displace."""

from copy import replace
from typing import NamedTuple

from haversack.engine import errors, events
from haversack.engine.inventory.constraints import can_hold, require_capacity, require_reachable, validate_placement
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.placement import (
    distribute_entry,
    iter_region_locations,
    place_entry,
    reinsert_entry,
    relocate_entry,
)
from haversack.engine.inventory.transaction import InventoryTransaction
from haversack.model.item import WEARABLE_KINDS, Entry
from haversack.model.location import CARRIED, TRINKETS, WORN, Area, Location
from haversack.model.rules.regions import RegionRole


class Drop(NamedTuple):
    """Detached entries to put down."""

    entries: list[Entry]
    is_new: bool = False  # if false, each entry's location is its origin
    is_partial_stack: bool = False  # the rest of the stack is still at the origin


def resolve_drop(
    inventory: InventoryTransaction, drop: Drop, location: Location, target_id: int | None
) -> InventoryTransaction:
    """Return the transaction that holds the drop's moves. In a list, `target_id` is the entry under the pointer."""
    if not drop.entries:
        raise errors.EmptyDropError
    if inventory.layout.is_in_dropped_pack(location.place):
        raise errors.PackDroppedError
    if location.parent in inventory.entries:
        _separate_container(inventory, inventory.get_entry(location.parent or 0))
    holder = inventory.entries.get(target_id or 0) if location == WORN else None
    if holder and holder.item.stows_in and not all(_is_to_be_worn(drop, entry) for entry in drop.entries):
        _stow_entries(inventory, drop.entries, RegionRole(holder.item.stows_in))
        return inventory
    for entry in drop.entries:
        if error := validate_placement(inventory, entry, location):
            raise error
    if isinstance(location.place, str):
        _drop_on_area(inventory, drop, location, target_id)
        return inventory
    for strategy in (_try_merge, _try_share, _try_swap, _try_shift, _try_spread, _try_displace):
        trial = InventoryTransaction(inventory)  # a strategy that fails leaves its copy half changed
        if strategy(trial, drop, location.place):
            return trial
    raise errors.NoRoomForDropError(drop.entries, inventory.layout.slots[location.place].region)


# Areas


def _is_to_be_worn(drop: Drop, entry: Entry) -> bool:
    return entry.item.kind in WEARABLE_KINDS and (drop.is_new or entry.location != WORN)


def _stow_entries(inventory: InventoryTransaction, entries: list[Entry], role: RegionRole) -> None:
    """Put entries in the regions that a worn pack, pouch or quiver stands for."""
    layout = inventory.layout
    regions = [region for region in layout.regions if region.role == role] or [layout.backpack]
    if layout.character.pack_dropped and regions[0] is layout.backpack:
        raise errors.PackDroppedError
    for entry in entries:
        inventory.move_to_end(entry.id)
        locations = (*iter_region_locations(inventory, entry, region) for region in regions)
        if remainder := distribute_entry(inventory, entry, locations):
            relocate_entry(inventory, remainder, errors.NoRoomError(regions[0]))


def _separate_container(inventory: InventoryTransaction, container: Entry) -> None:
    """Split one container from a stack of them. If the stack is in a slot, that container becomes Carried."""
    require_reachable(inventory, container)
    if container.item.is_container and container.quantity > 1:
        inventory.detach(container)
        inventory.insert(replace(container, id=inventory.allocate_id(), quantity=container.quantity - 1))
        is_in_slot = isinstance(container.place, int) or container.location == TRINKETS
        inventory.insert(replace(container, quantity=1, place=Area.CARRIED if is_in_slot else container.place))


def _drop_on_area(inventory: InventoryTransaction, drop: Drop, location: Location, target_id: int | None) -> None:
    for entry in drop.entries:
        if location == WORN:
            _wear_entry(inventory, drop, entry)
        else:
            _add_to_list(inventory, drop, entry, location, target_id)
    if location.parent is not None:
        container = inventory.entries[location.parent]
        require_capacity(inventory, container)
        with inventory.suspend_tracking():
            reinsert_entry(inventory, inventory.detach(container))  # a filled container may not be allowed in a slot


def _add_to_list(
    inventory: InventoryTransaction, drop: Drop, entry: Entry, location: Location, target_id: int | None
) -> None:
    if not inventory.count_fitting_pieces(entry, location):
        raise errors.TrinketsFullError(entry.item, inventory.resolve_location(TRINKETS))
    target = inventory.entries.get(target_id or 0)
    if target and target.location == location and target in inventory.find_mergeable(entry):
        inventory.merge_into(entry, target)
        return
    is_reordering = entry.location == location and not drop.is_new
    if target:
        inventory.move_next_to(entry.id, target.id, after=is_reordering and inventory.is_before(entry.id, target.id))
    else:
        inventory.move_to_end(entry.id)
    inventory.put_entry(entry, location, merge=not is_reordering)


def _wear_entry(inventory: InventoryTransaction, drop: Drop, entry: Entry) -> None:
    conflict = inventory.find_worn_conflict(entry.item)
    if conflict and (conflict.id in inventory.placed_ids or conflict.item == entry.item):
        raise errors.AlreadyWornError(conflict.item)
    if conflict:
        inventory.detach(conflict)
    inventory.move_to_end(entry.id)
    if remainder := inventory.put_fitting_pieces(entry, WORN):
        with inventory.suspend_tracking():
            if drop.is_new or (remainder := distribute_entry(inventory, remainder, [remainder.location])):
                place_entry(inventory, remainder)
    if conflict:
        distribute_entry(inventory, conflict, [CARRIED] if drop.is_new or entry.parent else [entry.location, CARRIED])
        location = inventory.entries[inventory.placed_ids.pop()].location
        inventory.events.append(events.WornItemReplaced(conflict.item, inventory.resolve_location(location)))


# Slots


def _get_target_slots(index: InventoryIndex, drop: Drop, slot: int) -> range:
    """Return the slots that the drop covers, shifted back if they would extend past the region."""
    span = max(map(index.get_span, drop.entries))
    first = min(slot, index.layout.get_region_slots(slot).stop - span)
    return range(first, first + span)


def _group_occupants(index: InventoryIndex, slots: range) -> dict[int, list[Entry]]:
    """Return the entries of non-zero quantity that cover any of `slots`, grouped by their first slot."""
    groups: dict[int, list[Entry]] = {}
    for entry in {e.id: e for slot in slots for e in index.get_entries_at(Location(slot))}.values():
        if entry.quantity and isinstance(entry.place, int):
            groups.setdefault(entry.place, []).append(entry)
    return groups


def _put_all(inventory: InventoryTransaction, entries: list[Entry], location: Location) -> bool:
    return all(
        not validate_placement(inventory, entry, location) and inventory.put_fitting_pieces(entry, location) is None
        for entry in entries
    )


def _put_in_slot(inventory: InventoryTransaction, drop: Drop, slot: int) -> bool:
    """A single entry may fit in part; a group must fit whole."""
    if len(drop.entries) > 1:
        return _put_all(inventory, drop.entries, Location(slot))
    if not inventory.count_fitting_pieces(drop.entries[0], Location(slot)):
        return False
    if remainder := inventory.put_fitting_pieces(drop.entries[0], Location(slot)):
        with inventory.suspend_tracking():
            _restore_remainder(inventory, drop, remainder)
    return True


def _restore_remainder(inventory: InventoryTransaction, drop: Drop, remainder: Entry) -> None:
    if overflow := remainder if drop.is_new else distribute_entry(inventory, remainder, [remainder.location]):
        relocate_entry(inventory, overflow, errors.PartialFitError())
    else:
        inventory.events.append(events.RemainderKept(remainder, inventory.resolve_location(remainder.location)))


def _try_merge(inventory: InventoryTransaction, drop: Drop, slot: int) -> bool:
    if len(drop.entries) > 1:
        return False
    mergeable = inventory.find_mergeable(drop.entries[0])
    target = next((entry for entry in inventory.get_entries_at(Location(slot)) if entry in mergeable), None)
    return target is not None and isinstance(target.place, int) and _put_in_slot(inventory, drop, target.place)


def _try_share(inventory: InventoryTransaction, drop: Drop, slot: int) -> bool:
    slots = _get_target_slots(inventory, drop, slot)
    if all(map(inventory.is_vacant, slots)):
        return _put_in_slot(inventory, drop, slots.start)
    return _put_all(inventory, drop.entries, Location(slots.start))


def _try_swap(inventory: InventoryTransaction, drop: Drop, slot: int) -> bool:
    origin, slots = drop.entries[0].location, _get_target_slots(inventory, drop, slot)
    if drop.is_new or drop.is_partial_stack or any(entry.location != origin for entry in drop.entries):
        return False
    if origin.parent is not None or inventory.layout.is_in_dropped_pack(origin.place):
        return False
    groups = [list(map(inventory.detach, group)) for group in _group_occupants(inventory, slots).values()]
    if not _put_all(inventory, drop.entries, Location(slots.start)):
        return False
    with inventory.suspend_tracking():
        return all(_move_to_origin(inventory, group, drop.entries[0], len(slots)) for group in groups)


def _move_to_origin(inventory: InventoryTransaction, group: list[Entry], dropped: Entry, vacated_count: int) -> bool:
    """Put a swapped group where `dropped` came from, or next to it if the group has a different span."""
    origin, get_role = dropped.place, inventory.layout.get_role
    candidates = [dropped.location]
    if isinstance(origin, int):
        offsets = [*range(vacated_count), *range(-1, -inventory.get_span(group[0]), -1)]
        candidates = [Location(origin + n) for n in offsets if get_role(origin + n) == get_role(origin)]
    else:
        for entry in group:
            inventory.move_next_to(entry.id, dropped.id, after=False)
    location = next((c for c in candidates if can_hold(inventory, group[0], c, group[0].quantity)), None)
    if location is None or not _put_all(inventory, group, location):
        return False
    inventory.events.append(events.EntriesSwapped(group, inventory.resolve_location(location)))
    return True


def _try_shift(inventory: InventoryTransaction, drop: Drop, slot: int) -> bool:
    gap, region = _get_target_slots(inventory, drop, slot), inventory.layout.get_region_slots(slot)
    groups = _group_occupants(inventory, region)
    spans = {start: inventory.get_span(group[0]) for start, group in sorted(groups.items())}
    plans = (_plan_shift(spans, gap, right_count) for right_count in range(len(spans), -1, -1))
    valid_plans = [p for p in plans if all(new in region and new + spans[old] - 1 in region for old, new in p.items())]
    if not valid_plans:
        return False
    plan = min(valid_plans, key=lambda p: sum(abs(new - old) + (new < old) * len(region) for old, new in p.items()))
    moves = [(inventory.detach(entry), new) for old, new in plan.items() if new != old for entry in groups[old]]
    with inventory.suspend_tracking():
        for entry, new_slot in moves:
            inventory.put_entry(entry, Location(new_slot), merge=False)
    return _put_in_slot(inventory, drop, gap.start)


def _plan_shift(spans: dict[int, int], gap: range, right_count: int) -> dict[int, int]:
    """Map old first slots to new ones, with the last `right_count` groups after `gap` and the others before it."""
    starts, plan = list(spans), {}
    left, right = gap.start, gap.stop
    for start in starts[len(starts) - right_count :]:
        plan[start] = max(start, right)
        right = plan[start] + spans[start]
    for start in reversed(starts[: len(starts) - right_count]):
        left = plan[start] = min(start, left - spans[start])
    return plan


def _try_spread(inventory: InventoryTransaction, drop: Drop, slot: int) -> bool:
    """Distribute a group that does not fit in one slot over the region, starting at `slot`."""
    if len(drop.entries) == 1:
        return _put_in_slot(inventory, drop, slot)
    region = inventory.layout.slots[slot].region
    following = [Location(n) for n in range(slot, inventory.layout.get_region_slots(slot).stop)]
    return all(
        distribute_entry(inventory, entry, [*following, *iter_region_locations(inventory, entry, region)]) is None
        for entry in drop.entries
    )


def _try_displace(inventory: InventoryTransaction, drop: Drop, slot: int) -> bool:
    """In a fast-access region, take the slot and place its occupants automatically."""
    if inventory.layout.get_role(slot) == RegionRole.BACKPACK:
        return False
    slots = _get_target_slots(inventory, drop, slot)
    displaced = [inventory.detach(entry) for group in _group_occupants(inventory, slots).values() for entry in group]
    if not _put_in_slot(inventory, drop, slots.start):
        return False
    with inventory.suspend_tracking():
        for entry in displaced:
            relocate_entry(inventory, entry, errors.SlotNeededError())
    return True
