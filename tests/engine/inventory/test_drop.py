import pytest

from haversack.engine import errors
from haversack.engine.inventory.edits import drop_stacks, move_entries
from haversack.model.item import ItemStack
from haversack.model.location import BACKPACK, CARRIED, STASH, TRINKETS, WORN, Location
from haversack.presentation.errors import format_error
from tests.factories import (
    count_by_place,
    find_entry,
    get_report,
    make_nested_sheet,
    make_sheet,
    make_sheet_with,
    make_stack,
)


def make_sheet_from_rows(*rows):
    return make_sheet("\n".join(["Item,Quantity,Place", *rows]))


def drop_entry(sheet, name, target):
    """`target` is a Location or a slot number."""
    location = target if isinstance(target, Location) else Location(target)
    return move_entries(sheet, 1, [find_entry(sheet, name).id], location).sheet


def test_drop_on_equal_item_merges_and_leaves_excess():
    sheet = drop_entry(make_sheet_from_rows("Torch,2,6", "Torch,2,9"), "Torch", 9)
    assert count_by_place(sheet, "Torch") == {6: 1, 9: 3}


def test_drop_of_minor_item_on_partly_filled_slot_shares_slot():
    sheet = drop_entry(make_sheet_from_rows("Torch,2,6", "Oil,1,9"), "Oil", 6)
    assert (count_by_place(sheet, "Torch"), count_by_place(sheet, "Oil")) == ({6: 2}, {6: 1})
    assert get_report(sheet).load.total == 1


def test_drop_on_full_slot_swaps_entries():
    sheet = drop_entry(make_sheet_from_rows("Rope,1,6", "Dagger,1,3"), "Dagger", 6)
    assert (count_by_place(sheet, "Rope"), count_by_place(sheet, "Dagger")) == ({3: 1}, {6: 1})


def test_drop_on_held_item_too_large_to_swap_moves_it_to_backpack():
    sheet = drop_entry(make_sheet_from_rows("Greatsword,1,1", "Dagger,1,3", "Oil,1,4"), "Dagger", 1)
    assert (count_by_place(sheet, "Dagger"), count_by_place(sheet, "Greatsword")) == ({1: 1}, {6: 1})


def test_drop_of_new_stack_on_full_slots_shifts_entries():
    sheet = make_sheet_from_rows("Rope,1,6", "Dagger,1,7")
    sheet = drop_stacks(sheet, 1, [make_stack("Maul", bulk="heavy")], Location(6)).sheet
    assert [find_entry(sheet, name).place for name in ("Maul", "Rope", "Dagger")] == [6, 8, 9]


@pytest.mark.parametrize(
    ("stack", "location", "error_type", "message"),
    [
        (make_stack("Ladder", bulk=3), Location(1), errors.SpanTooLargeError, "needs 3 slots, and Hands has 2"),
        (make_stack("Keg", bulk=2, hand_only=True), Location(6), errors.HandOnlyError, "too unwieldy"),
        (make_stack("Rope"), WORN, errors.NotWearableError, "cannot be worn"),
        (make_stack("Rope"), TRINKETS, errors.NotATrinketError, "Only insignificant"),
        (make_stack("Maul", bulk="heavy"), Location(9), errors.NoRoomForDropError, "no room for Maul in Backpack"),
    ],
)
def test_drop_on_invalid_location_raises_specific_error(stack, location, error_type, message):
    with pytest.raises(error_type) as caught:
        drop_stacks(make_sheet_from_rows("Rope,14,backpack"), 1, [stack], location)
    assert message in format_error(caught.value)


def test_drop_of_two_slot_item_on_its_second_slot_moves_it_by_one():
    assert count_by_place(drop_entry(make_sheet_from_rows("Greatsword,1,6"), "Greatsword", 7), "Greatsword") == {7: 1}


def test_drop_on_own_location_returns_same_sheet():
    sheet = make_sheet_from_rows("Rope,1,6")
    assert drop_entry(sheet, "Rope", 6) is sheet


def test_drop_on_item_with_different_notes_does_not_merge():
    stacks = make_stack("Sword", place="backpack", notes="Heirloom"), make_stack("Sword", place="backpack")
    sheet = make_sheet_with(*stacks, rules="5e")
    first, second = sheet.get_character(1).entries
    after = move_entries(sheet, 1, [first.id], BACKPACK, target_id=second.id).sheet
    assert sorted(entry.item.notes for entry in after.get_character(1).entries) == ["", "Heirloom"]


def test_drop_of_new_stack_on_belt_does_not_merge_with_backpack_stack():
    sheet = make_sheet_from_rows("Potion,2,6")
    after = drop_stacks(sheet, 1, [ItemStack(item=find_entry(sheet, "Potion").item)], Location(4)).sheet
    assert count_by_place(after, "Potion") == {4: 1, 6: 2}


def test_drop_on_depleted_entry_moves_it_to_stash():
    sheet = make_sheet_from_rows("Arrow,0,6", "Rope,1,7")
    assert get_report(sheet).load.total == 1
    assert count_by_place(drop_entry(sheet, "Rope", 6), "Arrow") == {"stash": 0}


def test_drop_of_armour_on_worn_armour_swaps_entries():
    sheet = drop_entry(make_sheet_from_rows("Leather armour,1,worn", "Chain shirt,1,9"), "Chain shirt", WORN)
    assert (count_by_place(sheet, "Leather armour"), count_by_place(sheet, "Chain shirt")) == ({9: 1}, {"worn": 1})


@pytest.mark.parametrize("target_name", ["Sack", "Pouch"])
def test_drop_of_container_inside_itself_raises_cycle_error(target_name):
    sheet = make_nested_sheet()
    with pytest.raises(errors.ContainerCycleError) as caught:
        drop_entry(sheet, "Sack", Location.from_container(find_entry(sheet, target_name).id))
    assert caught.value.item.name == "Sack"


def test_drop_past_outer_container_capacity_raises_capacity_error():
    sheet = make_nested_sheet()
    with pytest.raises(errors.CapacityExceededError) as caught:
        drop_entry(sheet, "Anvil", Location.from_container(find_entry(sheet, "Pouch").id))
    assert (caught.value.item.name, caught.value.capacity, caught.value.contents_weight) == ("Sack", 10, 53)
    assert "Sack holds 10 lb, and that is 53 lb" in format_error(caught.value)


def test_drop_of_filled_container_on_stash_moves_its_contents():
    sheet = make_nested_sheet()
    assert count_by_place(sheet, "Sack") == {CARRIED.place: 1}
    assert get_report(drop_entry(drop_entry(sheet, "Sack", STASH), "Anvil", STASH)).load.total == 0
