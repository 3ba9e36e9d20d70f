from pathlib import Path

import pytest

from haversack.formats.exporters.base import ExportRequest
from haversack.formats.exporters.export import render_export
from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.model.abilities import CustomAttack, CustomSkill, Feature, Spell
from haversack.printing.renderer import QtPageRenderer
from tests.factories import add_members, load_test_rules, make_sheet
from tests.printing.characters import (
    SPELL_NAMES_BY_LEVEL,
    fill_character,
    make_fighter,
    make_overloaded_adventurer,
    make_wizard,
)
from tests.printing.poppler import extract_page_texts, remove_whitespace, requires_poppler

pytestmark = [requires_poppler, pytest.mark.usefixtures("qapp")]


def export_pages(*sheets, paper=Paper.A4, content=PageContent.FULL, parts=SheetParts.AUTOMATIC):
    request = ExportRequest(sheets, paper, content, parts, page_renderer=QtPageRenderer())
    return extract_page_texts(render_export(request, Path("a.pdf")))


def list_missing_texts(page, *texts):
    return [text for text in texts if remove_whitespace(text) not in page]


@pytest.mark.parametrize("paper", Paper)
def test_pdf_of_fighter_has_marked_character_page_then_unchanged_gear_page(paper):
    front, back = export_pages(make_fighter(), paper=paper)
    assert [back] == export_pages(make_fighter(), paper=paper, parts=SheetParts.GEAR_ONLY)
    assert not list_missing_texts(
        front,
        *("Fighter (Champion)", "1,150", "STRENGTH +3 dis 16", "WISDOM +0 10", "28 of 28", "3d10", "Successes"),
        *("+5 Athletics STR dis", "+2 Perception WIS −1", "Longsword +5 dis 1d8+3", "Second Wind", "Ring of warmth"),
        "disadvantage: Heavily encumbered; Chain mail (Stealth)",
    )
    assert "SPELLS" not in front


@pytest.mark.parametrize("paper", Paper)
def test_pdf_of_wizard_with_twenty_spells_is_two_pages(paper):
    front, _back = export_pages(make_wizard(), paper=paper)
    names = [*level for level in SPELL_NAMES_BY_LEVEL]
    assert not list_missing_texts(front, *names, "Spell save DC 15", "Spell attack +7 dis", "disadvantage: Poisoned")


def test_pdf_of_load_points_character_marks_skill_groups_and_omits_undeclared_parts():
    front, _back = export_pages(make_overloaded_adventurer())
    expected = ("+15 Climbing Athletics incl. −30 die 1", "+30 Haggling die at most 50", "counts as 1: Overloaded")
    assert not list_missing_texts(front, *expected)
    assert not [text for text in ("ATTACKS", "SPELLS", "CONDITIONS", "DEATH", "ATTUNED") if text in front]


def test_pdf_with_many_long_abilities_paginates_without_truncation():
    sheet = fill_character(
        make_wizard(),
        details={"class": "word " * 90 + "D0Z"},
        spells=tuple(Spell(name=f"S{n}Z", level=n % 12, notes="text " * 40 * (n % 2)) for n in range(120)),
        features=(Feature(name="F0Z", uses=3, max_uses=900, notes="§" * 9000),),
        attacks=tuple(CustomAttack(name="long " * 90 + f"A{n}Z") for n in range(5)),
    )
    pages = export_pages(sheet)
    text = "".join(pages)
    assert not list_missing_texts(text, "D0Z", "F0Z 3 of 900", "A4Z", *(f"S{n}Z" for n in range(120)))
    assert (text.count("§"), text.count("text"), "LOAD:" in pages[-1]) == (9000, 60 * 40, True)


def test_pdf_with_more_skills_and_tiles_than_fit_lists_all():
    rules = load_test_rules("load-points")
    tiles = {"label": "Tiles", "layout": "tiles", "stats": [{"id": f"t{n}", "label": f"T{n}Z"} for n in range(120)]}
    sheet = make_sheet(rules=rules.update_validated(stat_groups=[*rules.stat_groups, tiles]))
    text = "".join(export_pages(fill_character(sheet, skills=tuple(CustomSkill(name=f"K{n}Z") for n in range(120)))))
    assert not list_missing_texts(text, *(f"{letter}{n}Z" for letter in "TK" for n in range(120)))


def test_pdf_of_party_puts_two_page_characters_first():
    pages = export_pages(make_sheet(name="Cyrano"), add_members(make_fighter(), "mule"), make_wizard())
    assert [page[:4] for page in pages] == ["Bren", "Bren", "Ilva", "Ilva", "Cyra", "Thep", "Mule"]


@pytest.mark.parametrize("content", [PageContent.THRESHOLDS, PageContent.BLANK])
@pytest.mark.parametrize("make_character", [make_fighter, make_wizard])
def test_blank_front_page_has_labels_without_values(content, make_character):
    sheet = make_character()
    front, _back = export_pages(sheet, content=content)
    assert not list_missing_texts(front, "Athletics", "HIT POINTS", "ATTACKS", "Spell save DC", "9th level")
    assert not [text for text in ("Longsword", "Fireball", "SecondWind", "Soldier", "disadvantage") if text in front]
    assert (sheet.get_character(1).name in front) == (content is PageContent.THRESHOLDS)


@pytest.mark.parametrize(("rules", "expected_count"), [("slots", 3), ("load-points", 3), ("knave", 2)])
def test_blank_sheet_with_all_parts_has_front_page_only_for_person_under_rules_with_one(rules, expected_count):
    sheet = add_members(make_sheet(rules=rules), "mule")
    assert len(export_pages(sheet, content=PageContent.BLANK, parts=SheetParts.ALL)) == expected_count
