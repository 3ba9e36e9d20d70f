"""Handlers of attunement and identification."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from haversack.core.errors import EmptyValueError
from haversack.core.i18n import _
from haversack.engine.result import Edit
from haversack.model.item import Item
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.selection import SelectionState
lazy from haversack.engine.play import magic_items
lazy from haversack.ui.common.form import FormDialog


@dataclass
class MagicActions:
    parent: QWidget
    selection: SelectionState
    editor: EditController

    def bind_actions(self, actions: ActionManager) -> None:
        selection, run_edit = self.selection, self.editor.run_edit
        actions.bind_action(
            ActionId.TOGGLE_ATTUNEMENT,
            lambda: run_edit(magic_items.toggle_attunement, selection.entry_ids[0]),
            lambda: self._item and self._item.needs_attunement and selection.rules.attunement_limit is not None,
        )
        actions.bind_action(ActionId.CONCEAL_ITEM, self._conceal_item, lambda: self._item and not self._item.identity)
        actions.bind_action(
            ActionId.REVEAL_ITEM,
            lambda: run_edit(magic_items.reveal_item, selection.entry_ids[0]),
            lambda: self._item and self._item.identity,
        )

    @property
    def _item(self) -> Item | None:
        return entry.item if (entry := self.selection.single_entry) else None

    def _conceal_item(self) -> None:
        introduction = _("Its true name, notes and price are shown nowhere until you choose Item > Reveal.")
        form, entry_id = (
            FormDialog(self.parent, _("Unidentified"), _("Hide"), introduction),
            self.selection.entry_ids[0],
        )
        name_input = form.add_input(_("It looks like"), _("Strange item"))

        def build_edit() -> Edit:
            with name_input.attach_errors():
                if name_input.is_blank:
                    raise EmptyValueError
            return self.editor.bind_edit(magic_items.conceal_item, entry_id, name_input.text())

        form.run_edit(self.editor, build_edit)
