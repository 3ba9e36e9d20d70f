import pytest

from haversack.presentation.coins import format_coins
from tests.factories import load_test_rules


@pytest.mark.parametrize(("counts", "expected"), [({}, "nothing"), ({"gp": 1200, "ep": 0, "sp": 7}, "1,200 gp, 7 sp")])
def test_format_coins_lists_only_non_zero_counts(counts, expected):
    find_denomination = load_test_rules("slots").coins.find_denomination
    assert format_coins({find_denomination(coin_id): count for coin_id, count in counts.items()}) == expected
