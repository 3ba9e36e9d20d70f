"""Placement of new stacks, each at its requested place if possible."""

from collections.abc import Sequence
from enum import IntEnum, auto

from haversack.core.limits import MAX_CONTAINER_DEPTH, MAX_ENTRIES
from haversack.engine import errors
from haversack.engine.events import OverfullContainerKept
from haversack.engine.inventory.constraints import validate_capacity, validate_placement
from haversack.engine.inventory.placement import (
    Overflow,
    distribute_entry,
    iter_region_locations,
    place_new_entry,
    relocate_entry,
)
from haversack.engine.inventory.transaction import InventoryTransaction
from haversack.engine.result import Destination
from haversack.model.item import Entry, ItemStack
from haversack.model.location import WORN, Location
from haversack.model.rules.regions import FAST_ACCESS_ROLES, RegionRole
from haversack.model.rules.rule_set import RuleSet


class _Priority(IntEnum):
    """Requests for scarce places are served first."""

    SLOT = auto()
    SMALL_REGION = auto()
    SMALL_REGION_HINT = auto()
    OTHER = auto()


def receive_stacks(inventory: InventoryTransaction, stacks: Sequence[ItemStack]) -> None:
    if len(stacks) > MAX_ENTRIES:
        raise errors.EntryLimitError
    entries = list(map(inventory.create_entry, stacks))
    containers = list(filter(inventory.has_contents, entries))
    if any(inventory.get_nesting_depth(container) > MAX_CONTAINER_DEPTH for container in containers):
        raise errors.ContainerDepthError
    priorities = [_get_priority(stack, inventory.rules) for stack in stacks]
    overflows = {
        number: _place_as_requested(inventory, entries[number], stacks[number])
        for number in sorted(range(len(stacks)), key=priorities.__getitem__)
        if priorities[number] != _Priority.OTHER
    }
    for number, (entry, stack) in enumerate(zip(entries, stacks, strict=True)):
        if stack.place is None:
            place_new_entry(inventory, entry)
        elif overflow := overflows[number] if number in overflows else _place_as_requested(inventory, entry, stack):
            if stack.place_is_hint or not inventory.layout.carries_load:
                place_new_entry(inventory, overflow[0])
            else:
                relocate_entry(inventory, *overflow)
    for container in [*(outer, *inventory.iter_descendants(outer)) for outer in containers]:
        if error := validate_capacity(inventory, container):
            inventory.events.append(OverfullContainerKept(error))


def _get_priority(stack: ItemStack, rules: RuleSet) -> _Priority:
    if isinstance(stack.place, int):
        return _Priority.SLOT
    region = rules.find_region_by_name(stack.place) if stack.place else None
    if region and region.role in (*FAST_ACCESS_ROLES, RegionRole.WORN, RegionRole.TRINKETS):
        return _Priority.SMALL_REGION_HINT if stack.place_is_hint else _Priority.SMALL_REGION
    return _Priority.OTHER


def _place_as_requested(inventory: InventoryTransaction, entry: Entry, stack: ItemStack) -> Overflow | None:
    destination: Destination
    if isinstance(stack.place, int):
        locations, destination = [Location(stack.place)], stack.place
    elif region := inventory.rules.find_region_by_name(stack.place or ""):
        if region not in inventory.layout.regions and region.role not in inventory.layout.regions_by_role:
            return entry, errors.MissingPlaceError(region)
        locations, destination = list(iter_region_locations(inventory, entry, region)), region
    else:
        return entry, errors.UnknownRegionError(inventory.rules, stack.place or "")
    if not locations:
        return entry, errors.NoRoomError(destination)
    if inventory.layout.is_in_dropped_pack(locations[0].place):
        return entry, errors.PackDroppedError()
    if error := validate_placement(inventory, entry, locations[0]):
        return entry, error
    inventory.move_to_end(entry.id)
    remainder = distribute_entry(inventory, entry, locations)
    if remainder is None:
        return None
    return remainder, errors.WornLimitError() if locations == [WORN] else errors.NoRoomError(destination)
