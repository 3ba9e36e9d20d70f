"""Opening, saving and exporting, with their failures and conflicts."""

import shutil

import pytest

from haversack.cli import main
from haversack.document.recovery_files import get_recovery_directory
from haversack.storage.sheet_file import load_sheet
from haversack.ui.actions.ids import ActionId
from tests.factories import count_by_name, make_sheet
from tests.ui.driver import cancel_dialog


def read_item_names(path):
    return set(count_by_name(load_sheet(path).sheet))


def overwrite_sheet(path):
    """Replace the file with an empty sheet for Bo."""
    assert main(["new", str(path), "--force", "--name", "Bo"]) == 0


def resolve_conflict(driver, choice, saves_immediately):
    if saves_immediately:
        driver.queue_responses(choice).run_action(ActionId.SAVE)
    else:
        driver.press_banner_button(choice)


@pytest.fixture
def modified_driver(launch_window, sheet_path):
    """A window on `sheet_path`, with an unsaved Bell."""
    driver = launch_window(sheet_path)
    driver.type_text("bell\r")
    return driver


def test_recovery_file_survives_cancelled_prompt_and_is_deleted_on_save(modified_driver, sheet_path, qtbot):
    driver, directory = modified_driver, get_recovery_directory()
    qtbot.waitUntil(lambda: any(directory.glob("*.recovery")))
    driver.queue_responses("Cancel").run_action(ActionId.NEW_SHEET)
    assert (driver.document.is_modified, any(directory.glob("*.recovery"))) == (True, True)
    driver.queue_responses("Save").window.close()
    assert (read_item_names(sheet_path), list(directory.iterdir())) == ({"Rope", "Bell"}, [])


@pytest.mark.parametrize("cause", ["read-only", "is missing"])
def test_save_failure_names_cause_and_offers_save_as(modified_driver, sheet_path, tmp_path, cause):
    driver = modified_driver
    sheet_path.chmod(0o444) if cause == "read-only" else shutil.rmtree(sheet_path.parent)
    driver.queue_responses("Cancel").run_action(ActionId.SAVE)
    assert cause in driver.dialogs.texts[0]
    assert driver.window.isWindowModified()
    driver.queue_responses("Save As", tmp_path / "other").run_action(ActionId.SAVE)
    assert read_item_names(tmp_path / "other.haversack") == {"Rope", "Bell"}
    assert not driver.window.isWindowModified()


def test_backup_restore_is_one_undo_step_and_leaves_file_unchanged(modified_driver, sheet_path):
    driver = modified_driver
    driver.run_action(ActionId.SAVE)
    driver.list_menu_actions("File", "Earlier")[-1].trigger()
    assert (set(count_by_name(driver.sheet)), driver.undo_count) == ({"Rope"}, 2)
    assert read_item_names(sheet_path) == {"Rope", "Bell"}


def test_open_of_corrupt_file_offers_backup_and_leaves_file_unchanged(launch_window, sheet_path, dialogs):
    overwrite_sheet(sheet_path)
    sheet_path.write_bytes(corrupt_data := sheet_path.read_bytes()[:300])
    dialogs.responses.append("Open the good copy")
    driver = launch_window(sheet_path)
    driver.wait_for_dialogs()
    assert "cut short" in dialogs.texts[0]
    assert (driver.selection.character.name, driver.window.binding.path) == ("Bo", None)
    assert sheet_path.read_bytes() == corrupt_data
    assert len(driver.list_menu_actions("File", "Earlier")) == 2


def test_external_change_without_local_changes_reloads_as_one_undo_step(launch_window, sheet_path, qtbot):
    driver = launch_window(sheet_path)
    overwrite_sheet(sheet_path)
    qtbot.waitUntil(lambda: driver.selection.character.name == "Bo")
    assert not driver.document.is_modified
    assert "was reloaded" in driver.notice
    driver.run_action(ActionId.UNDO)
    assert (driver.selection.character.name, driver.document.is_modified) == ("Ann", True)


def test_save_after_reload_of_external_change_writes_without_conflict_prompt(launch_window, sheet_path, qtbot):
    driver = launch_window(sheet_path)
    overwrite_sheet(sheet_path)
    qtbot.waitUntil(lambda: driver.selection.character.name == "Bo")
    driver.type_text("bell\r")
    driver.run_action(ActionId.SAVE)
    assert (driver.dialogs.texts, read_item_names(sheet_path)) == ([], {"Bell"})


@pytest.mark.parametrize("saves_immediately", [False, True])
def test_conflict_on_keep_both_saves_copy(modified_driver, sheet_path, saves_immediately):
    overwrite_sheet(sheet_path)
    resolve_conflict(modified_driver, "Keep both", saves_immediately)
    copy_path = sheet_path.with_name("ann (my copy).haversack")
    assert (read_item_names(sheet_path), read_item_names(copy_path)) == (set(), {"Rope", "Bell"})


@pytest.mark.parametrize("saves_immediately", [False, True])
def test_conflict_on_replace_with_mine_overwrites_file_after_one_prompt(modified_driver, sheet_path, saves_immediately):
    driver = modified_driver
    overwrite_sheet(sheet_path)
    resolve_conflict(driver, "Replace with mine", saves_immediately)
    assert read_item_names(sheet_path) == {"Rope", "Bell"}
    assert (driver.window.isWindowModified(), len(driver.dialogs.texts), driver.banner_text) == (
        False,
        saves_immediately,
        "",
    )


def test_open_of_locked_file_offers_copy(launch_window, sheet_path, dialogs):
    first = launch_window(sheet_path)
    dialogs.responses.append("Open a copy")
    second = launch_window(sheet_path)
    second.wait_for_dialogs()
    assert (second.sheet, first.window.binding.path, second.window.binding.path) == (first.sheet, sheet_path, None)


@pytest.mark.parametrize(
    ("menu_text", "expected_prefix"), [("PDF", b"%PDF"), ("Picture", b"\x89PNG"), ("Markdown", b"# Ann")]
)
def test_export_from_menu_writes_chosen_format(launch_window, sheet_path, tmp_path, menu_text, expected_prefix):
    launch_window(sheet_path).queue_responses(tmp_path / "out").choose_menu("File", "Export", menu_text)
    assert next(tmp_path.glob("out.*")).read_bytes().startswith(expected_prefix)


def test_close_window_on_cancel_keeps_window_and_unsaved_changes(modified_driver, sheet_path):
    driver = modified_driver
    driver.queue_responses("Cancel").run_action(ActionId.CLOSE_WINDOW)
    assert (driver.window.isVisible(), driver.window.isWindowModified()) == (True, True)
    assert read_item_names(sheet_path) == {"Rope"}
    driver.run_action(ActionId.SAVE)
    assert read_item_names(sheet_path) == {"Rope", "Bell"}


def test_close_window_when_save_as_is_cancelled_keeps_window_and_unsaved_changes(open_window):
    driver = open_window(make_sheet())
    driver.type_text("bell\r")
    driver.queue_responses("Save", cancel_dialog).run_action(ActionId.CLOSE_WINDOW)
    assert (driver.window.isVisible(), driver.window.isWindowModified()) == (True, True)
