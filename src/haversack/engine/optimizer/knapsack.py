"""Bounded covering knapsack, by branch and bound with a step limit."""

import math
from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from haversack.engine.optimizer.bin_packing import MAX_SEARCH_STEPS


class CoverOption(NamedTuple):
    """Can be chosen up to `max_count` times. Each choice covers `amount` at `cost`."""

    amount: Fraction
    cost: Fraction
    max_count: int


class _Choice(NamedTuple):
    depth: int
    option_count: int
    previous: _Choice | None


def find_cheapest_cover(options: list[CoverOption], target: Fraction, *, exceed: bool) -> tuple[list[int] | None, bool]:
    """Return the count of each option that reaches (or exceeds) `target`, and whether its cost is proven minimal.

    The counts are None if all options together are insufficient.
    """
    amount_scale = math.lcm(*{option.amount.denominator for option in options})
    cost_scale = math.lcm(*{option.cost.denominator for option in options})
    scaled_target = math.floor(target * amount_scale) + 1 if exceed else math.ceil(target * amount_scale)
    scaled = [(int(o.amount * amount_scale), int(o.cost * cost_scale), o.max_count) for o in options]
    order = sorted(range(len(options)), key=lambda i: (Fraction(scaled[i][1], scaled[i][0]), -scaled[i][0]))
    amounts, costs, max_counts = ([scaled[i][field] for i in order] for field in range(3))
    if math.sumprod(amounts, max_counts) < scaled_target:
        return None, True
    counts, is_optimal = _search_cover(amounts, costs, max_counts, scaled_target)
    surplus = int(math.sumprod(counts, amounts)) - scaled_target
    for depth in reversed(range(len(order))):  # drop choices of cost 0 that the target does not need
        unneeded = min(counts[depth], surplus // amounts[depth])
        counts[depth] -= unneeded
        surplus -= unneeded * amounts[depth]
    return [count for _index, count in sorted(zip(order, counts, strict=True))], is_optimal


def _search_cover(amounts: list[int], costs: list[int], max_counts: list[int], target: int) -> tuple[list[int], bool]:
    """The options must be in ascending order of cost per amount."""
    amount_sums = [0, *accumulate(amount * count for amount, count in zip(amounts, max_counts, strict=True))]
    cost_sums = [0, *accumulate(cost * count for cost, count in zip(costs, max_counts, strict=True))]

    def compute_lower_bound(depth: int, missing: int) -> float:
        """Return the cost of covering `missing` if the options from `depth` on were divisible."""
        last = bisect_left(amount_sums, amount_sums[depth] + missing) - 1
        if last >= len(amounts):
            return math.inf
        part = amount_sums[depth] + missing - amount_sums[last]
        return cost_sums[last] - cost_sums[depth] - (-part * costs[last] // amounts[last])

    best_cost, remaining_steps = cost_sums[-1] + 1, MAX_SEARCH_STEPS + 2 * len(amounts)
    best: _Choice | None = None
    visited_costs: dict[tuple[int, int], int] = {}
    stack: list[tuple[int, int, int, int, _Choice | None]] = [
        (0, min(max_counts[0], -(-target // amounts[0])), target, 0, None)
    ]
    while stack and remaining_steps:
        remaining_steps -= 1
        depth, count, missing, cost, previous = stack.pop()
        still_missing, total_cost = missing - count * amounts[depth], cost + count * costs[depth]
        if still_missing > 0 and compute_lower_bound(depth + 1, still_missing) >= best_cost - total_cost:
            continue  # a smaller count of this option has no better bound
        if count:
            stack.append((depth, count - 1, missing, cost, previous))
        if still_missing <= 0:
            if total_cost < best_cost:
                best_cost, best = total_cost, _Choice(depth, count, previous)
        elif total_cost < visited_costs.get((depth, still_missing), best_cost):
            visited_costs[depth, still_missing] = total_cost
            next_count = min(max_counts[depth + 1], -(-still_missing // amounts[depth + 1]))
            stack.append((depth + 1, next_count, still_missing, total_cost, _Choice(depth, count, previous)))
    counts = [0] * len(amounts)
    while best:
        counts[best.depth], best = best.option_count, best.previous
    return counts, not stack
