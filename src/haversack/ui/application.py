"""Application start-up."""

import gc
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from haversack.core.errors import HaversackError
from haversack.core.i18n import _
from haversack.graphics.icons import create_application_icon
from haversack.model.sheet import create_sheet
from haversack.storage.sheet_file import LoadedSheet, load_sheet
from haversack.ui.common.settings import list_recent_files
from haversack.ui.common.theme import APPLICATION_ARGUMENTS
from haversack.ui.crash_handler import handle_startup_message, install_crash_handlers
from haversack.ui.features.appearance.actions import apply_saved_theme
from haversack.ui.features.files.opening import load_sample
from haversack.ui.features.files.recovery import RecoveryOffers
from haversack.ui.main_window import MainWindow, open_windows

_MAX_PRELOAD_BYTES = 2_000_000  # a larger file is opened behind a progress dialog


class _FileOpenFilter(QObject):
    """On macOS a double-clicked file arrives as an event, not as an argument."""

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and open_windows:
            open_windows[-1].open_any_file(Path(event.file()))
            return True
        return False


def launch_application(path: Path | None) -> int:
    qInstallMessageHandler(handle_startup_message)
    application = QApplication(APPLICATION_ARGUMENTS)
    qInstallMessageHandler(None)
    application.setApplicationName("Haversack")
    application.setDesktopFileName("haversack")
    application.setWindowIcon(create_application_icon())
    if application.platformName() == "cocoa":
        application.installEventFilter(_FileOpenFilter(application))
    install_crash_handlers(application)
    apply_saved_theme()
    open_first_window(path)
    gc.freeze()  # start-up objects are permanent, so the collector need not scan them
    gc.enable()
    return application.exec()


def open_first_window(requested_path: Path | None) -> MainWindow:
    """Show `requested_path`, else the most recent file, else a sample. Offer any recovery files."""
    path = requested_path or next((recent for recent in list_recent_files()[:1] if recent.exists()), None)
    loaded = _preload_sheet(path) if path else None
    sheet = loaded.sheet if loaded else load_sample("slots")
    window = MainWindow(create_sheet(sheet.rules) if path and not loaded else sheet)
    window.show()

    def attach_files() -> None:
        if path:
            opener = window.opener
            window.action_manager.run_handler(
                partial(opener.attach_loaded, loaded) if loaded else partial(opener.open_file, path)
            )
        else:
            window.notifier.show_message(
                _("This is a sample to play with. Drag things about, or start your own with File > New.")
            )
        RecoveryOffers(window.recovery, window.notifier, lambda: window.open_empty_window().recovery).show_offers()

    QTimer.singleShot(0, window, attach_files)
    return window


def _preload_sheet(path: Path) -> LoadedSheet | None:
    try:
        return load_sheet(path) if path.stat().st_size < _MAX_PRELOAD_BYTES else None
    except OSError, HaversackError:
        return None  # loaded again once a window can show the error
