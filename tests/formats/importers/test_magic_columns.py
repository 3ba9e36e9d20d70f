import pytest

from haversack.core.errors import HaversackError
from haversack.formats.exporters.csv_table import format_csv
from tests.factories import get_report, import_gear, make_sheet, make_sheet_with, make_stack


def list_items(sheet):
    return [entry.item for entry in sheet.get_character(1).entries]


def test_csv_round_trip_keeps_weapon_and_magic_fields():
    weapon = {"kind": "weapon", "damage": "1", "versatile_damage": "2d6kh1-1", "damage_type": "fire", "range": "20/60"}
    flags = dict.fromkeys(["finesse", "ranged", "needs_attunement", "attuned"], True) | {"proficient": False}
    magic = {"attack_bonus": -1, "modifiers": "strength set 19; speed multiply 1/3; save -1; stealth advantage"}
    charges = {"max_charges": 3, "recharge": "dawn", "recharge_dice": "1d3", "properties": "light, thrown"}
    sheet = make_sheet_with(
        make_stack("Brand", **weapon, **flags, **magic, **charges), make_stack("Longsword +1", kind="weapon")
    )
    assert list_items(import_gear(make_sheet(), format_csv([get_report(sheet)]), name="a.csv")) == list_items(sheet)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Range", "Melee"),
        ("Range", "as far as I can throw it which is not very far at all these days alas"),
        ("Damage", "1d8 slashing (1d10)"),
        ("Damage", "chipped"),
        ("Properties", "Versatile"),
        ("Damage dice", "1d8 + STR"),
        ("Damage type", "slashing " * 9),
        ("Attuned", "to Brenna"),
        ("Proficient", "martial"),
        ("Magic bonus", "+1 against orcs"),
        ("Grants", "darkvision"),
    ],
)
def test_free_text_column_is_ignored(heading, cell):
    sheet = make_sheet(f"Item,Quantity,{heading}\nLongsword,1,{cell}\nRope,1,")
    assert list_items(sheet) == list_items(make_sheet("Item,Quantity\nLongsword,1\nRope,1"))


def test_valid_weapon_columns_override_catalogue():
    (item,) = list_items(make_sheet("Item,Damage dice,Magic bonus,Weapon range,Proficient\nMace,2d4,+2,10,no"))
    assert (item.damage, item.attack_bonus, item.range, item.proficient) == ("2d4", 2, "10", False)


def test_invalid_dice_in_exported_table_are_rejected():
    with pytest.raises(HaversackError):
        make_sheet("Item,Damage dice,Look up\nMace,lots,no")
