"""Handlers of the actions on the selected entries."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.document.sheet_document import SheetDocument
from haversack.engine.inventory import edits
from haversack.model.item import WEARABLE_KINDS, Entry
from haversack.model.location import STASH, WORN
from haversack.model.rules.regions import RegionRole
from haversack.presentation.text import truncate_text
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.prompts import ask_choice
from haversack.ui.common.selection import SelectionState
lazy from haversack.ui.features.inventory import find_dialog, item_dialogs
lazy from haversack.ui.features.inventory.sell_dialog import SellDialog


@dataclass
class ItemActions:
    parent: QWidget
    document: SheetDocument
    selection: SelectionState
    editor: EditController

    def bind_actions(self, actions: ActionManager) -> None:
        self._bind_entry_actions(actions)
        self._bind_selection_actions(actions)
        actions.bind_action(ActionId.NEW_ITEM, lambda: item_dialogs.run_new_item_dialog(self.parent, self.editor))
        actions.bind_action(ActionId.SELECT_ALL, self._select_all)
        actions.bind_action(ActionId.FIND, lambda: self._find_entry(actions))

    def _bind_entry_actions(self, actions: ActionManager) -> None:
        bind, parent, editor, selection = actions.bind_action, self.parent, self.editor, self.selection

        def is_single() -> bool:
            return len(selection.entry_ids) == 1

        bind(ActionId.USE_ITEM, lambda: editor.run_edit(edits.use_item, self._entry.id), is_single)
        bind(ActionId.STEP_QUANTITY, self._step_quantity, is_single)
        bind(ActionId.SET_QUANTITY, lambda: item_dialogs.run_quantity_dialog(parent, editor, self._entry), is_single)
        bind(ActionId.EDIT_ITEM, lambda: item_dialogs.run_edit_item_dialog(parent, editor, self._entry), is_single)
        bind(
            ActionId.SPLIT_STACK,
            lambda: item_dialogs.run_split_dialog(parent, editor, self._entry),
            lambda: is_single() and self._entry.quantity > 1,
        )
        bind(
            ActionId.DRAW_ITEM,
            lambda: editor.run_edit(edits.draw_item, self._entry.id),
            lambda: (
                is_single()
                and selection.report.carries_load
                and selection.report.layout.get_role(self._entry.place) != RegionRole.HANDS
            ),
        )
        bind(
            ActionId.TOGGLE_CONTAINER,
            lambda: selection.set_expanded(self._entry.id, is_expanded=self._entry.id not in selection.expanded_ids),
            lambda: is_single() and self._entry.item.is_container,
        )

    def _bind_selection_actions(self, actions: ActionManager) -> None:
        bind, parent, editor, selection = actions.bind_action, self.parent, self.editor, self.selection

        def has_selection() -> bool:
            return bool(selection.entry_ids)

        bind(
            ActionId.DUPLICATE_ITEMS,
            lambda: editor.run_edit(edits.duplicate_entries, selection.entry_ids),
            has_selection,
        )
        bind(ActionId.SELL_ITEMS, lambda: SellDialog(parent, editor, selection.entries).run_sale(), has_selection)
        bind(ActionId.DELETE_ITEMS, self._delete_selection, has_selection)
        bind(
            ActionId.WEAR_ITEMS,
            lambda: editor.run_edit(edits.move_entries, selection.entry_ids, WORN),
            lambda: (
                has_selection() and all(e.item.kind in WEARABLE_KINDS and e.location != WORN for e in selection.entries)
            ),
        )
        bind(
            ActionId.PACK_ITEMS,
            lambda: editor.run_edit(edits.pack_entries, selection.entry_ids),
            lambda: has_selection() and selection.report.carries_load,
        )
        bind(
            ActionId.STASH_ITEMS,
            lambda: editor.run_edit(edits.move_entries, selection.entry_ids, STASH),
            lambda: any(entry.location != STASH for entry in selection.entries),
        )
        bind(
            ActionId.GIVE_ITEMS,
            lambda: item_dialogs.run_give_dialog(parent, editor, selection.character_id, selection.entries),
            lambda: has_selection() and len(editor.sheet.characters) > 1,
        )

    @property
    def _entry(self) -> Entry:
        return self.selection.entries[0]

    def _step_quantity(self, step: int) -> None:
        edit = self.editor.bind_edit(edits.set_quantity, self._entry.id, max(0, self._entry.quantity + step))
        self.editor.apply_edit(edit, is_silent=True)

    def _delete_selection(self) -> None:
        keep_contents: bool | None = False
        if container := next(filter(self.selection.report.index.has_contents, self.selection.entries), None):
            question = _(
                "{container} is not empty. What of its contents?", container=truncate_text(container.item.name)
            )
            choices = {True: _("Keep them"), False: _("Delete them too")}
            keep_contents = ask_choice(self.parent, _("Delete a container"), question, choices)
        if keep_contents is not None:
            self.editor.run_edit(edits.delete_entries, self.selection.entry_ids, keep_contents=keep_contents)

    def _select_all(self) -> None:
        self.selection.select_entries(entry.id for entry in self.selection.character.entries if entry.parent is None)

    def _find_entry(self, actions: ActionManager) -> None:
        if find_dialog.FindDialog(self.parent, self.document, self.selection).run_search():
            actions.trigger_action(ActionId.FOCUS_INVENTORY)
