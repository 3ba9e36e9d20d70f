"""The header, the load bar, the notes and the custom fields."""

from copy import replace

import pytest
from PySide6.QtGui import QAccessible

from haversack.model.character import CustomField
from haversack.presentation.character import StatKind
from haversack.ui.actions.ids import ActionId
from haversack.ui.features.files.opening import load_sample
from tests.factories import count_by_place, make_sheet
from tests.ui.driver import find_field, get_visible_text


def make_sheet_with_fields(**values):
    sheet, fields = make_sheet(), tuple(CustomField(label=label, value=value) for label, value in values.items())
    return sheet.replace_character(replace(sheet.get_character(1), fields=fields))


def type_strength(driver, text):
    field = driver.window.header.tiles[StatKind.ATTRIBUTE, "strength"].value_widget
    field.setFocus()
    driver.press_keys("Ctrl+A")
    driver.type_text(text + "\r")
    return field


@pytest.mark.parametrize("field_name", ["Name", "Description", "Notes"])
def test_character_field_on_typing_updates_sheet(open_window, field_name):
    driver = open_window(sheet := make_sheet())
    driver.type_into(field_name, "Red Ann")
    assert driver.selection.character == replace(sheet.get_character(1), **{field_name.lower(): "Red Ann"})


def test_custom_text_field_on_typing_updates_sheet(open_window):
    driver = open_window(make_sheet_with_fields(HP=7, Motto=""))
    driver.type_into("Motto", "Onward")
    assert [field.value for field in driver.selection.character.fields] == [7, "Onward"]


@pytest.mark.parametrize(("button_name", "expected"), [("one more", 8), ("one less", 6)])
def test_custom_counter_on_button_click_steps_only_its_value(open_window, button_name, expected):
    driver = open_window(make_sheet_with_fields(XP=100, HP=7))
    find_field(driver.window, f"HP: {button_name}").click()
    assert [field.value for field in driver.selection.character.fields] == [100, expected]
    assert find_field(driver.window, "HP").text() == str(expected)


def test_attribute_edit_updates_load_bar_speed_and_penalties(open_window):
    driver = open_window(load_sample("slots"))
    type_strength(driver, "8")
    assert driver.window.load_bar.accessibleName().startswith("Load: 12 slots, Heavily encumbered")
    assert driver.window.header.tiles[StatKind.SPEED, ""].value_widget.text() == "10 ft"
    assert "Disadvantage on physical saves" in get_visible_text(driver.window.penalty_panel)
    assert driver.list_menu_actions("Edit", "Undo")[0].text() == "&Undo Set Strength to 8"


@pytest.mark.parametrize(
    ("text", "expected_error"), [("lots", "must be a number"), ("=-3", "from 0 to 99"), ("1e99", "Strength")]
)
def test_attribute_field_with_invalid_text_shows_error_and_reverts(open_window, text, expected_error):
    driver = open_window(load_sample("slots"))
    field = type_strength(driver, text)
    assert expected_error in field.property("error_message")
    assert (field.text(), driver.undo_count) == ("14", 0)


def test_load_bar_on_arrow_keys_shows_threshold_derivation(open_window):
    driver = open_window(load_sample("slots"))
    driver.window.load_bar.setFocus()
    driver.press_keys("Right", "Right")
    assert driver.notice == "Encumbered is over 6: Strength 14 − 1 for Leather armour = 13; half is 6"
    interface = QAccessible.queryAccessibleInterface(driver.window.load_bar)
    assert interface.valueInterface().currentValue() == 12


def test_size_change_with_fitted_gear_offers_to_resize_it(open_window):
    driver = open_window(make_sheet("Worn: leather armour", "load-points"))
    driver.queue_responses({"Size": "small"}, "Resize the gear").run_action(ActionId.EDIT_SIZE)
    assert (count_by_place(driver.sheet, "Leather armour"), driver.report.load.total) == ({"worn": 1}, 5)
