"""Handlers of the Party menu."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _, ngettext
from haversack.document.file_binding import FileBinding
from haversack.engine import party
from haversack.engine.members import MemberKind
from haversack.engine.result import Edit, EditResult
from haversack.model.sheet import Sheet
from haversack.presentation.names import format_character_name, get_default_member_name
from haversack.presentation.text import truncate_text
from haversack.storage.backups import save_with_backups
from haversack.storage.sheet_file import SHEET_SUFFIX, load_sheet, serialise_sheet
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.prompts import ask_confirmation, ask_open_path, ask_save_path
from haversack.ui.common.selection import SelectionState
lazy from haversack.ui.features.party.split_coins_dialog import run_split_coins_dialog


@dataclass
class PartyActions:
    parent: QWidget
    binding: FileBinding
    selection: SelectionState
    editor: EditController
    notifier: Notifier

    def bind_actions(self, actions: ActionManager) -> None:
        def has_party() -> bool:
            return len(self.editor.sheet.characters) > 1

        bind, selection = actions.bind_action, self.selection
        bind(ActionId.ADD_MEMBER, partial(self._add_member, actions))
        bind(ActionId.IMPORT_MEMBERS, self._import_members)
        bind(
            ActionId.SPLIT_COINS,
            lambda: run_split_coins_dialog(self.parent, self.editor, selection.character_id),
            has_party,
        )
        bind(ActionId.SAVE_MEMBER, self._save_member, lambda: has_party() and selection.report.carries_load)
        bind(ActionId.REMOVE_MEMBER, self._remove_member, has_party)
        bind(ActionId.STEP_MEMBER, self._step_member, has_party)

    def _append_members(self, edit: Edit) -> None:
        self.editor.apply_edit(edit)
        self.selection.select_character(self.editor.sheet.characters[-1].id)

    def _add_member(self, actions: ActionManager, kind: MemberKind) -> None:
        self._append_members(lambda sheet: party.add_member(sheet, kind, get_default_member_name(kind)))
        if self.selection.character.capabilities.is_person:
            actions.trigger_action(ActionId.RENAME)

    def _import_members(self) -> None:
        if not (path := ask_open_path(self.parent, _("Add from another sheet"), _("Haversack sheets"), [SHEET_SUFFIX])):
            return
        loaded = run_with_progress(self.parent, _("Opening…"), partial(load_sheet, path))

        def import_loaded(sheet: Sheet) -> EditResult:
            result = party.import_members(sheet, loaded.sheet)
            return result._replace(events=loaded.repairs + result.events)

        self._append_members(import_loaded)

    def _save_member(self) -> None:
        name = format_character_name(self.selection.character)
        path = ask_save_path(self.parent, _("Save as a sheet of their own"), name, _("Haversack sheet"), SHEET_SUFFIX)
        if path and self.binding.is_bound_to(path):
            self.notifier.show_warning(_("That is the party's own file. Choose another name."))
        elif path:
            save_with_backups(path, serialise_sheet(self.editor.sheet.extract_character(self.selection.character_id)))
            self.notifier.show_message(_("Saved {name} as {file}.", name=name, file=path.name))

    def _remove_member(self) -> None:
        character = self.selection.character
        result = party.remove_member(self.editor.sheet, character.id)
        question = ngettext(
            "{name} has {count:,} item, which would go too.",
            "{name} has {count:,} items, which would go too.",
            len(character.entries),
            name=truncate_text(format_character_name(character)),
        )
        if not character.entries or ask_confirmation(self.parent, _("Remove a member"), question, _("Remove")):
            self.editor.apply_result(result)

    def _step_member(self, step: int) -> None:
        ids = [character.id for character in self.editor.sheet.characters]
        self.selection.select_character(ids[(ids.index(self.selection.character_id) + step) % len(ids)])
