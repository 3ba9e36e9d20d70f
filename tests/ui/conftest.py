import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from haversack.storage.sheet_file import serialise_sheet
from haversack.ui.application import open_first_window
from haversack.ui.common.theme import ThemeChoice, theme
from haversack.ui.main_window import MainWindow, open_windows
from tests.factories import make_sheet
from tests.ui.driver import DialogResponder, WindowDriver


@pytest.fixture
def dialogs(qapp):
    """The DialogResponder. Its teardown closes all windows, and fails on an unexpected or a missing dialog."""
    if theme.choice is not ThemeChoice.LIGHT:
        theme.apply_choice(ThemeChoice.LIGHT)
    responder = DialogResponder()
    yield responder
    for window in list(open_windows):
        window.document.undo_stack.setClean()
        window.close()
    responder.timer.stop()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert (responder.failures, responder.responses) == ([], [])


@pytest.fixture
def open_window(qtbot, dialogs):
    """A function that shows a sheet in a new window, and returns its WindowDriver."""
    return lambda sheet: WindowDriver(MainWindow(sheet), qtbot, dialogs)


@pytest.fixture
def launch_window(qtbot, dialogs):
    """A function that runs the start-up sequence for an optional path, and returns the first WindowDriver."""
    return lambda path=None: WindowDriver(open_first_window(path), qtbot, dialogs)


@pytest.fixture
def sheet_path(tmp_path):
    """A sheet file in its own directory. The character is Ann, with a Rope."""
    path = tmp_path / "party" / "ann.haversack"
    path.parent.mkdir()
    path.write_bytes(serialise_sheet(make_sheet("rope", name="Ann")))
    return path
