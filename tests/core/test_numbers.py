from hypothesis import given
from hypothesis import strategies as st

from haversack.core.errors import AboveMaximumError, InvalidValueError, NegativeValueError, NotANumberError
from haversack.core.numbers import parse_number, serialise_number
from haversack.presentation.errors import format_error
from haversack.presentation.numbers import format_lossless


@given(st.text("0123456789.,/ -+eE½_", max_size=12) | st.text(max_size=6) | st.floats())
def test_parse_number_with_any_value_raises_or_round_trips(value):
    try:
        number = parse_number(value)
    except InvalidValueError as error:
        assert isinstance(error, NotANumberError | AboveMaximumError | NegativeValueError)
        assert format_error(error).startswith(("The value must be", "The value cannot be"))
    else:
        assert parse_number(serialise_number(number)) == parse_number(format_lossless(number)) == number
