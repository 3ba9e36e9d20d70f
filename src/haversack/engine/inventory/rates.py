"""The load cost of an item, in the measure of a rule set."""

import math
from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

from haversack.core.limits import MAX_ENTRIES
from haversack.core.numbers import ONE, ZERO
from haversack.model.item import Bulk, Item, ItemKind
from haversack.model.rules.rule_set import Measure, RuleSet

UNLIMITED = 10**15


class Rate(NamedTuple):
    """Each started stack of `stack_size` pieces costs `cost`. Items with the same `pool` fill stacks together."""

    pool: Hashable
    stack_size: int
    cost: Fraction

    def count_stacks(self, quantity: int) -> int:
        return -(-quantity // self.stack_size)


def is_rated_as_coin(item: Item, rules: RuleSet) -> bool:
    return item.kind == ItemKind.COIN or (item.kind == ItemKind.GEM and rules.coins.gems_count_as_coins)


def get_stack_size(item: Item, rules: RuleSet) -> int:
    return rules.coins.stack if is_rated_as_coin(item, rules) else item.stack


def get_weight(item: Item, rules: RuleSet) -> Fraction | None:
    return 1 / rules.coins.to_a_pound if item.kind == ItemKind.COIN else item.weight


def get_bulk(item: Item, rules: RuleSet) -> Bulk | Fraction:
    if is_rated_as_coin(item, rules):
        return rules.coins.room or Bulk.INSIGNIFICANT
    if item.bulk is not None:
        return item.bulk
    if item.weight is None:
        return Bulk.NORMAL
    pounds, derive = item.weight * item.stack, rules.derive
    if pounds > derive.heavy_to:
        return Fraction(math.ceil(pounds / derive.pounds_to_a_slot))
    if pounds > derive.normal_to:
        return Bulk.HEAVY
    if pounds > derive.minor_to or item.kind == ItemKind.WEAPON:
        return Bulk.NORMAL
    return Bulk.INSIGNIFICANT if pounds < derive.insignificant_under else Bulk.MINOR


def is_insignificant(item: Item, rules: RuleSet) -> bool:
    return get_bulk(item, rules) == Bulk.INSIGNIFICANT


def get_load_points(item: Item, rules: RuleSet) -> Fraction:
    if is_rated_as_coin(item, rules):
        return rules.coins.points
    if item.load_points is not None:
        return item.load_points
    derive = rules.derive
    if item.weight is None:
        return derive.unknown_points
    pounds = item.weight * item.stack
    if pounds < derive.insignificant_under:
        return ZERO
    return math.ceil(pounds / derive.pounds_to_a_point / derive.point_step) * derive.point_step


def is_rating_derived(item: Item, rules: RuleSet) -> bool:
    """Whether the item lacks the bulk or Load-Points that `rules` measures."""
    if rules.measure == Measure.WEIGHT or is_rated_as_coin(item, rules):
        return False
    return (item.load_points if rules.measure == Measure.POINTS else item.bulk) is None


def get_size_factor(item: Item, rules: RuleSet, carrier_size: Fraction) -> Fraction:
    size = item.size or ONE
    return ONE if not rules.size_power or size == carrier_size else (size / carrier_size) ** rules.size_power


_rate_cache: dict[int, tuple[Item, RuleSet, Fraction, Rate]] = {}  # the item reference prevents reuse of its id


def get_rate(item: Item, rules: RuleSet, carrier_size: Fraction) -> Rate:
    """Cached by identity: edits reuse most Item objects, and hashing an Item is slower than rating it."""
    cached = _rate_cache.get(id(item))
    if cached is None or cached[1] is not rules or cached[2] is not carrier_size:
        if len(_rate_cache) > 2 * MAX_ENTRIES:
            _rate_cache.clear()
        cached = _rate_cache[id(item)] = item, rules, carrier_size, _compute_rate(item, rules, carrier_size)
    return cached[3]


def _compute_rate(item: Item, rules: RuleSet, carrier_size: Fraction) -> Rate:
    stack_size = get_stack_size(item, rules)
    if rules.measure == Measure.WEIGHT:
        stack_size, cost = 1, get_weight(item, rules) or ZERO
    elif rules.measure == Measure.POINTS:
        cost = get_load_points(item, rules)
    elif (bulk := get_bulk(item, rules)) == Bulk.INSIGNIFICANT:
        stack_size, cost = UNLIMITED, _compute_name_slot_cost(item.name, rules)
    else:
        cost = getattr(rules.room, bulk) if isinstance(bulk, Bulk) else bulk
    if (factor := get_size_factor(item, rules, carrier_size)) is not ONE:
        cost *= factor
    if item.bearers > 1:
        cost /= item.bearers
    return Rate((_get_pool_key(item, rules), stack_size, cost.numerator, cost.denominator), stack_size, cost)


def _compute_name_slot_cost(name: str, rules: RuleSet) -> Fraction:
    letters_per_slot = rules.room.letters_to_a_slot
    return min(ONE, Fraction(len(name) + rules.room.letters_extra, letters_per_slot)) if letters_per_slot else ZERO


def _get_pool_key(item: Item, rules: RuleSet) -> Hashable:
    if not is_rated_as_coin(item, rules):
        return item.name.casefold(), (item.size or ONE).as_integer_ratio() if rules.size_power else None
    if rules.coins.pooled:
        return None
    coin = rules.coins.find_denomination(item.name)
    return coin.id if coin else item.name.casefold()
