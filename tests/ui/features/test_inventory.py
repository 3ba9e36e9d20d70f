"""The board, the inspector and the actions on items."""

from copy import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QLineEdit

from haversack.engine.party import give_entries
from haversack.ui.actions.ids import ActionId
from haversack.ui.features.files.opening import load_sample
from tests.factories import (
    add_members,
    count_by_name,
    count_by_place,
    find_entry,
    make_sheet,
    make_sheet_with,
    make_stack,
)
from tests.strategies import GEAR
from tests.ui.driver import find_button, find_field, get_visible_text, requires_pointer

# Keyboard


def test_keyboard_alone_adds_moves_splits_and_deletes(open_window):
    driver = open_window(make_sheet())
    driver.type_text("10 pitons\r")
    driver.press_keys("Ctrl+J")
    assert driver.cursor_text == "Slot 6, Backpack: Piton, 10/10; DC 6"
    driver.press_keys("Space", "Down", "Space")
    driver.queue_responses({"Split off": "4"}).press_keys("/")
    assert count_by_place(driver.sheet, "Piton") == {11: 6, 6: 4}
    driver.press_keys("Del")
    assert count_by_place(driver.sheet, "Piton") == {11: 6}
    driver.press_keys("Ctrl+Z", "Ctrl+Z")
    assert count_by_place(driver.sheet, "Piton") == {11: 10}


def test_tab_from_board_focuses_inspector_and_backtab_returns_to_selection(open_window):
    driver = open_window(load_sample("slots"))
    driver.press_keys("Ctrl+J")
    driver.move_cursor_to("Lantern")
    driver.press_keys("Tab")
    assert driver.inspector.edit_button.hasFocus()
    driver.press_keys("Shift+Tab")
    assert "Lantern" in driver.cursor_text


def test_keyboard_drop_on_container_in_shared_slot_moves_entry_inside(open_window):
    driver = open_window(make_sheet("Item,Place\nOil,1\nTorch,6\nSack,6"))
    driver.press_keys("Ctrl+J", "Space")
    driver.move_cursor_to("Sack")
    assert driver.notice.startswith("Move Oil to Sack.")
    driver.press_keys("Space")
    assert count_by_place(driver.sheet, "Oil") == {"Sack": 1}


def test_escape_during_keyboard_drag_cancels_it(open_window):
    driver = open_window(make_sheet("Hands: dagger"))
    driver.press_keys("Ctrl+J", "Space", "Down")
    assert driver.window.drag.payload
    driver.press_keys("Esc")
    assert (driver.window.drag.payload, driver.undo_count) == (None, 0)


def test_keyboard_drop_on_invalid_target_returns_cursor_to_selection(open_window):
    driver = open_window(make_sheet("Hands: dagger"))
    driver.press_keys("Ctrl+J", "Space")
    driver.move_cursor_to("Worn")
    driver.press_keys("Space")
    assert "cannot be worn" in driver.notice
    assert "Dagger" in driver.cursor_text


# Board


def test_list_after_undo_of_overflow_restores_scroll_range(open_window):
    driver = open_window(make_sheet())
    view, _row = driver.find_cell("carried")
    for length in range(1, 12):
        driver.type_text(f"Carried: {'i' * length}\r")
        driver.activate_window()
        expected = view.verticalScrollBar().maximum()
        driver.type_text("Carried: a1, b1, c1, d1, e1, f1, g1, h1, j1, k1, l1, m1, n1\r")
        driver.press_keys("Ctrl+Z")
        assert view.verticalScrollBar().maximum() == expected


@requires_pointer
def test_quantity_badge_on_click_steps_or_takes_typed_number(open_window):
    driver = open_window(make_sheet("Item,Quantity,Place\nTorch,3,6\nRope,1,7\nArrow,14,8"))
    driver.click_on("Arrow")
    view, row = driver.find_cell("Arrow")
    assert view.get_badge(row).text == "14/20"
    rect = view.get_badge(row).rect.translated(view.viewport().mapToGlobal(QPoint()))
    driver.click_on(QPoint(rect.left() + 6, rect.center().y()))
    assert count_by_place(driver.sheet, "Arrow") == {8: 13}
    driver.click_on(rect.center())
    driver.type_text("25\r")
    assert count_by_place(driver.sheet, "Arrow") == {8: 20, 9: 5}


@requires_pointer
@pytest.mark.parametrize(("key", "expected_notice"), [("Return", "Quantity must be a number"), ("Esc", "Slot 8")])
def test_quantity_badge_with_invalid_text_closes_editor_without_edit(open_window, key, expected_notice):
    driver = open_window(make_sheet("Item,Quantity,Place\nArrow,14,8"))
    driver.click_on("Arrow")
    view, row = driver.find_cell("Arrow")
    driver.click_on(view.viewport().mapToGlobal(view.get_badge(row).rect.center()))
    driver.type_text("lots")
    driver.press_keys(key)
    assert driver.notice.startswith(expected_notice)
    assert (driver.undo_count, view.hasFocus(), driver.selection.single_entry.item.name) == (0, True, "Arrow")


def test_name_with_markup_is_displayed_literally(open_window):
    name = "<b>Axe</b> & מגן 🛡"
    driver = open_window(make_sheet_with(make_stack(name, place=6), name=name))
    driver.select_items(name)
    view, row = driver.find_cell(name)
    tooltip = view.region_model.index(row).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tooltip).toPlainText().startswith(name)
    labels = [label for label in driver.window.findChildren(QLabel) if "Axe" in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    driver.run_action(ActionId.DELETE_ITEMS)
    assert driver.list_menu_actions("Edit", "Undo")[0].text() == "&Undo Delete <b>Axe</b> && מגן 🛡"


def test_context_menu_on_item_lists_applicable_actions_and_runs_them(open_window):
    driver = open_window(make_sheet("Backpack: rope, lantern"))
    actions = driver.open_context_menu("Lantern")
    assert set(actions) >= {"To Hand", "Stash", "Edit", "Delete", "Cut", "Copy", "Paste"}
    assert not set(actions) & {"Split", "Put On", "Give"}
    actions["Delete"].trigger()
    assert count_by_name(driver.sheet) == {"Rope": 1}


def test_context_menu_on_empty_slot_lists_actions_that_add_gear(open_window):
    assert list(open_window(make_sheet()).open_context_menu(7)) == ["Add Gear", "New Item", "Paste"]


# Inspector


def test_item_notes_on_typing_update_only_selected_item(open_window):
    driver = open_window(make_sheet("rope, lantern"))
    lantern = find_entry(driver.sheet, "Lantern")
    driver.select_items("Rope")
    find_field(driver.window, "Item notes").selectAll()
    driver.type_into("Item notes", "Frayed end")
    assert (find_entry(driver.sheet, "Rope").item.notes, find_entry(driver.sheet, "Lantern")) == ("Frayed end", lantern)


@pytest.mark.parametrize(("button_name", "expected"), [("one more", 3), ("one less", 1)])
def test_inspector_quantity_on_button_click_steps_by_one(open_window, button_name, expected):
    driver = open_window(make_sheet_with(make_stack("Dart", 2, bulk="minor", stack=10)))
    driver.select_items("Dart")
    find_field(driver.window, f"Quantity: {button_name}").click()
    assert count_by_name(driver.sheet) == {"Dart": expected}


@pytest.mark.parametrize(("button_name", "expected"), [("one more", 3), ("one less", 1)])
def test_inspector_charges_on_button_click_step_by_one(open_window, button_name, expected):
    driver = open_window(make_sheet_with(make_stack("Wand", charges=2, max_charges=5)))
    driver.select_items("Wand")
    find_field(driver.window, f"Charges: {button_name}").click()
    assert (find_entry(driver.sheet, "Wand").item.charges, count_by_name(driver.sheet)) == (expected, {"Wand": 1})


def test_fetch_of_non_expendable_item_offers_only_drawing(open_window):
    driver = open_window(make_sheet("Backpack: lantern"))
    driver.select_items("Lantern")
    driver.run_action(ActionId.SEARCH_PACK)
    panel = driver.inspector.fetch_panel
    assert (panel.use_button.isVisible(), find_button(panel, "To hand").isVisible()) == (False, True)


def test_fetch_roll_on_success_shows_result_and_uses_item(open_window):
    driver = open_window(make_sheet_with(make_stack("Potion", 2, 9, bulk="minor", consumable=True), dexterity=12))
    driver.select_items("Potion")
    panel = driver.inspector.fetch_panel
    assert (panel.odds_label.text(), panel.rounds_label.text()) == ("65%", "2 rounds")
    panel.random.seed(5)
    driver.run_action(ActionId.ROLL_FETCH)
    assert panel.result_label.text() == "Rolled 20 +1 = 21: found it."
    find_button(panel, "Use now").click()
    assert count_by_place(driver.sheet, "Potion") == {9: 1}


# Dialogs and actions


def test_item_editor_on_save_stores_typed_name(open_window):
    driver = open_window(make_sheet_with(make_stack("Rope")))
    driver.select_items("Rope")
    driver.queue_responses({"Name": "Silk cord"}).run_action(ActionId.EDIT_ITEM)
    assert count_by_name(driver.sheet) == {"Silk cord": 1}


def test_item_editor_with_invalid_value_stays_open_until_corrected(open_window):
    def edit_weight(dialog):
        find_field(dialog, "Weight each (lb)").setText("-4")
        find_button(dialog, "Save").click()
        assert "Weight each (lb) cannot be negative" in get_visible_text(dialog)
        find_field(dialog, "Weight each (lb)").setText("4")
        find_button(dialog, "Save").click()

    driver = open_window(sheet := make_sheet("rope"))
    driver.select_items("Rope")
    driver.queue_responses(edit_weight).run_action(ActionId.EDIT_ITEM)
    assert find_entry(driver.sheet, "Rope").item == replace(find_entry(sheet, "Rope").item, weight=4)


@pytest.mark.parametrize("stack", GEAR, ids=lambda stack: stack.item.name[:10])
def test_item_editor_saved_without_input_changes_nothing(open_window, stack):
    driver = open_window(make_sheet_with(stack))
    driver.selection.select_entries([1])
    driver.queue_responses("Save").run_action(ActionId.EDIT_ITEM)
    assert driver.undo_count == 0


def test_quantity_dialog_with_excessive_value_names_its_range(open_window):
    def enter_excessive_value(dialog):
        dialog.findChild(QLineEdit).setText("99999999999")
        find_button(dialog, "Set").click()
        assert "from 0 to 10,000,000" in get_visible_text(dialog)
        dialog.reject()

    driver = open_window(make_sheet("rope"))
    driver.select_items("Rope")
    driver.queue_responses(enter_excessive_value).run_action(ActionId.SET_QUANTITY)
    assert driver.undo_count == 0


def test_cut_and_paste_between_windows_moves_container_with_contents(open_window):
    first, second = open_window(make_sheet("- Sack\n  - 2 rubies\n- Rope")), open_window(make_sheet(rules="5e"))
    first.select_items("Sack")
    first.run_action(ActionId.CUT)
    second.press_keys("Ctrl+V")
    assert (count_by_name(first.sheet), count_by_place(second.sheet, "rubies")) == ({"Rope": 1}, {"Sack": 2})


def test_delete_of_filled_container_can_keep_contents(open_window):
    driver = open_window(make_sheet("- Sack\n  - Rope"))
    driver.select_items("Sack")
    driver.queue_responses("Keep them").run_action(ActionId.DELETE_ITEMS)
    assert count_by_name(driver.sheet) == {"Rope": 1}


@pytest.mark.parametrize(("kind", "expected_purse"), [("gear", "15 gp"), ("gem", "30 gp")])
def test_sell_at_default_price_pays_half_for_gear_and_full_for_gems(open_window, kind, expected_purse):
    driver = open_window(make_sheet_with(make_stack("Idol", kind=kind, price=30)))
    driver.select_items("Idol")
    driver.queue_responses("Sell").run_action(ActionId.SELL_ITEMS)
    assert (driver.purse_text, count_by_name(driver.sheet)["Idol"]) == (expected_purse, 0)


def test_purse_after_gain_payment_and_purchase_holds_remainder(open_window):
    driver = open_window(make_sheet())
    driver.queue_responses({"Amount": "12 gp"}).run_action(ActionId.EDIT_PURSE)
    driver.queue_responses({"Amount": "-5 sp"}).run_action(ActionId.EDIT_PURSE)
    driver.press_keys("Ctrl+K")
    driver.type_text("2 daggers")
    driver.press_keys("Shift+Return")
    assert (driver.purse_text, count_by_name(driver.sheet)["Dagger"]) == ("7 gp, 5 sp", 2)


def test_find_of_nested_item_selects_owner_and_expands_container(open_window):
    sheet = add_members(make_sheet("- Sack\n  - Rope"), "mule")
    driver = open_window(give_entries(sheet, 1, [find_entry(sheet, "Sack").id], 2).sheet)
    driver.queue_responses({"Find": "ropes"}).run_action(ActionId.FIND)
    selection = driver.selection
    assert (selection.character_id, selection.single_entry.item.name, len(selection.expanded_ids)) == (2, "Rope", 1)


def test_tidy_and_lighten_preview_effect_and_apply_on_accept(open_window):
    driver = open_window(make_sheet("Item,Place\nTorch,7\nTorch,9\nRope,12\nLantern,20", name="Ann"))
    driver.queue_responses("Tidy").run_action(ActionId.TIDY)
    driver.queue_responses("Do it").run_action(ActionId.LIGHTEN)
    assert "Ann: 4 slots, Lightly encumbered, 25 ft → 3 slots" in driver.dialogs.texts[0]
    assert (count_by_place(driver.sheet, "Rope"), driver.undo_count) == ({"stash": 1}, 2)


@pytest.mark.parametrize("menu_path", [("Item", "Open or Close"), ("Rules", "Switch To", "Load-Points")])
def test_rebuilding_the_views_keeps_the_selection(open_window, menu_path):
    driver = open_window(make_sheet("longsword, sack"))
    driver.select_items("Sack")
    driver.press_keys("Ctrl+J")
    driver.choose_menu(*menu_path)
    assert driver.selection.single_entry.item.name == "Sack"
