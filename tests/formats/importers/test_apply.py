import json

from haversack.engine.summaries import SourceImported
from haversack.formats.importers.apply import import_source
from haversack.model.character import Role
from haversack.presentation.errors import format_error
from tests.factories import make_sheet
from tests.formats.importers.characters import FOUNDRY
from tests.formats.importers.sources import get_row_error, import_sheet


def test_import_source_with_profile_and_items_returns_one_edit_of_original_sheet():
    sheet = make_sheet()
    result = import_source(sheet, 1, json.dumps(FOUNDRY).encode(), "odo.json")
    assert result.source is sheet
    assert result.summary == SourceImported("odo.json")


def test_apply_items_with_owned_and_unowned_rows_adds_member():
    sheet = import_sheet("Item,Owner\nRope,\nTorch,Tom")
    assert [(c.name, c.entries[0].item.name) for c in sheet.characters] == [("", "Rope"), ("Tom", "Torch")]


def test_apply_items_with_shared_pile_owner_adds_pile():
    sheet = import_sheet("Item,Owner\nRope,Shared pile")
    assert [(c.role, len(c.entries)) for c in sheet.characters] == [(Role.CHARACTER, 0), (Role.PILE, 1)]


def test_apply_items_with_several_invalid_rows_reports_first_and_count():
    message = format_error(get_row_error("Item,Qty\nIdol,lots\nRope,some\nOil,few"))
    assert message == "line 2, Idol: Qty must be a number, not “lots”. (2 more like this.)"
