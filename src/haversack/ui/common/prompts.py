"""Message boxes and file dialogs."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget
lazy from PySide6.QtWidgets import QFileDialog, QMessageBox

from haversack.core.i18n import _
from haversack.ui.common.settings import Setting, get_setting, set_setting
from haversack.ui.common.widgets import escape_mnemonics


def ask_choice[Choice](
    parent: QWidget, title: str, text: str, choices: Mapping[Choice, str], cancel_text: str = ""
) -> Choice | None:
    """Show a button for each choice, the first as the default. Return the chosen key, or None if cancelled."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    accept_role = QMessageBox.ButtonRole.AcceptRole
    buttons = {choice: box.addButton(escape_mnemonics(label), accept_role) for choice, label in choices.items()}
    cancel_button = box.addButton(cancel_text or _("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setEscapeButton(cancel_button)
    box.setDefaultButton(next(iter(buttons.values()), cancel_button))
    box.exec()
    box.deleteLater()
    return next((choice for choice, button in buttons.items() if button is box.clickedButton()), None)


def ask_confirmation(parent: QWidget, title: str, text: str, accept_text: str) -> bool:
    return bool(ask_choice(parent, title, text, {True: accept_text}))


def show_message_box(parent: QWidget, title: str, text: str) -> None:
    ask_choice(parent, title, text, {}, _("OK"))


def _format_filter(description: str, suffixes: Iterable[str]) -> str:
    return f"{description} ({' '.join('*' + suffix for suffix in suffixes)})"


def _run_file_dialog(dialog: QFileDialog) -> Path | None:
    dialog.setDirectory(str(get_setting(Setting.LAST_DIRECTORY, str(Path.home()))))
    selected_files = dialog.exec() and dialog.selectedFiles()
    dialog.deleteLater()
    if not selected_files:
        return None
    path = Path(selected_files[0])
    set_setting(Setting.LAST_DIRECTORY, str(path.parent))
    return path


def ask_open_path(parent: QWidget, title: str, description: str, suffixes: Iterable[str]) -> Path | None:
    filters = _format_filter(description, suffixes), _format_filter(_("All files"), [""])
    dialog = QFileDialog(parent, title, filter=";;".join(filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _run_file_dialog(dialog)


def ask_save_path(
    parent: QWidget, title: str, default_stem: str, description: str, suffix: str, other_suffixes: Iterable[str] = ()
) -> Path | None:
    """The path ends in `suffix`, unless the user types one of `other_suffixes`."""
    dialog = QFileDialog(parent, title, filter=_format_filter(description, [suffix]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix[1:])
    stem = "".join(c for c in default_stem[:60] if c.isalnum() or c in " -_().'").strip(" .") or _("Sheet")
    dialog.selectFile(stem + suffix)
    path = _run_file_dialog(dialog)
    if path is None or path.suffix.casefold() in (suffix, *other_suffixes):
        return path
    path = path.with_name(path.name.removesuffix(".") + suffix)  # the dialog takes the end of "St. Odo" for a suffix
    question = _("{file} already exists. Replace it?", file=path.name)
    return path if not path.exists() or ask_confirmation(parent, title, question, _("Replace")) else None
