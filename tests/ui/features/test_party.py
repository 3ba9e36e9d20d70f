import pytest

from haversack.storage.sheet_file import serialise_sheet
from haversack.ui.actions.ids import ActionId
from tests.factories import add_members, count_by_place, make_sheet
from tests.ui.driver import find_field


def test_import_members_from_sheet_with_two_members_appends_both_with_gear(open_window, tmp_path):
    path = tmp_path / "other.haversack"
    path.write_bytes(serialise_sheet(add_members(make_sheet("Stash: 3 torches", "5e", name="Bo"), "mule")))
    driver = open_window(make_sheet("rope", name="Ann"))
    driver.queue_responses(path).run_action(ActionId.IMPORT_MEMBERS)
    assert [(member.id, member.name) for member in driver.sheet.characters] == [(1, "Ann"), (2, "Bo"), (3, "Mule")]
    assert count_by_place(driver.sheet, "Torch", 2) == {"stash": 3}
    assert (driver.sheet.rules.id, driver.undo_count) == ("slots", 1)


@pytest.mark.parametrize(("menu_text", "expected_name"), [("Next Member", "Mule"), ("Previous Member", "Pony")])
def test_member_navigation_from_first_of_three_shows_adjacent_member(open_window, menu_text, expected_name):
    driver = open_window(add_members(make_sheet(), "mule", "pony"))
    driver.choose_menu("Party", menu_text)
    assert find_field(driver.window, "Name").text() == expected_name
