import gc
import weakref

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from haversack.ui.actions.ids import ActionId
from haversack.ui.application import open_first_window
from haversack.ui.common.theme import get_application, theme
from haversack.ui.features.files.opening import load_sample
from tests.factories import make_sheet
from tests.ui.driver import WindowDriver


def test_drop_of_sheet_file_opens_it(open_window, sheet_path, qtbot):
    driver, mime_data = open_window(make_sheet()), QMimeData()
    mime_data.setUrls([QUrl.fromLocalFile(str(sheet_path))])
    input_state = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    driver.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime_data, *input_state))
    qtbot.waitUntil(lambda: driver.window.binding.path is not None)
    assert driver.selection.character.name == "Ann"


def test_middle_column_fits_1280_by_720_screen(open_window):
    minimum_size = open_window(load_sample("slots")).window.board.parentWidget().minimumSizeHint()
    assert minimum_size.width() <= 1280 - 222 - 246
    assert minimum_size.height() <= 720 - 110


def test_closed_window_is_garbage_collected(dialogs, qtbot, sheet_path):
    driver = WindowDriver(open_first_window(sheet_path), qtbot, dialogs)
    driver.type_text("bell\r")
    driver.queue_responses("Save").run_action(ActionId.EDIT_ITEM)
    driver.queue_responses("Discard").run_action(ActionId.CLOSE_WINDOW)
    window = driver.window
    references = [weakref.ref(part) for part in (window, window.document, window.board, driver.inspector)]
    del driver, window
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [reference() for reference in references] == [None] * len(references)
    # These signals outlive the window. A remaining connection would raise.
    theme.changed.emit()
    get_application().focusChanged.emit(None, None)
