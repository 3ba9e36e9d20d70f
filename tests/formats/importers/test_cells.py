import pytest

from haversack.core.errors import DataError, NotANumberError
from haversack.core.import_errors import AmbiguousNumberError, InvalidCellsError, InvalidKindError
from haversack.presentation.errors import format_error
from tests.factories import find_entry
from tests.formats.importers.sources import get_row_error, import_sheet


@pytest.mark.parametrize(
    ("source", "expected_type", "expected_message"),
    [
        ("Item;Weight each\nIdol;1,500", AmbiguousNumberError, "could be 1500 or 1.5"),
        ("Item,Quantity\nIdol,lots", NotANumberError, "line 2, Idol: Quantity must be a number"),
        ("Item,Quantity\nIdol,-2", DataError, "must be at least 0"),
        ("Item,Kind\nIdol,relic", InvalidKindError, "must be one of weapon"),
        ("Item,Qty,Urgent\nIdol,lots,very", InvalidCellsError, "not “lots”. Urgent must be yes or no"),
    ],
)
def test_cell_with_invalid_value_raises_row_error(source, expected_type, expected_message):
    error = get_row_error(source)
    assert isinstance(error.cause, expected_type)
    assert expected_message in format_error(error)


@pytest.mark.parametrize(("weight_text", "expected_pounds"), [("2 kg", 4.409), ("500 g", 1.102), ("8 oz", 0.5)])
def test_weight_cell_with_unit_converts_to_pounds(weight_text, expected_pounds):
    sheet = import_sheet(f"Item,Weight each\nIdol,{weight_text}")
    assert float(find_entry(sheet, "Idol").item.weight) == pytest.approx(expected_pounds, abs=0.001)
