import pytest

from haversack.core.import_errors import InvalidCountError
from haversack.engine.import_events import StruckThrough
from haversack.formats.importers.matching import match_rows
from haversack.model.location import Area
from haversack.presentation.errors import format_error
from tests.factories import count_by_name, count_by_place, find_entry
from tests.formats.importers.sources import MARKDOWN_NOTES, get_row_error, import_sheet, read_draft


@pytest.mark.parametrize(
    ("text", "expected_counts"),
    [
        ("Money: 1,200 gp", {"Gold": 1200}),
        ("Silver candlestick, 2 lb, 25 gp", {"Silver candlestick": 1}),
        ("idol, 2 lb, rope, 25 gp", {"idol": 1, "Rope": 1, "Gold": 25}),
        ("Rations x 5 days, a dozen candles, Arrows (20) x2", {"Rations": 5, "Candle": 12, "Arrow": 40}),
        ("Halfling rogue 3, STR 8 DEX 17\n-1 sword", {"-1 sword": 1}),
    ],
)
def test_typed_list_with_quantity_notation_yields_expected_counts(text, expected_counts):
    assert count_by_name(import_sheet(text, "gear.txt")) == expected_counts


@pytest.mark.parametrize("text", ["-3 torches", "-5", "-5 gp", "1.5 oil"])
def test_typed_list_with_negative_or_fractional_count_raises_row_error(text):
    error = get_row_error(text, "a.txt")
    assert isinstance(error.cause, InvalidCountError)
    assert "quantity must be a whole number, 0 or more" in format_error(error)


def test_typed_list_with_count_over_limit_raises_row_error():
    assert "at most 10,000,000" in format_error(get_row_error("99999999999 gp", "a.txt"))


def test_typed_list_with_place_labels_assigns_places():
    sheet = import_sheet("# Worn\nCloak of stars (attuned)\n# Left at the inn\nTent\n# Gear\nLeft hand: dagger", "a.md")
    assert [entry.place for entry in sheet.get_character(1).entries] == [Area.WORN, 1, Area.STASH]


def test_markdown_notes_with_headings_and_nested_bullets_yield_placed_items():
    sheet = import_sheet(MARKDOWN_NOTES, "notes.md")
    expected_counts = {"Leather armour": 1, "Torch": 3, "Rope": 1, "Sack": 1, "Ruby": 1, "Gold": 532, "Silver": 2}
    assert count_by_name(sheet) == expected_counts
    assert (count_by_place(sheet, "Leather armour"), count_by_place(sheet, "Ruby")) == ({Area.WORN: 1}, {"Sack": 1})
    assert find_entry(sheet, "Ruby").item.price == 30


def test_typed_list_with_skipped_and_invalid_rows_distinguishes_them_by_type():
    skipped, invalid = match_rows(read_draft("~~rope~~, -3 torches"))
    assert (skipped.row.skip_reason, skipped.error) == (StruckThrough(), None)
    assert (invalid.row.skip_reason, type(invalid.error)) == (None, InvalidCountError)
