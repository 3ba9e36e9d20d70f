"""Painting of slot frames and drop previews."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter

from haversack.core.i18n import _
from haversack.engine.stats.fetch import get_fetch_cost
from haversack.engine.stats.report import CharacterReport
from haversack.graphics.fonts import Weight, get_font
from haversack.model.item import Entry
from haversack.model.rules.regions import RegionRole
from haversack.presentation.entries import format_fetch_cost, format_location
from haversack.presentation.errors import format_error
from haversack.presentation.load import format_load, format_load_total
from haversack.presentation.numbers import format_feet
from haversack.ui.common.drag_controller import DropPreview
from haversack.ui.common.drag_payload import DragPayload
from haversack.ui.common.painting import draw_card, draw_row_icon, draw_text, set_alpha
from haversack.ui.common.theme import theme
from haversack.ui.features.inventory.delegates import is_tile
from haversack.ui.features.inventory.geometry import SLOT_HEADER_HEIGHT, SlotFrame, get_overflow_rect


def paint_frame(
    painter: QPainter, frame: SlotFrame, entry: Entry | None, report: CharacterReport, *, is_valid_target: bool
) -> None:
    colours, slot = theme.colours, report.layout.slots[frame.slots.start]
    is_backpack = slot.region.role == RegionRole.BACKPACK
    border = colours.accent if is_valid_target else colours.line if is_backpack else set_alpha(colours.brass, 150)
    fill = (
        colours.card if entry else colours.highlight if is_valid_target else colours.panel if slot.is_locked else None
    )
    for line, rect in enumerate(frame.rects):
        draw_card(painter, rect, fill, border, is_dashed=not entry)
        if line and entry:
            draw_text(painter, rect.adjusted(10, 8, -8, 0), f"… {entry.item.name}", 14, colours.muted)
    rect, fetch_cost = frame.rects[0], get_fetch_cost(report.layout, slot.number)
    header = QRect(rect.left() + 8, rect.top() + 3, rect.width() - 16, SLOT_HEADER_HEIGHT - 3)
    number = f"{frame.slots.start}–{frame.slots[-1]}" if len(frame.slots) > 1 else str(frame.slots.start)
    number_width = draw_text(painter, header, number, 12, colours.muted, Weight.BOLD)
    caption = format_fetch_cost(fetch_cost) if fetch_cost else "" if is_backpack else slot.region.label
    draw_text(painter, header.adjusted(number_width + 6, 0, 0, 0), caption, 12, colours.muted, align_right=True)
    if slot.is_locked:
        draw_row_icon(painter, "lock", rect.center().x() - 30, rect.adjusted(0, 10, 0, 0), 16, colours.muted)
        draw_text(painter, rect.adjusted(rect.width() // 2 - 10, 10, 0, 0), _("locked"), 13, colours.muted)
    if frame.hidden_count:
        text = _("+{count} more", count=frame.hidden_count)
        draw_text(painter, get_overflow_rect(frame).adjusted(24, 0, 0, 0), text, 13, colours.accent, Weight.MEDIUM)


def paint_drop_preview(
    painter: QPainter, rects: list[QRect], preview: DropPreview, payload: DragPayload | None, report: CharacterReport
) -> None:
    """Outline where the drop lands, and describe its effect on the character of `report`."""
    colours, after, location = theme.colours, preview.reports.get(report.character.id), preview.target.location
    colour = colours.danger if preview.error else colours.accent
    for rect in rects:
        if is_tile(rect):
            draw_card(painter, rect, colours.card, None)
        draw_card(painter, rect, set_alpha(colour, 22), colour, is_thick=True, is_dashed=True)
    if not is_tile(rects[0]):
        return
    title, details = (
        payload.format_label() if payload and after else "",
        format_error(preview.error) if preview.error else "",
    )
    if after and location and location.parent:
        title = _("Into {container}", container=format_location(location, report))
    if after and after.load.total != report.load.total:
        speed = format_feet(after.speed.value).replace(" ", "\u00a0")
        details = f"{format_load_total(report)} → {format_load(after)}\n{after.level.name}, {speed}"
    text_rect = rects[0].adjusted(9, 3, -6, -2)
    draw_text(
        painter, QRect(text_rect.left(), text_rect.top(), text_rect.width(), 19), title, 15, colours.text, Weight.MEDIUM
    )
    painter.setFont(get_font(13))
    painter.setPen(QColor(colours.danger if after and after.level_index > report.level_index else colour))
    painter.drawText(text_rect.adjusted(0, 19 if title else 0, 0, 0), Qt.TextFlag.TextWordWrap, details)
