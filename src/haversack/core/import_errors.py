"""Errors in imported sources. `presentation.importing` registers their messages."""

from haversack.core.errors import HaversackError, InvalidValueError
from haversack.core.record import Record
from haversack.core.source_positions import RowLabel, SourcePosition

# The whole source


class UnsupportedBinaryError(HaversackError): ...


class UnsupportedMarkupError(HaversackError): ...


class UnsupportedJsonError(HaversackError): ...


class NativeJsonError(HaversackError):
    """The source is a Haversack sheet or JSON export."""


class UnsupportedGameSystemError(HaversackError):
    system_id: str


class UnsupportedActorError(HaversackError): ...


class EmptySourceError(HaversackError): ...


class TooManyRowsError(HaversackError):
    max_rows: int


class TooManyColumnsError(HaversackError):
    max_columns: int


class InvalidWorkbookError(HaversackError): ...


class WorkbookTooLargeError(HaversackError): ...


class PositionError(HaversackError):
    position: SourcePosition


class MissingFormulaResultError(PositionError): ...


class UnclosedQuoteError(PositionError): ...


class CellTooLongError(PositionError): ...


class LineTooLongError(PositionError): ...


# One value


class AmbiguousNumberError(InvalidValueError):
    """The separator in `value` can be a thousands separator or a decimal separator."""

    value: str
    as_integer: str
    as_decimal: str


class InvalidWeightError(InvalidValueError):
    value: str


class InvalidFlagError(InvalidValueError):
    value: str


class InvalidKindError(InvalidValueError):
    value: str


class InvalidCountError(InvalidValueError): ...


class NonScalarValueError(InvalidValueError):
    """A JSON object or array is where a number is expected."""


# One row


class UnknownWeightUnitError(HaversackError):
    unit: str


class ExtraCellsError(HaversackError): ...


class InvalidCellsError(HaversackError):
    causes: tuple[HaversackError, ...]


class RowTooDeepError(HaversackError):
    label: RowLabel


# Applying a draft


class UnresolvedDraftError(HaversackError):
    other_count: int  # the number of further ambiguities and invalid rows


class UnresolvedAmbiguityError(UnresolvedDraftError):
    question: Record


class InvalidRowError(UnresolvedDraftError):
    label: RowLabel
    cause: HaversackError
