"""Handlers of the Help menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from haversack import __version__
from haversack.core.file_errors import FileOperation
from haversack.core.i18n import _
from haversack.storage.files import wrap_file_errors
from haversack.storage.log import get_log_path
from haversack.storage.paths import RESOURCE_DIRECTORY
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.actions.table import GESTURES, MENUS, ActionSpec, MenuSpec
lazy from haversack.ui.common import text_dialog

_MAX_SHOWN_LOG_LENGTH = 100_000


def bind_help_actions(parent: QWidget, actions: ActionManager) -> None:
    actions.bind_action(ActionId.SHOW_SHORTCUTS, partial(_show_shortcuts, parent))
    actions.bind_action(ActionId.SHOW_LOG, partial(_show_log, parent))
    actions.bind_action(ActionId.SHOW_ABOUT, partial(_show_about, parent))


def _strip_menu_text(text: str) -> str:
    return _(text).replace("&", "").replace("…", "")


def _iter_shortcuts(menu: MenuSpec, prefix: str = "") -> Iterator[tuple[str, str]]:
    for entry in menu.entries:
        if isinstance(entry, MenuSpec):
            yield from _iter_shortcuts(entry, f"{_strip_menu_text(entry.text)} ")
        elif isinstance(entry, ActionSpec) and (shortcuts := entry.list_shortcuts()):
            yield prefix + _strip_menu_text(entry.text), shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)


def _show_shortcuts(parent: QWidget) -> None:
    modifier = QKeySequence("Ctrl+A").toString(QKeySequence.SequenceFormat.NativeText).removesuffix("A")  # ⌘ on macOS
    tables = {_("On the sheet"): [(_(purpose), _(keys).replace("Ctrl+", modifier)) for purpose, keys in GESTURES]}
    tables |= {_strip_menu_text(menu.text): rows for menu in MENUS if (rows := list(_iter_shortcuts(menu)))}
    text_dialog.show_tables(parent, _("Shortcuts"), tables)


def _show_log(parent: QWidget) -> None:
    path = get_log_path()
    with wrap_file_errors(FileOperation.OPEN, path):
        text = path.read_text("utf-8", errors="replace")[-_MAX_SHOWN_LOG_LENGTH:] if path.exists() else ""
    introduction = (
        _("The log is kept in {path}.", path=path) if text else _("Nothing has gone wrong, so the log is empty.")
    )
    text_dialog.show_preformatted(parent, _("Log"), introduction, text)


def _show_about(parent: QWidget) -> None:
    licence, *sections = (RESOURCE_DIRECTORY / "credits.txt").read_text("utf-8").split("\n\n\n")
    credit_sections = {heading: lines for heading, *lines in map(str.splitlines, sections)}
    text_dialog.show_sections(parent, f"Haversack {__version__}", {_("Licence"): [licence], **credit_sections})
