"""Unsaved work after a signal, a logout or an unhandled exception."""

import logging
import signal
import sys

import pytest
from PySide6.QtCore import QTimer

from haversack.document.recovery_files import find_recovery_files, get_recovery_directory
from haversack.storage.log import configure_logging, get_log_path
from haversack.storage.sheet_file import load_sheet
from haversack.ui.actions.ids import ActionId
from haversack.ui.crash_handler import report_exception, save_recovery_state
from haversack.ui.features.files.opening import load_sample
from tests.crash_injection import MAX_LOST_SECONDS, inject_crash
from tests.factories import count_by_name, find_entry

requires_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and XDG directories")


@requires_linux
@pytest.mark.parametrize("seed", range(4))
def test_sigkill_corrupts_nothing_and_loses_at_most_two_seconds(tmp_path, seed):
    assert inject_crash(tmp_path / "a.haversack", seed).lost_seconds <= MAX_LOST_SECONDS


@requires_linux
def test_sigterm_loses_nothing_and_next_launch_offers_recovery(tmp_path, launch_window, dialogs):
    path = tmp_path / "a.haversack"
    result = inject_crash(path, 1, signal.SIGTERM, save_probability=0)
    driver = launch_window()
    assert "in a.haversack. It was last changed on" in driver.banner_text
    driver.press_banner_button("Restore")
    assert find_entry(driver.sheet, "Arrow").quantity == result.last_quantity > 0
    assert find_entry(load_sheet(path).sheet, "Arrow").quantity == 0
    assert (driver.window.binding.path, driver.document.is_modified) == (path, True)  # despite the stale lock


@requires_linux
@pytest.mark.parametrize(("response", "expected_count"), [("Discard", 0), ("×", 1)])
def test_recovery_file_is_deleted_only_on_discard(tmp_path, launch_window, dialogs, response, expected_count):
    inject_crash(tmp_path / "a.haversack", 1, signal.SIGTERM, save_probability=0)
    launch_window().press_banner_button(response)
    assert len(list(find_recovery_files())) == expected_count


def test_logout_with_untitled_sheet_writes_recovery_file_immediately(open_window):
    open_window(load_sample("slots")).type_text("bell\r")
    save_recovery_state()
    (path,) = get_recovery_directory().glob("*.recovery")
    assert b'"Bell"' in path.read_bytes()


@pytest.mark.qt_no_exception_capture
def test_unhandled_exception_is_logged_and_shown_once_and_sheet_can_be_saved(launch_window, sheet_path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", report_exception)
    monkeypatch.setattr(logging.getLogger("haversack"), "handlers", [])
    configure_logging()
    driver = launch_window(sheet_path)
    driver.type_text("bell\r")
    QTimer.singleShot(0, lambda: 1 / 0)
    driver.qtbot.waitUntil(lambda: "still here" in driver.banner_text)
    assert "ZeroDivision" in get_log_path().read_text()
    QTimer.singleShot(0, lambda: 1 / 0)
    driver.qtbot.waitUntil(lambda: "the same bug as before" in driver.notice)
    driver.run_action(ActionId.SAVE)
    assert set(count_by_name(load_sheet(sheet_path).sheet)) == {"Rope", "Bell"}
