import itertools
import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from haversack.engine.optimizer.knapsack import CoverOption, find_cheapest_cover
from tests.strategies import slot_fractions

cover_options = st.builds(CoverOption, slot_fractions, st.integers(0, 9).map(Fraction), st.integers(1, 3))


@given(st.lists(cover_options, min_size=1, max_size=5), slot_fractions, st.integers(1, 5))
def test_find_cheapest_cover_with_few_options_matches_brute_force(options, fraction, multiplier):
    amounts, costs, max_counts = zip(*options, strict=True)
    target, selections = fraction * multiplier, itertools.product(*(range(count + 1) for count in max_counts))
    cover_costs = [math.sumprod(costs, counts) for counts in selections if math.sumprod(amounts, counts) >= target]
    counts, is_optimal = find_cheapest_cover(options, target, exceed=False)
    assert is_optimal
    assert (counts and math.sumprod(costs, counts)) == min(cover_costs, default=None)
