"""The base error, and errors in values. Errors hold data; `presentation.errors` formats them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from haversack.core.record import Record


class HaversackError(Record, ValueError):
    """An expected failure that is reported to the user. Subclasses ValueError so that validators can raise it."""

    def __str__(self) -> str:
        return repr(self)


class InvalidValueError(HaversackError):
    """The value of one field is invalid. The caller that knows the field's name sets it, with `attach_field_name`."""

    field_name = ""


@contextmanager
def attach_field_name(field_name: str) -> Iterator[None]:
    """Set `field_name` on any InvalidValueError that the block raises."""
    try:
        yield
    except InvalidValueError as error:
        error.field_name = field_name
        raise


class NotANumberError(InvalidValueError):
    value: object


class NotAnIntegerError(InvalidValueError):
    value: object


class BelowMinimumError(InvalidValueError):
    minimum: int


class AboveMaximumError(InvalidValueError):
    maximum: int


class OutOfRangeError(InvalidValueError):
    minimum: int
    maximum: int


class NegativeValueError(InvalidValueError): ...


class NotPositiveError(InvalidValueError): ...


class MissingValueError(InvalidValueError): ...


class EmptyValueError(InvalidValueError): ...


class TextTooLongError(InvalidValueError):
    max_length: int


class TooManyValuesError(InvalidValueError):
    max_length: int


class TooFewValuesError(InvalidValueError):
    min_length: int


class InvalidIdentifierError(InvalidValueError): ...


class InvalidChoiceError(InvalidValueError):
    expected: str


class WrongTypeError(InvalidValueError):
    expected_type: type


class InvalidBulkError(InvalidValueError):
    value: object
    choices: tuple[str, ...]


class InvalidPlaceError(InvalidValueError):
    choices: tuple[str, ...]


class InvalidSizeError(InvalidValueError):
    value: object
    size_names: tuple[str, ...]


class InvalidPriceError(InvalidValueError):
    value: object
    base_coin_id: str
    coin_ids: tuple[str, ...]


class ExpressionSyntaxError(InvalidValueError):
    value: str
    token: str  # empty at the end of the text


class ExpressionTooDeepError(InvalidValueError): ...


class DivisionByZeroError(InvalidValueError):
    value: str


class VariableDivisorError(InvalidValueError):
    value: str


class ChargesExceedMaximumError(HaversackError):
    max_charges: int


class UnknownKeyError(HaversackError):
    key: str
    allowed_keys: tuple[str, ...]


class PathSegment(NamedTuple):
    """One step into nested data: a key and, for a list, the element's name or 1-based position."""

    key: str
    element: str | int | None = None


class DataError(HaversackError):
    """`cause` occurred at `path` in nested data."""

    path: tuple[PathSegment, ...]
    cause: HaversackError
