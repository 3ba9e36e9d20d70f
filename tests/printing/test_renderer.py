import re
from copy import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from PySide6.QtGui import QImage

from haversack.core.export_errors import TooManyImagePagesError
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.formats.exporters.base import ExportRequest
from haversack.formats.exporters.export import render_export
from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.model.character import CustomField
from haversack.presentation.load import format_load_total
from haversack.printing.renderer import QtPageRenderer
from haversack.storage.rule_files import BUILT_IN_RULE_IDS
from tests.factories import get_report, make_sheet, make_sheet_with, make_stack
from tests.printing.poppler import extract_page_texts, remove_whitespace, requires_poppler, run_poppler
from tests.strategies import generate_sheets

pytestmark = [requires_poppler, pytest.mark.usefixtures("qapp")]
with_slots_and_ledger = pytest.mark.parametrize("rules", ["slots", "load-points"])


def export_pdf(*sheets, paper=Paper.A4, content=PageContent.FULL):
    return render_export(ExportRequest(sheets, paper, content, page_renderer=QtPageRenderer()), Path("a.pdf"))


@pytest.mark.parametrize("rules", BUILT_IN_RULE_IDS)
@pytest.mark.parametrize("content", PageContent)
def test_pdf_of_empty_sheet_is_one_page_with_every_level(rules, content):
    sheet = make_sheet(rules=rules, name="Brenna")
    (page,) = extract_page_texts(export_pdf(sheet, content=content))
    assert all(remove_whitespace(level.name) in page for level in sheet.rules.levels)
    assert ("Brenna" in page) == (content is not PageContent.BLANK)


@pytest.mark.parametrize(("paper", "expected_size"), [(Paper.A4, "595 x 842"), (Paper.LETTER, "612 x 792")])
def test_pdf_with_paper_has_page_size_title_and_embedded_fonts(paper, expected_size):
    pdf = export_pdf(make_sheet("rope", name="Brenna"), paper=paper)
    metadata = run_poppler("pdfinfo", pdf).decode()
    assert expected_size in metadata and re.search(r"Title: +Brenna", metadata)
    fonts = run_poppler("pdffonts", pdf).decode().splitlines()[2:]
    assert fonts and all(font.split()[-5] == "yes" for font in fonts)


@pytest.mark.parametrize(("locale", "expected_size"), [("en_US.UTF-8", "612 x 792"), ("de_DE.UTF-8", "595 x 842")])
def test_pdf_without_paper_uses_page_size_of_locale(locale, expected_size, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("LC_ALL", locale)
        pdf = export_pdf(make_sheet(), paper=None)
    assert expected_size in run_poppler("pdfinfo", pdf).decode()


def test_pdf_with_stacks_shows_quantities():
    (page,) = extract_page_texts(export_pdf(make_sheet("Carried: 2 daggers\nBackpack: 17 arrows, fishing tackle")))
    assert "Dagger×2" in page and "Arrow×17" in page and "Fishingtackle" in page


def test_pdf_ledger_with_fractional_load_shows_exact_total():
    sheet = make_sheet_with(make_stack("Crate", 17, stack=20, load_points="100.25"), rules="load-points")
    (page,) = extract_page_texts(export_pdf(sheet))
    assert "LOAD:100.25LP" in page and "Crate1720Medium100.25100.25" in page


@pytest.mark.parametrize(("item_fields", "has_footnote"), [({"load_points": 1}, False), ({"weight": 2}, True)])
def test_pdf_ledger_has_footnote_only_if_rating_is_derived(item_fields, has_footnote):
    (page,) = extract_page_texts(export_pdf(make_sheet_with(make_stack("Crate", **item_fields), rules="load-points")))
    assert ("*Notstated" in page) == has_footnote


@with_slots_and_ledger
@pytest.mark.parametrize("paper", Paper)
def test_pdf_with_every_slot_full_is_one_page(rules, paper):
    stacks_per_slot = 3 if rules == "slots" else 1
    stacks = [make_stack(f"Ordinary thing {n};", bulk="minor") for n in range(20 * stacks_per_slot)]
    (page,) = extract_page_texts(export_pdf(make_sheet_with(*stacks, rules=rules), paper=paper))
    assert all(remove_whitespace(stack.item.name) in page for stack in stacks)


@with_slots_and_ledger
def test_pdf_with_maximum_length_texts_paginates_without_truncation(rules):
    stacks = [make_stack(f"A{n}Z " + "long name " * 49 + f"B{n}Z", notes="word " * 300 + f"C{n}Z") for n in range(25)]
    sheet = make_sheet_with(*stacks, make_stack("W" * 500, place="stash"), rules=rules, name="N" * 500)
    fields = (CustomField(label="Motto", value="Q" * 500),)
    sheet = sheet.replace_character(replace(sheet.get_character(1), notes="§" * 20_000, fields=fields))
    pages = extract_page_texts(export_pdf(sheet))
    text = "".join(pages)
    assert all(f"{letter}{n}Z" in text for letter in "ABC" for n in range(25))
    assert (text.count("§"), text.count("long"), text.count("word")) == (20_000, 2 * 25 * 49, 25 * 300)
    assert text.count("W") >= 500 and text.count("Q") >= 500
    assert all(f"page{number}" in page and len(page) > 100 for number, page in enumerate(pages[1:], 2))


def test_pdf_section_over_several_pages_is_marked_continued_once_per_page():
    sheet = make_sheet()
    sheet = sheet.replace_character(replace(sheet.get_character(1), notes="line\n" * 200))
    first_page, *other_pages = extract_page_texts(export_pdf(sheet))
    assert "(CONTINUED)" not in first_page and len(other_pages) > 1
    assert all("NOTES(CONTINUED)line" in page for page in other_pages)


@settings(max_examples=settings().max_examples // 4)
@given(generate_sheets(max_stacks=40))
def test_pdf_of_any_sheet_contains_every_entry_and_load(sheet):
    text = "".join(extract_page_texts(export_pdf(sheet)))
    assert all(
        remove_whitespace(entry.item.name)[:12] in text for entry in sheet.get_character(1).entries if entry.quantity
    )
    assert f"LOAD:{format_load_total(get_report(sheet))}" in text


def make_mule_party(mule_count):
    sheet = make_sheet()
    for _index in range(mule_count):
        sheet = add_member(sheet, MemberKind.MULE, "Mule").sheet
    return sheet


def test_pdf_of_party_has_summary_and_one_page_per_carrier():
    sheet = add_member(make_sheet("rope", name="Ann"), MemberKind.MULE, "Mule").sheet
    sheet = add_member(sheet, MemberKind.PILE, "Shared pile").sheet
    summary, ann, mule, bo = extract_page_texts(export_pdf(sheet, make_sheet(name="Bo", rules="5e")))
    assert "thepartymovesat30ft" in summary
    assert (ann[:3], mule[:4], bo[:2]) == ("Ann", "Mule", "Bo")


def test_pdf_of_maximum_party_has_one_summary_page():
    pages = extract_page_texts(export_pdf(make_mule_party(49)))
    assert (len(pages), pages[0].count("Mule")) == (51, 49)


def test_png_of_one_page_has_paper_aspect_ratio_and_low_ink_coverage():
    request = ExportRequest([make_sheet("Explorer's pack")], Paper.A4, page_renderer=QtPageRenderer())
    image = QImage.fromData(render_export(request, Path("a.PNG")))
    assert image.height() / image.width() == pytest.approx(297 / 210, abs=0.01)
    assert 230 < image.smoothScaled(1, 1).pixelColor(0, 0).lightness() < 254


def test_png_over_page_limit_raises_error_with_page_count():
    with pytest.raises(TooManyImagePagesError) as error_info:
        QtPageRenderer().render_png([make_mule_party(15)], Paper.A4, PageContent.FULL, SheetParts.AUTOMATIC)
    assert error_info.value.page_count == 17


@pytest.mark.parametrize(("content", "shows_value"), [(PageContent.FULL, True), (PageContent.THRESHOLDS, False)])
def test_pdf_counter_on_blank_sheet_has_label_without_value(content, shows_value):
    sheet, fields = make_sheet(), (CustomField(label="Experience", value=8765),)
    sheet = sheet.replace_character(replace(sheet.get_character(1), fields=fields))
    (page,) = extract_page_texts(export_pdf(sheet, content=content))
    assert ("Experience" in page, "8765" in page) == (True, shows_value)


def test_pdf_tracker_with_thresholds_shows_speed_of_each_level():
    (page,) = extract_page_texts(export_pdf(make_sheet(rules="5e-variant")))
    assert re.findall(r"Speed(\d+)ft", page)[:3] == ["30", "20", "10"]


@with_slots_and_ledger
def test_pdf_omits_entries_of_quantity_zero(rules):
    sheet = make_sheet_with(make_stack("Elixir", 0, "stash"), make_stack("Tonic", 0), make_stack("Rope"), rules=rules)
    text = "".join(extract_page_texts(export_pdf(sheet)))
    assert [name for name in ("Elixir", "Tonic", "Rope") if name in text] == ["Rope"]


def test_pdf_levels_show_the_speed_without_conditions():
    sheet = make_sheet()
    sheet = sheet.replace_character(sheet.get_character(1).update_validated(conditions={"grappled": 1}))
    assert "Speed25ft" in extract_page_texts(export_pdf(sheet))[-1]
