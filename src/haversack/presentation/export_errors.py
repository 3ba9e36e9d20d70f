"""Messages for errors in exporting and printing."""

from haversack.core import export_errors as errors
from haversack.core.i18n import _
from haversack.presentation.registry import error_formatters
from haversack.presentation.text import join_with_or

_register = error_formatters.register


_register(
    errors.UnknownExportFormatError,
    lambda e: _("The name must end in one of {suffixes}.", suffixes=", ".join(e.known_suffixes)),
)
_register(
    errors.BlankExportUnsupportedError,
    lambda e: _(
        "A blank sheet can only be {formats}.",
        formats=join_with_or([suffix.removeprefix(".").upper() for suffix in e.supported_suffixes]),
    ),
)
_register(errors.PrintAreaTooSmallError, lambda e: _("The paper is too small, or its margins are too wide."))
_register(errors.PrintJobError, lambda e: _("The printer did not take the job."))
_register(
    errors.EmptyPageRangeError, lambda e: _("There are no such pages: the sheet has {count}.", count=e.page_count)
)
_register(
    errors.TooManyImagePagesError,
    lambda e: _(
        "That is {count} pages, and a picture holds at most {limit}. Use PDF.",
        count=e.page_count,
        limit=e.max_page_count,
    ),
)
