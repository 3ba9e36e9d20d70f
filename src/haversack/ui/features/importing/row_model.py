"""The rows of an import, as a table that the user can correct."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor

from haversack.core.i18n import N_, _, ngettext
from haversack.formats.importers.corrections import RowField, RowId, list_row_ids
from haversack.formats.importers.draft import ImportDraft
from haversack.formats.importers.matching import RowMatch
from haversack.formats.importers.remarks import get_rating_remark
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_event, format_events
from haversack.presentation.numbers import format_adaptive
from haversack.presentation.text import join_parts, truncate_text
from haversack.ui.common.list_model import ROOT_INDEX, ModelIndex
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import format_tooltip

_HEADINGS = N_("As written"), N_("Item"), N_("Quantity"), N_("Place"), N_("lb each"), N_("Catalogue"), N_("Remarks")

# The field that each of the leading columns corrects.
COLUMN_FIELDS = RowField.INCLUDED, RowField.NAME, RowField.QUANTITY, RowField.PLACE, RowField.WEIGHT


class ImportRowModel(QAbstractTableModel):
    corrected = Signal()

    def __init__(self, draft: ImportDraft, parent: QObject) -> None:
        super().__init__(parent)
        self.corrections: dict[RowId, dict[RowField, str | bool]] = {}
        self.matches: list[RowMatch] = []
        self._draft = draft
        self._container_names: dict[str, str] = {}

    def set_matches(self, draft: ImportDraft, matches: list[RowMatch]) -> None:
        self._container_names = {m.row.key: m.row.name for m in matches if m.is_container and m.row.key}
        if len(matches) == len(self.matches) > 0:
            self._draft, self.matches = draft, matches
            self.dataChanged.emit(self.index(0, 0), self.index(len(matches) - 1, len(_HEADINGS) - 1))
        else:
            self.beginResetModel()
            self._draft, self.matches = draft, matches
            self.endResetModel()

    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.matches)

    def columnCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_heading = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return _(_HEADINGS[section]) if is_heading else None

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        if not index.isValid() or index.column() >= len(COLUMN_FIELDS):
            return super().flags(index)
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if index.column() else Qt.ItemFlag.ItemIsUserCheckable
        )

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        match = self.matches[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return truncate_text(self._format_cells(match)[index.column()], 500)
        if role == Qt.ItemDataRole.ToolTipRole:
            return format_tooltip(self._format_cells(match)[index.column()])
        if role == Qt.ItemDataRole.CheckStateRole and index.column() == 0:
            return Qt.CheckState.Unchecked if match.row.skip_reason else Qt.CheckState.Checked
        if role == Qt.ItemDataRole.ForegroundRole and (match.error or match.row.skip_reason):
            return QColor(theme.colours.danger if match.error else theme.colours.muted)
        return None

    def setData(self, index: ModelIndex, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not index.isValid():
            return False
        if role == Qt.ItemDataRole.CheckStateRole:
            value = Qt.CheckState(value) == Qt.CheckState.Checked
        if value != self.data(index):
            row_id = list_row_ids(self._draft)[index.row()]
            self.corrections.setdefault(row_id, {})[COLUMN_FIELDS[index.column()]] = value
            self.corrected.emit()
        return True

    def _format_cells(self, match: RowMatch) -> list[str]:
        row, stack = match.row, match.stacks[0] if len(match.stacks) == 1 else None
        quantity, place = (stack.quantity, stack.place) if stack else (row.quantity, row.place)
        return [
            row.text,
            stack.item.name if stack else row.name,
            "" if quantity is None else str(quantity),
            str(place or self._container_names.get(row.parent, "")),
            format_adaptive(stack.item.weight) if stack and stack.item.weight is not None else "",
            match.catalogue_name or (_("new item") if stack else ""),
            self._format_remarks(match),
        ]

    def _format_remarks(self, match: RowMatch) -> str:
        row, stack_count = match.row, len(match.stacks)
        if match.error:
            return format_error(match.error)
        if row.skip_reason:
            return _("Left out: {reason}", reason=format_event(row.skip_reason))
        rating_remark = get_rating_remark(match, self._draft.catalogue.rules)
        parts = [
            *format_events(row.remarks),
            match.suggested_name and _("did you mean {name}?", name=match.suggested_name),
            format_event(rating_remark) if rating_remark else "",
            ngettext("a pack of {count} thing", "a pack of {count} things", stack_count) if stack_count > 1 else "",
            row.owner and _("for {owner}", owner=row.owner),
        ]
        return join_parts("; ", parts)
