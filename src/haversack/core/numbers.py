"""Exact numbers: parsed from text or JSON into Fraction, and serialised without loss."""

import re
from decimal import Decimal
from fractions import Fraction

from haversack.core.errors import (
    AboveMaximumError,
    BelowMinimumError,
    NegativeValueError,
    NotAnIntegerError,
    NotANumberError,
)
from haversack.core.limits import MAX_AMOUNT

ZERO, ONE = Fraction(0), Fraction(1)
DECIMAL_PLACES = 6  # with MAX_AMOUNT this gives 15 digits, which every JSON reader preserves
FRACTION_GLYPHS = frozendict({(1, 2): "½", (1, 3): "⅓", (2, 3): "⅔", (1, 4): "¼", (3, 4): "¾"})

_MAX_DENOMINATOR = 10**7
_RATIO_PATTERN = re.compile(r"(?:(\d{1,10}) +)?(\d{1,17}) ?/ ?(\d{1,8})")


def parse_number(value: object, *, is_signed: bool = False) -> Fraction:
    """Parse a number, or text such as `0.25`, `1/3` or `1½`. Decimals are rounded to DECIMAL_PLACES.

    `is_signed` selects the error for a number below -MAX_AMOUNT. The caller checks any other negative number.
    """
    number = value if isinstance(value, Fraction) else parse_unbounded(value)
    if abs(number.numerator) > MAX_AMOUNT * number.denominator:
        if number > 0:
            raise AboveMaximumError(MAX_AMOUNT)
        raise BelowMinimumError(-MAX_AMOUNT) if is_signed else NegativeValueError()
    return number if number.denominator <= _MAX_DENOMINATOR else round(number, DECIMAL_PLACES)


def parse_integer(value: object) -> int:
    """Parse an integer. Text beyond MAX_AMOUNT is clamped just past it, so the caller reports its own limit."""
    number = parse_unbounded(value)
    if number.denominator != 1:
        raise NotAnIntegerError(value)
    return int(number)


def parse_unbounded(value: object) -> Fraction:
    if type(value) is int:
        return Fraction(value)
    try:
        return _convert_decimal(value) if isinstance(value, Decimal) else _parse_text(str(value))
    except ArithmeticError, ValueError:
        raise NotANumberError(value) from None


def _parse_text(text: str) -> Fraction:
    text = text.strip().replace("−", "-")
    if not text.isascii():
        for (numerator, denominator), glyph in FRACTION_GLYPHS.items():
            text = text.replace(glyph, f" {numerator}/{denominator}").strip()
    if ratio := _RATIO_PATTERN.fullmatch(text):
        return int(ratio[1] or 0) + Fraction(int(ratio[2]), int(ratio[3]))
    return _convert_decimal(Decimal(text))


def _convert_decimal(value: Decimal) -> Fraction:
    # Clamp first: converting 1e999999 to a Fraction would allocate a million digits.
    clamped = max(min(value, Decimal(2 * MAX_AMOUNT)), Decimal(-2 * MAX_AMOUNT))
    return Fraction(round(clamped, DECIMAL_PLACES))


def clamp_number(number: Fraction | int) -> Fraction | int:
    """Bound a computed value, so that a chain of products cannot grow without limit."""
    if abs(number.numerator) > MAX_AMOUNT * number.denominator:
        return MAX_AMOUNT if number > 0 else -MAX_AMOUNT
    if number.denominator == 1:
        return number.numerator
    return number if number.denominator <= _MAX_DENOMINATOR else round(Fraction(number), DECIMAL_PLACES)


def has_decimal_form(number: Fraction) -> bool:
    return bool(10**DECIMAL_PLACES % number.denominator == 0)


def serialise_number(number: Fraction) -> int | float | str:
    """Return a JSON or TOML number where that is exact, else text such as `1/3`."""
    if number.denominator == 1:
        return number.numerator
    return float(number) if has_decimal_form(number) else str(number)
