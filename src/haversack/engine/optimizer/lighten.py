"""Lighten: find the items of least value to stash in order to reach a level."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Set
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from haversack.core.numbers import ZERO
from haversack.engine.economy.prices import get_unit_value
from haversack.engine.economy.trade import consolidate_coins
from haversack.engine.events import SearchLimitReached
from haversack.engine.inventory.edits import pack_entries
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.placement import unpack_container
from haversack.engine.inventory.transaction import begin_transaction
from haversack.engine.optimizer.essentials import find_essential_items
from haversack.engine.optimizer.knapsack import CoverOption, find_cheapest_cover
from haversack.engine.optimizer.tidy import tidy_inventory
from haversack.engine.result import EditResult
from haversack.engine.stats.load import compute_fixed_contents_cost, iter_counted_entries
from haversack.engine.stats.report import CharacterReport, build_report
from haversack.engine.summaries import InventoryTidied, LoadLightened
from haversack.model.item import Entry, Item, ItemKind
from haversack.model.location import CARRIED, STASH, WORN, Area
from haversack.model.rules.regions import FAST_ACCESS_ROLES
from haversack.model.rules.rule_set import Measure
from haversack.model.sheet import Sheet

_UNPRICED_PENALTY = Fraction(10**18)  # above any total of real prices


class LightenOptions(NamedTuple):
    kept_items: Set[Item] = frozenset()
    keep_essentials: bool = True
    consolidate_coins: bool = False  # there is seldom a money changer where the load matters
    keep_unpriced_longest: bool = True  # an item without a price may be a quest item


class Preparation(Enum):
    """A step that reduces the load without stashing anything."""

    TIDY = auto()
    CONSOLIDATE_COINS = auto()


class LightenPlan(NamedTuple):
    result: EditResult
    preparations: tuple[Preparation, ...]
    stashed: dict[Item, int]
    lost_value: Fraction  # of the stashed items that have a price
    is_optimal: bool
    removes_armour: bool


class _Candidate(NamedTuple):
    """Entries in removal order. The first step removes `first_step_size` pieces, each later one `step_size`."""

    entries: list[Entry]
    first_step_size: int
    step_size: int


def plan_lightening(sheet: Sheet, character_id: int, level_index: int, options: LightenOptions) -> list[LightenPlan]:
    """Return the best plan with the armour worn, then the best without it, omitting any that is impossible."""
    if options.keep_essentials:
        essentials = find_essential_items(begin_transaction(sheet, character_id))
        options = options._replace(kept_items=essentials.union(options.kept_items))
    prepared, preparations, is_optimal = _prepare_sheet(sheet, character_id, level_index, options)
    planner = _Planner(character_id, level_index, options)
    plans = [planner.build_plan(prepared, None)]
    worn = begin_transaction(prepared, character_id).get_entries_at(WORN)
    armour = next((e for e in worn if e.item.kind == ItemKind.ARMOUR and e.item not in options.kept_items), None)
    if armour and (not plans[0] or plans[0].stashed):
        plans.append(planner.build_plan(prepared, armour))
    return [
        plan._replace(
            result=plan.result._replace(source=sheet),
            preparations=preparations,
            is_optimal=is_optimal and plan.is_optimal,
        )
        for plan in filter(None, plans)
    ]


def _prepare_sheet(
    sheet: Sheet, character_id: int, level_index: int, options: LightenOptions
) -> tuple[Sheet, tuple[Preparation, ...], bool]:
    applied, is_optimal = [], True
    for preparation in Preparation if options.consolidate_coins else [Preparation.TIDY]:
        report = build_report(sheet, character_id)
        if report.level_index <= level_index:
            break
        start = sheet if preparation is Preparation.TIDY else consolidate_coins(sheet, character_id).sheet
        result = _tidy_slots(start, character_id)
        is_optimal &= SearchLimitReached() not in result.events
        if _get_load_key(build_report(result.sheet, character_id)) < _get_load_key(report):
            sheet = result.sheet
            applied.append(preparation)
    return sheet, tuple(applied), is_optimal


def _tidy_slots(sheet: Sheet, character_id: int) -> EditResult:
    if sheet.rules.has_slot_capacity and not sheet.get_character(character_id).pack_dropped:
        return tidy_inventory(sheet, character_id)
    return EditResult(sheet, sheet, InventoryTidied())


def _get_load_key(report: CharacterReport) -> tuple[Fraction, Fraction]:
    return report.load.total, sum((cost.amount for cost in report.load.costs.values() if cost.is_counted), ZERO)


class _Planner(NamedTuple):
    character_id: int
    level_index: int
    options: LightenOptions

    def build_plan(self, sheet: Sheet, armour: Entry | None) -> LightenPlan | None:
        start, stashed = self._stash_pieces(sheet, {armour.id: 1}) if armour else (sheet, Counter[Item]())
        lightened, is_optimal = start, True
        if not self._meets_target_level(start):
            if (solution := self._solve_cover(start)) is None:
                return None
            lightened, also_stashed, is_optimal = solution
            stashed.update(also_stashed)
            lightened = self._pack_loose_contents(start, lightened)
        value = sum(((get_unit_value(item, sheet.rules) or ZERO) * count for item, count in stashed.items()), ZERO)
        result = EditResult(sheet, lightened, LoadLightened(sheet.rules.levels[self.level_index]))
        return LightenPlan(result, (), dict(stashed), value, is_optimal, armour is not None)

    def _meets_target_level(self, sheet: Sheet) -> bool:
        return build_report(sheet, self.character_id).level_index <= self.level_index

    def _solve_cover(self, sheet: Sheet) -> tuple[Sheet, Counter[Item], bool] | None:
        report, is_slots = build_report(sheet, self.character_id), sheet.rules.measure == Measure.SLOTS
        options, candidates, load = self._list_options(report.index)
        limit = (
            report.get_slot_range(self.level_index).stop - 1 if is_slots else report.thresholds[self.level_index].value
        )
        exceed = sheet.rules.levels_begin_at_threshold and not is_slots
        target, is_optimal = max(load - limit, Fraction(0 if exceed else 1, 1000)), True
        # The solver treats room as divisible. If slot fragmentation defeats its solution, the target is raised.
        while True:
            counts, is_exact = find_cheapest_cover(options, target, exceed=exceed) if options else (None, True)
            if counts is None:
                return None
            lightened, stashed = self._stash_pieces(sheet, _count_pieces(candidates, counts))
            lightened = _tidy_slots(lightened, self.character_id).sheet
            if self._meets_target_level(lightened):
                return lightened, stashed, is_optimal and is_exact
            is_optimal, exceed = False, True
            target = Fraction(math.sumprod((option.amount for option in options), counts))  # type: ignore[misc]

    def _pack_loose_contents(self, before: Sheet, after: Sheet) -> Sheet:
        """Move the contents of stashed containers from Carried to the backpack, if the level allows it."""
        contained_ids = {entry.id for entry in before.get_character(self.character_id).entries if entry.parent}
        entries = after.get_character(self.character_id).entries
        loose_ids = [entry.id for entry in entries if entry.id in contained_ids and entry.location == CARRIED]
        if not loose_ids:
            return after
        packed = pack_entries(after, self.character_id, loose_ids).sheet
        return packed if self._meets_target_level(packed) else after

    def _stash_pieces(self, sheet: Sheet, counts: dict[int, int]) -> tuple[Sheet, Counter[Item]]:
        inventory, stashed = begin_transaction(sheet, self.character_id), Counter[Item]()
        # Contents go first, because unpacking their container can merge them into entries with other ids.
        for entry_id in sorted(counts, key=lambda i: -len(list(inventory.get_ancestry(inventory.get_entry(i))))):
            detached = inventory.detach_pieces(inventory.get_entry(entry_id), counts[entry_id])
            if not detached.item.has_fixed_contents_load:
                unpack_container(inventory, detached)
            for entry in [detached, *inventory.iter_descendants(detached)]:
                stashed[entry.item] += entry.quantity
            inventory.put_entry(detached, STASH)
        return sheet.replace_character(inventory.build_character()), stashed

    def _list_options(self, index: InventoryIndex) -> tuple[list[CoverOption], list[_Candidate], Fraction]:
        """Return each step that reduces the load, the candidate of each step, and the load without fragmentation."""
        pools, fast_slots = _group_counted_entries(index)
        steps: list[tuple[CoverOption, _Candidate]] = []
        load = ZERO
        for entries in fast_slots:
            span = Fraction(index.get_span(entries[0]))
            load += span
            if all(self._is_removable(index, entry) for entry in entries):
                cost = sum((self._get_piece_cost(index, entry) * entry.quantity for entry in entries), ZERO)
                steps.append((CoverOption(span, cost, 1), _Candidate(entries, sum(e.quantity for e in entries), 0)))
        for entries in pools:
            rate, quantity = index.get_rate(entries[0].item), sum(entry.quantity for entry in entries)
            stack_load = rate.cost + compute_fixed_contents_cost(index, entries[0])
            load += stack_load * rate.count_stacks(quantity)
            removable = [entry for entry in entries if stack_load and self._is_removable(index, entry)]
            removable.sort(key=lambda entry: (self._get_piece_cost(index, entry), entry.place != Area.CARRIED))
            candidate = _Candidate(removable, (quantity - 1) % rate.stack_size + 1, rate.stack_size)
            steps += [(CoverOption(stack_load, *step), candidate) for step in self._iter_step_costs(index, candidate)]
        return [option for option, _candidate in steps], [candidate for _option, candidate in steps], load

    def _is_removable(self, index: InventoryIndex, entry: Entry) -> bool:
        kept_items = self.options.kept_items
        is_kept = kept_items and any(e.item in kept_items for e in [entry, *_iter_attached_contents(index, entry)])
        return entry.location != WORN and not is_kept

    def _get_piece_cost(self, index: InventoryIndex, entry: Entry) -> Fraction:
        """Return the value of one piece, including the contents that would be stashed with it."""
        unpriced_value = _UNPRICED_PENALTY if self.options.keep_unpriced_longest else ZERO

        def get_value(item: Item) -> Fraction:
            return unpriced_value if (value := get_unit_value(item, index.rules)) is None else value

        contents = _iter_attached_contents(index, entry)
        return sum((get_value(inner.item) * inner.quantity for inner in contents), get_value(entry.item))

    def _iter_step_costs(self, index: InventoryIndex, candidate: _Candidate) -> Iterator[tuple[Fraction, int]]:
        """Yield the cost of a step, and the number of consecutive steps with that cost."""
        missing, cost = candidate.first_step_size, ZERO
        for entry in candidate.entries:
            piece_cost = self._get_piece_cost(index, entry)
            if entry.quantity < missing:
                missing, cost = missing - entry.quantity, cost + piece_cost * entry.quantity
                continue
            yield cost + piece_cost * missing, 1
            step_count, remainder = divmod(entry.quantity - missing, candidate.step_size)
            if step_count:
                yield piece_cost * candidate.step_size, step_count
            missing, cost = candidate.step_size - remainder, piece_cost * remainder


def _iter_attached_contents(index: InventoryIndex, entry: Entry) -> Iterator[Entry]:
    """Yield the contents that are stashed with `entry`. Other containers are unpacked first."""
    if entry.item.has_fixed_contents_load:
        yield from index.iter_descendants(entry)


def _group_counted_entries(index: InventoryIndex) -> tuple[list[list[Entry]], list[list[Entry]]]:
    """Group by pool, or by slot in the fast-access regions, where only an emptied slot reduces the load."""
    pools: dict[Hashable, list[Entry]] = defaultdict(list)
    fast_slots: dict[int | Area, list[Entry]] = defaultdict(list)
    for entry, outer in iter_counted_entries(index):
        if not entry.quantity:
            continue
        if index.rules.has_slot_capacity and index.layout.get_role(outer.place) in FAST_ACCESS_ROLES:
            fast_slots[outer.place].append(entry)
        else:
            pools[entry.id if index.has_contents(entry) else index.get_rate(entry.item).pool].append(entry)
    return list(pools.values()), list(fast_slots.values())


def _count_pieces(candidates: list[_Candidate], counts: list[int]) -> dict[int, int]:
    """Convert the solver's step counts to piece counts by entry id."""
    step_counts: Counter[int] = Counter()
    for candidate, count in zip(candidates, counts, strict=True):
        step_counts[id(candidate)] += count
    piece_counts = {}
    for candidate in {id(c): c for c in candidates if step_counts[id(c)]}.values():
        missing = candidate.first_step_size + (step_counts[id(candidate)] - 1) * candidate.step_size
        for entry in candidate.entries:
            if missing > 0:
                piece_counts[entry.id] = min(missing, entry.quantity)
                missing -= entry.quantity
    return piece_counts
