"""Handlers of the actions on the current character's own fields."""

from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtWidgets import QWidget

from haversack.core.file_errors import FileOperation
from haversack.core.i18n import _, ngettext
from haversack.engine.character import find_fitted_entries, set_size, update_character
from haversack.engine.summaries import PortraitRemoved, PortraitSet
from haversack.presentation.names import format_size
from haversack.storage.files import read_file, wrap_file_errors
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.prompts import ask_choice, ask_open_path
from haversack.ui.common.selection import SelectionState
lazy from haversack.graphics.portraits import create_portrait
lazy from haversack.ui.features.character import dialogs

_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


@dataclass
class CharacterActions:
    parent: QWidget
    selection: SelectionState
    editor: EditController

    def bind_actions(self, actions: ActionManager) -> None:
        bind, parent, editor, selection = actions.bind_action, self.parent, self.editor, self.selection
        bind(ActionId.EDIT_SIZE, self._change_size, lambda: selection.report.carries_load)
        bind(
            ActionId.EDIT_DETAILS,
            lambda: dialogs.run_details_dialog(parent, editor, selection.character),
            lambda: selection.report.carries_load,
        )
        bind(ActionId.EDIT_CUSTOM_FIELDS, lambda: dialogs.run_custom_fields_dialog(parent, editor, selection.character))
        bind(ActionId.SET_PORTRAIT, self._choose_portrait)
        bind(
            ActionId.REMOVE_PORTRAIT,
            lambda: editor.run_edit(update_character, PortraitRemoved(), portrait=""),
            lambda: selection.character.portrait,
        )

    def _change_size(self, size: Fraction | None = None) -> None:
        character, rules = self.selection.character, self.selection.rules
        if not (size := size or dialogs.ask_size(self.parent, character, rules)):
            return
        resize_items: bool | None = False
        if size != character.size and (fitted_count := len(find_fitted_entries(character))):
            question = ngettext(
                "The sheet has {count:,} item made for someone {old}. Resize that gear to {new} too?",
                "The sheet has {count:,} items made for someone {old}. Resize that gear to {new} too?",
                fitted_count,
                old=format_size(character.size, rules),
                new=format_size(size, rules),
            )
            resize_items = ask_choice(
                self.parent, _("Change size"), question, {True: _("Resize the gear"), False: _("Leave the gear")}
            )
        if resize_items is not None:
            self.editor.run_edit(set_size, size, resize_items=resize_items)

    def _choose_portrait(self) -> None:
        if path := ask_open_path(self.parent, _("Choose a portrait"), _("Pictures"), _IMAGE_SUFFIXES):
            with wrap_file_errors(FileOperation.READ_IMAGE, path):
                portrait = run_with_progress(self.parent, _("Reading…"), lambda: create_portrait(read_file(path)))
            self.editor.run_edit(update_character, PortraitSet(), portrait=portrait)
