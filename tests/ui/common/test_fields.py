"""Undo and window shortcuts in text fields."""

from copy import replace

import pytest

from haversack.model.character import CustomField
from haversack.ui.actions.ids import ActionId
from tests.factories import make_sheet, make_sheet_with, make_stack
from tests.ui.driver import cancel_dialog, find_field


@pytest.mark.parametrize("field_name", ["Name", "Description", "Notes", "Motto", "Item notes"])
def test_undo_after_keystrokes_in_one_field_reverts_all_in_one_step(open_window, field_name):
    sheet = make_sheet_with(make_stack("Rope"))
    sheet = sheet.replace_character(replace(sheet.get_character(1), fields=(CustomField(label="Motto", value=""),)))
    driver = open_window(sheet)
    if field_name == "Item notes":
        driver.select_items("Rope")
    driver.type_into(field_name, "Ann")
    typed_sheet = driver.sheet
    assert driver.undo_count == 1
    driver.run_action(ActionId.UNDO)
    assert driver.sheet == sheet
    driver.run_action(ActionId.REDO)
    assert driver.sheet == typed_sheet


def test_undo_after_keystrokes_in_two_fields_reverts_only_last_field(open_window):
    driver = open_window(make_sheet())
    driver.type_into("Name", "Ann")
    driver.type_into("Description", "Scout")
    driver.run_action(ActionId.UNDO)
    assert (driver.selection.character.name, driver.selection.character.description) == ("Ann", "")


@pytest.mark.parametrize("field_name", ["Add gear", "Name", "Notes"])
def test_window_shortcuts_with_focus_in_text_field_run_their_actions(open_window, field_name):
    driver = open_window(make_sheet(name="Ann"))
    find_field(driver.window, field_name).setFocus()
    driver.queue_responses(cancel_dialog).press_keys("Ctrl+E", "Ctrl+K")
    assert (len(driver.dialogs.texts), driver.window.catalogue_panel.search_field.hasFocus()) == (1, True)
