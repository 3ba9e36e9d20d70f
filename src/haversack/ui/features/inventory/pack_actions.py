"""Handlers of the actions on the backpack and the purse."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.engine import character as character_edits
from haversack.engine.errors import EditError
from haversack.engine.optimizer.sorting import sort_lists
from haversack.presentation.errors import format_error
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier, Suggestion
from haversack.ui.common.selection import SelectionState
lazy from haversack.ui.features.inventory import lighten_dialog, purse_dialogs, tidy_dialog


@dataclass
class PackActions:
    parent: QWidget
    selection: SelectionState
    editor: EditController
    notifier: Notifier

    def bind_actions(self, actions: ActionManager) -> None:
        bind, editor, selection = actions.bind_action, self.editor, self.selection
        bind(ActionId.EDIT_PURSE, lambda: purse_dialogs.run_purse_dialog(self.parent, editor, selection))
        bind(
            ActionId.TOGGLE_PACK,
            lambda: editor.run_edit(character_edits.toggle_pack),
            lambda: selection.report.carries_load,
        )
        bind(ActionId.TIDY, lambda: tidy_dialog.run_tidy_dialog(self.parent, editor, selection, self.notifier))
        bind(ActionId.SORT_LISTS, lambda key: editor.run_edit(sort_lists, key))
        bind(ActionId.LIGHTEN, self._lighten_load, lambda: selection.report.carries_load)
        bind(
            ActionId.BUY_SLOT, self._buy_slot, lambda: character_edits.count_purchasable_slots(selection.report.layout)
        )
        bind(
            ActionId.RELEASE_SLOT,
            lambda: editor.run_edit(character_edits.release_slot),
            lambda: selection.report.carries_load and selection.report.layout.backpack.slot_price is not None,
        )

    def _lighten_load(self) -> None:
        report = self.selection.report
        if report.level_index:
            lighten_dialog.LightenDialog(self.parent, self.editor, report).run_planner()
        else:
            self.notifier.show_message(_("There is no lighter level than {level}.", level=report.level.name))

    def _buy_slot(self) -> None:
        try:
            self.editor.apply_edit(self.editor.bind_edit(character_edits.buy_slot))
        except EditError as error:
            suggestion = Suggestion(
                _("Take it for nothing"), lambda: self.editor.run_edit(character_edits.buy_slot, is_free=True)
            )
            self.notifier.show_warning(format_error(error), suggestion)
