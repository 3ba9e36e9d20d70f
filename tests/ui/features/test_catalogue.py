"""Adding gear from the Add gear field."""

from haversack.ui.actions.ids import ActionId
from tests.factories import count_by_place, find_entry, make_sheet
from tests.ui.driver import find_button, get_visible_text


def test_notice_after_each_edit_names_action_and_destinations(open_window):
    driver = open_window(make_sheet("Backpack: torch"))
    driver.type_text("600 gp, ring\r")
    assert driver.notice == "Added 2 items to slots 7, 8 and Trinkets. Now Lightly encumbered, 25 ft."
    driver.run_action(ActionId.TOGGLE_PACK)
    assert driver.notice == "Dropped the pack. Now Unencumbered, 30 ft."


def test_notice_after_adding_armour_suggests_wearing_it(open_window):
    driver = open_window(make_sheet())
    driver.type_text("chain mail\r")
    driver.activate_window()
    find_button(driver.window.status_bar, "Put on Chain mail").click()
    assert count_by_place(driver.sheet, "Chain mail") == {"worn": 1}


def test_typed_list_with_chest_prompts_for_bulk(open_window):
    driver = open_window(make_sheet())
    driver.queue_responses({"Slots": "8", "Bearers who share it": "2"}).type_text("300 gp, chest\r")
    assert (driver.report.load.total, driver.undo_count) == (5, 1)


def test_typed_name_with_size_prefix_sets_item_size(open_window):
    driver = open_window(make_sheet(rules="load-points", size="0.7"))
    driver.type_text("large longsword\r")
    assert find_entry(driver.sheet, "Longsword").item.size == 2
    assert "heavily penalised" in get_visible_text(driver.inspector)
