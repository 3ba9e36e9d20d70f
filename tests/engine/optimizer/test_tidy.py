from hypothesis import given
from hypothesis import strategies as st

from haversack.engine.optimizer.tidy import tidy_inventory
from tests.factories import (
    count_by_name,
    count_by_place,
    find_entry,
    get_report,
    make_sheet,
    make_sheet_with,
    make_stack,
)
from tests.strategies import generate_sheets, slot_fractions


def compute_minimum_slots(sizes, used_rooms=()):
    """Solve the bin packing by brute force."""
    if not sizes:
        return len(used_rooms)
    first, *rest = sizes
    shared = (
        (*used_rooms[:index], used + first, *used_rooms[index + 1 :])
        for index, used in enumerate(used_rooms)
        if used + first <= 1
    )
    return min(compute_minimum_slots(rest, packing) for packing in [*shared, (*used_rooms, first)])


def get_fast_access_entries(sheet):
    return {entry for entry in sheet.get_character(1).entries if entry.place in range(1, 6)}


@given(generate_sheets())
def test_tidy_on_any_sheet_keeps_items_adds_no_load_and_is_idempotent(sheet):
    tidied = tidy_inventory(sheet, 1).sheet
    assert count_by_name(tidied) == count_by_name(sheet)
    assert get_report(tidied).load.total <= get_report(sheet).load.total
    assert tidy_inventory(tidied, 1).sheet == tidied
    assert get_fast_access_entries(tidied) == get_fast_access_entries(sheet)


@given(st.lists(slot_fractions, min_size=1, max_size=7))
def test_tidy_with_fractional_bulks_uses_minimum_consecutive_slots(sizes):
    sheet = make_sheet_with(*(make_stack(f"Item {n}", place=20 - 2 * n, bulk=size) for n, size in enumerate(sizes)))
    used_slots = {entry.place for entry in tidy_inventory(sheet, 1).sheet.get_character(1).entries}
    assert used_slots == set(range(6, 6 + compute_minimum_slots(sizes)))


def test_tidy_with_split_stacks_merges_them_and_puts_urgent_items_first():
    sheet = make_sheet("Item,Quantity,Place\nRope,1,6\nTorch,1,8\nTorch,2,11\nPotion of healing,1,19\nArrow,20,20")
    tidied = tidy_inventory(sheet, 1).sheet
    assert {find_entry(tidied, name).place for name in ("Potion of healing", "Arrow")} == {6, 7}
    assert count_by_place(tidied, "Rope") == {8: 1}
    assert count_by_place(tidied, "Torch") == {9: 3}


def test_tidy_on_full_slots_merges_entries_or_changes_nothing():
    sheet = make_sheet("Item,Quantity,Place\nGold,100,6\nTorch,2,6\nGold,150,7\nOil,1,7\nCandle,1,8\nGold,200,8")
    tidied = tidy_inventory(sheet, 1).sheet
    assert tidied is sheet or len(tidied.get_character(1).entries) < 6
