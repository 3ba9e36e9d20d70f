import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haversack.core.errors import HaversackError
from haversack.core.expressions import parse_expression, parse_typed_integer
from haversack.presentation.errors import format_error


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[
            ("12", 12),
            ("007", 7),
            ("1,200", 1200),
            ("450+25", 475),
            ("3 × (2 + 1)", 9),
            ("10/4*2", 5),
            ("2*1,000", 2000),
        ],
        *[("-5", 12), ("−5", 12), (" + 5", 22), ("-2*3", 11), ("-5+2", 14), ("=-5", -5), ("= 4+4", 8)],
    ],
)
def test_typed_integer_in_a_counter(text, expected):
    assert parse_typed_integer(text, 17) == expected


def test_sign_is_absolute_without_a_current_value():
    assert parse_typed_integer("-5") == -5


@pytest.mark.parametrize(
    ("text", "cause"),
    [("450+", "number"), ("1/0", "zero"), ("7/2", "whole"), ("ten", "number"), ("1,5", "number"), ("9**9", "number")],
)
def test_invalid_typed_integer_names_the_cause(text, cause):
    with pytest.raises(HaversackError) as caught:
        parse_typed_integer(text, 17)
    assert cause in format_error(caught.value)


def test_expression_is_exact_and_lists_its_names():
    expression = parse_expression("max(floor((strength - 10) / 2), ceil(level / 3), min(0.1 + 0.2, 9))")
    assert expression.names == {"strength", "level"}
    assert expression.evaluate({"strength": 7, "level": 0}.__getitem__) == Fraction(3, 10)


@pytest.mark.parametrize("text", ["__import__('os')", "a.b", "floor(1, 2)", "open(1)", "(" * 150, "1+" * 999 + "1", ""])
def test_invalid_expression_is_rejected(text):
    with pytest.raises(HaversackError):
        parse_expression(text)


@given(st.lists(st.sampled_from([*"0129+-*/(),.= x", "max(", "floor(", "999999999"]), max_size=60).map("".join))
def test_any_text_gives_an_integer_or_a_message(text):
    try:
        assert type(parse_typed_integer(text, 3)) is int
    except HaversackError as error:
        assert "{" not in format_error(error)


@given(st.integers(-999, 999), st.integers(-999, 999), st.integers(1, 999))
def test_expression_follows_operator_precedence(a, b, c):
    assert parse_expression(f"{a} - {b} * {c} / {c} - {c}").evaluate({}.__getitem__) == a - b - c


def combine_operands(operands):
    """Each operand is a pair of text and value."""
    functions = {"({} + {})": operator.add, "({} - {})": operator.sub, "{} * {}": operator.mul}
    functions |= {"min({}, {})": min, "max({}, {})": max, "floor({} / 3 - {})": lambda a, b: (a - 3 * b) // 3}
    return st.builds(
        lambda template, a, b: (template.format(a[0], b[0]), functions[template](a[1], b[1])),
        st.sampled_from(list(functions)),
        operands,
        operands,
    )


@given(
    st.recursive(st.sampled_from([("level", 7), ("-2", -2), ("0.5", Fraction(1, 2))]), combine_operands, max_leaves=8)
)
def test_generated_expression_has_its_exact_value(example):
    text, expected = example
    assert parse_expression(text).evaluate({"level": 7}.__getitem__) == expected
