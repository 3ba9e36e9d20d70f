"""Protects unsaved work from signals, logout and unexpected exceptions."""

import logging
import os
import signal
import socket
import sys
from functools import partial
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QSocketNotifier, QTimer, QtMsgType
from PySide6.QtWidgets import QApplication

from haversack.core.i18n import _
from haversack.graphics.system import diagnose_platform_failure
from haversack.presentation.errors import format_error
from haversack.ui.actions.ids import ActionId
from haversack.ui.common.fields import commit_pending_input
from haversack.ui.common.notifier import Banner, Suggestion
from haversack.ui.main_window import MainWindow, open_windows

_logger = logging.getLogger(__name__)
_reported_errors: set[str] = set()


def save_recovery_state() -> None:
    commit_pending_input()
    for window in open_windows:
        window.recovery.write_synchronously()
        window.save_geometry()


def install_crash_handlers(application: QApplication) -> None:
    sys.excepthook = report_exception
    application.commitDataRequest.connect(save_recovery_state)  # on logout

    def exit_process(*_sockets: socket.socket) -> None:
        save_recovery_state()
        os._exit(0)  # closing the windows would prompt, and no user is present

    # Python handles a signal only while it runs bytecode. The socket wakes it without a polling timer.
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_arguments: None)
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, application)
    notifier.activated.connect(lambda: exit_process(reader, writer))  # the closure keeps the sockets open


def handle_startup_message(message_type: QtMsgType, _context: QMessageLogContext, message: str) -> None:
    """Replace Qt's messages about a platform plugin that fails to load with the actual cause."""
    if message_type == QtMsgType.QtFatalMsg:
        print(f"haversack: {format_error(diagnose_platform_failure())}", file=sys.stderr)
        os._exit(1)
    if not message.startswith(("From 6.5.0", "Could not load the Qt platform")):  # Qt does not translate these
        print(message, file=sys.stderr)


def report_exception(error_type: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    _logger.error("Unhandled exception", exc_info=error)
    sys.__excepthook__(error_type, error, traceback)
    if not open_windows:
        return
    if repr(error) in _reported_errors:  # an exception in painting recurs on every repaint
        _report_repeated_exception(error)
        return
    _reported_errors.add(repr(error))
    for window in open_windows:
        window.recovery.write_synchronously()
    text = _(
        "Something went wrong inside Haversack ({error}). Your sheet is still here, and can be saved.",
        error=f"{type(error).__name__}: {str(error)[:200]}",
    )
    active_window = QApplication.activeWindow()
    window = active_window if isinstance(active_window, MainWindow) else open_windows[-1]
    show_log = Suggestion(_("Show the log"), window.action_manager.create_trigger(ActionId.SHOW_LOG))
    QTimer.singleShot(0, window, partial(window.notifier.show_banner, Banner(report_exception, text, (show_log,))))


def _report_repeated_exception(error: BaseException) -> None:
    text = _("That did not work, because of the same bug as before: {error}.", error=type(error).__name__)
    for window in open_windows:
        if window.status_bar.message_label.text != text:  # posting a notice repaints, which could raise again
            QTimer.singleShot(0, window, partial(window.notifier.show_warning, text))
