"""The party list with its buttons and the party's speed."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.document.change_set import Aspect, ChangeSet
from haversack.document.sheet_document import SheetDocument
from haversack.engine.stats.report import compute_party_speed
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import create_button, create_caption, create_column, create_heading, create_row
from haversack.ui.features.party.view import PartyView


class PartyPanel(QWidget):
    def __init__(
        self, document: SheetDocument, selection: SelectionState, drag: DragController, actions: ActionManager
    ) -> None:
        super().__init__()
        self._document, menu = document, actions.menus[MenuId.PARTY]
        self.view, self.speed_label = PartyView(document, selection, drag), create_caption()
        self.add_button = create_button(_("Add…"), lambda: menu.popup(self.add_button.mapToGlobal(QPoint(0, 0))))
        self.add_button.setAccessibleName(_("Add to the party"))
        self.split_button = create_button(_("Split coins…"), actions.create_trigger(ActionId.SPLIT_COINS))
        header = create_row(create_heading(_("Party")), None, self.split_button, self.add_button)
        self.setLayout(create_column(header, self.view, self.speed_label, spacing=4))
        self.view.customContextMenuRequested.connect(lambda point: menu.popup(self.view.mapToGlobal(point)))
        document.changed.connect(self._on_document_changed)
        self._refresh_contents()

    def _on_document_changed(self, changes: ChangeSet) -> None:
        if changes.members_changed or any(Aspect.STATS in change.aspects for change in changes.characters.values()):
            self._refresh_contents()

    def _refresh_contents(self) -> None:
        sheet = self._document.sheet
        is_party = len(sheet.carriers) > 1
        self.view.updateGeometry()
        speed = compute_party_speed(self._document.get_report(character.id) for character in sheet.carriers)
        self.speed_label.setText(
            _("The party moves at {speed} ft.", speed=speed) if is_party else _("Add friends, a mule or a shared pile.")
        )
        self.split_button.setVisible(is_party)
