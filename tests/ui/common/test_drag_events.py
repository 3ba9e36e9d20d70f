"""Drags with a real pointer."""

import pytest
from PySide6.QtCore import QPoint

from haversack.engine.inventory.edits import add_stacks
from haversack.model.location import Location
from haversack.presentation.coins import format_coins
from haversack.ui.actions.ids import ActionId
from tests.factories import (
    add_members,
    count_by_name,
    count_by_place,
    find_entry,
    get_report,
    make_sheet,
    make_sheet_with,
    make_stack,
)
from tests.ui.driver import requires_pointer

pytestmark = requires_pointer
GEAR_TABLE = "Item,Quantity,Place\nGreatsword,1,1\nDagger,1,3\nTorch,3,6\nRope,1,7\nArrow,14,8"


def test_drag_across_ten_places_preserves_quantity(open_window):
    driver = open_window(make_sheet(GEAR_TABLE))
    for place in [4, 20, "carried", 12, "stash", 5, 16, "carried", 9, 6]:
        driver.drag_to("Torch", place)
        assert count_by_place(driver.sheet, "Torch") == {place: 3}
    assert driver.undo_count == 10


@pytest.mark.parametrize(
    ("target", "commands"),
    [(7, ""), (QPoint(1365, 2), ""), (12, "key Escape sleep 0.1")],
    ids=["source", "outside", "escape"],
)
def test_drag_without_effective_drop_changes_nothing(open_window, target, commands):
    driver, payloads = open_window(make_sheet(GEAR_TABLE)), []
    driver.select_items("Rope")  # creates the inspector, whose delay would merge the pointer's moves
    driver.drag_to("Rope", target, before_drop=commands, on_tick=lambda: payloads.append(driver.window.drag.payload))
    assert any(payloads)
    assert (driver.sheet, driver.undo_count, driver.window.drag.payload) == (make_sheet(GEAR_TABLE), 0, None)


def test_drop_on_invalid_target_shows_error(open_window):
    driver = open_window(make_sheet(GEAR_TABLE))
    driver.drag_to("Rope", "worn")
    assert (driver.notice, driver.undo_count) == ("Rope cannot be worn: only armour and outfits can.", 0)


def test_drag_with_shift_splits_stack_in_one_undo_step(open_window):
    driver = open_window(make_sheet(GEAR_TABLE))
    driver.drag_to("Arrow", 10, modifier="shift")
    assert count_by_place(driver.sheet, "Arrow") == {8: 7, 10: 7}
    driver.run_action(ActionId.UNDO)
    assert count_by_place(driver.sheet, "Arrow") == {8: 14}


def test_drag_from_catalogue_previews_effect_before_drop(open_window):
    driver, hints = open_window(make_sheet(GEAR_TABLE, strength=14, name="Ann")), set()
    driver.type_text("maul")
    driver.drag_to(driver.get_catalogue_point(), 11, on_tick=lambda: hints.add((driver.notice, driver.undo_count)))
    assert any("Ann: 8 slots, Encumbered, 20 ft" in hint and not undo_count for hint, undo_count in hints)
    assert count_by_place(driver.sheet, "Maul") == {11: 1}


def test_drag_near_list_edge_scrolls_list(open_window):
    driver = open_window(make_sheet_with(*(make_stack(f"Thing {n}") for n in range(90)), rules="load-points"))
    view, _row = driver.find_cell("Thing 0")
    driver.drag_to("Thing 0", view.mapToGlobal(QPoint(60, view.height() - 4)), before_drop="sleep 0.8")
    assert view.verticalScrollBar().value() > 0


def test_drag_over_container_in_last_visible_row_does_not_scroll(open_window):
    stacks = [make_stack(f"Rather long name {n}", place="carried") for n in range(90)]
    stacks.insert(45, make_stack("Tub", place="carried", kind="container"))
    driver = open_window(make_sheet_with(*stacks, make_stack("Ruby", place=6)))
    view, row = driver.find_cell("Tub")
    view.scrollTo(view.region_model.index(row))
    assert view.verticalScrollBar().value() < view.verticalScrollBar().maximum()
    assert view.visualRect(view.region_model.index(row)).center().y() > view.height() - 22
    driver.drag_to("Ruby", "Tub", before_drop="sleep 0.6")
    assert count_by_place(driver.sheet, "Ruby") == {"Tub": 1}


def test_drag_into_and_out_of_expanded_container_moves_entry(open_window):
    driver = open_window(make_sheet(GEAR_TABLE + "\nSack,1,carried"))
    driver.click_on("Sack")
    driver.click_button("Open")
    driver.drag_to("Rope", Location.from_container(find_entry(driver.sheet, "Sack").id))
    assert count_by_place(driver.sheet, "Rope") == {"Sack": 1}
    driver.drag_to("Rope", 15)
    assert count_by_place(driver.sheet, "Rope") == {15: 1}


def test_drag_to_member_and_split_coins_empty_the_pile(open_window):
    sheet = add_members(make_sheet(name="Ann"), "character", "character", "hireling", "mule", "pile")
    chest = make_stack("Chest", kind="container", bulk=3, hand_only=True, contents=[make_stack("Idol")])
    driver = open_window(sheet := add_stacks(sheet, 6, [make_stack("Gold", 3000, kind="coin"), chest]).sheet)
    driver.click_on(driver.get_member_point(5))
    driver.drag_to("Chest", driver.get_member_point(4))
    driver.queue_responses("Split").click_button("Split coins")
    assert [format_coins(get_report(driver.sheet, i).coins) for i in range(1, 6)] == ["750 gp"] * 4 + ["nothing"]
    assert (count_by_place(driver.sheet, "Idol", 5), driver.sheet.get_character(6).entries) == ({"Chest": 1}, ())
    assert (count_by_name(driver.sheet), driver.undo_count) == (count_by_name(sheet), 2)
