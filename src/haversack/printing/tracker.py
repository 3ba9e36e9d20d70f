"""The encumbrance tracker: the load, and a frame for each level."""

from copy import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from haversack.core.i18n import _
from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.page_options import PageContent
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.presentation.derivations import format_rule_formula
from haversack.presentation.events import format_events
from haversack.presentation.load import (
    EffectTopic,
    format_level_range,
    format_load,
    format_unknown_weights,
    list_effects,
)
from haversack.presentation.numbers import format_full_precision, get_load_unit
from haversack.printing.primitives import (
    BLACK,
    NUMBER,
    SMALL,
    STRONG,
    Line,
    Text,
    TextStyle,
    create_number_box,
    draw_frame,
)
from haversack.printing.sections import Block, Section, create_paragraph
from haversack.printing.wrapping import Cell, decorate_lines, wrap_groups, wrap_text

_MAX_LOAD_BOXES = 32
_SCALE_HEIGHT = 46
_CAPTION = TextStyle(13)


def build_tracker(report: CharacterReport, content: PageContent) -> list[Section]:
    level_sections = [
        Section(
            "",
            [Block(partial(_build_level_lines, report, level_index, content))],
            is_framed=True,
            is_highlighted=content.shows_inventory and level_index == report.level_index,
        )
        for level_index in range(len(report.rules.levels))
    ]
    return [_build_load_section(report, content), *level_sections]


def _build_load_section(report: CharacterReport, content: PageContent) -> Section:
    blocks = []
    if content.shows_character and report.rules.measure != Measure.SLOTS:
        blocks.append(Block(lambda width: [Line(_SCALE_HEIGHT, partial(_draw_scale, report, content, width))]))
    if not content.shows_inventory:
        return Section(_("Load: ______ {unit}", unit=get_load_unit(report.rules)), blocks)
    warnings = filter(None, [format_unknown_weights(report), *format_events(report.warnings)])
    blocks += [create_paragraph(Text(warning, SMALL)) for warning in warnings]
    return Section(_("Load: {load}", load=format_load(report)), blocks)


def _build_level_lines(report: CharacterReport, level_index: int, content: PageContent, width: float) -> list[Line]:
    level = report.rules.levels[level_index]
    load_range = Text(format_level_range(report, level_index) if content.shows_character else "________", NUMBER)
    name_lines = wrap_text(Text(level.name, STRONG), width - load_range.width - 4)
    lines = decorate_lines(name_lines, cells=[Cell(width, load_range)])
    effects = list_effects(level, report.rules)
    if content.shows_character:
        speed = _(
            "Speed {distance} ft", distance=format_full_precision(_remove_conditions(report).compute_speed(level).value)
        )
        sentences = [speed, *(effect.text for effect in effects if effect.topic is not EffectTopic.SPEED)]
        lines += _build_load_boxes(report, level_index, content, width)
    else:
        sentences = [effect.text for effect in effects]
        lines += _build_formula_lines(report.rules, level_index, width)
    return lines + (wrap_text(Text(". ".join(sentences) + ".", _CAPTION), width) if sentences else [])


def _remove_conditions(report: CharacterReport) -> CharacterReport:
    """The printed levels outlast any condition."""
    character = report.character
    return (
        CharacterReport(replace(character, conditions=frozendict()), report.rules) if character.conditions else report
    )


def _build_load_boxes(report: CharacterReport, level_index: int, content: PageContent, width: float) -> list[Line]:
    """Return a box for each slot count in the level, unless there are more than _MAX_LOAD_BOXES."""
    if report.rules.measure != Measure.SLOTS:
        return []
    loads = [load for load in report.get_slot_range(level_index)[: _MAX_LOAD_BOXES + 1] if load]
    if not 0 < len(loads) <= _MAX_LOAD_BOXES:
        return []
    boxes = [create_number_box(load, is_filled=content.shows_inventory and load <= report.load.total) for load in loads]
    return wrap_groups([boxes], width)


def _build_formula_lines(rules: RuleSet, level_index: int, width: float) -> list[Line]:
    threshold = rules.levels[level_index].threshold
    if threshold is None:
        return []
    formula = format_rule_formula(threshold, rules)
    if rules.levels_begin_at_threshold:
        return wrap_text(Text(_("From {formula}", formula=formula), SMALL), width)
    return wrap_text(Text(_("Over {formula}", formula=formula), SMALL), width)


def _draw_scale(
    report: CharacterReport, content: PageContent, width: float, painter: QPainter, x: float, y: float
) -> None:
    filled_width = float(report.get_scale_position(report.load.total)) * width
    if content.shows_inventory and filled_width:
        draw_frame(painter, QRectF(x, y + 10, filled_width, 12), 0, is_filled=True)
        painter.setBrush(QColor(BLACK))
        apex = QPointF(x + filled_width, y + 10)
        painter.drawPolygon(QPolygonF([apex, apex + QPointF(-4, -7), apex + QPointF(4, -7)]))
    draw_frame(painter, QRectF(x, y + 10, width, 12), 0)
    first_row_end = 0.0
    for threshold in report.thresholds:
        offset = float(report.get_scale_position(threshold.value)) * width
        painter.fillRect(QRectF(x + offset - 0.6, y + 10, 1.2, 16), QColor(BLACK))
        label = Text(format_full_precision(threshold.value), _CAPTION)
        left = max(0, min(offset - label.width / 2, width - label.width))
        is_overlapping = left < first_row_end
        label.draw(painter, x + left, y + 37 + 11 * is_overlapping)
        if not is_overlapping:
            first_row_end = left + label.width + 3
