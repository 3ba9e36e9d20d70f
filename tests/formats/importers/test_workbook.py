import pytest

from haversack.core.import_errors import MissingFormulaResultError, WorkbookTooLargeError
from haversack.presentation.errors import format_error
from tests.formats.importers.sources import import_sheet, make_workbook, make_zip


def test_workbook_with_uncalculated_formula_raises_error_with_position():
    with pytest.raises(MissingFormulaResultError) as raised:
        import_sheet(make_workbook(["Item", "Qty"], ["Idol", "=1+1"]), "a.xlsx")
    assert "Sheet, row 2: a formula has no stored result" in format_error(raised.value)


def test_workbook_over_uncompressed_size_limit_raises_error():
    with pytest.raises(WorkbookTooLargeError) as raised:
        import_sheet(make_zip({"a.xml": b" " * 21_000_000}), "a.xlsx")
    assert "unpacks to more than" in format_error(raised.value)
