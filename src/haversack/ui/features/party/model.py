"""The list model of the party."""

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QObject, Qt

from haversack.core.i18n import _
from haversack.document.change_set import ChangeSet
from haversack.document.sheet_document import SheetDocument
from haversack.engine.stats.report import CharacterReport
from haversack.presentation.coins import format_coins
from haversack.presentation.load import format_load
from haversack.presentation.names import format_character_name
from haversack.presentation.numbers import format_feet, format_item_count
from haversack.ui.common.list_model import ListModel, ModelIndex
from haversack.ui.common.widgets import format_tooltip


class MemberRole(IntEnum):
    MEMBER = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class MemberRow:
    character_id: int
    name: str
    caption: str  # the speed, or the item count of a pile
    status: str
    level_index: int
    level_count: int
    load_position: Fraction | None  # 0..1; None for a pile


def build_member_row(report: CharacterReport) -> MemberRow:
    character, position = report.character, None
    if report.carries_load:
        caption, status = format_feet(report.speed.value), f"{format_load(report)} · {report.level.name}"
        position = report.get_scale_position(report.load.total)
    else:
        caption = format_item_count(len(character.entries))
        status = format_coins(report.coins) if report.coins else _("weighs on nobody")
    name, level_count = format_character_name(character), len(report.rules.levels)
    return MemberRow(character.id, name, caption, status, report.level_index, level_count, position)


class PartyModel(ListModel[MemberRow]):
    def __init__(self, document: SheetDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._on_document_changed(ChangeSet(frozendict()))
        document.changed.connect(self._on_document_changed)

    def _on_document_changed(self, changes: ChangeSet) -> None:
        unchanged = {row.character_id: row for row in self.rows if row.character_id not in changes.characters}
        ids = [character.id for character in self._document.sheet.characters]
        self.update_rows([unchanged.get(i) or build_member_row(self._document.get_report(i)) for i in ids], [*ids])

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        member = self.rows[index.row()]
        match role:
            case MemberRole.MEMBER:
                return member
            case Qt.ItemDataRole.DisplayRole:
                return member.name
            case Qt.ItemDataRole.AccessibleTextRole | Qt.ItemDataRole.ToolTipRole:
                text = f"{member.name}: {member.status}, {member.caption}"
                return format_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text
        return None

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDropEnabled if index.isValid() else Qt.ItemFlag.NoItemFlags
