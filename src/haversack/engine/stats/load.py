"""The total load of an inventory."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import NamedTuple

from haversack.core.numbers import ONE, ZERO
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.rates import Rate
from haversack.model.item import Entry, Item, ItemKind
from haversack.model.location import Area
from haversack.model.rules.regions import RegionRole
from haversack.model.rules.rule_set import Measure


class EntryCost(NamedTuple):
    """The load of one entry. The first entry of a pooled stack bears the cost of that stack."""

    amount: Fraction
    rate: Rate
    stack_count: int
    is_counted: bool
    shares_stack: bool = False

    @property
    def pooling_key(self) -> tuple[int, bool, bool]:
        """The fields that depend on other entries."""
        return self.stack_count, self.is_counted, self.shares_stack


class Load(NamedTuple):
    total: Fraction
    unrounded_total: Fraction
    costs: dict[int, EntryCost]  # by entry id
    region_totals: dict[str, Fraction]  # by region id
    unknown_weight_count: int


def iter_counted_entries(index: InventoryIndex) -> Iterator[tuple[Entry, Entry]]:
    """Yield each entry that counts toward load, with its outermost container or itself."""
    layout, entries = index.layout, index.sort_entries(index.entries.values())
    counted_kinds: dict[int | Area, tuple[ItemKind, ...]] = {}
    for outer in sorted(entries, key=lambda entry: entry.place if isinstance(entry.place, int) else math.inf):
        if outer.place not in counted_kinds:
            region = layout.get_region(outer.place)
            is_counted = region and region.role != RegionRole.TRINKETS and layout.is_on_character(outer)
            counted_kinds[outer.place] = region.counts if region and is_counted else ()
        if outer.item.kind in counted_kinds[outer.place]:
            yield outer, outer
            if outer.item.is_container:
                yield from ((inner, outer) for inner in _iter_counted_contents(index, outer))


def _iter_counted_contents(index: InventoryIndex, container: Entry) -> Iterator[Entry]:
    if not container.item.has_fixed_contents_load:
        for child in index.get_contents(container):
            yield child
            yield from _iter_counted_contents(index, child)


def compute_fixed_contents_cost(index: InventoryIndex, entry: Entry) -> Fraction:
    """Return the cost of a filled container's `contents_weight`."""
    item = entry.item
    if item.weightless or item.contents_weight is None or not index.has_contents(entry):
        return ZERO
    # An insignificant item's room depends on the length of its name, which is never displayed.
    return index.get_rate(Item(name=f"Contents of {item.name}"[:80], weight=item.contents_weight)).cost


def compute_load(index: InventoryIndex) -> Load:
    has_slot_capacity = index.rules.has_slot_capacity
    costs: dict[int, EntryCost] = {}
    pool_quantities: dict[Hashable, int] = {}
    occupied_slots: set[int] = set()
    # Numerators are summed per denominator, because Fraction addition would dominate the time of an edit.
    numerators: defaultdict[int | Area, Counter[int]] = defaultdict(Counter)
    for entry, outer in iter_counted_entries(index):
        rate = index.get_rate(entry.item)
        slot = outer.place if has_slot_capacity and isinstance(outer.place, int) else None
        previous = pool_quantities.get((slot, rate.pool), 0)
        pool_quantities[slot, rate.pool] = previous + entry.quantity
        stack_count = rate.count_stacks(previous + entry.quantity) - rate.count_stacks(previous)
        amount = rate.cost if stack_count == 1 else rate.cost * stack_count
        if entry.item.contents_weight is not None:
            amount += compute_fixed_contents_cost(index, entry)
        costs[entry.id] = EntryCost(amount, rate, stack_count, True, bool(previous % rate.stack_size))
        if slot is None:
            numerators[outer.place][amount.denominator] += amount.numerator
        elif entry.quantity:
            occupied_slots.update(range(slot, slot + index.get_span(entry)))
    unknown_weight_count = _count_unknown_weights(index, costs)
    costs |= {e.id: _compute_uncounted_cost(index, e) for e in index.entries.values() if e.id not in costs}
    place_totals = dict.fromkeys(sorted(occupied_slots), ONE) | {
        place: sum((Fraction(n, d) for d, n in numerators_by_denominator.items()), ZERO)
        for place, numerators_by_denominator in numerators.items()
    }
    region_totals: dict[str, Fraction] = {}
    for place, amount in place_totals.items():
        if amount and (region := index.layout.get_region(place)):
            region_totals[region.id] = region_totals.get(region.id, ZERO) + amount
    unrounded_total = sum(region_totals.values(), ZERO)
    total = Fraction(math.ceil(unrounded_total)) if index.rules.measure == Measure.SLOTS else unrounded_total
    return Load(total, unrounded_total, costs, region_totals, unknown_weight_count)


def _compute_uncounted_cost(index: InventoryIndex, entry: Entry) -> EntryCost:
    rate = index.get_rate(entry.item)
    stack_count = rate.count_stacks(entry.quantity)
    return EntryCost(rate.cost if stack_count == 1 else rate.cost * stack_count, rate, stack_count, False)


def _count_unknown_weights(index: InventoryIndex, counted: dict[int, EntryCost]) -> int:
    entries = map(index.entries.__getitem__, counted if index.rules.measure == Measure.WEIGHT else ())
    return sum(e.item.weight is None and e.quantity > 0 and e.item.kind != ItemKind.COIN for e in entries)
