"""Messages for errors in imported sources."""

from collections.abc import Callable

from haversack.core import import_errors as errors
from haversack.core import limits
from haversack.core.i18n import N_, _, ngettext
from haversack.model.item import ItemKind
from haversack.presentation.errors import format_error
from haversack.presentation.registry import error_formatters, event_formatters
from haversack.presentation.source_positions import format_position, format_row_label
from haversack.presentation.text import quote_value
from haversack.presentation.value_errors import register_value_error


def _register[Error](
    error_type: type[Error], message: str, get_values: Callable[[Error], dict[str, object]] = lambda _error: {}
) -> None:
    """`message` can use the error's fields, and the keys of `get_values`."""
    error_formatters.register(error_type, lambda error: _(message, **vars(error) | get_values(error)))


def _get_position(error: errors.PositionError) -> dict[str, object]:
    return {"position": format_position(error.position)}


_register(
    errors.UnsupportedBinaryError,
    N_("It is a PDF, or an old or locked workbook. Save the gear as .xlsx or CSV, or paste it."),
)
_register(errors.UnsupportedMarkupError, N_("It is a web page or XML. Copy the list from it, and paste that."))
_register(
    errors.UnsupportedJsonError,
    N_(
        "It is JSON, but not a Foundry VTT dnd5e actor or a D&D Beyond character. "
        "For another game or tool, paste the gear as a list, or save it as CSV."
    ),
)
_register(
    errors.NativeJsonError,
    N_("It is Haversack's own. Open a sheet with File > Open; of the exports, CSV is the one to import."),
)
_register(
    errors.UnsupportedGameSystemError,
    N_("It is a Foundry actor of the game system {system}, not a dnd5e character. Paste its gear as a list instead."),
    lambda e: {"system": quote_value(e.system_id)},
)
_register(
    errors.UnsupportedActorError,
    N_(
        "It is a Foundry actor of another game system, or of a group, not a dnd5e character. "
        "Paste its gear as a list instead."
    ),
)
_register(errors.EmptySourceError, N_("There is no gear in it."))
_register(
    errors.TooManyRowsError,
    N_("It has more than {max_rows:,} rows, and a character can have {max_entries:,} entries."),
    lambda e: {"max_entries": limits.MAX_ENTRIES},
)
_register(errors.TooManyColumnsError, N_("It has more than {max_columns} columns."))
_register(
    errors.InvalidWorkbookError, N_("It is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.")
)
_register(
    errors.WorkbookTooLargeError,
    N_("It unpacks to more than the limit of {size} MB."),
    lambda e: {"size": limits.MAX_FILE_BYTES // 10**6},
)
_register(
    errors.MissingFormulaResultError,
    N_("{position}: a formula has no stored result. Open the workbook and save it."),
    _get_position,
)
_register(errors.UnclosedQuoteError, N_("{position}: a quotation mark is opened and never closed."), _get_position)
_register(
    errors.CellTooLongError,
    N_("{position}: a cell is far too long, or a quotation mark is never closed."),
    _get_position,
)
_register(
    errors.LineTooLongError,
    N_("{position} is longer than the limit of {max_length:,} characters."),
    lambda e: _get_position(e) | {"max_length": limits.MAX_NOTES_LENGTH},
)

register_value_error(
    errors.AmbiguousNumberError,
    N_("{field} {value} could be {as_integer} or {as_decimal}: write it as {as_integer} or {padded}."),
    lambda e: {"padded": f"{e.value}0"},
)
register_value_error(errors.InvalidWeightError, N_("{field} must be a number of pounds, not {value}."))
register_value_error(errors.InvalidFlagError, N_("{field} must be yes or no, not {value}."))
register_value_error(
    errors.InvalidKindError,
    N_("{field} must be one of {kinds}, not {value}."),
    lambda e: {"kinds": ", ".join(ItemKind)},
)
register_value_error(errors.InvalidCountError, N_("{field} must be a whole number, 0 or more."))
register_value_error(errors.NonScalarValueError, N_("{field} must be a number, not “a table”."))

_register(
    errors.UnknownWeightUnitError,
    N_("weight is in {unit}, which is not a known unit."),
    lambda e: {"unit": quote_value(e.unit)},
)
_register(
    errors.ExtraCellsError,
    N_("there are more cells than headings. Put quotation marks round any that holds the separator."),
)
error_formatters.register(errors.InvalidCellsError, lambda e: " ".join(map(format_error, e.causes)))
_register(
    errors.RowTooDeepError,
    N_("{row}: containers can be at most {limit} deep."),
    lambda e: {"row": format_row_label(e.label), "limit": limits.MAX_CONTAINER_DEPTH},
)


def _append_other_count(message: str, count: int) -> str:
    if not count:
        return message
    return ngettext(
        "{message} ({count:,} more like this.)", "{message} ({count:,} more like this.)", count, message=message
    )


def _format_invalid_row(error: errors.InvalidRowError) -> str:
    message = _("{row}: {message}", row=format_row_label(error.label), message=format_error(error.cause))
    return _append_other_count(message, error.other_count)


error_formatters.register(errors.InvalidRowError, _format_invalid_row)
error_formatters.register(
    errors.UnresolvedAmbiguityError,
    lambda e: _append_other_count(event_formatters.format_value(e.question), e.other_count),
)
