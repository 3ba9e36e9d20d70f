import pytest

from haversack.storage.rule_files import BUILT_IN_RULE_IDS
from haversack.ui.actions.ids import ActionId
from tests.factories import make_sheet, make_sheet_with, make_stack


def test_edited_rules_after_switching_away_remain_in_menu(open_window):
    driver = open_window(make_sheet_with(make_stack("Crate", load_points=35), rules="load-points"))
    driver.queue_responses({"Light load: plus": "40"}).run_action(ActionId.EDIT_RULES)
    assert (driver.report.level.name, driver.undo_count) == ("No load", 1)
    edited_rules = driver.sheet.rules
    driver.choose_menu("Rules", "Switch", "Knave")
    assert driver.sheet.rules.id == "knave"
    driver.choose_menu("Rules", "Switch", "Load-Points (house)")
    assert driver.sheet.rules == edited_rules


@pytest.mark.parametrize("rules", BUILT_IN_RULE_IDS)
def test_rules_editor_applied_without_input_changes_nothing(open_window, rules):
    driver = open_window(make_sheet(rules=rules))
    driver.queue_responses("Apply").run_action(ActionId.EDIT_RULES)
    assert driver.undo_count == 0
