import pytest

from haversack.core.errors import NotANumberError
from haversack.core.import_errors import InvalidWeightError
from haversack.engine.import_events import ExcludedByUser
from haversack.formats.importers.corrections import RowField, apply_corrections, list_row_ids
from haversack.formats.importers.matching import match_rows
from tests.formats.importers.sources import read_draft


def match_corrected(text, values, row_index=0):
    """Take the row id from a separate draft, as the preview does."""
    draft = read_draft(text)
    apply_corrections(draft, {list_row_ids(read_draft(text))[row_index]: values})
    return match_rows(draft)


def test_correction_of_invalid_cells_clears_errors_and_sets_values():
    values = {RowField.NAME: "Bust", RowField.QUANTITY: "1,200", RowField.WEIGHT: "32 oz", RowField.PLACE: "Stash"}
    [match] = match_corrected("Item,Qty,Total weight\nIdol,lots,heavy", values)
    [stack] = match.stacks
    assert (stack.item.name, stack.quantity, stack.item.weight, stack.place) == ("Bust", 1200, 2, "stash")


@pytest.mark.parametrize(
    ("field", "expected_type"), [(RowField.QUANTITY, NotANumberError), (RowField.WEIGHT, InvalidWeightError)]
)
def test_correction_with_invalid_value_sets_row_error(field, expected_type):
    assert isinstance(match_corrected("rope", {field: "lots"})[0].error, expected_type)


def test_exclusion_of_duplicate_row_skips_only_that_occurrence():
    matches = match_corrected("rope, rope", {RowField.INCLUDED: False}, row_index=1)
    assert [match.row.skip_reason for match in matches] == [None, ExcludedByUser()]


def test_inclusion_of_skipped_row_yields_stack():
    assert match_corrected("~~rope~~", {RowField.INCLUDED: True})[0].stacks[0].item.name == "Rope"
