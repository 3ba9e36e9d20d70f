"""Regressions in text fields, search, counters, placement, notices and file dialogs."""

from copy import replace
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from haversack.engine.inventory.edits import use_item
from haversack.model.character import CustomField
from haversack.presentation.fetch import format_fetch_odds
from haversack.storage.catalogue import Catalogue
from haversack.ui.actions.ids import ActionId
from haversack.ui.features.catalogue.results import search_catalogue
from haversack.ui.features.inventory import delegates
from haversack.ui.features.inventory.delegates import CellState
from tests.factories import (
    add_members,
    count_by_name,
    find_entry,
    load_test_rules,
    make_sheet,
    make_sheet_with,
    make_stack,
)
from tests.ui.driver import cancel_dialog, find_field


def make_sheet_with_character(**fields):
    sheet = make_sheet()
    return sheet.replace_character(replace(sheet.get_character(1), **fields))


def resize_to_minimum(window):
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1040, 581)
    QTest.qWait(100)


@pytest.mark.parametrize("field_name", ["Notes", "Description"])
def test_undo_puts_cursor_at_end_of_changed_text(open_window, field_name):
    driver = open_window(make_sheet_with_character(**{field_name.lower(): "🗡 one two"}))
    find_field(driver.window, field_name).setFocus()
    driver.press_keys("End", "Left", "Left", "Left", "Left")
    driver.type_text("x")
    driver.press_keys("Ctrl+Z")
    driver.type_text("!")
    assert getattr(driver.selection.character, field_name.lower()) == "🗡 one! two"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("armour", "Chain mail"),
        ("Armor", "Chain mail"),
        ("weapon", "Dagger"),
        ("weapons", "Dagger"),
        ("ammunition", "Arrow"),
        ("coins", "Gold"),
        ("pack", "Explorer's pack"),
        ("tools", "tools"),
        ("belt", "belt"),
    ],
)
def test_search_for_heading_or_kind_name_lists_items(text, expected):
    rows, is_typed_list = search_catalogue(text, Catalogue(load_test_rules("slots")))
    assert not is_typed_list
    assert any(expected in row.format_title() for row in rows)


@pytest.mark.parametrize(
    ("stored", "text", "expected"),
    [
        *[(10, "12+3", 15), (10, "1,200", 1200), (10, "+2", 12), (10, "-3", 7), (10, "=-5", -5), (10, "1d6", "1d6")],
        *[(None, "12+3", 15), (None, "1,200", 1200), (None, "+2", 2), (None, "-5", -5)],
        *[(None, "3/4", "3/4"), (None, "1d6", "1d6"), (None, "007", "007")],
        *[(-5, None, -5), (-5, "-5", -10), ("+2", None, "+2")],
    ],
)
def test_counters_dialog_evaluates_arithmetic(open_window, stored, text, expected):
    fields = () if stored is None else (CustomField(label="HP", value=stored),)
    driver = open_window(make_sheet_with_character(fields=fields))
    driver.queue_responses({} if text is None else {"Value": text}).run_action(ActionId.EDIT_CUSTOM_FIELDS)
    assert [field.value for field in driver.selection.character.fields] == [expected]


def test_text_field_with_maximum_shows_whole_label(open_window):
    window = open_window(
        make_sheet_with_character(fields=(CustomField(label="Wizard spells", value="3d8", maximum=12),))
    ).window
    resize_to_minimum(window)
    label = next(label for label in window.custom_field_panel.findChildren(QLabel) if "of 12" in label.text())
    assert label.width() >= label.sizeHint().width()


def test_using_up_one_of_two_stacks_reports_no_depletion():
    sheet = make_sheet("Belt: torch\nBackpack: 2 torches")
    entry = next(entry for entry in sheet.get_character(1).entries if entry.quantity == 1)
    result = use_item(sheet, 1, entry.id)
    assert (list(result.events), len(result.sheet.get_character(1).entries)) == ([], 1)


def test_fetch_result_is_scrolled_into_view(open_window):
    sheet, fields = make_sheet("rope, 12 crowbars"), tuple(CustomField(label=label) for label in ("HP", "XP", "Ki"))
    # The penalties and the counters take height from the inspector.
    driver = open_window(sheet.replace_character(replace(sheet.get_character(1), fields=fields)))
    resize_to_minimum(driver.window)
    driver.select_items("Rope")
    driver.run_action(ActionId.ROLL_FETCH)
    QTest.qWait(50)
    label = driver.inspector.fetch_panel.result_label
    assert label.visibleRegion().boundingRect().height() == label.height()


@pytest.mark.parametrize(
    ("probability", "expected"), [("0", "0%"), ("1/400", "1%"), ("169/400", "42%"), ("399/400", "99%"), ("1", "100%")]
)
def test_fetch_odds_are_whole_percentages(probability, expected):
    assert format_fetch_odds(SimpleNamespace(success_probability=Fraction(probability))) == expected


@pytest.mark.parametrize("rules", ["slots", "load-points"])
@pytest.mark.parametrize("gear", ["shortbow, shield", "shield, shortbow", "2 shortbows"])
def test_automatic_placement_leaves_both_hands_to_a_two_handed_weapon(gear, rules):
    entries = make_sheet(gear, rules).get_character(1).entries
    assert sum(entry.place in (1, 2) for entry in entries) == 1


def test_sale_preview_explains_a_price_that_rounds_to_zero(open_window):
    driver = open_window(make_sheet_with(make_stack("Chalk", price="0.01"), make_stack("Lamp", price=1)))
    driver.select_items("Chalk", "Lamp")
    driver.queue_responses(cancel_dialog).run_action(ActionId.SELL_ITEMS)
    assert "Chalk would sell for less than the smallest coin, and is kept." in driver.dialogs.texts[0]


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2009"])
def test_typed_list_accepts_unicode_spaces(space):
    sheet = make_sheet("- 3 torches\n1. rope\n* 20 gp".replace(" ", space))
    assert count_by_name(sheet) == {"Torch": 3, "Rope": 1, "Gold": 20}


@pytest.mark.parametrize("menu_path", [("File", "Save As"), ("File", "Export", "PDF")])
def test_file_dialog_opens_in_directory_of_command_line_file(launch_window, sheet_path, menu_path):
    def check_directory(dialog):
        assert Path(dialog.directory().path()) == sheet_path.parent
        dialog.reject()

    launch_window(sheet_path).queue_responses(check_directory).choose_menu(*menu_path)


def test_attaching_recovered_work_with_stale_digest_shows_conflict_banner(open_window, sheet_path, qtbot):
    driver = open_window(make_sheet())
    driver.window.binding.attach_sheet(make_sheet("bell"), sheet_path, "stale digest", is_modified=True)
    qtbot.waitUntil(lambda: "was changed outside" in driver.banner_text, timeout=2000)


def test_animal_has_its_own_placeholders(open_window):
    driver = open_window(add_members(make_sheet(), "mule"))
    driver.selection.select_character(2)
    placeholders = [driver.find_cell(place)[0].placeholder for place in ("worn", "carried")]
    assert placeholders == ["Saddle, harness, barding", "Sacks, chests, bulky loads"]


def test_draw_action_is_disabled_for_a_held_item(open_window):
    driver = open_window(make_sheet("dagger, rope"))
    for name, expected in [("Dagger", False), ("Rope", True)]:
        driver.select_items(name)
        assert driver.window.action_manager.is_enabled(ActionId.DRAW_ITEM) == expected


@pytest.mark.parametrize(("width", "expected"), [(100, False), (180, True)])
def test_shared_slot_row_has_step_buttons_only_if_the_name_stays_visible(open_window, width, expected):
    driver = open_window(make_sheet("3 torches"))
    state = CellState(is_selected=True, is_hovered=False, is_focused=False, is_dragged=False)
    delegate = driver.find_cell("Torch")[0].delegate
    assert delegate.get_badge(find_entry(driver.sheet, "Torch"), QRect(0, 0, width, 20), state).has_buttons == expected


def test_slot_tile_wraps_container_details_instead_of_eliding(open_window, monkeypatch):
    def record_text(_painter, rect, text, size, *_arguments, **_options):
        if delegates.get_text_width(text, size) <= rect.width():
            unelided_lines.append(text)

    unelided_lines = []
    monkeypatch.setattr(delegates, "draw_text", record_text)
    open_window(make_sheet("- Bag of holding\n  - rope")).window.grab()
    assert "holds 10 of 500 lb, weightless" in " ".join(unelided_lines)
