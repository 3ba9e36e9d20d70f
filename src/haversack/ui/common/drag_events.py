"""Qt's drag and drop, connected to a DragController."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QCursor, QDragEnterEvent, QDragMoveEvent, QDropEvent, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractScrollArea, QWidget
lazy from PySide6.QtGui import QDrag

from haversack.core.errors import HaversackError
from haversack.graphics.fonts import Weight
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.drag_payload import GEAR_MIME_TYPE, DragPayload, DropTarget, decode_stacks
from haversack.ui.common.painting import draw_card, draw_item_icon, draw_text, get_text_width
from haversack.ui.common.theme import theme

_SCROLL_MARGIN = 22
_SCROLL_DELAY_TICKS = 8  # crossing the margin must not scroll


def execute_drag(source: QWidget, controller: DragController, mime_data: QMimeData) -> None:
    """Run the drag that `controller` has started. Replaces startDrag, which removes the source rows after a move."""
    assert controller.payload
    drag = QDrag(source)
    drag.setMimeData(mime_data)
    drag.setPixmap(_render_drag_pixmap(controller.payload, source.devicePixelRatio()))
    drag.setHotSpot(QPoint(-14, -18))  # keeps the preview under the pointer readable
    drag.exec(Qt.DropAction.CopyAction)  # other windows and programs receive a copy
    controller.cancel_drag()


def _render_drag_pixmap(payload: DragPayload, pixel_ratio: float) -> QPixmap:
    label = payload.format_label()
    rect = QRect(0, 0, min(260, get_text_width(label, 15, Weight.MEDIUM) + 42), 28)
    pixmap = QPixmap(rect.size() * pixel_ratio)
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(theme.colours.card)
    with QPainter(pixmap) as painter:
        draw_card(painter, rect, None, theme.colours.accent, radius=0)
        draw_item_icon(painter, payload.stacks[0].item, 7, rect, 18)
        draw_text(painter, rect.adjusted(31, 0, -6, 0), label, 15, theme.colours.text, Weight.MEDIUM)
    return pixmap


class DropFilter(QObject):
    """Makes a view accept gear at the target under the pointer, and scroll near its edges."""

    def __init__(
        self, view: QAbstractScrollArea, controller: DragController, find_target: Callable[[QPoint], DropTarget | None]
    ) -> None:
        super().__init__(view)
        self._view, self._controller, self._find_target = view, controller, find_target
        self._is_external, self._tick_count = False, 0
        self._scroll_timer = QTimer(self, interval=40)
        self._scroll_timer.timeout.connect(self._scroll_view)
        view.viewport().setAcceptDrops(True)
        view.viewport().installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self._scroll_timer.stop()
            self._controller.cancel_drag() if self._is_external else self._controller.set_target(None)
            return True
        if not isinstance(event, QDropEvent):
            return False
        if isinstance(event, QDragEnterEvent) and not self._accept_payload(event):
            event.ignore()  # propagates a file to the window
            return True
        target = self._find_target(event.position().toPoint())
        # An invalid drop is accepted too, so that its error can be shown.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if isinstance(event, QDragMoveEvent):
            self._controller.set_target(target)
            if not self._scroll_timer.isActive():
                self._tick_count = 0
                self._scroll_timer.start()
        else:
            self._scroll_timer.stop()
            self._controller.finish_drag(target)
        return True

    def _accept_payload(self, event: QDragEnterEvent) -> bool:
        if not event.mimeData().hasFormat(GEAR_MIME_TYPE):
            return False
        source = event.source()
        self._is_external = not (isinstance(source, QWidget) and source.window() is self._view.window())
        if self._is_external:
            try:
                stacks = decode_stacks(event.mimeData())
            except HaversackError:
                return False
            if stacks:
                self._controller.start_drag(DragPayload(stacks))
        return self._controller.payload is not None

    def _scroll_view(self) -> None:
        viewport, scroll_bar = self._view.viewport(), self._view.verticalScrollBar()
        point = viewport.mapFromGlobal(QCursor.pos())
        margin, target = min(_SCROLL_MARGIN, viewport.height() // 4), self._find_target(point)
        direction = (point.y() > viewport.height() - margin) - (point.y() < margin)
        self._tick_count += 1
        is_delayed = self._tick_count <= _SCROLL_DELAY_TICKS
        is_on_container = (
            target and target.location and target.location.parent and target.entry_id == target.location.parent
        )
        if not direction or not scroll_bar.maximum() or (is_on_container and is_delayed):
            self._scroll_timer.stop()
        elif not is_delayed:
            scroll_bar.setValue(scroll_bar.value() + 12 * direction)
            self._controller.set_target(self._find_target(point))
