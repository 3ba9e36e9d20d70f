"""A list of labelled rows. A row can have a mark at its start, and chips at its end that act as buttons."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from haversack.engine.stats.checks import RollMode
from haversack.graphics.fonts import Weight
from haversack.presentation.text import join_parts
from haversack.ui.common.list_model import ListModel, ModelIndex
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.painting import draw_card, draw_text, fill_rect, get_text_width
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import format_tooltip, replace_viewport

SHORT_ROW_HEIGHT, RULED_ROW_HEIGHT, TALL_ROW_HEIGHT = 22, 26, 38

_MARK_WIDTH, _MIN_CHIP_WIDTH, _CHIP_HEIGHT = 22, 34, 20
_MIN_ELIDED_WIDTH = 40  # a narrower detail would be little more than its ellipsis
_ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter


@dataclass(frozen=True)
class Chip:
    text: str
    run: Callable[[RollMode], object] | None = field(default=None, compare=False)  # None makes it plain text
    remark: str = ""  # before the chip, such as "dis"
    is_penalised: bool = False


@dataclass(frozen=True)
class Row:
    label: str
    describe: Callable[[], str] = field(compare=False)
    chips: tuple[Chip, ...] = ()
    detail: str = ""
    mark: Fraction | int | None = None  # 0 is empty, ½ half filled, 1 filled, and more has a ring
    is_dimmed: bool = False
    step_mark: Callable[[], object] | None = field(default=None, compare=False)
    edit: Callable[[], object] | None = field(default=None, compare=False)


def get_roll_mode(modifiers: Qt.KeyboardModifier) -> RollMode:
    if modifiers & Qt.KeyboardModifier.ShiftModifier:
        return RollMode.ADVANTAGE
    return RollMode.DISADVANTAGE if modifiers & Qt.KeyboardModifier.ControlModifier else RollMode.NORMAL


def _get_chip_rects(row: Row, rect: QRect) -> list[QRect]:
    rects, right = list[QRect](), rect.right() - 3
    for chip in reversed(row.chips):
        width = max(_MIN_CHIP_WIDTH, get_text_width(chip.text, 15, Weight.BOLD) + 14)
        rects.insert(0, QRect(right - width, rect.top() + (rect.height() - _CHIP_HEIGHT) // 2, width, _CHIP_HEIGHT))
        right -= width + 4 + (get_text_width(chip.remark, 13, Weight.BOLD) + 4 if chip.remark else 0)
    return rects


class RowModel(ListModel[Row]):
    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return join_parts(", ", [row.label, *(join_parts(" ", [chip.text, chip.remark]) for chip in row.chips)])
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return row.describe()
        return format_tooltip(row.describe()) if role == Qt.ItemDataRole.ToolTipRole else None


class RowList(QListView):
    """Enter runs the current chip, Left and Right choose it, Space steps the mark, and E edits the row."""

    is_in_sidebar = False

    def __init__(
        self, name: str, notifier: Notifier, row_height: int = SHORT_ROW_HEIGHT, *, can_scroll: bool = False
    ) -> None:
        super().__init__(uniformItemSizes=True)
        self._notifier, self.row_height, self._can_scroll = notifier, row_height, can_scroll
        self.row_model, self.chip_index = RowModel(self), 0
        replace_viewport(self)
        self.setObjectName("transparent")
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred if can_scroll else QSizePolicy.Policy.Fixed
        )
        self.setModel(self.row_model)
        self.setItemDelegate(_RowDelegate(self))

    def show_rows(self, rows: list[Row], keys: list[Any] | None = None) -> None:
        old_count = len(self.row_model.rows)
        self.row_model.update_rows(rows, keys or list(range(len(rows))))
        if len(rows) != old_count:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if rows else Qt.FocusPolicy.NoFocus)
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(100, len(self.row_model.rows) * self.row_height)

    def minimumSizeHint(self) -> QSize:
        row_count = len(self.row_model.rows)
        return QSize(100, (min(row_count, 2) if self._can_scroll else row_count) * self.row_height)

    def _run_handler(self, handler: Callable[[], object] | None) -> None:
        if handler:
            with self._notifier.report_errors():
                handler()

    def _run_chip(self, row: Row, chip_index: int, modifiers: Qt.KeyboardModifier) -> None:
        chips = [chip.run for chip in row.chips]
        run = chips[chip_index] if chip_index < len(chips) else None
        self._run_handler(partial(run, get_roll_mode(modifiers)) if run else row.edit)

    def _show_hint(self) -> None:
        if self.hasFocus() and self.currentIndex().isValid() and not self.row_model.is_updating:
            self._notifier.show_hint(" ".join(self.row_model.rows[self.currentIndex().row()].describe().split()))

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        super().currentChanged(current, previous)
        self.chip_index = 0
        self._show_hint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._show_hint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not (index := self.indexAt(point)).isValid() or event.button() != Qt.MouseButton.LeftButton:
            return
        self.setCurrentIndex(index)
        row, rect = self.row_model.rows[index.row()], self.visualRect(index)
        chip_rects = enumerate(_get_chip_rects(row, rect))
        chip_index = next((i for i, chip in chip_rects if chip.left() - 2 <= point.x() <= chip.right() + 2), None)
        if row.step_mark and point.x() < rect.left() + _MARK_WIDTH:
            self._run_handler(row.step_mark)
        elif chip_index is None and row.edit:
            self._run_handler(row.edit)
        else:
            self.chip_index = chip_index or 0
            self.update(index)
            self._run_chip(row, self.chip_index, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in _ENTER_KEYS:
            event.accept()  # Ctrl+Enter is also a shortcut of the window
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, index = event.key(), self.currentIndex()
        row = self.row_model.rows[index.row()] if index.isValid() else None
        if row and key in _ENTER_KEYS:
            self._run_chip(row, self.chip_index, event.modifiers())
        elif row and key == Qt.Key.Key_Space:
            self._run_handler(row.step_mark)
        elif row and key == Qt.Key.Key_E and row.edit:
            self._run_handler(row.edit)
        elif row and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.chip_index = (self.chip_index + (1 if key == Qt.Key.Key_Right else -1)) % max(1, len(row.chips))
            self.update(index)
        else:
            super().keyPressEvent(event)


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view
        self._cache: dict[int, tuple[object, QPixmap]] = {}  # by row number

    def sizeHint(self, _option: QStyleOptionViewItem, _index: ModelIndex) -> QSize:
        return QSize(100, self._view.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        """Rows are cached as pixmaps, because showing a page paints dozens of them."""
        view, rect, number = self._view, option.rect, index.row()
        focused_chip = view.chip_index if view.hasFocus() and view.currentIndex().row() == number else None
        row, pixel_ratio = view.row_model.rows[number], view.devicePixelRatio()
        state = row, focused_chip, rect.size(), pixel_ratio, theme.colours
        if (cached := self._cache.get(number)) is None or cached[0] != state:
            pixmap = QPixmap(rect.size() * pixel_ratio)
            pixmap.setDevicePixelRatio(pixel_ratio)
            pixmap.fill(theme.colours.panel if view.is_in_sidebar else theme.colours.page)
            with QPainter(pixmap) as pixmap_painter:
                _paint_row(pixmap_painter, row, QRect(QPoint(), rect.size()), focused_chip)
            cached = self._cache[number] = state, pixmap
        painter.drawPixmap(rect.topLeft(), cached[1])


def _paint_row(painter: QPainter, row: Row, rect: QRect, focused_chip: int | None) -> None:
    """`focused_chip` is None unless the row has the keyboard focus."""
    colours = theme.colours
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if focused_chip is not None:
        draw_card(painter, rect, colours.highlight, None, radius=5)
    if rect.height() == RULED_ROW_HEIGHT:  # leads the eye across a wide row
        fill_rect(painter, QRect(rect.left() + 4, rect.bottom(), rect.width() - 8, 1), colours.panel)
    if row.mark is not None:
        _paint_mark(painter, QRectF(rect.left() + 6, rect.center().y() - 4.5, 11, 11), row.mark)
    text_rect = rect.adjusted(4 if row.mark is None else _MARK_WIDTH + 1, 0, -4, 0)
    for chip_index, (chip, chip_rect) in enumerate(zip(row.chips, _get_chip_rects(row, rect), strict=True)):
        left = _paint_chip(painter, chip, chip_rect, is_focused=chip_index == focused_chip)
        text_rect.setRight(min(text_rect.right(), left - 4))
    colour = colours.muted if row.is_dimmed else colours.text
    if rect.height() < TALL_ROW_HEIGHT or not row.detail:
        weight = Weight.REGULAR if rect.height() == SHORT_ROW_HEIGHT else Weight.MEDIUM
        width = draw_text(painter, text_rect, row.label, 15, colour, weight)
        detail_rect = text_rect.adjusted(width + 6, 1, 0, 0)
        if detail_rect.width() >= min(_MIN_ELIDED_WIDTH, get_text_width(row.detail, 12)):
            draw_text(painter, detail_rect, row.detail, 12, colours.muted)
    else:
        draw_text(painter, text_rect.adjusted(0, 1, 0, -18), row.label, 15, colour, Weight.MEDIUM)
        draw_text(painter, text_rect.adjusted(0, 18, 0, -2), row.detail, 13, colours.muted)


def _paint_mark(painter: QPainter, rect: QRectF, mark: Fraction | int) -> None:
    accent = QColor(theme.colours.accent)
    painter.setPen(QPen(accent if mark else QColor(theme.colours.muted), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(rect.adjusted(-2, -2, 2, 2) if mark > 1 else rect)
    painter.setBrush(accent)
    if mark >= 1:
        painter.drawEllipse(rect.adjusted(1, 1, -1, -1) if mark > 1 else rect)
    elif mark:
        painter.drawPie(rect, 90 * 16, 180 * 16)


def _paint_chip(painter: QPainter, chip: Chip, rect: QRect, *, is_focused: bool) -> int:
    """Return the left edge of the chip with its remark."""
    colours = theme.colours
    if chip.run:
        border = colours.accent if is_focused else colours.danger if chip.is_penalised else colours.line
        draw_card(painter, rect, colours.card, border, radius=6, is_thick=is_focused)
    margin = (rect.width() - get_text_width(chip.text, 15, Weight.BOLD)) // 2
    draw_text(
        painter,
        rect.adjusted(margin, 0, 0, 0),
        chip.text,
        15,
        colours.danger if chip.is_penalised else colours.text,
        Weight.BOLD,
    )
    remark_rect, colour = (
        rect.adjusted(-80, 0, -rect.width() - 4, 0),
        colours.danger if chip.is_penalised else colours.level_text[0],
    )
    return rect.left() - draw_text(painter, remark_rect, chip.remark, 13, colour, Weight.BOLD, align_right=True) - 2
