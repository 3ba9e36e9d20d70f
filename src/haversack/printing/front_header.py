"""The full-width top of the front page: name, details, scores, health, tiles and the legend."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from haversack.core.i18n import _
from haversack.engine.stats.report import CharacterReport
from haversack.engine.stats.stat_block import ResourceValue
from haversack.formats.exporters.page_options import PageContent
from haversack.graphics.fonts import Weight
from haversack.graphics.portraits import decode_square_portrait
from haversack.model.rules.stats import GroupLayout
from haversack.presentation import character_summary as summary
from haversack.presentation.character import StatKind, list_stats
from haversack.presentation.character_summary import StatRow
from haversack.presentation.numbers import format_signed
from haversack.presentation.text import join_parts, truncate_text
from haversack.printing.character_header import build_title_lines
from haversack.printing.marks import MAX_USE_CIRCLES, create_badge, create_badges, create_use_circles
from haversack.printing.panels import Panel, build_panel_row, create_spacer, wrap_centred
from haversack.printing.primitives import (
    BLACK,
    HEADING,
    SMALL,
    Inline,
    Line,
    Text,
    TextStyle,
    draw_frame,
    draw_horizontal_rule,
)
from haversack.printing.wrapping import Cell, decorate_lines, wrap_groups, wrap_text

MAX_DETAIL_LENGTH = 60  # a longer detail is repeated in full among the sections
MAX_HEADER_STATS = 12  # of each layout; the header cannot be split, so any others are listed among the sections

_PORTRAIT_SIDE = 68
_ROW_SPACING = 8
_MAX_PANELS_PER_ROW = 7
_MAX_MERGED_PANELS = 4  # at most this many tiles and health panels share one row
_LABEL = HEADING._replace(size=10)
_VALUE = TextStyle(22, Weight.BOLD)
_SCORE = TextStyle(28, Weight.BOLD)

_draw_thin_frame = partial(draw_frame, radius=5)


def build_front_header(report: CharacterReport, content: PageContent, width: float) -> list[Line]:
    lines = [_build_title_row(report, content, width)]
    tiles, health = _list_tile_panels(report, content), list(_iter_health_panels(report, content))
    if len(tiles) + len(health) <= _MAX_MERGED_PANELS:
        tiles, health = [], tiles + health
    rows = (
        (_list_field_panels(report, content), 0),
        ([_create_score_panel(row, content) for row in summary.list_score_rows(report)], 0),
        (tiles, 0),
        (health, 66),
    )
    for panels, min_height in rows:
        row_length = math.ceil(len(panels) / math.ceil(len(panels) / _MAX_PANELS_PER_ROW)) if panels else 1
        for row_panels in batched(panels, row_length, strict=False):
            lines += [create_spacer(_ROW_SPACING), build_panel_row(row_panels, width, min_height=min_height)]
    return [*lines, create_spacer(4)]


def list_legend_groups(report: CharacterReport) -> list[list[Inline]]:
    return [
        [create_badge(mark.text), Text(f"{mark.meaning}: {mark.source}", SMALL._replace(colour=BLACK))]
        for mark in summary.build_legend(report)
    ]


def _build_title_row(report: CharacterReport, content: PageContent, width: float) -> Line:
    portrait = report.character.portrait if content.shows_character else ""
    indent = _PORTRAIT_SIDE + 12 if portrait else 0
    title = build_panel_row([Panel(partial(build_title_lines, report, content))], width - indent)
    height = max(title.height, _PORTRAIT_SIDE if portrait else 0) + 8

    def draw(painter: QPainter, x: float, y: float) -> None:
        if portrait:
            painter.drawImage(QRectF(x, y, _PORTRAIT_SIDE, _PORTRAIT_SIDE), decode_square_portrait(portrait))
        title.draw(painter, x + indent, y)
        draw_horizontal_rule(painter, x, y + height - 2, width, is_bold=True)

    return Line(height, draw)


def _list_field_panels(report: CharacterReport, content: PageContent) -> list[Panel]:
    def build_lines(row: StatRow, width: float) -> list[Line]:
        value: list[Inline] = [Text(row.value), *create_badges(row.marks)] if content.shows_inventory else []
        rule = Line(3, lambda painter, x, y: draw_horizontal_rule(painter, x, y + 1, width))
        return [*wrap_groups([value], width), rule, *wrap_text(Text(row.label.upper(), _LABEL), width)]

    details = (
        StatRow(detail.label, truncate_text(report.character.details.get(detail.id, ""), MAX_DETAIL_LENGTH))
        for detail in report.rules.details
    )
    fields = summary.list_field_rows(report)[:MAX_HEADER_STATS]
    weighted_rows = [*((row, 2.2) for row in details), *((row, 1) for row in fields)]
    return [Panel(partial(build_lines, row), weight, is_bottom_aligned=True) for row, weight in weighted_rows]


def _draw_score_outline(painter: QPainter, rect: QRectF) -> None:
    """Draw a rectangle with chamfered corners."""
    inner, path = rect.adjusted(7, 7, -7, -7), QPainterPath()
    path.moveTo(inner.left(), rect.top())
    path.lineTo(inner.right(), rect.top())
    path.lineTo(rect.right(), inner.top())
    path.lineTo(rect.right(), inner.bottom())
    path.lineTo(inner.right(), rect.bottom())
    path.lineTo(inner.left(), rect.bottom())
    path.lineTo(rect.left(), inner.bottom())
    path.lineTo(rect.left(), inner.top())
    path.closeSubpath()
    painter.setPen(QPen(QColor(BLACK), 1.2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(path)


def _create_score_panel(row: StatRow, content: PageContent) -> Panel:
    """The bonus of the check is the large figure, because that is what is rolled."""

    def build_lines(width: float) -> list[Line]:
        lines = wrap_centred([Text(row.label.upper(), HEADING)], width)
        large = Text((row.note or row.value) if content.shows_character else "", _SCORE)
        badges = create_badges(row.marks) if content.shows_inventory else []
        lines += wrap_centred([large, *badges], width) if large.content else [create_spacer(_SCORE.size * 1.25)]
        if row.note:
            rule = Line(2, lambda painter, x, y: draw_horizontal_rule(painter, x + width / 4, y - 1, width / 2))
            lines += [rule, *wrap_centred([Text(row.value if content.shows_character else "")], width)]
        return lines

    return Panel(build_lines, draw_outline=_draw_score_outline, padding=4)


def _list_tile_panels(report: CharacterReport, content: PageContent) -> list[Panel]:
    def build_lines(row: StatRow, width: float) -> list[Line]:
        lines = wrap_centred([Text(row.label.upper(), HEADING)], width)
        if not content.shows_inventory:
            return [*lines, create_spacer(_VALUE.size * 1.25)]
        note = [Text(row.note, SMALL)] if row.note else []
        return lines + wrap_centred([Text(row.value, _VALUE), *note, *create_badges(row.marks)], width)

    kinds = (StatKind.ARMOUR_CLASS, StatKind.SPEED)
    rows = [StatRow(stat.label, stat.value, stat.suffix) for stat in list_stats(report) if stat.kind in kinds]
    rows += summary.list_layout_rows(report, GroupLayout.TILES)[:MAX_HEADER_STATS]
    return [Panel(partial(build_lines, row), draw_outline=_draw_thin_frame, padding=6) for row in rows]


def _create_health_panel(
    label: str, annotation: str, groups: Sequence[Sequence[Inline]], weight: float, *, is_bold: bool = False
) -> Panel:
    """Each of `groups` starts a line. The rest of the panel is writing space."""

    def build_lines(width: float) -> list[Line]:
        right = Text(annotation, SMALL)
        title = wrap_text(Text(label.upper(), HEADING), max(30, width - right.width - 4))
        body = [*wrap_groups([group], width) for group in groups]
        return [*decorate_lines(title, cells=[Cell(width, right)]), create_spacer(3), *body]

    return Panel(build_lines, weight, partial(_draw_thin_frame, is_bold=is_bold), padding=6)


def list_resource_inlines(value: ResourceValue) -> Sequence[Inline]:
    """Return a circle for each unit, or the numbers if there are more than MAX_USE_CIRCLES."""
    if value.limit is None or value.limit > MAX_USE_CIRCLES:
        return [Text(summary.format_resource(value), SMALL)]
    return create_use_circles(value.limit, abs(value.initial - value.current))


def _iter_health_panels(report: CharacterReport, content: PageContent) -> Iterator[Panel]:
    if not (health := report.rules.health):
        return
    resources, is_filled = report.stats.resources, content.shows_inventory
    points = resources[health.resource]
    if is_filled and points.limit:
        maximum = Text(_("of {value}", value=f"{points.limit:,}"))
        annotation, groups = "", [[Text(f"{points.current:,}", _VALUE), maximum]]
    else:
        annotation, groups = _("maximum ______"), []
    yield _create_health_panel(points.resource.label, annotation, groups, 2.06, is_bold=True)
    if health.temporary:
        temporary = resources[health.temporary]
        groups = [[Text(f"{temporary.current:,}", _VALUE)]] if is_filled and temporary.current else []
        yield _create_health_panel(temporary.resource.label, "", groups, 1)
    if health.hit_dice:
        dice = resources[health.hit_dice.resource]
        annotation = f"{dice.limit}{summary.format_hit_die(report)}" if is_filled else ""
        yield _create_health_panel(dice.resource.label, annotation, [list_resource_inlines(dice)] * is_filled, 1)
    if (saves := health.death_saves) and (check := summary.find_death_save_check(report)):
        tallies = (resources[key] for key in (saves.successes, saves.failures))
        rows = [
            [
                *list_resource_inlines(tally if is_filled else tally._replace(current=tally.initial)),
                Text(tally.resource.label, SMALL),
            ]
            for tally in tallies
        ]
        rows[0] += create_badges(summary.list_check_marks(check)) if is_filled else []
        bonus = format_signed(check.total_bonus) if is_filled and check.total_bonus else ""
        yield _create_health_panel(check.label, join_parts(" ", [bonus, _("DC {dc}", dc=saves.dc)]), rows, 1)
