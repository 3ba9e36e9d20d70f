"""Which entries are allowed at which locations, independent of free room."""

from collections.abc import Iterator
from fractions import Fraction

from haversack.core.limits import MAX_CONTAINER_DEPTH
from haversack.core.numbers import ZERO
from haversack.engine import errors
from haversack.engine.errors import EditError
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.rates import is_insignificant
from haversack.model.item import WEARABLE_KINDS, Entry
from haversack.model.location import BACKPACK, CARRIED, STASH, TRINKETS, WORN, Area, Location


def validate_placement(index: InventoryIndex, entry: Entry, location: Location) -> EditError | None:
    """Return the reason why `entry` is not allowed at `location`, even if that is empty."""
    item, layout = entry.item, index.layout
    if location == STASH:
        return None
    if item.hand_only and index.rules.has_slot_capacity and location != CARRIED:
        return errors.HandOnlyError(item)
    if location.place == Area.INSIDE:
        return _validate_inside(index, entry, location)
    region = layout.get_region(location.place)
    if region is None or not layout.carries_load or (location == BACKPACK and region.is_numbered):
        return errors.MissingPlaceError(layout.resolve_place(location.place))
    if location == WORN:
        return _validate_worn(index, entry)
    if location == TRINKETS and (not is_insignificant(item, index.rules) or index.has_contents(entry)):
        return errors.NotATrinketError(region)
    return _validate_slot(index, entry, location.place) if isinstance(location.place, int) else None


def _validate_slot(index: InventoryIndex, entry: Entry, number: int) -> EditError | None:
    slot = index.layout.slots[number]
    if slot.is_locked:
        return errors.SlotLockedError(number)
    if index.rules.has_slot_capacity and index.has_contents(entry) and not entry.item.weightless:
        return errors.FilledContainerInSlotError(entry.item)
    span, slot_count = index.get_span(entry), len(index.layout.get_region_slots(number))
    return errors.SpanTooLargeError(entry.item, span, slot.region, slot_count) if span > slot_count else None


def _validate_worn(index: InventoryIndex, entry: Entry) -> EditError | None:
    item, rules = entry.item, index.rules
    if item.kind not in WEARABLE_KINDS:
        return errors.NotWearableError(item)
    if rules.fit and item.size and (size := rules.get_nearest_size(item.size)) != index.layout.size:
        return errors.WrongSizeError(item, size, index.layout.size)
    return None


def _validate_inside(index: InventoryIndex, entry: Entry, location: Location) -> EditError | None:
    if location.parent == entry.id or any(inner.id == location.parent for inner in index.iter_descendants(entry)):
        return errors.ContainerCycleError(entry.item)
    container = index.entries.get(location.parent or 0)
    if container is None:
        return errors.ContainerNotFoundError()
    if not container.item.is_container or container.quantity != 1:
        return errors.NotAContainerError(container)
    if len(index.get_ancestry(container)) + index.get_nesting_depth(entry) > MAX_CONTAINER_DEPTH:
        return errors.ContainerDepthError()
    return None


def can_hold(index: InventoryIndex, entry: Entry, location: Location, count: int = 1) -> bool:
    """Whether `location` allows `entry` and has room for `count` pieces of it."""
    return not validate_placement(index, entry, location) and index.count_fitting_pieces(entry, location) >= count


def validate_capacity(index: InventoryIndex, container: Entry) -> errors.CapacityExceededError | None:
    capacity = container.item.capacity
    if capacity is None or (contents_weight := index.compute_contents_weight(container)) <= capacity:
        return None
    return errors.CapacityExceededError(container.item, capacity, contents_weight)


def _iter_bearing_containers(index: InventoryIndex, container: Entry) -> Iterator[Entry]:
    """Yield `container`, and the containers that bear the weight of its contents."""
    for outer in index.get_ancestry(container):
        yield outer
        if outer.item.has_fixed_contents_load:
            return


def require_capacity(index: InventoryIndex, container: Entry) -> None:
    for outer in _iter_bearing_containers(index, container):
        if error := validate_capacity(index, outer):
            raise error


def compute_free_capacity(index: InventoryIndex, container: Entry) -> Fraction | None:
    """Return the pounds that can be added, or None if there is no limit."""
    free_weights = (
        max(ZERO, outer.item.capacity - index.compute_contents_weight(outer))
        for outer in _iter_bearing_containers(index, container)
        if outer.item.capacity is not None
    )
    return min(free_weights, default=None)


def require_reachable(index: InventoryIndex, *entries: Entry) -> None:
    if any(index.layout.is_in_dropped_pack(index.get_outermost(entry).place) for entry in entries):
        raise errors.PackDroppedError
