from fractions import Fraction

from haversack.engine.optimizer.bin_packing import pack_bins


def test_pack_bins_at_step_limit_returns_complete_unproven_packing():
    sizes = [Fraction(251 + n * 37 % 240, 1000) for n in range(90)]
    bins, is_optimal = pack_bins(sizes, list(range(90)), [False] * 90)
    assert not is_optimal
    assert sorted(index for indexes in bins for index in indexes) == list(range(90))
