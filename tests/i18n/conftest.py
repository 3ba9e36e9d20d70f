import gettext

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from haversack.core import i18n
from haversack.ui.features.appearance.actions import apply_saved_theme
from haversack.ui.main_window import MainWindow, open_windows
from tests.i18n.pseudo_locale import LANGUAGE, compile_catalog
from tests.i18n.recorder import DialogResponder, TextRecorder


@pytest.fixture(scope="session")
def resource_directory(tmp_path_factory):
    """Return a directory whose `locale` has the layout of resources/locale, with the compiled pseudo-locale."""
    directory = tmp_path_factory.mktemp("resources")
    path = directory / "locale" / LANGUAGE / "LC_MESSAGES" / "haversack.mo"
    path.parent.mkdir(parents=True)
    path.write_bytes(compile_catalog())
    return directory


@pytest.fixture
def select_language(resource_directory, monkeypatch):
    def load_language(language):
        monkeypatch.setenv("LANGUAGE", language)
        i18n.load_translations(resource_directory / "locale")

    yield load_language
    i18n.set_translations(gettext.NullTranslations())


@pytest.fixture
def recorder(qapp, select_language, monkeypatch):
    select_language(LANGUAGE)
    return TextRecorder(monkeypatch)


@pytest.fixture
def dialogs(qapp, monkeypatch):
    responder = DialogResponder(monkeypatch)
    yield responder
    assert responder.responses == []


@pytest.fixture
def open_window(qtbot, dialogs):
    def show_window(sheet):
        window = MainWindow(sheet)
        window.show()
        QApplication.processEvents()
        return window

    apply_saved_theme()
    yield show_window
    for window in list(open_windows):
        window.document.undo_stack.setClean()
        window.close()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
