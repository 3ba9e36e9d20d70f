"""Nothing that the user typed, or that another program saved, is lost without a message."""

from copy import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from haversack.document.recovery_files import get_recovery_directory
from haversack.model.character import CustomField
from haversack.storage.sheet_file import load_sheet, parse_sheet, serialise_sheet
from haversack.ui.actions.ids import ActionId
from haversack.ui.common import typing_history
from tests.factories import count_by_name, find_entry, import_gear, make_sheet
from tests.ui.driver import cancel_dialog, find_button, find_field, get_visible_text


def make_counter_sheet(gear="Item,Quantity,Place\nRope,1,9\nOil,3,12\nCrowbar,6,carried"):
    sheet = make_sheet(gear, name="Ann")
    return sheet.replace_character(replace(sheet.get_character(1), fields=(CustomField(label="Luck", value=17),)))


def add_bell_externally(path):
    path.write_bytes(serialise_sheet(import_gear(load_sheet(path).sheet, "bell")))


def get_luck(sheet):
    return sheet.characters[0].fields[0].value


@pytest.fixture
def driver(launch_window, sheet_path):
    sheet_path.write_bytes(serialise_sheet(make_counter_sheet()))
    return launch_window(sheet_path)


@pytest.mark.parametrize(
    "action_id", [ActionId.TIDY, ActionId.LIGHTEN, ActionId.PASTE, ActionId.EDIT_ITEM, ActionId.EDIT_CUSTOM_FIELDS]
)
def test_external_change_during_dialog_is_not_overwritten_without_prompt(driver, sheet_path, action_id):
    def change_file_and_accept(dialog):
        add_bell_externally(sheet_path)
        QTest.qWait(450)
        if name_field := next((f for f in dialog.findChildren(QLineEdit) if f.accessibleName() == "Name"), None):
            name_field.setText("Renamed")
        dialog.accept_button.click()

    QApplication.clipboard().setText("torch\ndagger")
    driver.select_items("Rope")
    driver.queue_responses(change_file_and_accept).run_action(action_id)
    assert driver.document.is_modified
    driver.queue_responses("Not now").run_action(ActionId.SAVE)
    assert "Bell" in count_by_name(load_sheet(sheet_path).sheet)


def test_external_change_during_cancelled_dialog_is_reloaded_afterwards(driver, sheet_path, qtbot):
    driver.queue_responses(lambda dialog: (add_bell_externally(sheet_path), QTest.qWait(450), dialog.reject()))
    driver.run_action(ActionId.TIDY)
    qtbot.waitUntil(lambda: "Bell" in count_by_name(driver.sheet))


def test_conflict_during_typing_takes_no_keystrokes(driver, sheet_path, qtbot):
    driver.type_into("Notes", "one")
    add_bell_externally(sheet_path)
    qtbot.waitUntil(lambda: "changed outside" in get_visible_text(driver.window))
    driver.type_text(" two")
    assert (driver.selection.character.notes, len(list(sheet_path.parent.iterdir()))) == ("one two", 1)
    find_button(driver.window, "Load theirs").click()
    assert "Bell" in count_by_name(driver.sheet)
    assert "changed outside" not in get_visible_text(driver.window.banner_area)


def test_unreadable_recovery_file_is_reported_once_and_kept(launch_window):
    get_recovery_directory().mkdir(parents=True)
    (get_recovery_directory() / "a.recovery").write_bytes(b'["", ""]\n{"format": 1, "charac')
    assert "could not be read" in get_visible_text(launch_window().window)
    assert "could not be read" not in get_visible_text(launch_window().window)
    assert [path.read_bytes()[-6:] for path in get_recovery_directory().iterdir()] == [b"charac"]


def type_over(driver, field_name, text):
    find_field(driver.window, field_name).setFocus()
    driver.press_keys("Ctrl+A")
    driver.type_text(text)


@pytest.mark.parametrize(("text", "expected"), [("-5", 12), ("+5", 22), ("=-5", -5), ("450+25", 475), ("9", 9)])
def test_counter_takes_changes_and_arithmetic(driver, text, expected):
    type_over(driver, "Luck", text + "\r")
    assert get_luck(driver.sheet) == expected


def test_every_quantity_input_takes_a_change(driver):
    driver.select_items("Crowbar")
    type_over(driver, "Quantity", "+2\r")
    driver.queue_responses({"Quantity": "-1"}).run_action(ActionId.SET_QUANTITY)
    driver.queue_responses({"Quantity": "+3"}).run_action(ActionId.EDIT_ITEM)
    view, row = driver.find_cell("Crowbar")
    view.region_model.setData(view.region_model.index(row), "-2*2")
    assert find_entry(driver.sheet, "Crowbar").quantity == 6 + 2 - 1 + 3 - 4


def test_uncommitted_number_is_in_the_recovery_file(driver, qtbot):
    type_over(driver, "Luck", "450+25")
    qtbot.waitUntil(lambda: any(get_recovery_directory().glob("*.recovery")))
    (path,) = get_recovery_directory().glob("*.recovery")
    qtbot.waitUntil(lambda: get_luck(parse_sheet(path.read_bytes().partition(b"\n")[2]).sheet) == 475)
    assert get_luck(driver.sheet) == 17
    driver.press_keys("Esc")
    qtbot.waitUntil(lambda: not path.exists())


def test_uncommitted_number_survives_an_external_change(driver, sheet_path):
    type_over(driver, "Luck", "45")
    sheet_path.write_bytes(sheet_path.read_bytes().replace(b'"value": 17', b'"value": 1'))
    QTest.qWait(500)
    driver.type_text("0\r")
    assert get_luck(driver.sheet) == 450


def test_closing_commits_arithmetic_and_stops_for_invalid_text(driver, sheet_path):
    type_over(driver, "Luck", "450+")
    assert not driver.window.close()
    type_over(driver, "Luck", "450+25")
    driver.queue_responses("Save").window.close()
    assert get_luck(load_sheet(sheet_path).sheet) == 475


@pytest.mark.parametrize(("field_name", "attribute"), [("Notes", "notes"), ("Description", "description")])
def test_undo_steps_end_at_word_boundaries_and_pauses(driver, monkeypatch, field_name, attribute):
    driver.type_into(field_name, "one two th")
    monkeypatch.setattr(typing_history, "monotonic", lambda: 10**9)
    driver.type_text("ree")
    for expected in ["one two th", "one two ", "one ", ""]:
        driver.run_action(ActionId.UNDO)
        assert getattr(driver.selection.character, attribute) == expected


def test_counters_dialog_keeps_or_reports_a_value_without_a_name(open_window):
    def fill_values(dialog):
        values = [field for field in dialog.findChildren(QLineEdit) if field.accessibleName() == "Value"]
        values[0].setText("12")
        values[1].setText("3")
        dialog.accept_button.click()
        assert "Name cannot be empty" in get_visible_text(dialog)
        values[1].clear()
        dialog.accept_button.click()

    driver = open_window(make_sheet())
    driver.queue_responses(fill_values).run_action(ActionId.EDIT_CUSTOM_FIELDS)
    assert [field.value for field in driver.selection.character.fields] == [12]


def test_another_row_takes_the_focus_and_overlaps_nothing(driver):
    def add_rows(dialog):
        driver.qtbot.waitUntil(lambda: dialog.isActiveWindow() or bool(dialog.activateWindow()))
        for _index in range(14):
            find_button(dialog, "Another row").click()
        QTest.qWait(50)
        names = [field for field in dialog.findChildren(QLineEdit) if field.accessibleName() == "Name"]
        assert names[-1].hasFocus()
        assert names[-1].visibleRegion().boundingRect() == names[-1].rect()
        assert not names[-1].geometry().intersects(names[-2].geometry())
        cancel_dialog(dialog)

    driver.queue_responses(add_rows).run_action(ActionId.EDIT_CUSTOM_FIELDS)


def test_import_applies_a_correction_that_is_still_being_typed(open_window):
    def correct_quantity(dialog):
        dialog.table.setCurrentIndex(dialog.row_model.index(0, 2))
        dialog.table.edit(dialog.table.currentIndex())
        QTest.keyClicks(dialog.table.findChild(QLineEdit), "7")
        dialog.accept_button.click()

    QApplication.clipboard().setText("torch\ndagger")
    (driver := open_window(make_sheet())).queue_responses(correct_quantity).run_action(ActionId.PASTE)
    assert count_by_name(driver.sheet) == {"Torch": 7, "Dagger": 1}


def test_purse_keeps_its_amount_after_an_exchange(open_window):
    def exchange_then_gain(dialog):
        QTest.keyClicks(find_field(dialog, "Amount"), "3 gp")
        find_button(dialog, "Exchange").click()
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    driver = open_window(make_sheet("100 sp"))
    driver.queue_responses(exchange_then_gain, "Exchange").run_action(ActionId.EDIT_PURSE)
    assert driver.purse_text == "13 gp"


@pytest.mark.parametrize(
    ("menu_path", "expected_name"),
    [
        (("File", "Save As"), "St. Odo.haversack"),
        (("File", "Export", "PDF"), "St. Odo.pdf"),
        (("Rules", "Export"), "St. Odo.toml"),
    ],
)
def test_file_name_with_a_dot_gets_its_suffix_and_an_overwrite_prompt(driver, tmp_path, menu_path, expected_name):
    (tmp_path / expected_name).write_bytes(b"old")
    driver.queue_responses(tmp_path / "St. Odo", "Replace").choose_menu(*menu_path)
    assert (tmp_path / expected_name).read_bytes() != b"old"
    assert not (tmp_path / "St. Odo").exists()
