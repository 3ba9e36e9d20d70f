"""The list of members. Its current row selects the character, and a drop on a row gives the items."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from haversack.core.i18n import _
from haversack.document.sheet_document import SheetDocument
from haversack.graphics.fonts import Weight
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.drag_events import DropFilter
from haversack.ui.common.drag_payload import DropTarget
from haversack.ui.common.list_model import ModelIndex
from haversack.ui.common.painting import draw_card, draw_text
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import replace_viewport
from haversack.ui.features.party.model import MemberRole, MemberRow, PartyModel, build_member_row

MEMBER_ROW_HEIGHT = 45
_MAX_VISIBLE_MEMBERS = 6


class MemberDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, selection: SelectionState, drag: DragController) -> None:
        super().__init__(view)
        self._view, self._selection, self._drag = view, selection, drag

    def sizeHint(self, _option: QStyleOptionViewItem, _index: ModelIndex) -> QSize:
        return QSize(100, MEMBER_ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        colours, rect, preview = (
            theme.colours,
            option.rect.adjusted(0, 0, -1, -1),
            self._drag.payload and self._drag.preview,
        )
        member = shown = index.data(MemberRole.MEMBER)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if member.character_id == self._selection.character_id:
            draw_card(painter, rect, colours.highlight, colours.accent if self._view.hasFocus() else None, radius=6)
        if preview and preview.target == DropTarget(member.character_id):
            draw_card(
                painter, rect, None, colours.danger if preview.error else colours.accent, is_thick=True, is_dashed=True
            )
        if preview and member.character_id in preview.reports:
            shown = build_member_row(preview.reports[member.character_id])
        _paint_member(painter, rect, shown, is_preview=(shown.caption, shown.status) != (member.caption, member.status))


def _paint_member(painter: QPainter, rect: QRect, member: MemberRow, *, is_preview: bool) -> None:
    colours, level = theme.colours, (member.level_index, member.level_count)
    name_rect, status_rect = (QRect(rect.left() + 6, rect.top() + y, rect.width() - 12, 17) for y in (2, 18))
    caption_width = draw_text(painter, name_rect, member.caption, 13, colours.muted, align_right=True)
    draw_text(painter, name_rect.adjusted(0, 0, -caption_width - 5, 0), member.name, 15, colours.text, Weight.MEDIUM)
    if is_preview:
        draw_text(
            painter, status_rect, f"→ {member.status}", 13, colours.get_level_colour(*level, is_text=True), Weight.BOLD
        )
    else:
        draw_text(painter, status_rect, member.status, 13, colours.muted)
    if member.load_position is not None:
        bar = QRect(name_rect.left(), rect.bottom() - 7, name_rect.width(), 5)
        draw_card(painter, bar, colours.line, None, radius=2.5)
        if filled_width := round(member.load_position * bar.width()):
            bar.setWidth(max(5, filled_width))
            draw_card(painter, bar, colours.get_level_colour(*level), None, radius=2.5)


class PartyView(QListView):
    def __init__(self, document: SheetDocument, selection: SelectionState, drag: DragController) -> None:
        super().__init__(uniformItemSizes=True)
        self._selection, self._drag, self.party_model = selection, drag, PartyModel(document, self)
        self._previewed_ids: set[int] = set()
        replace_viewport(self)
        self.setAccessibleName(_("Party"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setModel(self.party_model)
        self.setItemDelegate(MemberDelegate(self, selection, drag))
        DropFilter(self, drag, lambda point: self._get_drop_target(self.indexAt(point)))
        for signal in (selection.character_switched, document.changed):
            signal.connect(self._sync_current_row)
        drag.preview_changed.connect(self._repaint_previewed_rows)
        self._sync_current_row()

    def sizeHint(self) -> QSize:
        return QSize(100, min(_MAX_VISIBLE_MEMBERS, self.party_model.rowCount()) * MEMBER_ROW_HEIGHT + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, min(2, self.party_model.rowCount()) * MEMBER_ROW_HEIGHT + 2)

    def _sync_current_row(self) -> None:
        for row, member in enumerate(self.party_model.rows):
            if (
                member.character_id == self._selection.character_id
                and row != self.currentIndex().row()
                and not self._drag.payload
            ):
                self.setCurrentIndex(self.party_model.index(row))

    def _repaint_previewed_rows(self) -> None:
        preview = self._drag.preview
        previewed_ids = {*preview.reports, preview.target.character_id} if preview else set()
        for row, member in enumerate(self.party_model.rows):
            if member.character_id in previewed_ids | self._previewed_ids:
                self.update(self.party_model.index(row))
        self._previewed_ids = previewed_ids

    def _get_drop_target(self, index: ModelIndex) -> DropTarget | None:
        return DropTarget(self.party_model.rows[index.row()].character_id) if index.isValid() else None

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        super().currentChanged(current, previous)
        if (target := self._get_drop_target(current)) and self.hasFocus() and not self.party_model.is_updating:
            self._drag.set_target(target) if self._drag.payload else self._selection.select_character(
                target.character_id
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._drag.payload and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._drag.finish_drag(self._get_drop_target(self.currentIndex()))
        else:
            super().keyPressEvent(event)
