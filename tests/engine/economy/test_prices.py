from hypothesis import given
from hypothesis import strategies as st

from haversack.core.errors import InvalidValueError
from haversack.engine.economy.prices import parse_price
from haversack.presentation.coins import format_price
from haversack.presentation.errors import format_error
from tests.factories import load_test_rules


@given(st.lists(st.sampled_from(["1", "1,500", "0.5", "-", "/", " ", "gp", "sp", "gold", "and", ","]), max_size=6))
def test_parse_price_with_any_text_raises_or_round_trips(tokens):
    rules = load_test_rules("slots")
    try:
        price = parse_price("".join(tokens), rules)
    except InvalidValueError as error:
        assert format_error(error).startswith(("The value must be", "The value cannot be"))
    else:
        assert parse_price(format_price(price, rules, lossless=True), rules) == price
