"""The row of boxes for the unnumbered regions. A box with many entries gets more width, and the row more height."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from haversack.ui.common.painting import draw_card
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import create_column, create_row
from haversack.ui.features.inventory.geometry import SPACING, arrange_chips
from haversack.ui.features.inventory.list_views import ChipListView

_HORIZONTAL_PADDING, _VERTICAL_PADDING = 12, 32
_MAX_WIDTH_SHARE = 3  # relative to a box with few entries
_MAX_COUNTED_CHIPS = 60
_COMPACT_LINE_COUNT = 3


class RegionBox(QWidget):
    def __init__(self, header: Sequence[QWidget | None], view: ChipListView) -> None:
        super().__init__()
        self.view = view
        layout = create_column(create_row(*header), view, spacing=2)
        layout.setContentsMargins(7, 4, 5, 4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_card(painter, self.rect(), None, theme.colours.line)


class AreaRow(QWidget):
    def __init__(self, boxes: list[RegionBox], min_height: int) -> None:
        super().__init__()
        self._boxes, self._min_height, self._row = boxes, min_height, create_row(*boxes)
        self._row.setContentsMargins(0, 3, 0, 0)
        self.setLayout(self._row)
        self.setMinimumHeight(min_height)

    def fit_contents(self, width: int, max_height: int) -> None:
        views = [box.view for box in self._boxes]
        chip_widths = [
            list(map(v.delegate.get_chip_width, v.region_model.rows[:-1][:_MAX_COUNTED_CHIPS])) for v in views
        ]
        equal_width = max(1, (width + SPACING) // len(views) - SPACING - _HORIZONTAL_PADDING)
        line_counts = [len({rect.top() for rect in arrange_chips(w, equal_width).rects}) for w in chip_widths]
        shares = [min(_MAX_WIDTH_SHARE, -(-count // _COMPACT_LINE_COUNT)) for count in line_counts]
        unit_width, height = (width - SPACING * (len(views) - 1)) // sum(shares), self._min_height
        for position, (share, widths) in enumerate(zip(shares, chip_widths, strict=True)):
            if self._row.stretch(position) != share:
                self._row.setStretch(position, share)
            height = max(
                height, arrange_chips(widths, unit_width * share - _HORIZONTAL_PADDING).height + _VERTICAL_PADDING
            )
        self.setMinimumHeight(max(self._min_height, min(height, max_height)))
