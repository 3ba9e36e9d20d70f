"""What the window says, and what stays where it is, during play."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.ui.actions.ids import ActionId
from haversack.ui.features.files.opening import load_sample
from tests.factories import count_by_name, count_by_place, make_sheet, make_sheet_with, make_stack
from tests.ui.driver import cancel_dialog, find_field, get_visible_text

# Shortcuts that macOS (where Ctrl is Cmd), Windows or an input method takes.
RESERVED_SHORTCUTS = "Ctrl+Space; Ctrl+Tab; Ctrl+H; Ctrl+M; Ctrl+`; Ctrl+,; Ctrl+Shift+3; Ctrl+Shift+4; Ctrl+Shift+5; "
RESERVED_SHORTCUTS += "Ctrl+Shift+Q; Ctrl+Shift+U; Ctrl+Shift+E; Ctrl+.; Ctrl+Esc; Alt+Space; Alt+Tab; F10; F11"


def test_sale_lists_each_item_and_keeps_one_without_a_price(open_window):
    def check_and_sell(dialog):
        assert [find_field(dialog, f"Price of {name}").text() for name in ("Lamp", "Idol")] == ["7 cp", ""]
        assert "Idol has no price, and is kept" in get_visible_text(dialog)
        dialog.accept_button.click()

    driver = open_window(make_sheet_with(make_stack("Lamp", price="0.15"), make_stack("Idol")))
    driver.select_items("Lamp", "Idol")
    driver.queue_responses(check_and_sell).run_action(ActionId.SELL_ITEMS)
    assert (count_by_name(driver.sheet), driver.notice) == ({"Idol": 1, "Copper": 7}, "Sold Lamp for 7 cp.")
    driver.select_items("Idol")
    driver.queue_responses({"Price of Idol": "0"}).run_action(ActionId.SELL_ITEMS)
    assert count_by_name(driver.sheet) == {"Copper": 7}


def test_undo_and_redo_name_the_edit_and_show_its_member(open_window):
    driver = open_window(add_member(make_sheet(name="Ann"), MemberKind.HIRELING, "Bo").sheet)
    driver.selection.select_character(2)
    driver.type_text("rope\r")
    for action_id, expected in [
        (ActionId.UNDO, "Undone for Bo: Add Rope."),
        (ActionId.REDO, "Redone for Bo: Add Rope."),
    ]:
        driver.selection.select_character(1)
        driver.run_action(action_id)
        assert (driver.notice, driver.selection.character_id) == (expected, 2)


def test_no_shortcut_is_reserved_by_a_platform(open_window):
    driver = open_window(make_sheet("3 torches"))
    shortcuts = {*action.shortcuts() for actions in driver.window.action_manager.actions.values() for action in actions}
    assert shortcuts.isdisjoint(QKeySequence.listFromString(RESERVED_SHORTCUTS))
    driver.select_items("Torch")
    driver.press_keys("Ctrl+J", "P", "Right", "Space")
    assert count_by_place(driver.sheet, "Torch") == {6: 2, 7: 1}


def test_notice_states_a_change_of_level_and_speed(open_window):
    driver = open_window(make_sheet("2 crowbars"))
    driver.type_text("shovel\r")
    assert driver.notice == "Added Shovel to slot 8. Now Lightly encumbered, 25 ft."
    driver.select_items("Shovel")
    driver.run_action(ActionId.STEP_QUANTITY, 1)
    assert "Now Unencumbered, 30 ft." in driver.notice


def test_buttons_counters_and_notes_stay_in_place_as_the_selection_changes(open_window):
    driver = open_window(load_sample("slots"))
    window, positions = driver.window, {}
    for names in [(), ("Rope",), ("Oil",), ("Waterskin",), ("Leather armour",), ("Gold",), ("Rope", "Oil"), ()]:
        driver.select_items(*names)
        QTest.qWait(20)
        stationary = [window.notes_panel, window.custom_field_panel]
        assert all(widget.isVisible() for widget in stationary)
        for widget in [*stationary, *window.inspector_host.findChildren(QPushButton)]:
            if widget.isVisible():
                position = widget.mapTo(window, QPoint())
                assert positions.setdefault(widget, position) == position, (names, widget)


def test_fetch_roll_shows_a_large_total(open_window):
    driver = open_window(make_sheet("rope"))
    driver.select_items("Rope")
    driver.run_action(ActionId.ROLL_FETCH)
    label = driver.inspector.fetch_panel.total_label
    assert (label.isVisible(), label.text().isdecimal(), label.font().pixelSize() >= 28) == (True, True, True)


@pytest.mark.parametrize("rules", ["slots", "load-points"])
def test_carried_grows_to_show_a_dozen_items(open_window, rules):
    stacks = [make_stack(f"Ornate candlestick {number}", place="carried") for number in range(12)]
    view, _row = open_window(make_sheet_with(*stacks, rules=rules)).find_cell("carried")
    QTest.qWait(50)
    assert view.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize(
    ("text", "size", "expected"), [("bedroll", 2, "0.875 LP"), ("longsword", 2, "1.5 LP"), ("chain mail", 1, "AC +6")]
)
def test_catalogue_shows_the_cost_to_this_character_and_the_armour_bonus(open_window, text, size, expected):
    driver = open_window(make_sheet(rules="load-points" if "LP" in expected else "slots", size=size))
    driver.type_text(text)
    assert expected in driver.window.catalogue_panel.view.result_model.rows[0].format_details(driver.report)


def test_party_list_scrolls_in_a_short_window(open_window):
    sheet = make_sheet()
    for _index in range(5):
        sheet = add_member(sheet, MemberKind.HIRELING).sheet
    window = open_window(sheet).window
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(window.minimumSize())
    QTest.qWait(100)
    panel = window.party_panel
    assert panel.view.geometry().bottom() < panel.speed_label.y()
    assert panel.view.verticalScrollBar().maximum() > 0


def test_new_sheet_asks_for_name_game_size_scores_and_pack(open_window):
    def fill_form(dialog):
        find_field(dialog, "Name").setText("Odo")
        for name, text in {"Game": "5e", "Size": "Small", "Starting pack": "Explorer's pack"}.items():
            find_field(dialog, name).setCurrentText(text)
        dialog.score_inputs["strength"].setText("15")
        dialog.accept_button.click()

    driver = open_window(make_sheet("rope"))
    driver.queue_responses(cancel_dialog).run_action(ActionId.NEW_SHEET)
    assert count_by_name(driver.sheet) == {"Rope": 1}
    driver.queue_responses({}).run_action(ActionId.NEW_SHEET)
    assert (driver.sheet, driver.document.is_modified) == (make_sheet(), False)
    driver.queue_responses(fill_form).run_action(ActionId.NEW_SHEET)
    report = driver.report
    assert (report.character.name, report.rules.id, report.layout.size.name) == ("Odo", "5e", "Small")
    assert (report.thresholds[0].value, count_by_name(driver.sheet)["Torch"], driver.document.is_modified) == (
        225,
        10,
        True,
    )


@pytest.mark.parametrize(
    ("menu_text", "expected"),
    [
        ("Name", ["Anvil", "Dagger", "Ruby"]),
        ("Load", ["Anvil", "Dagger", "Ruby"]),
        ("Value", ["Ruby", "Anvil", "Dagger"]),
        ("Kind", ["Dagger", "Ruby", "Anvil"]),
    ],
)
@pytest.mark.parametrize("place", ["backpack", "stash"])
def test_lists_sort_as_one_undo_step(open_window, menu_text, expected, place):
    stacks = [
        make_stack("Ruby", place=place, kind="gem", weight=0, price=50),
        make_stack("Dagger", place=place, kind="weapon", weight=1, price=2),
        make_stack("Anvil", place=place, weight=50, price=9),
    ]
    driver = open_window(make_sheet_with(*stacks, rules="5e"))
    driver.choose_menu("Character", "Sort", menu_text)
    QApplication.processEvents()
    rows = driver.find_cell("Ruby")[0].region_model.rows
    assert ([cell.entry.item.name for cell in rows if cell.entry], driver.undo_count) == (expected, 1)
