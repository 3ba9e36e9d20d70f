"""The sections of a character's printed sheet, and their order."""

from collections.abc import Iterator
from copy import replace
from functools import partial

from haversack.core.i18n import _
from haversack.engine.inventory.rates import is_rating_derived
from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.page_options import PageContent
from haversack.model.character import Character
from haversack.model.rules.regions import FAST_ACCESS_ROLES, RegionRole
from haversack.presentation.character import format_fetch_rule, list_regions
from haversack.presentation.coins import format_coins
from haversack.presentation.names import format_character_name, format_custom_value
from haversack.presentation.text import truncate_text
from haversack.printing.character_header import build_character_header
from haversack.printing.entries import has_long_note
from haversack.printing.primitives import SMALL, STRONG, Text
from haversack.printing.regions import build_list_section, build_slot_section
from haversack.printing.sections import Block, PrintDocument, Section, create_paragraph
from haversack.printing.tracker import build_tracker


def build_character_document(report: CharacterReport, content: PageContent) -> PrintDocument:
    character, rules = report.character, report.rules
    inventory_report = report
    if not content.shows_inventory:
        inventory_report = CharacterReport(replace(character, entries=(), pack_dropped=False, notes=""), rules)
    side_sections = build_tracker(report, content) if report.carries_load else []
    if character.fields and content.shows_character:
        side_sections.append(_build_counters_section(character, content))
    sections = [
        *_iter_region_sections(inventory_report),
        *([_build_purse_section(inventory_report)] if report.carries_load else []),
        *(Section("", [create_paragraph(Text(text, SMALL))]) for text in _iter_footnotes(inventory_report)),
        _build_notes_section(inventory_report),
    ]
    return PrintDocument(
        truncate_text(format_character_name(character), 80),
        partial(build_character_header, report, content),
        [section for section in sections if not section.is_framed],
        side_sections + [section for section in sections if section.is_framed],
    )


def _iter_region_sections(report: CharacterReport) -> Iterator[Section]:
    regions = list_regions(report)
    if fast_regions := [region for region in regions if region.role in FAST_ACCESS_ROLES]:
        annotation = _("no action to draw") if report.rules.fetch else ""
        yield build_slot_section(_("Fast access"), fast_regions, report, annotation)
    for region in regions:
        if region.role in FAST_ACCESS_ROLES:
            continue
        if region.is_numbered:
            section = build_slot_section(region.label, [region], report)
        else:
            section = build_list_section(region, report)
        is_dropped = region.role == RegionRole.BACKPACK and report.character.pack_dropped
        yield section._replace(annotation=_("dropped")) if is_dropped else section


def _build_counters_section(character: Character, content: PageContent) -> Section:
    rows = [
        create_paragraph(
            Text(field.label, STRONG),
            Text(format_custom_value(field) if content.shows_inventory else ""),
            is_underlined=True,
        )
        for field in character.fields
    ]
    return Section(_("Counters"), rows, is_framed=True)


def _build_purse_section(report: CharacterReport) -> Section:
    coins = Text(format_coins(report.coins) if report.coins else "")
    return Section(_("Purse"), [create_paragraph(coins)], is_framed=True, stretch=0.5)


def _iter_footnotes(report: CharacterReport) -> Iterator[str]:
    rules = report.rules
    if report.carries_load and report.layout.fetch_rules:
        yield format_fetch_rule(rules)
    if not rules.has_slot_capacity and any(is_rating_derived(e.item, rules) for e in report.character.entries):
        yield _("* Not stated, so derived from the weight or assumed.")


def _build_notes_section(report: CharacterReport) -> Section:
    is_framed = report.carries_load and not report.rules.has_slot_capacity
    paragraphs = list(_iter_note_paragraphs(report.character))
    return Section(_("Notes"), paragraphs, is_framed=is_framed, stretch=2 if is_framed else 1)


def _iter_note_paragraphs(character: Character) -> Iterator[Block]:
    yield from (create_paragraph(Text(line)) for line in character.notes.strip().splitlines())
    for entry in filter(has_long_note, character.entries):
        first_line, *other_lines = entry.item.notes.splitlines()
        yield create_paragraph(Text(f"{entry.item.name}:", STRONG), Text(first_line))
        yield from (create_paragraph(Text(line)) for line in other_lines)
