"""An item view whose geometry is an Arrangement."""

from PySide6.QtCore import QItemSelection, QModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QRegion
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView, QStyleOptionViewItem

from haversack.ui.common.list_model import ModelIndex
from haversack.ui.common.widgets import replace_viewport
from haversack.ui.features.inventory.geometry import Arrangement

_MAX_PARTIAL_REPAINT_ROWS = 60


class ArrangedView(QListView):  # not QAbstractItemView, whose cells have no accessibility interface
    def __init__(self) -> None:
        super().__init__()
        self._arrangement: Arrangement | None = None
        replace_viewport(self)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setUniformItemSizes(True)
        self.setAutoScroll(False)
        self.viewport().setAutoFillBackground(False)

    def _compute_arrangement(self, size: QSize) -> Arrangement:
        raise NotImplementedError

    @property
    def arrangement(self) -> Arrangement:
        if self._arrangement is None:
            # Based on the widget's width: with the viewport's, a scroll bar could cause the need for itself.
            self._arrangement = self._compute_arrangement(self.size())
            if self._arrangement.height > self.height():
                scroll_bar_size = QSize(self.verticalScrollBar().sizeHint().width(), 0)
                self._arrangement = self._compute_arrangement(self.size() - scroll_bar_size)
        return self._arrangement

    def invalidate_arrangement(self) -> None:
        self._arrangement = None
        self.scheduleDelayedItemsLayout()

    def map_to_viewport(self, rect: QRect) -> QRect:
        return rect.translated(0, -self.verticalOffset())

    def map_to_contents(self, point: QPoint) -> QPoint:
        return point + QPoint(0, self.verticalOffset())

    def repaint_rects(self, *rects: QRect) -> None:
        for rect in rects:
            self.viewport().update(self.map_to_viewport(rect).adjusted(-1, -1, 1, 1))

    def repaint_rows(self, first: int, last: int) -> None:
        if last - first >= _MAX_PARTIAL_REPAINT_ROWS:
            self.viewport().update()
        elif first >= 0:
            self.repaint_rects(*self.arrangement.rects[first : last + 1])

    def paint_row(self, painter: QPainter, row: int) -> None:
        """Paint in content coordinates."""
        option = QStyleOptionViewItem()
        option.rect = self.arrangement.rects[row]
        self.itemDelegate().paint(painter, option, self.model().index(row, 0))

    # Model signals. QListView's handlers would lay out and repaint every row.

    def _on_rows_changed(self, first: int, last: int, *, is_structural: bool) -> None:
        raise NotImplementedError

    def dataChanged(self, first: ModelIndex, last: ModelIndex, _roles: object = ()) -> None:
        self._on_rows_changed(first.row(), last.row(), is_structural=False)

    def rowsInserted(self, _parent: ModelIndex, first: int, last: int) -> None:
        self._on_rows_changed(first, last, is_structural=True)

    def rowsAboutToBeRemoved(self, _parent: ModelIndex, first: int, last: int) -> None:
        self._on_rows_changed(first, last, is_structural=True)

    def reset(self) -> None:
        self._arrangement = None
        super().reset()
        self.viewport().update()

    # Geometry

    def indexAt(self, point: QPoint) -> QModelIndex:
        point = self.map_to_contents(point)
        row = next((row for row, rect in enumerate(self.arrangement.rects) if rect.contains(point)), -1)
        return self.model().index(row, 0)

    def visualRect(self, index: ModelIndex) -> QRect:
        rects = self.arrangement.rects
        return self.map_to_viewport(rects[index.row()]) if 0 <= index.row() < len(rects) else QRect()

    def visualRegionForSelection(self, _selection: QItemSelection) -> QRegion:
        return QRegion()  # selectionChanged repaints the rows

    def scrollTo(self, index: ModelIndex, _hint: object = None) -> None:
        self.executeDelayedItemsLayout()
        rect, scroll_bar = self.visualRect(index), self.verticalScrollBar()
        if not rect.isEmpty():
            scroll_bar.setValue(
                scroll_bar.value() + min(rect.top(), max(0, rect.bottom() + 1 - self.viewport().height()))
            )

    def doItemsLayout(self) -> None:
        self.updateGeometries()

    def updateGeometries(self) -> None:
        scroll_bar, height = self.verticalScrollBar(), self.viewport().height()
        scroll_bar.setRange(0, max(0, self.arrangement.height - height))
        scroll_bar.setPageStep(height)
        scroll_bar.setSingleStep(26)

    def resizeEvent(self, _event: object) -> None:
        self._arrangement = None
        self.updateGeometries()

    def scrollContentsBy(self, _dx: int, _dy: int) -> None:
        self.viewport().update()

    def verticalOffset(self) -> int:
        return self.verticalScrollBar().value()

    def horizontalOffset(self) -> int:
        return 0

    def sizeHint(self) -> QSize:
        return QSize(100, 40)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 24)
