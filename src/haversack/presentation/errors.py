"""Error messages. The imported modules register a formatter for each error class."""

from haversack.core.errors import HaversackError
from haversack.presentation import edit_errors, export_errors, file_errors, system_errors, value_errors  # noqa: F401
from haversack.presentation.registry import error_formatters


def format_error(error: HaversackError) -> str:
    return error_formatters.format_value(error)
