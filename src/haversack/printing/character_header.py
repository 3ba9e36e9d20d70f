"""The header of a character's first page: portrait, name and stat boxes."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.page_options import PageContent
from haversack.graphics.fonts import Weight
from haversack.graphics.portraits import decode_square_portrait
from haversack.presentation.character import StatDisplay, StatKind, format_subtitle, list_stats
from haversack.printing.primitives import (
    HEADING,
    LINE_GREY,
    SMALL,
    SUBTITLE,
    TITLE,
    InlineBox,
    Line,
    Text,
    TextStyle,
    draw_frame,
    draw_horizontal_rule,
    draw_lines,
    sum_heights,
)
from haversack.printing.wrapping import INLINE_SPACING, wrap_groups, wrap_text

_PORTRAIT_SIDE = 68
_MAX_INLINE_STATS_RATIO = 0.62  # wider stat boxes go below the name
_LONG_NAME_LENGTH = 40
_LONG_TITLE = TextStyle(17, Weight.BOLD)
_PLACEHOLDER = TextStyle(30, colour=LINE_GREY)
_STAT_VALUE = TextStyle(21, Weight.BOLD)


def build_character_header(report: CharacterReport, content: PageContent, width: float) -> list[Line]:
    boxes = _build_stat_boxes(report, content) if report.carries_load else []
    boxes_width = sum(box.width + INLINE_SPACING for box in boxes) - 7
    box_lines, are_stats_inline = wrap_groups([boxes], width), boxes_width < width * _MAX_INLINE_STATS_RATIO
    portrait = report.character.portrait if content.shows_character else ""
    indent = _PORTRAIT_SIDE + 12 if portrait else 0
    title_lines = build_title_lines(report, content, width - indent - (boxes_width + 14 if are_stats_inline else 0))
    height = max(sum_heights(title_lines), _PORTRAIT_SIDE if portrait else 0) + 6

    def draw(painter: QPainter, x: float, y: float) -> None:
        if portrait:
            painter.drawImage(QRectF(x, y, _PORTRAIT_SIDE, _PORTRAIT_SIDE), decode_square_portrait(portrait))
        draw_lines(painter, title_lines, x + indent, y)
        if are_stats_inline:
            draw_lines(painter, box_lines, x + width - boxes_width, y + 4)

    separator = Line(4, lambda painter, x, y: draw_horizontal_rule(painter, x, y + 2, width, is_bold=True))
    return [Line(height, draw), *([] if are_stats_inline else box_lines), separator]


def build_title_lines(report: CharacterReport, content: PageContent, width: float) -> list[Line]:
    name = report.character.name
    if name and content.shows_character:
        title = Text(name, TITLE if len(name) < _LONG_NAME_LENGTH else _LONG_TITLE)
    else:
        title = Text("_" * int(width / 16), _PLACEHOLDER)
    subtitle = format_subtitle(report) if content.shows_character else report.rules.name
    return wrap_text(title, width) + wrap_text(Text(subtitle, SUBTITLE), width)


def _build_stat_boxes(report: CharacterReport, content: PageContent) -> list[InlineBox]:
    return [
        _create_stat_box(
            stat, shows_value=content.shows_character if stat.kind is StatKind.ATTRIBUTE else content.shows_inventory
        )
        for stat in list_stats(report)
        if stat.kind is not StatKind.PURSE
    ]


def _create_stat_box(stat: StatDisplay, *, shows_value: bool) -> InlineBox:
    label = Text(stat.label.upper(), HEADING)
    value = Text(stat.value if shows_value else "", _STAT_VALUE)
    suffix = Text(stat.suffix if shows_value else "", SMALL)
    width = max(label.width, value.width + 3 + suffix.width, 30 if shows_value else 48) + 18

    def draw(painter: QPainter, x: float, baseline: float) -> None:
        draw_frame(painter, QRectF(x, baseline - 38, width, 46), 5)
        label.draw(painter, x + 9, baseline - 23)
        value.draw(painter, x + 9, baseline - 1)
        suffix.draw(painter, x + 12 + value.width, baseline - 1)

    return InlineBox(width + 2, draw, 40)
