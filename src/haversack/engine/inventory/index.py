"""Queries on one character's entries."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from haversack.core.limits import MAX_ENTRIES, MAX_QUANTITY
from haversack.core.numbers import ONE, ZERO
from haversack.engine.errors import EntryNotFoundError
from haversack.engine.inventory.layout import CharacterLayout
from haversack.engine.inventory.rates import UNLIMITED, Rate, get_rate, get_weight
from haversack.engine.result import Destination
from haversack.model.character import Character
from haversack.model.item import Entry, Item, ItemKind, ItemStack
from haversack.model.location import TRINKETS, WORN, Area, Location
from haversack.model.rules.regions import Region
from haversack.model.rules.rule_set import RuleSet


class SlotUsage(NamedTuple):
    free_room: Fraction
    pool_quantities: dict[Hashable, int]


class InventoryIndex:
    """Read-only. InventoryTransaction adds the methods that change it."""

    def __init__(self, character: Character, rules: RuleSet, entries: Iterable[Entry]) -> None:
        self.layout, self.rules = CharacterLayout(character, rules), rules
        self.entries: dict[int, Entry] = {}
        # List order. A rank outlives the removal of its entry, so a reinserted entry keeps its position.
        self._ranks: dict[int, float] = {entry.id: rank for rank, entry in enumerate(character.entries)}
        self._by_location: defaultdict[tuple[int | Area, int | None], dict[int, Entry]] = defaultdict(dict)
        self._by_merge_key: dict[Hashable, tuple[int, ...]] = {}
        self._usage_cache: dict[Location, SlotUsage] = {}
        for entry in entries:
            self._add(entry)

    def _add(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        merge_key = _get_merge_key(entry.item)
        self._by_merge_key[merge_key] = (*self._by_merge_key.get(merge_key, ()), entry.id)
        for location in self.get_covered_locations(entry):
            self._by_location[location][entry.id] = entry
            self._usage_cache.pop(location, None)

    def _remove(self, entry_id: int) -> Entry:
        entry = self.entries.pop(entry_id)
        merge_key = _get_merge_key(entry.item)
        self._by_merge_key[merge_key] = tuple(i for i in self._by_merge_key[merge_key] if i != entry_id)
        for location in self.get_covered_locations(entry):
            del self._by_location[location][entry_id]
            self._usage_cache.pop(location, None)
        return entry

    # Entries

    def get_entry(self, entry_id: int) -> Entry:
        if entry_id not in self.entries:
            raise EntryNotFoundError(entry_id)
        return self.entries[entry_id]

    def sort_entries(self, entries: Iterable[Entry]) -> list[Entry]:
        return sorted(entries, key=lambda entry: self._ranks[entry.id])

    def is_before(self, entry_id: int, other_id: int) -> bool:
        return self._ranks[entry_id] < self._ranks[other_id]

    def get_entries_at(self, location: Location) -> list[Entry]:
        """Return the entries that cover `location`, in list order."""
        return self.sort_entries(self._by_location[location].values()) if location in self._by_location else []

    def get_slot_entries(self, slot: int) -> list[Entry]:
        """Return the entries whose first slot is `slot`."""
        return [entry for entry in self.get_entries_at(Location(slot)) if entry.place == slot]

    def get_region_entries(self, region: Region) -> list[Entry]:
        if not region.is_numbered:
            return self.get_entries_at(region.location)
        return [*self.get_slot_entries(slot) for slot in self.layout.unlocked_slots[region.id]]

    def is_occupied(self, location: Location) -> bool:
        return bool(self._by_location.get(location))

    def get_covered_locations(self, entry: Entry) -> list[Location]:
        if isinstance(entry.place, str):
            return [entry.location]
        return [Location(slot) for slot in range(entry.place, entry.place + self.get_span(entry))]

    def resolve_location(self, location: Location) -> Destination:
        container = self.entries.get(location.parent or 0)
        return container.item if container else self.layout.resolve_place(location.place)

    def find_mergeable(self, entry: Entry) -> list[Entry]:
        """Return the other entries that differ from `entry` only in quantity and location."""
        if self.has_contents(entry):
            return []
        return [
            other
            for other in map(self.entries.__getitem__, self._by_merge_key.get(_get_merge_key(entry.item), ()))
            if other.id != entry.id and other.item == entry.item and not self.has_contents(other)
        ]

    def find_mergeable_at(self, entry: Entry, location: Location) -> Entry | None:
        return next((other for other in self.find_mergeable(entry) if other.location == location), None)

    def find_worn_conflict(self, item: Item) -> Entry | None:
        """Return the worn entry that excludes `item`: another suit of armour, or an item of the same name."""
        for worn in self._by_location[WORN].values():
            if worn.item.kind == item.kind == ItemKind.ARMOUR or worn.item.name.casefold() == item.name.casefold():
                return worn
        return None

    # Containers

    def has_contents(self, entry: Entry) -> bool:
        return entry.item.is_container and self.is_occupied(Location.from_container(entry.id))

    def get_contents(self, container: Entry) -> list[Entry]:
        return self.get_entries_at(Location.from_container(container.id))

    def iter_descendants(self, entry: Entry) -> Iterator[Entry]:
        for child in self.get_contents(entry):
            yield child
            yield from self.iter_descendants(child)

    def get_ancestry(self, entry: Entry) -> list[Entry]:
        """Return `entry`, then its containers from the innermost to the outermost."""
        ancestry = [entry]
        while ancestry[-1].parent in self.entries:
            ancestry.append(self.entries[ancestry[-1].parent or 0])
        return ancestry

    def get_outermost(self, entry: Entry) -> Entry:
        return self.get_ancestry(entry)[-1]

    def get_root_entries(self, entry_ids: Iterable[int]) -> list[Entry]:
        """Return the entries of `entry_ids` that are not inside another of them."""
        entries = {entry_id: self.get_entry(entry_id) for entry_id in entry_ids}
        return [e for e in entries.values() if not any(outer.id in entries for outer in self.get_ancestry(e)[1:])]

    def get_nesting_depth(self, entry: Entry) -> int:
        return max((1 + self.get_nesting_depth(child) for child in self.get_contents(entry)), default=0)

    def compute_contents_weight(self, container: Entry) -> Fraction:
        """Return pounds, the unit of container capacity under every rule set."""
        return sum(map(self._compute_weight, self.get_contents(container)), ZERO)

    def _compute_weight(self, entry: Entry) -> Fraction:
        item = entry.item
        weight = (get_weight(item, self.rules) or ZERO) * entry.quantity
        if not self.has_contents(entry) or item.weightless:
            return weight
        return weight + (self.compute_contents_weight(entry) if item.contents_weight is None else item.contents_weight)

    def build_stack(self, entry: Entry) -> ItemStack:
        contents = tuple(map(self.build_stack, self.get_contents(entry)))
        return ItemStack(item=entry.item, quantity=entry.quantity, contents=contents)

    # Room

    def get_rate(self, item: Item) -> Rate:
        return get_rate(item, self.rules, self.layout.character.size)

    def get_span(self, entry: Entry) -> int:
        """Return the number of consecutive slots that `entry` covers."""
        if not self.rules.has_slot_capacity or not entry.quantity:
            return 1
        return math.ceil(self.get_rate(entry.item).cost) or 1

    def is_vacant(self, slot: int) -> bool:
        """Whether `slot` is empty, or holds only entries of quantity 0."""
        return not any(entry.quantity for entry in self._by_location[slot, None].values())

    def get_usage(self, location: Location) -> SlotUsage:
        if location not in self._usage_cache:
            self._usage_cache[location] = self._compute_usage(location)
        return self._usage_cache[location]

    def _compute_usage(self, location: Location) -> SlotUsage:
        quantities: Counter[Hashable] = Counter()
        rates = {}
        for entry in self._by_location[location].values():
            if entry.place != location.place:  # covered by a multi-slot entry that starts earlier
                return SlotUsage(ZERO, {})
            if entry.quantity:
                rate = self.get_rate(entry.item)
                quantities[rate.pool] += entry.quantity
                rates[rate.pool] = rate
        used_room = sum((rate.count_stacks(quantities[pool]) * rate.cost for pool, rate in rates.items()), ZERO)
        return SlotUsage(max(ZERO, ONE - used_room), quantities)

    def count_fitting_pieces(self, entry: Entry, location: Location, rate: Rate | None = None) -> int:
        """Return how many pieces of `entry` fit at `location`. Does not check `validate_placement`."""
        slot = location.place
        if location == WORN:
            return 0 if self.find_worn_conflict(entry.item) else 1
        if isinstance(slot, str) and location != TRINKETS:
            return UNLIMITED
        if isinstance(slot, int) and not self.rules.has_slot_capacity:
            if self.is_vacant(slot):
                return UNLIMITED
            mergeable = self.find_mergeable_at(entry, location)
            return MAX_QUANTITY - mergeable.quantity if mergeable else 0
        return self._count_pieces_by_room(entry, location, rate or self.get_rate(entry.item))

    def _count_pieces_by_room(self, entry: Entry, location: Location, rate: Rate) -> int:
        slot, (pool, stack_size, cost) = location.place, rate
        free_room, quantities = self.get_usage(location)
        open_stack_room = -quantities.get(pool, 0) % stack_size
        if not cost:  # fits beside anything but a multi-slot entry
            return 0 if any(self.get_span(other) > 1 for other in self._by_location[location].values()) else UNLIMITED
        if not free_room:
            return open_stack_room
        if cost <= 1:
            return open_stack_room + free_room // cost * stack_size
        if isinstance(slot, str):
            return 0
        slots = range(slot, slot + (math.ceil(cost) if entry.quantity else 1))
        return stack_size if slots[-1] in self.layout.get_region_slots(slot) and all(map(self.is_vacant, slots)) else 0


_hash_cache: dict[int, tuple[Item, int]] = {}  # the item reference prevents reuse of its id


def _get_merge_key(item: Item) -> int:
    """Return the item's hash. Cached by identity, because every edit rebuilds the index from the same items."""
    if (cached := _hash_cache.get(id(item))) is None:
        if len(_hash_cache) > 4 * MAX_ENTRIES:
            _hash_cache.clear()
        cached = _hash_cache[id(item)] = item, hash(item)
    return cached[1]


_recent_indexes: deque[InventoryIndex] = deque(maxlen=4)


def get_index(character: Character, rules: RuleSet) -> InventoryIndex:
    """Cached by identity: a drag previews dozens of drops on one character."""
    cached = next((i for i in tuple(_recent_indexes) if i.layout.character is character and i.rules is rules), None)
    _recent_indexes.append(index := cached or InventoryIndex(character, rules, character.entries))
    return index
