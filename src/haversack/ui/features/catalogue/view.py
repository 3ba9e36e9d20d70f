"""The model, delegate and view of the search results."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from haversack.core.i18n import _
from haversack.engine.economy.prices import round_up_price
from haversack.presentation.coins import format_price
from haversack.storage.catalogue import Pack
from haversack.ui.common.drag_payload import GEAR_MIME_TYPE, encode_stacks
from haversack.ui.common.list_model import ListModel, ModelIndex
from haversack.ui.common.painting import draw_card, draw_item_icon, draw_row_icon, draw_text
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import format_tooltip, replace_viewport
from haversack.ui.features.catalogue.results import SearchResult, format_quantified_name


class ResultModel(ListModel[SearchResult]):
    def __init__(self, selection: SelectionState, parent: QObject) -> None:
        super().__init__(parent)
        self.selection = selection
        self.is_typed_list = False

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        result = self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return result.format_title()
        if role == Qt.ItemDataRole.ToolTipRole:
            contents = ", ".join(map(format_quantified_name, result.stacks))
            details = contents if result.stack_count > 1 else result.format_details(self.selection.report)
            return format_tooltip(f"{result.format_title()}\n{details}")
        return None

    def mimeTypes(self) -> list[str]:
        return [GEAR_MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return encode_stacks([*self.rows[index.row()].stacks for index in indexes])


class ResultView(QListView):
    drag_requested = Signal()

    def __init__(self, selection: SelectionState) -> None:
        super().__init__(uniformItemSizes=True)
        replace_viewport(self)
        self.result_model = ResultModel(selection, self)
        self.pack_preview = ""  # the level and speed after adding the highlighted pack
        self.setDragEnabled(True)
        self.setMinimumHeight(150)
        self.setAccessibleName(_("Catalogue"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setModel(self.result_model)
        self.setItemDelegate(_ResultDelegate(self))

    def get_selected_rows(self) -> range:
        row, model = self.currentIndex().row(), self.result_model
        return range(len(model.rows)) if model.is_typed_list else range(max(row, 0), row + 1)

    def startDrag(self, _actions: Qt.DropAction) -> None:
        self.drag_requested.emit()
        self.setState(QListView.State.NoState)


class _ResultDelegate(QStyledItemDelegate):
    def __init__(self, view: ResultView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, _option: QStyleOptionViewItem, _index: ModelIndex) -> QSize:
        return QSize(100, 39)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        view, colours, rect = self._view, theme.colours, option.rect.adjusted(0, 0, -1, -1)
        result, report = view.result_model.rows[index.row()], view.result_model.selection.report
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_selected := index.row() in view.get_selected_rows():
            draw_card(painter, rect, colours.highlight, colours.accent if view.hasFocus() else None, radius=6)
        if result.item:
            draw_item_icon(painter, result.item, rect.left() + 5, rect, 22)
        else:
            icon, colour = ("backpack", colours.brass) if result.stack_count else ("alert-circle", colours.danger)
            draw_row_icon(painter, icon, rect.left() + 5, rect, 22, colour)
        top, bottom = (QRect(rect.left() + 34, rect.top() + y, rect.width() - 39, 18) for y in (2, 19))
        preview = view.pack_preview if is_selected and isinstance(result.source, Pack) else ""
        price = (
            ""
            if preview or result.price is None
            else format_price(round_up_price(result.price, report.rules), report.rules)
        )
        bottom.adjust(0, 0, -draw_text(painter, bottom, price, 13, colours.muted, align_right=True) - 4, 0)
        draw_text(painter, top, result.format_title(), 15, colours.text)
        draw_text(painter, bottom, preview or result.format_details(report), 13, colours.muted)
