import json

from hypothesis import given

from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.json_report import format_json
from tests.factories import make_sheet_with, make_stack
from tests.strategies import generate_sheets


def export_items(sheet):
    return json.loads(format_json(build_reports(sheet)))["characters"][0]["items"]


@given(generate_sheets())
def test_json_export_of_any_sheet_lists_every_entry_in_order(sheet):
    expected = [(entry.item.name, entry.quantity) for entry in sheet.get_character(1).entries]
    assert [(item["name"], item["quantity"]) for item in export_items(sheet)] == expected


def test_json_export_of_charged_item_lists_remaining_then_maximum_charges():
    items = export_items(make_sheet_with(make_stack("Wand", charges=2, max_charges=7), make_stack("Rope")))
    assert {item["name"]: item["charges"] for item in items} == {"Wand": [2, 7], "Rope": None}
