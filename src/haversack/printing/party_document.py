"""The party summary, with one row for each carrier."""

from collections.abc import Sequence
from functools import partial

from haversack.core.i18n import _
from haversack.engine.stats.report import CharacterReport, compute_party_speed
from haversack.presentation.character import build_purse_stat
from haversack.presentation.events import format_events
from haversack.presentation.load import format_headroom, format_load, list_effects
from haversack.presentation.names import format_character_name
from haversack.presentation.numbers import format_feet, format_full_precision
from haversack.presentation.text import truncate_text
from haversack.printing.primitives import SMALL, STRONG, SUBTITLE, TITLE, Line, Text, draw_horizontal_rule
from haversack.printing.sections import Block, PrintDocument, Section
from haversack.printing.wrapping import Cell, decorate_lines, wrap_text

_MAX_DETAILED_ROWS = 14  # more rows with a status line would not fit one page
_MAX_LISTED_WARNINGS = 3
_NAME_WIDTH_RATIO = 0.4
_COLUMN_END_RATIOS = (0.52, 0.74, 0.82, 0.87, 1)


def build_party_document(reports: Sequence[CharacterReport]) -> PrintDocument:
    carriers = [report for report in reports if report.carries_load]
    rows = [_build_member_row(report, shows_status=len(carriers) <= _MAX_DETAILED_ROWS) for report in carriers]
    headings = [_("Load"), _("Level"), _("Speed"), _("AC"), reports[0].rules.coins.base_coin.id]
    table_header = Block(partial(_build_row_lines, Text(_("Member"), SMALL), [Text(h, SMALL) for h in headings], ""))
    sections = [Section(_("For the referee"), rows, table_header=table_header), Section(_("Notes"), [], stretch=1)]
    return PrintDocument(_("The party"), partial(_build_header, reports), sections)


def _build_header(reports: Sequence[CharacterReport], width: float) -> list[Line]:
    subtitle = _(
        "{rules} · the party moves at {speed} ft", rules=reports[0].rules.name, speed=compute_party_speed(reports)
    )
    separator = Line(10, lambda painter, x, y: draw_horizontal_rule(painter, x, y + 8, width, is_bold=True))
    return [*wrap_text(Text(_("The party"), TITLE), width), *wrap_text(Text(subtitle, SUBTITLE), width), separator]


def _build_member_row(report: CharacterReport, *, shows_status: bool) -> Block:
    name = Text(truncate_text(format_character_name(report.character), 32), STRONG)
    values = [
        format_load(report),
        report.level.name,
        format_feet(report.speed.value),
        format_full_precision(report.armour_class.value) if report.armour_class else "–",
        build_purse_stat(report).value,
    ]
    status = _format_status(report) if shows_status else ""
    return Block(partial(_build_row_lines, name, list(map(Text, values)), status), is_underlined=True)


def _format_status(report: CharacterReport) -> str:
    sentences = [
        format_headroom(report).capitalize(),
        *(effect.text for effect in list_effects(report.level, report.rules)),
        *format_events(report.warnings[:_MAX_LISTED_WARNINGS]),
    ]
    return truncate_text(". ".join(sentences), 240) + "."


def _build_row_lines(name: Text, values: Sequence[Text], status: str, width: float) -> list[Line]:
    cells = [Cell(width * ratio, value) for ratio, value in zip(_COLUMN_END_RATIOS, values, strict=True)]
    lines = decorate_lines(wrap_text(name, width * _NAME_WIDTH_RATIO), cells=cells)
    return lines + (wrap_text(Text(status, SMALL), width) if status else [])
