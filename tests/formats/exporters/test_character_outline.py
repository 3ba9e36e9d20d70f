import json
from pathlib import Path

import pytest

from haversack.engine.inventory.edits import add_stacks
from haversack.engine.play.magic_items import conceal_item
from haversack.formats.exporters.base import ExportRequest
from haversack.formats.exporters.export import render_export
from haversack.formats.exporters.page_options import Paper, SheetParts
from haversack.formats.exporters.registry import EXPORTERS
from haversack.printing.renderer import QtPageRenderer
from tests.factories import count_by_name, find_entry, make_sheet, make_stack
from tests.printing.characters import fill_character, make_fighter, make_overloaded_adventurer, make_wizard
from tests.printing.poppler import extract_page_texts, requires_poppler

with_text_suffixes = pytest.mark.parametrize("suffix", [".txt", ".md"])


def export_sheet(sheet, suffix, parts=SheetParts.AUTOMATIC):
    request = ExportRequest([sheet], Paper.A4, parts=parts, page_renderer=QtPageRenderer())
    return render_export(request, Path("a" + suffix))


def make_concealed_sheet(true_name="Zanzibar", notes="Xylophone", price=987654):
    fields = {"kind": "weapon", "damage": "1d6", "needs_attunement": True, "attuned": True}
    sheet = add_stacks(make_fighter(), 1, [make_stack(true_name, notes=notes, price=price, **fields)]).sheet
    return conceal_item(sheet, 1, find_entry(sheet, true_name).id, "Oddblade").sheet


@with_text_suffixes
def test_text_export_with_character_data_has_character_sections(suffix):
    text = export_sheet(make_fighter(), suffix).decode() + export_sheet(make_wizard(), suffix).decode()
    expected_texts = (
        *("Class: Wizard", "Hit points: 28 of 28", "Athletics +5 (rank 1, dis)", "Longsword: +5 to hit (dis), 1d8+3"),
        *("dis: Heavily encumbered", "Second Wind (0 of 1, Short rest)", "1st level slots: 4 of 4"),
        *("Sleep (1st level, not prepared)", "Conditions: Poisoned", "Attuned items: Ring of warmth"),
    )
    assert [expected for expected in expected_texts if expected not in text] == []


@with_text_suffixes
def test_text_export_without_character_data_or_with_gear_only_has_no_character_sections(suffix):
    assert b"Stats" not in export_sheet(make_sheet("rope", strength=14), suffix)
    assert b"Stats" not in export_sheet(make_fighter(), suffix, SheetParts.GEAR_ONLY)


@with_text_suffixes
@pytest.mark.parametrize(
    "make_character",
    [
        make_fighter,
        make_wizard,
        make_overloaded_adventurer,
        lambda: fill_character(make_sheet("Backpack: rope", "5e"), {"level": 2}),
    ],
)
def test_import_of_text_export_has_all_gear_and_no_item_from_character_sections(make_character, suffix):
    sheet = make_character()
    whole, gear_only = (
        count_by_name(make_sheet(export_sheet(sheet, suffix, parts), sheet.rules))
        for parts in (SheetParts.AUTOMATIC, SheetParts.GEAR_ONLY)
    )
    assert whole <= gear_only
    assert whole & count_by_name(sheet) == gear_only & count_by_name(sheet)


@requires_poppler
@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("suffix", [exporter.suffix for exporter in EXPORTERS])
def test_export_of_unidentified_item_does_not_depend_on_identity(suffix):
    data, other_data = (export_sheet(s, suffix) for s in (make_concealed_sheet(), make_concealed_sheet("A", "", 1)))
    if suffix == ".pdf":  # the bytes have a timestamp
        data, other_data = ("".join(extract_page_texts(pdf)).encode() for pdf in (data, other_data))
    assert data == other_data
    assert suffix == ".png" or (b"Oddblade" in data and b"Zanzibar" not in data)


def test_json_export_flags_attuned_and_unidentified_items():
    items = json.loads(export_sheet(make_concealed_sheet(), ".json"))["characters"][0]["items"]
    flags = {item["name"]: (item["attuned"], item["unidentified"]) for item in items}
    assert (flags["Oddblade"], flags["Ring of warmth"], flags["Shield"]) == (
        (True, True),
        (True, False),
        (False, False),
    )
