"""A character as headings and nested lists, shared by the text and Markdown formats."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from haversack.core.i18n import _
from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.page_options import SheetParts
from haversack.model.item import Entry
from haversack.model.rules.rule_set import Measure
from haversack.presentation.character import format_stat, format_subtitle, list_regions, list_stats
from haversack.presentation.entries import format_cost, format_entry_location, list_entry_details
from haversack.presentation.events import format_events
from haversack.presentation.load import format_headroom, format_load, format_unknown_weights, list_effects
from haversack.presentation.names import format_character_name, format_custom_value, format_stack
from haversack.presentation.numbers import format_adaptive, format_full_precision
from haversack.presentation.text import capitalise_first
lazy from haversack.formats.exporters.character_outline import build_character_sections

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class OutlineSyntax(NamedTuple):
    escape_text: Callable[[str], str]
    title_prefix: str
    heading_prefix: str
    item_prefix: str
    block_separator: tuple[str, ...]  # the lines after a heading or a paragraph
    # Without markup, the typed-list importer needs these to recognise a heading and the lines under it.
    heading_suffix: str = ""
    non_item_bullet: str = ""


def replace_control_characters(text: str) -> str:
    """Return one line without terminal control characters."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def format_outline(reports: Sequence[CharacterReport], syntax: OutlineSyntax, parts: SheetParts) -> str:
    if not any(map(parts.includes_character, reports)):
        syntax = syntax._replace(heading_suffix="")  # there is no section without items to open or to close
    return "\n".join("\n".join(_iter_character_lines(report, syntax, parts)).rstrip() + "\n" for report in reports)


def _iter_character_lines(report: CharacterReport, syntax: OutlineSyntax, parts: SheetParts) -> Iterator[str]:
    character, escape_text, separator = report.character, syntax.escape_text, syntax.block_separator
    yield from (syntax.title_prefix + escape_text(format_character_name(character)), *separator)
    yield from (escape_text(format_subtitle(report)), *separator)
    if report.carries_load:
        yield from (syntax.item_prefix + escape_text(line) for line in _list_status_lines(report) if line)
    if parts.includes_character(report):
        for heading, lines in build_character_sections(report).items():
            yield from ("", syntax.heading_prefix + escape_text(heading) + syntax.heading_suffix, *separator)
            yield from (syntax.item_prefix + syntax.non_item_bullet + escape_text(line) for line in lines)
    for region in list_regions(report):
        if entries := report.index.get_region_entries(region):
            yield from ("", syntax.heading_prefix + escape_text(region.label) + syntax.heading_suffix, *separator)
            yield from (*_iter_entry_lines(entry, report, syntax) for entry in entries)
    if character.notes.strip():
        yield from ("", syntax.heading_prefix + escape_text(_("Notes")) + syntax.heading_suffix, *separator)
        yield from (*(escape_text(line), *separator) for line in character.notes.splitlines() if line.strip())


def _list_status_lines(report: CharacterReport) -> list[str]:
    load, headroom = format_load(report), format_headroom(report)
    thresholds = " / ".join(format_full_precision(threshold.value) for threshold in report.thresholds)
    return [
        _("{level}: {load}, {headroom}", level=report.level.name, load=load, headroom=headroom),
        ", ".join(map(format_stat, list_stats(report))),
        _("Thresholds: {thresholds}", thresholds=thresholds),
        *(effect.text for effect in list_effects(report.level, report.rules)),
        *format_events(report.warnings),
        format_unknown_weights(report),
        *(f"{field.label}: {format_custom_value(field)}" for field in report.character.fields),
    ]


def _iter_entry_lines(entry: Entry, report: CharacterReport, syntax: OutlineSyntax) -> Iterator[str]:
    yield syntax.item_prefix + syntax.escape_text(_format_entry(entry, report))
    for child in report.index.get_contents(entry):
        yield from (f"  {line}" for line in _iter_entry_lines(child, report, syntax))


def _format_importable_cost(entry: Entry, report: CharacterReport) -> str:
    """The unit of weight is not translated, because the typed-list importer parses it."""
    if report.rules.measure == Measure.WEIGHT:
        return f"{format_adaptive(report.load.costs[entry.id].amount)} lb"
    return format_cost(entry, report)


def _format_entry(entry: Entry, report: CharacterReport) -> str:
    text, details = format_stack(entry), list_entry_details(entry, report)
    if isinstance(entry.place, int):
        text = f"{capitalise_first(format_entry_location(entry, report))}: {text}"
    if fetch_cost := report.get_fetch_cost(entry):
        details.append(_("DC {dc}, {rounds} rd", dc=fetch_cost.dc, rounds=fetch_cost.rounds))
    if not report.rules.has_slot_capacity and report.load.costs[entry.id].is_counted:
        details.append(_format_importable_cost(entry, report))
    if details:
        text += f" ({'; '.join(details)})"
    return f"{text}: {entry.item.notes}" if entry.item.notes else text
