"""Drives a MainWindow through its menus, its dialogs, the keyboard and a real pointer."""

import shutil
import subprocess

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QPushButton,
    QWidget,
)

from haversack.model.location import Location
from haversack.presentation.coins import format_coins

requires_pointer = pytest.mark.skipif(
    not (shutil.which("xdotool") and shutil.which("Xvfb")), reason="Xvfb or xdotool is not installed"
)

_MAX_CURSOR_STEPS = 45


def normalise_label(text):
    return text.replace("&", "").rstrip("…").strip()


def find_button(widget, text):
    return next(b for b in widget.findChildren(QAbstractButton) if normalise_label(b.text()) == text and b.isVisible())


def find_field(widget, accessible_name):
    return next(child for child in widget.findChildren(QWidget) if child.accessibleName() == accessible_name)


def get_visible_text(widget):
    QApplication.processEvents()
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def choose_file(dialog, path):
    dialog.findChild(QLineEdit).setText(str(path))
    dialog.accept()


def cancel_dialog(dialog):
    dialog.escapeButton().click() if isinstance(dialog, QMessageBox) else dialog.reject()


def accept_dialog(dialog):
    """Click the default button. Cancel if the dialog has none, or stays open."""
    if button := next((b for b in dialog.findChildren(QPushButton) if b.isDefault()), None):
        button.click()
    if dialog.isVisible():
        cancel_dialog(dialog)


class DialogResponder:
    """Applies the queued responses to modal dialogs in order. Any other dialog is closed, and fails the test."""

    def __init__(self):
        self.responses, self.texts, self.failures = [], [], []
        self.default_response = None  # used when `responses` is empty
        self._handled_dialogs = []
        # A timer does not fire during its own slot, and a response can open a nested dialog.
        self.timer = QTimer(interval=5, timeout=lambda: QTimer.singleShot(0, self._poll_dialog))
        self.timer.start()

    def _poll_dialog(self):
        dialog = QApplication.activeModalWidget()
        if not dialog or dialog in self._handled_dialogs or isinstance(dialog, QProgressDialog):
            return
        self._handled_dialogs.append(dialog)
        self.texts.append(get_visible_text(dialog))
        try:
            _apply_response(dialog, self.responses.pop(0) if self.responses else self.default_response)
        except (Exception, pytest.fail.Exception) as error:
            self.failures.append(f"{dialog.windowTitle()}: {self.texts[-1]}: {error!r}")
        if dialog.isVisible():
            self.failures.append(f"{dialog.windowTitle()} is still open: {get_visible_text(dialog)}")
            dialog.reject()
        self._handled_dialogs.remove(dialog)


def _apply_response(dialog, response):
    assert response is not None, "unexpected dialog"
    if callable(response):
        response(dialog)
    elif isinstance(dialog, QFileDialog):
        choose_file(dialog, response)
    elif isinstance(response, dict):
        for name, text in response.items():
            if isinstance(field := find_field(dialog, name), QLineEdit):
                field.selectAll()
            QTest.keyClicks(field, text)  # a combo box selects the entry that starts with the text
        QTest.keyClick(dialog, Qt.Key.Key_Return)
    else:
        find_button(dialog, response).click()


class WindowDriver:
    def __init__(self, window, qtbot, dialogs):
        self.window, self.qtbot, self.dialogs = window, qtbot, dialogs
        self.document, self.selection = window.document, window.selection
        window.show()
        assert QTest.qWaitForWindowExposed(window)
        self.activate_window()

    # State

    @property
    def sheet(self):
        return self.document.sheet

    @property
    def report(self):
        return self.selection.report

    @property
    def purse_text(self):
        return format_coins(self.report.coins)

    @property
    def notice(self):
        """The notice or hint in the status bar."""
        return self.window.status_bar.message_label.text

    @property
    def banner_text(self):
        return get_visible_text(self.window.banner_area)

    def press_banner_button(self, text):
        self.qtbot.waitUntil(lambda: bool(self.banner_text))
        find_button(self.window.banner_area, text).click()

    @property
    def undo_count(self):
        return self.document.undo_stack.index()

    @property
    def inspector(self):
        return self.window.inspector_host.inspector

    @property
    def cursor_text(self):
        """The accessible text of the cell under the keyboard cursor."""
        return self.window.board.get_focused_view().currentIndex().data(Qt.ItemDataRole.AccessibleTextRole)

    def select_items(self, *names):
        entries = self.selection.character.entries
        self.selection.select_entries(entry.id for name in names for entry in entries if entry.item.name == name)

    def find_cell(self, target):
        """Return the view and the row of an item name, a slot number, an area name or a Location."""
        location = target if isinstance(target, Location) else Location(target)
        for view in self.window.board.views:
            for row, cell in reversed(list(enumerate(view.region_model.rows))):
                if cell.location == location or (cell.entry and cell.entry.item.name == target):
                    return view, row
        raise LookupError(target)

    # Dialogs

    def queue_responses(self, *responses):
        """A response is a button text, a file path, a function of the dialog, or {field name: text} then Enter."""
        self.dialogs.responses += responses
        return self

    def wait_for_dialogs(self):
        self.qtbot.waitUntil(lambda: not self.dialogs.responses and not QApplication.activeModalWidget())

    # Actions and menus

    def run_action(self, action_id, index=0):
        """Trigger an enabled menu action. `index` selects among the actions that share `action_id`."""
        action = self.window.action_manager.actions[action_id][index]
        assert action.isEnabled(), f"{action_id} is disabled"
        action.trigger()

    def list_menu_actions(self, *path):
        """Return the actions of the menu at `path`, or the single action there. Each segment is a text prefix."""
        actions = self.window.menuBar().actions()
        for text in path:
            action = next(action for action in actions if normalise_label(action.text()).startswith(text))
            if menu := action.menu():
                menu.aboutToShow.emit()
            actions = menu.actions() if menu else [action]
        return actions

    def choose_menu(self, *path):
        (action,) = self.list_menu_actions(*path)
        assert action.isEnabled(), f"{path} is disabled"
        action.trigger()

    def open_context_menu(self, target):
        """Open and close the context menu of a cell. Return its actions by text."""
        position, viewport = self.get_point(target), self.find_cell(target)[0].viewport()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, viewport.mapFromGlobal(position), position)
        QApplication.sendEvent(viewport, event)
        menu = QApplication.activePopupWidget()
        assert menu, f"no context menu opened on {target!r}"
        actions = {normalise_label(action.text()): action for action in menu.actions() if not action.isSeparator()}
        menu.close()
        return actions

    # Keyboard

    def activate_window(self):
        """Without a window manager, nothing else restores the keyboard focus after a dialog."""
        self.qtbot.waitUntil(lambda: self.window.isActiveWindow() or bool(self.window.activateWindow()))
        QApplication.processEvents()

    def press_keys(self, *keys):
        for key in keys:
            self.activate_window()
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()

    def type_text(self, text):
        """Type into the focused widget. In a new window, that is the Add gear field."""
        self.activate_window()
        QTest.keyClicks(QApplication.focusWidget(), text)
        QApplication.processEvents()

    def type_into(self, field_name, text):
        find_field(self.window, field_name).setFocus()
        self.type_text(text)

    def move_cursor_to(self, text):
        """Press arrow keys until `cursor_text` contains `text`."""
        for key in ["Left"] * _MAX_CURSOR_STEPS + ["Right"] * _MAX_CURSOR_STEPS:
            if text in self.cursor_text:
                return
            self.press_keys(key)
        raise LookupError(text)

    # Pointer. A test that clicks or drags needs `requires_pointer`.

    def get_point(self, target):
        """Return the global position of a QPoint, a widget, or a target of `find_cell`."""
        QApplication.processEvents()
        if isinstance(target, QPoint):
            return target
        if isinstance(target, QWidget):
            return target.mapToGlobal(target.rect().center())
        view, row = self.find_cell(target)
        rect = view.visualRect(view.region_model.index(row))
        return view.viewport().mapToGlobal(QPoint(rect.left() + min(30, rect.width() // 2), rect.center().y()))

    def get_member_point(self, row):
        return _get_row_point(self.window.party_panel.view, row)

    def get_catalogue_point(self, row=0):
        return _get_row_point(self.window.catalogue_panel.view, row)

    def run_xdotool(self, commands, on_tick=None):
        """`on_tick` is called repeatedly, also from the event loop of a drag."""
        self.activate_window()
        timer = QTimer(interval=10, timeout=on_tick or (lambda: None))
        timer.start()
        with subprocess.Popen(["xdotool", *commands.split(), "sleep", "0.05"]) as process:
            self.qtbot.waitUntil(lambda: process.poll() is not None, timeout=20_000)
        timer.stop()
        QApplication.processEvents()

    def click_on(self, target):
        point = self.get_point(target)
        self.run_xdotool(f"mousemove {point.x()} {point.y()} sleep 0.03 click 1")

    def click_button(self, text):
        QApplication.processEvents()
        self.click_on(find_button(self.window, text))

    def drag_to(self, source, target, *, modifier="", before_drop="", on_tick=None):
        """`modifier` is an xdotool key name, and `before_drop` is a sequence of xdotool commands."""
        start, end = self.get_point(source), self.get_point(target)
        path = [start + QPoint(0, 12), *(start + (end - start) * (step / 6) for step in range(1, 7))]
        moves = " ".join(f"mousemove {point.x()} {point.y()} sleep 0.02" for point in path)
        key_down, key_up = (f"keydown {modifier}", f"keyup {modifier}") if modifier else ("", "")
        press = f"mousemove {start.x()} {start.y()} {key_down} mousedown 1 sleep 0.03"
        self.run_xdotool(f"{press} {moves} sleep 0.05 {before_drop} mouseup 1 {key_up}", on_tick)


def _get_row_point(view, row):
    QApplication.processEvents()
    return view.viewport().mapToGlobal(view.visualRect(view.model().index(row, 0)).center())
