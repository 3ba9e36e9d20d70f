import pytest

from haversack.core.import_errors import UnclosedQuoteError
from haversack.presentation.errors import format_error
from tests.formats.importers.sources import import_sheet


def test_csv_with_unclosed_quote_raises_error_with_line_number():
    with pytest.raises(UnclosedQuoteError) as raised:
        import_sheet('Item,Notes\nIdol,"old\nRope,x')
    assert format_error(raised.value) == "line 2: a quotation mark is opened and never closed."
