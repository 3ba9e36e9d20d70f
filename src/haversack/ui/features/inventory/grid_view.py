"""The view of numbered slots."""

from collections.abc import Mapping
from functools import cached_property, partial

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap

from haversack.model.location import Location
from haversack.presentation.names import format_stack
from haversack.ui.common.drag_controller import DropPreview
from haversack.ui.common.drag_payload import DropTarget
from haversack.ui.common.list_model import ModelIndex
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import create_popup_menu, escape_mnemonics
from haversack.ui.features.inventory import geometry
from haversack.ui.features.inventory.delegates import SlotDelegate
from haversack.ui.features.inventory.geometry import SPACING, Arrangement, SlotFrame
from haversack.ui.features.inventory.model import SlotModel
from haversack.ui.features.inventory.region_view import RegionView
from haversack.ui.features.inventory.slot_painting import paint_drop_preview, paint_frame


class SlotGridView(RegionView):
    delegate_type = SlotDelegate
    region_model: SlotModel
    _slot_rects: Mapping[int, QRect] = frozendict()

    @cached_property
    def _tile_cache(self) -> dict[object, tuple[object, QPixmap]]:
        """Each frame's pixmap, with and without highlight. Both ends of a drag repaint every frame."""
        return {}

    def _compute_arrangement(self, size: QSize) -> Arrangement:
        self._slot_rects = slot_rects = geometry.compute_slot_rects(self.region_model.slot_numbers, size)
        return geometry.arrange_grid(
            self.region_model.rows, slot_rects, {*self._selected_rows, self.currentIndex().row()}
        )

    def resizeEvent(self, event: object) -> None:
        self._tile_cache.clear()
        super().resizeEvent(event)

    def _on_rows_changed(self, first: int, last: int, *, is_structural: bool) -> None:
        for cell in self.region_model.rows[first : last + 1]:
            slots = range(int(cell.location.place), int(cell.location.place) + cell.span)
            rects = geometry.unite_slot_rects(slots, self._slot_rects)
            self.repaint_rects(*(rect.adjusted(1 - SPACING, 0, SPACING - 1, 0) for rect in rects))
        self.invalidate_arrangement()

    def _on_state_changed(self, first: int, last: int) -> None:
        if any(frame.hidden_count for frame in self.arrangement.frames):  # the pinned rows changed
            self.invalidate_arrangement()
            self.viewport().update()
        super()._on_state_changed(first, last)

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and self.visualRect(current).isEmpty():
            self._on_state_changed(current.row(), current.row())

    # Hit testing

    def _find_frame(self, point: QPoint) -> SlotFrame | None:
        point = self.map_to_contents(point)
        return next((frame for frame in self.arrangement.frames if any(r.contains(point) for r in frame.rects)), None)

    def indexAt(self, point: QPoint) -> QModelIndex:
        frame = self._find_frame(point)
        return self.region_model.index(frame.rows[0]) if frame and len(frame.rows) == 1 else super().indexAt(point)

    def _find_entry_ids(self, point: QPoint) -> list[int]:
        """The header of a shared slot stands for all of its entries."""
        frame = self._find_frame(point)
        return super()._find_entry_ids(point) or self.region_model.get_entry_ids(frame.rows if frame else [])

    def find_drop_target(self, point: QPoint) -> DropTarget | None:
        if (row := self.indexAt(point).row()) >= 0 and (target := self.region_model.get_drop_target(row)).entry_id:
            return target
        point, margin = self.map_to_contents(point), SPACING // 2
        slots = (
            n for n, rect in self._slot_rects.items() if rect.adjusted(-margin, -margin, margin, margin).contains(point)
        )
        return next((DropTarget(self._selection.character_id, Location(slot)) for slot in slots), None)

    def list_cursor_rows(self) -> list[int]:
        """During a drag, a shared slot is one stop, and each container in it is another."""
        cells = self.region_model.rows
        if not self._drag.payload:
            return list(range(len(cells)))
        container_rows = {row for row, cell in enumerate(cells) if cell.entry and cell.entry.item.is_container}
        frames = self.arrangement.frames
        return sorted(
            container_rows | {next((r for r in f.rows if r not in container_rows), f.rows[0]) for f in frames}
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        frame = (
            self._find_frame(point) if event.button() == Qt.MouseButton.LeftButton and not self._drag.payload else None
        )
        if not (
            frame and frame.hidden_count and geometry.get_overflow_rect(frame).contains(self.map_to_contents(point))
        ):
            super().mousePressEvent(event)
            return
        menu = create_popup_menu(self)
        for row in frame.rows:
            if entry := self.region_model.rows[row].entry:
                menu.addAction(escape_mnemonics(format_stack(entry)[:60]), partial(self.move_cursor, row))
        menu.popup(event.globalPosition().toPoint())

    # Painting

    def _compute_preview_rects(self, preview: DropPreview) -> list[QRect]:
        place, after = preview.target.location and preview.target.location.place, self._drag.get_previewed_report()
        if not isinstance(place, int) or place not in self._slot_rects:
            return []
        if not after or not preview.result:
            return [self._slot_rects[place]] if preview.error else []
        spans = {
            e.place: after.index.get_span(e) for e in map(after.index.entries.__getitem__, preview.result.placed_ids)
        }
        slot_ranges = (range(first, first + span) for first, span in spans.items() if isinstance(first, int))
        return [*geometry.unite_slot_rects(slots, self._slot_rects) for slots in slot_ranges]

    def paintEvent(self, event: QPaintEvent) -> None:
        region = event.region().translated(0, self.verticalOffset())
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(0, -self.verticalOffset())
            for frame in self.arrangement.frames:
                for rect in filter(region.intersects, frame.rects):
                    painter.drawPixmap(rect.topLeft(), self._get_tile(frame, rect))
            if self._preview_rects and (preview := self._drag.preview):
                paint_drop_preview(painter, self._preview_rects, preview, self._drag.payload, self.region_model.report)

    def _get_tile(self, frame: SlotFrame, rect: QRect) -> QPixmap:
        model, rects, pixel_ratio = self.region_model, self.arrangement.rects, self.devicePixelRatio()
        is_valid_target = self._drag.can_drop(Location(frame.slots.start))
        cells = [(model.rows[row], rects[row], self.get_cell_state(row)) for row in frame.rows]
        key, state = (rect.left(), rect.top(), is_valid_target), (cells, rect, theme.colours, pixel_ratio)
        if key not in self._tile_cache or self._tile_cache[key][0] != state:
            pixmap = QPixmap(rect.size() * pixel_ratio)
            pixmap.setDevicePixelRatio(pixel_ratio)
            pixmap.fill(theme.colours.page)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-rect.topLeft())
                paint_frame(
                    painter, frame, model.rows[frame.rows[0]].entry, model.report, is_valid_target=is_valid_target
                )
                for row in frame.rows:
                    if not rects[row].isEmpty():
                        self.paint_row(painter, row)
            self._tile_cache[key] = state, pixmap
        return self._tile_cache[key][1]
