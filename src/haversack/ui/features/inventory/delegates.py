"""Delegates that paint cells and edit their quantities."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, QPersistentModelIndex, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from haversack.core.i18n import _
from haversack.graphics.fonts import Weight
from haversack.model.item import Entry
from haversack.presentation.entries import find_held_mismatch, format_cost, format_quantity, list_entry_details
from haversack.presentation.names import format_size_mismatch, is_quantity_shown
from haversack.presentation.numbers import format_load_amount, format_slots
from haversack.presentation.text import join_parts
from haversack.ui.common.fields import CommitMode, TextField
from haversack.ui.common.list_model import ModelIndex
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.painting import draw_card, draw_item_icon, draw_text, get_text_width
from haversack.ui.common.theme import theme
from haversack.ui.features.inventory.geometry import SLOT_HEADER_HEIGHT
from haversack.ui.features.inventory.model import Cell, CellRole, RegionModel

_STEP_BUTTON_WIDTH = 17
_COST_COLUMN_WIDTH = 66
_MIN_WIDTH_BESIDE_BADGE = 68  # in a line of a shared slot: the icon and the start of the name


class CellState(NamedTuple):
    """Replaces QStyleOption.state, whose first use loads QStyle's 570 enum members at launch."""

    is_selected: bool
    is_hovered: bool
    is_focused: bool
    is_dragged: bool


class QuantityBadge(NamedTuple):
    rect: QRect
    text: str
    has_buttons: bool  # minus and plus, shown on hover and selection

    def get_step(self, x: int) -> int:
        """Return -1 on the minus, 1 on the plus, and 0 on the number."""
        return self.has_buttons * (
            (x > self.rect.right() - _STEP_BUTTON_WIDTH) - (x < self.rect.left() + _STEP_BUTTON_WIDTH)
        )


def is_tile(rect: QRect) -> bool:
    """Whether `rect` is a whole slot, rather than a line."""
    return rect.height() > 40


class CellDelegate(QStyledItemDelegate):
    def __init__(self, model: RegionModel, get_state: Callable[[int], CellState], notifier: Notifier) -> None:
        super().__init__(model)
        self._model, self._get_state, self._notifier = model, get_state, notifier

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        row = index.row()  # index.data would call back into Python through Qt for each painted row
        cell, rect, state, colours = self._model.rows[row], option.rect, self._get_state(row), theme.colours
        entry, radius = cell.entry, 7 if is_tile(rect) else 5
        if entry and isinstance(entry.place, str):
            draw_card(painter, rect, colours.card, colours.line, radius=radius)
        if state.is_selected:
            fill = None if is_tile(rect) else colours.highlight
            draw_card(painter, rect, fill, colours.accent, radius=radius, is_thick=is_tile(rect))
        elif state.is_focused:
            draw_card(painter, rect, None, colours.accent, radius=radius, is_thick=True, is_dashed=True)
        if entry is None:
            return
        is_unreachable = self._model.report.layout.is_in_dropped_pack(entry.place)
        painter.setOpacity(0.35 if state.is_dragged else 0.6 if is_unreachable else 1)
        badge = self.get_badge(entry, rect, state)
        self._paint_entry(painter, cell, entry, rect, badge)
        if badge:
            _paint_badge(painter, badge, entry, state)
        painter.setOpacity(1)

    def _paint_entry(
        self, painter: QPainter, cell: Cell, entry: Entry, rect: QRect, badge: QuantityBadge | None
    ) -> None:
        raise NotImplementedError

    def get_badge(self, entry: Entry, rect: QRect, state: CellState) -> QuantityBadge | None:
        if not (is_quantity_shown(entry) or entry.item.stack > 1 or entry.item.consumable):
            return None
        text, has_buttons = format_quantity(entry, self._model.report.rules), state.is_selected or state.is_hovered
        width, buttons_width = max(24, get_text_width(text, 13, Weight.BOLD) + 12), 2 * _STEP_BUTTON_WIDTH - 8
        if not is_tile(rect) and rect.width() - width - buttons_width < _MIN_WIDTH_BESIDE_BADGE:
            has_buttons = False
        width += buttons_width * has_buttons
        height = min(19, rect.height() - 1)
        if is_tile(rect):
            right, top = rect.right() - 6, rect.bottom() - 5 - height
        else:
            right = rect.right() - (2 if isinstance(entry.place, int) else _COST_COLUMN_WIDTH + 8)
            top = rect.top() + (rect.height() - height) // 2
        return QuantityBadge(QRect(right - width, top, width, height), text, has_buttons)

    def _format_details(self, entry: Entry) -> str:
        report = self._model.report
        span = report.index.get_span(entry)
        return join_parts(
            " · ", [*list_entry_details(entry, report), format_slots(span) if span > 1 else "", entry.item.notes[:80]]
        )

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: ModelIndex) -> QWidget:
        edited_index = QPersistentModelIndex(index)
        editor = TextField(
            _("Quantity"),
            lambda text: self._model.setData(edited_index, text),
            CommitMode.MANUAL,
            report_errors=self._notifier.report_errors,  # a tooltip would close with the editor
        )
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: ModelIndex) -> None:
        if isinstance(editor, TextField) and (entry := index.data(CellRole.CELL).entry):
            editor.show_value(str(entry.quantity))

    def setModelData(self, editor: QWidget, _model: QAbstractItemModel, _index: ModelIndex) -> None:
        if isinstance(editor, TextField):
            editor.commit_text()

    def destroyEditor(self, editor: QWidget, index: ModelIndex) -> None:
        if isinstance(editor, TextField):
            editor.revert_text()
        super().destroyEditor(editor, index)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        entry = index.data(CellRole.CELL).entry
        badge = entry and self.get_badge(entry, option.rect, self._get_state(index.row()))
        rect = badge.rect if badge else option.rect
        editor.setGeometry(rect.right() - 74, max(0, rect.center().y() - 12), 76, 24)


def _paint_badge(painter: QPainter, badge: QuantityBadge, entry: Entry, state: CellState) -> None:
    colours, rect = theme.colours, badge.rect
    fill = colours.accent if state.is_selected else colours.panel
    colour = colours.on_accent if state.is_selected else colours.text if entry.quantity else colours.danger
    draw_card(painter, rect, fill, None, radius=rect.height() / 2)
    margin = (rect.width() - get_text_width(badge.text, 13, Weight.BOLD)) // 2
    draw_text(painter, rect.adjusted(margin, 0, 0, 0), badge.text, 13, colour, Weight.BOLD)
    if badge.has_buttons:
        draw_text(painter, rect.adjusted(6, 0, 0, 0), "−", 15, colour, Weight.BOLD)
        draw_text(painter, rect.adjusted(0, 0, -5, 0), "+", 15, colour, Weight.BOLD, align_right=True)


class SlotDelegate(CellDelegate):
    """Paints a tile for the only entry of a slot, and a line for each entry of a shared slot."""

    def _paint_entry(
        self, painter: QPainter, cell: Cell, entry: Entry, rect: QRect, badge: QuantityBadge | None
    ) -> None:
        if is_tile(rect):
            self._paint_tile(painter, entry, rect, badge)
            return
        draw_item_icon(painter, entry.item, rect.left() + 4, rect, 15)
        text_rect = rect.adjusted(24, 0, -3, 0)
        if badge:
            text_rect.setRight(badge.rect.left() - 4)
        draw_text(painter, text_rect, entry.item.name, 14, theme.colours.text, Weight.MEDIUM)

    def _paint_tile(self, painter: QPainter, entry: Entry, rect: QRect, badge: QuantityBadge | None) -> None:
        colours, report, body = theme.colours, self._model.report, rect.adjusted(9, SLOT_HEADER_HEIGHT - 2, -6, -4)
        icon_size = 28 if body.width() > 130 else 22
        draw_item_icon(painter, entry.item, body.left(), body, icon_size)
        text_rect, mismatch = body.adjusted(icon_size + 7, 0, 0, 0), find_held_mismatch(entry, report)
        cost = "" if report.rules.has_slot_capacity else format_cost(entry, report)
        details = join_parts(
            " · ", [cost, format_size_mismatch(mismatch, short=True) if mismatch else self._format_details(entry)]
        )
        left, width = text_rect.left(), text_rect.width()
        top = text_rect.center().y() - (18 if details or (badge and text_rect.height() < 56) else 9)
        has_third_line = not badge and text_rect.height() >= 50
        details, continuation = _wrap_details(details, width) if has_third_line else (details, "")
        top -= 7 * bool(continuation)
        font_size = 16 if get_text_width(entry.item.name[:60], 16, Weight.MEDIUM) <= width else 14
        draw_text(painter, QRect(left, top, width, 20), entry.item.name, font_size, colours.text, Weight.MEDIUM)
        details_rect = QRect(left, top + 19, width, 17)
        if badge and badge.rect.top() < details_rect.bottom() - 2:
            details_rect.setRight(badge.rect.left() - 3)
        for offset, line in [(0, details), (15, continuation)]:
            draw_text(
                painter, details_rect.translated(0, offset), line, 13, colours.danger if mismatch else colours.muted
            )


def _wrap_details(text: str, width: int) -> tuple[str, str]:
    """Split `text` at a space into a line of at most `width` pixels and the remainder."""
    line = text
    while " " in line and get_text_width(line, 13) > width:
        line = line.rpartition(" ")[0]
    return line.removesuffix(" ·"), text[len(line) :].lstrip(" ·")


class RowDelegate(CellDelegate):
    def _paint_entry(
        self, painter: QPainter, cell: Cell, entry: Entry, rect: QRect, badge: QuantityBadge | None
    ) -> None:
        colours, text_rect = theme.colours, rect.adjusted(34, 0, -8, 0)
        draw_item_icon(painter, entry.item, rect.left() + 7, rect, 20)
        draw_text(painter, text_rect, format_cost(entry, self._model.report), 14, colours.muted, align_right=True)
        text_rect.setRight(badge.rect.left() - 4 if badge else text_rect.right() - _COST_COLUMN_WIDTH)
        name_width = draw_text(painter, text_rect, entry.item.name, 15, colours.text, Weight.MEDIUM)
        draw_text(painter, text_rect.adjusted(name_width + 7, 1, 0, 0), self._format_details(entry), 13, colours.muted)


class ChipDelegate(CellDelegate):
    def get_badge(self, entry: Entry, rect: QRect, state: CellState) -> None:
        return None

    def get_chip_width(self, cell: Cell) -> int:
        suffix, name = self._format_suffix(cell), cell.entry.item.name[:60] if cell.entry else ""
        return 32 + get_text_width(name, 14) + (get_text_width(suffix, 13) + 5 if suffix else 0)

    def _format_suffix(self, cell: Cell) -> str:
        entry, rules, parts = cell.entry, self._model.report.rules, []
        if entry and is_quantity_shown(entry):
            parts.append(f"×{entry.quantity:,}")
        if entry and entry.item.is_container:
            parts.append(_("holds {count} ›", count=cell.content_count) if cell.content_count else _("empty ›"))
        if not rules.has_slot_capacity and cell.cost and cell.cost.is_counted:
            parts.append(format_load_amount(cell.cost.amount, rules))
        return " · ".join(parts)

    def _paint_entry(
        self, painter: QPainter, cell: Cell, entry: Entry, rect: QRect, badge: QuantityBadge | None
    ) -> None:
        draw_item_icon(painter, entry.item, rect.left() + 5, rect, 15)
        text_rect, colours = rect.adjusted(24, 0, -6, 0), theme.colours
        suffix_width = draw_text(painter, text_rect, self._format_suffix(cell), 13, colours.muted, align_right=True)
        name_rect = text_rect.adjusted(0, 0, -suffix_width - 3 * bool(suffix_width), 0)
        draw_text(painter, name_rect, entry.item.name, 14, colours.text)
