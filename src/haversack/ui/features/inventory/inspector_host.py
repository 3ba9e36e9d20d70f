"""Creates the inspector on the first selection, which shortens the launch, and binds the fetch actions."""

from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import create_caption, create_column
lazy from haversack.ui.features.inventory.inspector import Inspector


class InspectorHost(QWidget):
    def __init__(self, selection: SelectionState, editor: EditController, actions: ActionManager) -> None:
        super().__init__()
        self._selection, self._editor, self._actions = selection, editor, actions
        self._hint_label = create_caption(_("Select an item to see its figures."))
        self._hint_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._column = create_column(self._hint_label)
        self.setLayout(self._column)
        selection.selection_changed.connect(self._update_visibility)
        actions.bind_action(ActionId.ROLL_FETCH, lambda: self.inspector.fetch_panel.roll_check(), self._can_fetch)
        actions.bind_action(ActionId.SEARCH_PACK, lambda: self.inspector.fetch_panel.search_pack(), self._can_fetch)
        actions.bind_action(ActionId.MARK_FOUND, lambda: self.inspector.fetch_panel.mark_found(), self._can_fetch)

    @cached_property
    def inspector(self) -> Inspector:
        inspector = Inspector(self._selection, self._editor, self._actions)
        self._column.addWidget(inspector)
        return inspector

    def _update_visibility(self) -> None:
        has_selection = bool(self._selection.entry_ids)
        if has_selection or self._hint_label.isHidden():
            self._hint_label.setHidden(has_selection)
            self.inspector.setVisible(has_selection)

    def _can_fetch(self) -> bool:
        entry = self._selection.single_entry
        return bool(entry and entry.quantity and self._selection.report.get_fetch_cost(entry))
