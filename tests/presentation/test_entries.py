from haversack.presentation.entries import format_cost_derivation
from tests.factories import find_entry, get_report, make_sheet_with, make_stack


def test_cost_derivation_with_large_item_shows_size_factor():
    sheet = make_sheet_with(make_stack("Maul", load_points=3, size=2), rules="load-points")
    assert format_cost_derivation(find_entry(sheet, "Maul"), get_report(sheet)) == "3 × 2² = 12 LP"
