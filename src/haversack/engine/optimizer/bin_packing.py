"""Bin packing: first fit, improved by a depth-first search with a step limit."""

import math
from collections.abc import Hashable
from fractions import Fraction
from itertools import groupby

MAX_SEARCH_STEPS = 12_000
_MAX_SEARCH_ITEMS = 500


def pack_bins(
    sizes: list[Fraction], groups: list[Hashable], allowed_in_free_bin: list[bool]
) -> tuple[list[list[int]], bool]:
    """Return the indexes of `sizes` in each bin of capacity 1, and whether the bin count is proven minimal.

    Bin 0 is not counted, and takes only the items that `allowed_in_free_bin` marks.
    """
    capacity = math.lcm(*{size.denominator for size in sizes})
    scaled_sizes = [int(size * capacity) for size in sizes]
    runs = [list(run) for _group, run in groupby(range(len(sizes)), key=groups.__getitem__)]
    best = _pack_first_fit(runs, scaled_sizes, allowed_in_free_bin, capacity)
    free_size = sum(size for size, is_allowed in zip(scaled_sizes, allowed_in_free_bin, strict=True) if is_allowed)
    lower_bound = -(-(sum(scaled_sizes) - min(capacity, free_size)) // capacity)
    order = sorted(range(len(sizes)), key=lambda index: -scaled_sizes[index])
    remaining_steps = MAX_SEARCH_STEPS

    def search_assignments(depth: int, rooms: list[int], bins: list[list[int]]) -> bool:
        nonlocal remaining_steps
        if depth == len(order):
            return True
        index, tried = order[depth], set()
        for number, room in enumerate(rooms):
            is_free_bin = number == 0
            if room < scaled_sizes[index] or (room, is_free_bin) in tried or is_free_bin > allowed_in_free_bin[index]:
                continue
            tried.add((room, is_free_bin))
            remaining_steps -= 1
            if remaining_steps < 0:
                return False
            rooms[number] -= scaled_sizes[index]
            bins[number].append(index)
            if search_assignments(depth + 1, rooms, bins):
                return True
            rooms[number] += scaled_sizes[index]
            bins[number].pop()
        return False

    while len(best) - 1 > lower_bound:
        if len(order) > _MAX_SEARCH_ITEMS:
            return best, False
        bins: list[list[int]] = [[] for _bin in best[1:]]
        if not search_assignments(0, [capacity] * len(bins), bins):
            return best, remaining_steps >= 0
        best = [sorted(indexes) for number, indexes in enumerate(bins) if indexes or number == 0]
    return best, True


def _pack_first_fit(
    runs: list[list[int]], sizes: list[int], allowed_in_free_bin: list[bool], capacity: int
) -> list[list[int]]:
    """Pack each run of equal items in batches of a full bin, which keeps equal items together."""
    bins: list[list[int]] = [[]]
    rooms = [capacity]
    for run in sorted(runs, key=lambda run: allowed_in_free_bin[run[0]]):
        size, first_bin = sizes[run[0]], 0 if allowed_in_free_bin[run[0]] else 1
        batch_size = capacity // size if size else len(run)
        for start in range(0, len(run), batch_size):
            batch = run[start : start + batch_size]
            number = next((n for n in range(first_bin, len(bins)) if rooms[n] >= size * len(batch)), len(bins))
            if number == len(bins):
                bins.append([])
                rooms.append(capacity)
            bins[number] += batch
            rooms[number] -= size * len(batch)
    return bins
