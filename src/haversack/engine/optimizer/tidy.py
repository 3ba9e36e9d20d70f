"""Tidy: merge stacks, pack small items into the fewest slots, close gaps, and put urgent items first."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from copy import replace
from typing import NamedTuple

from haversack.core.limits import MAX_QUANTITY
from haversack.engine.errors import PackDroppedError
from haversack.engine.events import SearchLimitReached
from haversack.engine.inventory.constraints import can_hold
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.placement import distribute_entry
from haversack.engine.inventory.rates import Rate, is_insignificant
from haversack.engine.inventory.transaction import InventoryTransaction, begin_transaction
from haversack.engine.optimizer.bin_packing import pack_bins
from haversack.engine.result import EditResult
from haversack.engine.stats.load import compute_load
from haversack.engine.summaries import InventoryTidied
from haversack.model.character import Character
from haversack.model.item import Entry
from haversack.model.location import BACKPACK, CARRIED, STASH, TRINKETS, Location
from haversack.model.rules.regions import RegionRole
from haversack.model.sheet import Sheet

type _SlotGroup = list[Entry]  # the entries that start in one slot


class _Pool(NamedTuple):
    rate: Rate
    entries: list[Entry]
    stack_count: int


def tidy_inventory(sheet: Sheet, character_id: int) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    layout = inventory.layout
    if layout.character.pack_dropped:
        raise PackDroppedError
    for location in {entry.location for entry in inventory.entries.values() if isinstance(entry.place, str)}:
        _merge_list(inventory, location)
    if not layout.backpack.is_numbered:
        for entry in sorted(inventory.get_entries_at(BACKPACK), key=lambda entry: not entry.item.urgent):
            inventory.move_to_end(entry.id)
    elif layout.carries_load:
        inventory = _repack_backpack(inventory)
        while (filled := _fill_from_carried(inventory)) and compute_load(filled).total < compute_load(inventory).total:
            inventory = _repack_backpack(filled)
    if _get_arrangement(inventory.build_character()) == _get_arrangement(layout.character):
        return EditResult(sheet, sheet, InventoryTidied())
    return inventory.commit(sheet, InventoryTidied())._replace(placed_ids=())


def _get_arrangement(character: Character) -> dict[Location, object]:
    """Return a value that ignores entry ids and the order within a slot."""
    contents = defaultdict(list)
    for entry in character.entries:
        contents[entry.location].append((entry.item, entry.quantity))
    return {
        location: Counter(stacks) if isinstance(location.place, int) or location == TRINKETS else stacks
        for location, stacks in contents.items()
    }


def _merge_list(inventory: InventoryTransaction, location: Location) -> None:
    for entry in reversed(inventory.get_entries_at(location)):
        for other in inventory.find_mergeable(entry):
            if other.location == location and inventory.is_before(other.id, entry.id):
                inventory.merge_into(inventory.detach(entry), other)
                break


def _fill_from_carried(index: InventoryIndex) -> InventoryTransaction | None:
    """Fill the free room of part-filled backpack slots from Carried."""
    if not index.rules.has_slot_capacity or not index.is_occupied(CARRIED):
        return None
    trial = InventoryTransaction(index)
    locations = [TRINKETS] if index.layout.has_trinkets else []
    locations += [Location(slot) for slot in index.layout.get_slots(RegionRole.BACKPACK) if not index.is_vacant(slot)]
    for entry in trial.get_entries_at(CARRIED):
        fits = entry.quantity and any(
            trial.count_fitting_pieces(entry, location) and can_hold(trial, entry, location) for location in locations
        )
        if fits and (remainder := distribute_entry(trial, trial.detach(entry), locations)):
            trial.insert(remainder)
    return trial


def _repack_backpack(index: InventoryIndex) -> InventoryTransaction:
    inventory = InventoryTransaction(index)
    slots = inventory.layout.get_slots(RegionRole.BACKPACK)
    old_groups = {slot: entries for slot in slots if (entries := inventory.get_slot_entries(slot))}
    packed = [inventory.detach(entry) for group in old_groups.values() for entry in group]
    stocked = [entry for entry in packed if entry.quantity]
    if inventory.rules.has_slot_capacity:
        current_groups = [[entry for entry in group if entry.quantity] for group in old_groups.values()]
        groups = _pack_groups(inventory, stocked, list(filter(None, current_groups)))
    else:
        groups = [[entry] for entry in _merge_entries(inventory, stocked)]
    slot, used_ids = slots[0] if slots else 0, set()
    for group in _sort_groups(groups, old_groups):
        for entry in group:
            is_id_taken = entry.id in used_ids or entry.id in inventory.entries
            used_ids.add(entry.id)
            inventory.put_entry(replace(entry, id=inventory.allocate_id()) if is_id_taken else entry, Location(slot))
        slot += inventory.get_span(group[0])
    depleted = sorted((entry for entry in packed if not entry.quantity), key=lambda entry: entry.item.name)
    for entry in _merge_entries(inventory, depleted):
        merge_locations = [other.location for other in inventory.find_mergeable(entry) if other.place in slots]
        empty_slots = (Location(n) for n in slots if not inventory.is_occupied(Location(n)))
        distribute_entry(inventory, entry, [*merge_locations, *empty_slots, STASH])
    return inventory


def _merge_entries(index: InventoryIndex, entries: list[Entry]) -> list[Entry]:
    merged: dict[Hashable, Entry] = {}
    for entry in entries:
        key = entry.id if index.has_contents(entry) else entry.item
        if key in merged and merged[key].quantity + entry.quantity > MAX_QUANTITY:
            key = entry.id
        merged[key] = replace(merged[key], quantity=merged[key].quantity + entry.quantity) if key in merged else entry
    return list(merged.values())


def _pack_groups(inventory: InventoryTransaction, packed: list[Entry], current: list[_SlotGroup]) -> list[_SlotGroup]:
    """Return a packing with fewer slots or entries than `current`, else `current`. Also refills Trinkets."""
    trinkets = [entry for entry in inventory.get_entries_at(TRINKETS) if entry.quantity]
    pools = _build_pools(inventory, packed + trinkets)
    stacks = [pool for pool in pools if pool.rate.cost <= 1 for _stack in range(pool.stack_count)]
    bins, is_optimal = pack_bins(
        [pool.rate.cost for pool in stacks],
        [id(pool) for pool in stacks],
        [inventory.layout.has_trinkets and _is_trinket(inventory, pool) for pool in stacks],
    )
    if not is_optimal:
        inventory.events.append(SearchLimitReached())
    new_trinkets, *groups = ([*_pop_stack(stacks[number]) for number in numbers] for numbers in bins)
    groups += [_pop_stack(pool) for pool in pools if pool.rate.cost > 1 for _stack in range(pool.stack_count)]

    def count_slots_and_entries(trinkets: list[Entry], groups: list[_SlotGroup]) -> tuple[int, int]:
        entry_count = sum(len({entry.id for entry in group}) for group in [trinkets, *groups])
        return sum(inventory.get_span(group[0]) for group in groups), entry_count

    if count_slots_and_entries(new_trinkets, groups) >= count_slots_and_entries(trinkets, current):
        return current
    for entry in trinkets:
        inventory.detach(entry)
    for entry in new_trinkets:
        inventory.put_entry(entry, TRINKETS)
    return groups


def _is_trinket(index: InventoryIndex, pool: _Pool) -> bool:
    return all(is_insignificant(entry.item, index.rules) and not index.has_contents(entry) for entry in pool.entries)


def _build_pools(index: InventoryIndex, entries: list[Entry]) -> list[_Pool]:
    """The order is independent of locations, which makes Tidy idempotent."""
    pools: dict[Hashable, list[Entry]] = defaultdict(list)
    merged = _merge_entries(index, entries)
    for entry in sorted(merged, key=lambda e: (not e.item.urgent, e.item.name, repr(e.item), e.id)):
        pools[entry.id if index.has_contents(entry) else index.get_rate(entry.item).pool].append(entry)
    rates = ((index.get_rate(pool[0].item), pool) for pool in pools.values())
    return [_Pool(rate, pool, rate.count_stacks(sum(entry.quantity for entry in pool))) for rate, pool in rates]


def _pop_stack(pool: _Pool) -> list[Entry]:
    """Remove one stack of pieces from `pool`."""
    missing, stack = pool.rate.stack_size, []
    while missing and pool.entries:
        entry = pool.entries.pop(0)
        stack.append(replace(entry, quantity=min(missing, entry.quantity)))
        if entry.quantity > missing:
            pool.entries.insert(0, replace(entry, quantity=entry.quantity - missing))
        missing -= stack[-1].quantity
    return stack


def _sort_groups(groups: list[_SlotGroup], old_groups: dict[int, _SlotGroup]) -> list[_SlotGroup]:
    """Sort urgent groups first, then by the slot that each group or its entries had."""

    def count_pieces(group: _SlotGroup) -> frozenset[tuple[Hashable, int]]:
        quantities: Counter[Hashable] = Counter()
        for entry in group:
            quantities[entry.item] += entry.quantity
        return frozenset((+quantities).items())

    slots_by_contents = defaultdict(list)
    for slot, group in old_groups.items():
        slots_by_contents[count_pieces(group)].append(slot)

    def get_sort_key(group: _SlotGroup) -> tuple[bool, int]:
        slots = slots_by_contents[count_pieces(group)]
        old_slot = slots.pop(0) if slots else min((e.place for e in group if isinstance(e.place, int)), default=10**6)
        return not any(entry.item.urgent for entry in group), old_slot

    return sorted(groups, key=get_sort_key)
