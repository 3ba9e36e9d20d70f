import pytest

from haversack.engine.errors import AttunementLimitError
from haversack.engine.invariants import validate_sheet
from haversack.engine.inventory.edits import update_entry
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member, give_entries
from haversack.engine.play.magic_items import conceal_item, reveal_item, toggle_attunement
from haversack.formats.exporters.csv_table import format_csv
from haversack.formats.exporters.json_report import format_json
from haversack.presentation.results import format_result
from tests.factories import find_entry, get_report, make_sheet_with, make_stack


def make_ring(name="Ring", **fields):
    fields = {"kind": "outfit", "ac_bonus": 1, "modifiers": "save +1", "needs_attunement": True} | fields
    return make_stack(name, place="worn", **fields)


def toggle_validated(sheet, name):
    toggled = toggle_attunement(sheet, 1, find_entry(sheet, name).id).sheet
    validate_sheet(toggled, sheet)
    return toggled


def get_protection(sheet):
    report = get_report(sheet)
    return report.armour_class.value, report.stats.checks["wisdom_save"].total_bonus


def test_item_that_needs_attunement_works_only_when_attuned():
    sheet = make_sheet_with(make_ring())
    assert (get_protection(sheet), get_protection(toggle_validated(sheet, "Ring"))) == ((10, 0), (11, 1))


def test_unattuned_armour_keeps_armour_bonus_and_disadvantage():
    report = get_report(make_sheet_with(make_ring(kind="armour", armour_bonus=6, modifiers="stealth disadvantage")))
    assert (report.armour_class.value, report.stats.checks["stealth"].mode) == (16, "disadvantage")


def test_fourth_attunement_is_rejected_until_one_ends():
    sheet = make_sheet_with(*(make_ring(name, attuned=name != "D") for name in "ABCD"))
    with pytest.raises(AttunementLimitError):
        toggle_validated(sheet, "D")
    assert get_protection(toggle_validated(toggle_validated(sheet, "A"), "D")) == (13, 3)


def test_giving_an_item_ends_its_attunement():
    sheet = add_member(make_sheet_with(make_ring(attuned=True)), MemberKind.HIRELING).sheet
    assert not find_entry(give_entries(sheet, 1, [1], 2).sheet, "Ring", 2).item.attuned


def test_concealed_item_works_exports_no_identity_and_is_revealed_unchanged():
    sheet = make_sheet_with(make_ring("Ring of Zed", attuned=True, notes="Zed made it", price=765))
    result = conceal_item(sheet, 1, 1, "Plain band")
    report = get_report(result.sheet)
    text = format_csv([report]) + format_json([report]) + format_result(result, report)
    assert ("Plain band" in text, "Zed" in text, "765" in text) == (True, False, False)
    assert get_protection(result.sheet) == (11, 1)
    assert reveal_item(result.sheet, 1, 1).sheet == sheet


def test_notes_on_concealed_item_survive_second_concealment_and_reveal():
    sheet = conceal_item(make_sheet_with(make_ring(notes="True")), 1, 1, "Band").sheet
    sheet = update_entry(sheet, 1, 1, find_entry(sheet, "Band").item.update_validated(notes="Warm")).sheet
    sheet = reveal_item(conceal_item(sheet, 1, 1, "Warm band").sheet, 1, 1).sheet
    assert find_entry(sheet, "Ring").item.notes == "True\nWarm"
