import time
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haversack.core.dice import parse_dice
from haversack.core.errors import HaversackError
from haversack.presentation.errors import format_error
from tests.factories import FixedRandom


@st.composite
def generate_pools(draw):
    """Return the sign, dice count, sides, selector and selected count of one term."""
    count, selector = draw(st.integers(2, 3)), draw(st.sampled_from(["", "kh", "kl", "dh", "dl"]))
    return draw(st.sampled_from("+-")), count, draw(st.integers(1, 4)), selector, draw(st.integers(1, count - 1))


def list_pool_totals(sign, count, sides, selector, n):
    kept = {"": slice(None), "kh": slice(-n, None), "kl": slice(n), "dh": slice(-n), "dl": slice(n, None)}[selector]
    return [int(f"{sign}1") * sum(sorted(faces)[kept]) for faces in product(range(1, sides + 1), repeat=count)]


@given(st.lists(generate_pools(), min_size=1, max_size=2), st.integers(-3, 3), st.integers(-12, 15))
def test_probability_equals_brute_force_count(pools, constant, minimum):
    text = "".join(f"{sign}{count}d{sides}{kind and f'{kind}{n}'}" for sign, count, sides, kind, n in pools)
    totals = [sum(parts) + constant for parts in product(*(list_pool_totals(*pool) for pool in pools))]
    expected = Fraction(sum(total >= minimum for total in totals), len(totals))
    assert parse_dice(f"{text}{constant:+}").compute_probability(minimum) == expected


@pytest.mark.parametrize(
    ("text", "minimum", "expected"), [("4d6kh3", 18, "21/1296"), ("2d20kl1", 11, "1/4"), ("d%", 96, "1/20")]
)
def test_probability_of_common_roll_is_exact(text, minimum, expected):
    assert parse_dice(text).compute_probability(minimum) == Fraction(expected)


def test_probability_of_largest_roll_is_not_computed():
    assert parse_dice("100d1000kh50").compute_probability(1) is None


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [("2D6 + 3", [2, 5], 10), ("4d6kh3", [3, 1, 6, 3], 12), ("2d20kl", [17, 4], 4), ("d8 − d4 − 1", [2, 4], -3)],
)
def test_roll_sums_kept_dice_and_constant(text, faces, expected):
    roll = parse_dice(text).roll_dice(FixedRandom(*faces))
    assert (roll.total, [die.face for die in roll.dice]) == (expected, faces)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[("999999d999999", "100"), ("60d6+60d6", "100"), ("0d6", "100"), ("d0", "sides"), ("d1001", "sides")],
        *[("2d6kh3", "2"), ("2d6+", "2d6+"), ("2d6 3", "2d6 3"), ("", "dice"), ("1+" * 200 + "1", "200")],
        ("+".join(["d6"] * 60), "200"),  # the stored form, 1d6+1d6…, is the one that is too long
    ],
)
def test_invalid_dice_fail_quickly_and_name_the_cause(text, cause):
    start = time.process_time()
    with pytest.raises(HaversackError) as caught:
        parse_dice(text)
    assert time.process_time() - start < 0.5
    assert cause in format_error(caught.value)


@given(st.lists(st.sampled_from([*"0126+- %dk", "2d6", "kh", "dl", "999999"]), max_size=8).map("".join))
def test_any_text_round_trips_or_has_a_message(text):
    try:
        dice = parse_dice(text)
    except HaversackError as error:
        assert "{" not in format_error(error)
    else:
        assert str(parse_dice(str(dice))) == str(dice)
