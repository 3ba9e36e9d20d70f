"""Views of regions without slots."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent

from haversack.ui.common.drag_controller import DropPreview
from haversack.ui.common.drag_payload import DropTarget
from haversack.ui.common.painting import draw_card, draw_text
from haversack.ui.common.theme import theme
from haversack.ui.features.inventory.delegates import ChipDelegate, RowDelegate
from haversack.ui.features.inventory.geometry import Arrangement, arrange_chips, arrange_rows
from haversack.ui.features.inventory.model import EntryListModel
from haversack.ui.features.inventory.region_view import RegionView


class EntryListView(RegionView):
    region_model: EntryListModel
    placeholder = ""

    def find_drop_target(self, point: QPoint) -> DropTarget:
        return self.region_model.get_drop_target(self.indexAt(point).row())  # row -1 is the empty last row

    def list_cursor_rows(self) -> list[int]:
        return list(range(max(1, self.region_model.rowCount() - (not self._drag.payload))))

    def _compute_preview_rects(self, preview: DropPreview) -> list[QRect]:
        return [self._get_append_rect()] if preview.target.location == self.region_model.location else []

    def _get_append_rect(self) -> QRect:
        return self.arrangement.rects[-1]

    def _on_rows_changed(self, first: int, last: int, *, is_structural: bool) -> None:
        self.invalidate_arrangement()
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rects, preview = theme.colours, self.arrangement.rects, self._drag.preview
        region = event.region().translated(0, self.verticalOffset())
        top, bottom = region.boundingRect().top(), region.boundingRect().bottom()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._drag.can_drop(self.region_model.location):
                draw_card(painter, self.viewport().rect(), colours.highlight, None, radius=5)
            painter.translate(0, -self.verticalOffset())
            for row, rect in enumerate(rects):
                if rect.top() > bottom:
                    break
                if rect.bottom() >= top and region.intersects(rect):
                    self.paint_row(painter, row)
            if len(rects) == 1:
                draw_text(painter, rects[0].adjusted(3, 0, 0, 0), self.placeholder, 13, colours.muted)
            if self._preview_rects and preview:
                colour = colours.danger if preview.error else colours.accent
                draw_card(painter, self._preview_rects[0], None, colour, radius=5, is_thick=True, is_dashed=True)


class RowListView(EntryListView):
    delegate_type = RowDelegate

    def _compute_arrangement(self, size: QSize) -> Arrangement:
        return arrange_rows(len(self.region_model.rows), size.width())

    def _on_rows_changed(self, first: int, last: int, *, is_structural: bool) -> None:
        if is_structural:
            super()._on_rows_changed(first, last, is_structural=True)
        else:
            self.repaint_rows(first, last)  # the geometry of a row does not depend on its contents


class ChipListView(EntryListView):
    delegate_type = ChipDelegate
    delegate: ChipDelegate

    def _compute_arrangement(self, size: QSize) -> Arrangement:
        return arrange_chips(list(map(self.delegate.get_chip_width, self.region_model.rows[:-1])), size.width())

    def _get_append_rect(self) -> QRect:
        return self.viewport().rect().translated(0, self.verticalOffset())
