import pytest

from haversack.engine.errors import EntryLimitError
from haversack.engine.events import EntryRelocated
from haversack.engine.inventory.edits import add_stacks, draw_item, set_quantity, use_item
from haversack.presentation.errors import format_error
from tests.factories import count_by_name, count_by_place, find_entry, make_sheet, make_sheet_with, make_stack


@pytest.mark.parametrize(("quantity", "expected"), [(1, [(2, 1)]), (3, [(2, 1), (3, 2)])])
def test_use_item_on_charged_item_spends_one_charge_of_one_piece(quantity, expected):
    sheet = make_sheet_with(make_stack("Wand", quantity, "carried", charges=3, max_charges=3))
    entries = use_item(sheet, 1, find_entry(sheet, "Wand").id).sheet.get_character(1).entries
    assert sorted((entry.item.charges, entry.quantity) for entry in entries) == expected


def test_draw_item_from_stack_moves_one_piece_to_hand():
    sheet = make_sheet("Item,Quantity,Place\nTorch,3,6")
    assert count_by_place(draw_item(sheet, 1, find_entry(sheet, "Torch").id).sheet, "Torch") == {1: 1, 6: 2}


def test_set_quantity_past_slot_capacity_relocates_overflow():
    sheet = make_sheet("Item,Quantity,Place\nArrow,20,6")
    result = set_quantity(sheet, 1, find_entry(sheet, "Arrow").id, 21)
    assert count_by_place(result.sheet, "Arrow") == {6: 20, 7: 1}
    assert [(type(event), list(event.destinations)) for event in result.events] == [(EntryRelocated, [7])]


def test_add_stacks_past_entry_limit_raises():
    sheet = make_sheet_with(*(make_stack(name) for name in "ABCDE"))
    with pytest.raises(EntryLimitError) as caught:
        add_stacks(sheet, 1, [make_stack(f"{number}", place="stash") for number in range(4_996)])
    assert "at most 5,000 entries" in format_error(caught.value)


def test_add_stacks_with_maximum_quantity_creates_few_entries():
    sheet = make_sheet("10,000,000 gp")
    assert (count_by_name(sheet)["Gold"], len(sheet.get_character(1).entries)) == (10_000_000, 19)
