"""Constrained field types."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, Field, GetPydanticSchema, StringConstraints, WithJsonSchema
from pydantic_core import core_schema

from haversack.core.dice import parse_dice
from haversack.core.errors import NegativeValueError, NotPositiveError
from haversack.core.expressions import parse_expression, validate_divisors
from haversack.core.limits import MAX_ID, MAX_NAME_LENGTH, MAX_NOTES_LENGTH, MAX_QUANTITY
from haversack.core.numbers import parse_number, serialise_number

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)]
Line = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH)]
ShortLine = Annotated[str, StringConstraints(max_length=60)]
Notes = Annotated[str, StringConstraints(max_length=MAX_NOTES_LENGTH)]
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=60)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Flag = Annotated[bool, Field(strict=True)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_QUANTITY)]
PositiveCount = Annotated[int, Field(strict=True, ge=1, le=MAX_QUANTITY)]
Bonus = Annotated[int, Field(strict=True, ge=-999, le=999)]
Score = Annotated[int, Field(strict=True, ge=0, le=999)]
Id = Annotated[int, Field(strict=True, ge=1, le=MAX_ID)]
SHORT_LIST = Field(max_length=20, fail_fast=True)


def _parse_non_negative(value: object) -> Fraction:
    if (number := parse_number(value)).numerator < 0:
        raise NegativeValueError
    return number


def _parse_positive(value: object) -> Fraction:
    if (number := parse_number(value)).numerator <= 0:
        raise NotPositiveError
    return number


def _validate_dice(text: str) -> str:
    return str(parse_dice(text)) if text.strip() else ""


def _validate_expression(value: object) -> str:
    validate_divisors(parse_expression(text := str(value)))
    return text


def build_plain_schema[Value](
    parse: Callable[[object], Value], serialise: Callable[[Value], object]
) -> GetPydanticSchema:
    return GetPydanticSchema(
        lambda *_arguments: core_schema.no_info_plain_validator_function(
            parse, serialization=core_schema.plain_serializer_function_ser_schema(serialise)
        )
    )


_NUMBER_JSON_SCHEMA = WithJsonSchema(
    {"type": ["number", "string"], "description": "A number, or a fraction such as 1/3"}
)
SignedAmount = Annotated[
    Fraction, build_plain_schema(partial(parse_number, is_signed=True), serialise_number), _NUMBER_JSON_SCHEMA
]
Amount = Annotated[Fraction, build_plain_schema(_parse_non_negative, serialise_number), _NUMBER_JSON_SCHEMA]
PositiveAmount = Annotated[Fraction, build_plain_schema(_parse_positive, serialise_number), _NUMBER_JSON_SCHEMA]
DiceText = Annotated[str, AfterValidator(_validate_dice)]  # empty, or normalised
ExpressionText = Annotated[
    str, build_plain_schema(_validate_expression, str), WithJsonSchema({"type": ["string", "number"]})
]
