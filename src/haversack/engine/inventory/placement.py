"""Automatic placement of detached entries."""

from collections.abc import Iterable, Iterator

from haversack.engine import errors
from haversack.engine.errors import EditError
from haversack.engine.events import EntryRelocated
from haversack.engine.inventory.constraints import validate_placement
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.rates import is_insignificant
from haversack.engine.inventory.transaction import InventoryTransaction
from haversack.model.item import WIELDED_KINDS, Entry, Item, ItemKind
from haversack.model.location import CARRIED, STASH, TRINKETS, WORN, Location
from haversack.model.rules.regions import NUMBERED_ROLES, Region, RegionRole

type Overflow = tuple[Entry, EditError]  # a detached entry, and the reason why it was not placed


class _UndividedLocation(Location):
    """A location to use only if the whole remainder fits."""


def distribute_entry(inventory: InventoryTransaction, entry: Entry, locations: Iterable[Location]) -> Entry | None:
    """Fill `locations` in order from a detached entry, and return the remainder."""
    rate = inventory.get_rate(entry.item)
    for location in locations:
        fitting_count = inventory.count_fitting_pieces(entry, location, rate)
        if isinstance(location, _UndividedLocation):
            location, fitting_count = Location(*location), fitting_count >= entry.quantity and fitting_count
        if fitting_count and not validate_placement(inventory, entry, location):
            remainder = inventory.put_fitting_pieces(entry, location, rate)
            if remainder is None:
                return None
            entry = remainder
    return entry


def place_entry(inventory: InventoryTransaction, entry: Entry) -> list[Entry]:
    """Put a detached entry in the default locations that have room, and return the resulting entries."""
    placed_count = len(inventory.placed_ids)
    inventory.move_to_end(entry.id)
    distribute_entry(inventory, entry, _iter_default_locations(inventory, entry))
    return [inventory.entries[i] for i in dict.fromkeys(inventory.placed_ids[placed_count:])]


def place_new_entry(inventory: InventoryTransaction, entry: Entry) -> None:
    """Call `place_entry`, and report what it had to put in a hand."""
    for placed in place_entry(inventory, entry):
        if inventory.layout.get_role(placed.place) == RegionRole.HANDS and placed.item.kind not in WIELDED_KINDS:
            inventory.events.append(EntryRelocated(placed, [placed.place], errors.NoOtherRoomError()))


def relocate_entry(inventory: InventoryTransaction, entry: Entry, reason: EditError) -> None:
    """Call `place_entry`, and report where the entry went."""
    locations = dict.fromkeys(placed.location for placed in place_entry(inventory, entry))
    inventory.events.append(EntryRelocated(entry, tuple(map(inventory.resolve_location, locations)), reason))


def try_reinsert(inventory: InventoryTransaction, entry: Entry, *, merge: bool = False) -> Overflow | None:
    """Put a detached entry at its own location, and return what does not fit."""
    location = entry.location
    if error := validate_placement(inventory, entry, location):
        return entry, error
    remainder = inventory.put_fitting_pieces(entry, location, merge=merge)
    if remainder is None:
        return None
    return remainder, (
        errors.WornLimitError() if location == WORN else errors.NoRoomError(inventory.resolve_location(location))
    )


def reinsert_entry(inventory: InventoryTransaction, entry: Entry) -> None:
    """Put a detached entry at its own location, and relocate what does not fit."""
    if overflow := try_reinsert(inventory, entry):
        relocate_entry(inventory, *overflow)


def unpack_container(inventory: InventoryTransaction, container: Entry) -> None:
    """Move the contents of a detached container to the container's location, or to default locations."""
    for child in inventory.get_contents(container):
        entry = inventory.detach(child)
        if isinstance(container.place, int) or validate_placement(inventory, entry, container.location):
            place_entry(inventory, entry)
        else:
            inventory.put_entry(entry, container.location, merge=False)


def iter_region_locations(index: InventoryIndex, entry: Entry, region: Region) -> Iterator[Location]:
    """Yield the locations of `region` by preference. A stack is divided among unlike items only as a last resort."""
    if not region.is_numbered:
        yield region.location
        return
    slots, is_hands = index.layout.unlocked_slots.get(region.id, range(0)), region.role == RegionRole.HANDS
    occupied = [Location(slot) for slot in slots if not index.is_vacant(slot)]
    if not is_hands:
        yield from sorted(other.location for other in index.find_mergeable(entry) if other.location in occupied)
        yield from (location for location in occupied if _holds_similar_item(index, location, entry.item))
    shareable = (
        [] if is_hands else [_UndividedLocation(*where) for where in occupied if index.get_usage(where).free_room]
    )
    for vacant in iter_vacant_slots(index, entry, region):
        yield from shareable
        yield vacant
    yield from shareable
    yield from occupied


def _holds_similar_item(index: InventoryIndex, location: Location, item: Item) -> bool:
    pool = index.get_rate(item).pool
    return any(
        index.get_rate(other.item).pool == pool or other.item.kind == item.kind == ItemKind.COIN
        for other in index.get_entries_at(location)
    )


def iter_vacant_slots(index: InventoryIndex, entry: Entry, region: Region) -> Iterator[Location]:
    """Yield empty slots, then slots that hold only entries of quantity 0."""
    vacant = [slot for slot in index.layout.unlocked_slots.get(region.id, ()) if index.is_vacant(slot)]
    if vacant:
        offsets = range(min(len(vacant), index.get_span(entry)))
        yield from map(Location, sorted(vacant, key=lambda n: any(index.is_occupied(Location(n + i)) for i in offsets)))


def _iter_default_locations(index: InventoryIndex, entry: Entry) -> Iterator[Location]:
    layout = index.layout
    if not layout.carries_load:
        yield STASH
        return
    hands, fast, backpack = ([r for r in layout.regions if r.role == role] for role in NUMBERED_ROLES)
    if layout.has_trinkets and is_insignificant(entry.item, index.rules):
        yield TRINKETS
    merge_locations = [
        other.location
        for other in index.find_mergeable(entry)
        if layout.get_role(other.place) in (RegionRole.FAST, RegionRole.BACKPACK, RegionRole.CARRIED)
        and not layout.is_in_dropped_pack(other.place)
    ]
    yield from sorted(merge_locations, key=lambda location: (isinstance(location.place, str), location))
    if entry.item.kind in WIELDED_KINDS:
        for region in hands + fast:
            yield from _skip_hand_conflicts(index, entry.item, iter_vacant_slots(index, entry, region))
    if entry.item.kind == ItemKind.COIN:
        hands = []
    for region in ([] if layout.character.pack_dropped else backpack) + fast + hands:
        yield from _skip_hand_conflicts(index, entry.item, iter_region_locations(index, entry, region))
    yield CARRIED


def _skip_hand_conflicts(index: InventoryIndex, item: Item, locations: Iterable[Location]) -> Iterator[Location]:
    """Omit a hand slot if `item` in it would leave a two-handed weapon, or `item` itself, without two hands."""
    for location in locations:
        if index.layout.get_role(location.place) == RegionRole.HANDS:
            slots = index.layout.get_slots(RegionRole.HANDS)
            held = {e.id: e.item for slot in slots for e in index.get_entries_at(Location(slot)) if e.quantity}
            two_handed_count = sum(other.two_handed for other in (item, *held.values()))
            if held and two_handed_count and len(held) + 1 + two_handed_count > len(slots):
                continue
        yield location
