import pytest

from haversack.core.import_errors import UnsupportedGameSystemError
from haversack.model.item import Bulk
from haversack.model.location import Area
from haversack.presentation.errors import format_error
from tests.factories import count_by_place, find_entry
from tests.formats.importers.characters import FOUNDRY, FOUNDRY_V9
from tests.formats.importers.sources import import_sheet, summarise_character


def test_foundry_import_with_current_format_reads_profile_and_load():
    assert summarise_character(FOUNDRY) == ("Odo", 15, 14, "Small", 25, pytest.approx(69.24), 16)


def test_foundry_import_with_wrapped_actor_reads_places_and_notes():
    sheet = import_sheet({"actor": FOUNDRY})
    assert [count_by_place(sheet, name) for name in ("Anvil", "Platinum", "Torch", "Backpack", "Unarmed Strike")] == [
        {"Deep bag": 1},
        {"Deep bag": 3},
        {Area.BACKPACK: 4},
        {Area.WORN: 1},
        {},
    ]
    assert find_entry(sheet, "Anvil").item.notes == "Iron & old"


def test_foundry_import_with_version_9_format_reads_profile_and_properties():
    assert summarise_character(FOUNDRY_V9) == ("Una", 9, 16, "Medium", 35, 8, 13)
    assert find_entry(import_sheet(FOUNDRY_V9), "Big axe").item.bulk == Bulk.HEAVY


def test_foundry_import_with_other_game_system_raises_error():
    with pytest.raises(UnsupportedGameSystemError) as raised:
        import_sheet(FOUNDRY | {"_stats": {"systemId": "pf2e"}}, "a.json")
    assert "game system “pf2e”" in format_error(raised.value)


@pytest.mark.parametrize("uses", [{"max": "7", "spent": 2}, {"max": "7", "value": 5}], ids=["spent", "value"])
def test_foundry_import_with_limited_uses_stores_remaining_charges(uses):
    wand = {"_id": "w", "name": "Wand", "type": "consumable", "system": {"quantity": 1, "uses": uses}}
    item = find_entry(import_sheet(FOUNDRY | {"items": [wand]}, "a.json"), "Wand").item
    assert (item.charges, item.max_charges) == (5, 7)
