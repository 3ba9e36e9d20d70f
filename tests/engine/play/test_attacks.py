import pytest

from haversack.engine.character import toggle_pack
from haversack.engine.errors import NoAmmunitionError
from haversack.engine.play.attacks import list_attacks, spend_ammunition
from haversack.engine.play.rolls import roll_check, roll_damage
from haversack.model.abilities import CustomAttack
from haversack.presentation.rolls import format_damage
from tests.factories import (
    FixedRandom,
    add_abilities,
    count_by_name,
    get_report,
    import_gear,
    make_sheet,
    make_sheet_with,
    make_stack,
)


def get_attack(sheet):
    return list_attacks(get_report(sheet))[0]


@pytest.mark.parametrize(
    ("gear", "strength", "dexterity", "expected"),
    [
        ("Hands: longsword, shield", 16, 18, (5, "1d8+3")),
        ("Hands: longsword", 16, 18, (5, "1d10+3")),
        ("Belt: longsword", 16, 18, (5, "1d8+3")),
        ("Hands: rapier", 16, 18, (6, "1d8+4")),
        ("Hands: rapier", 16, 8, (5, "1d8+3")),
        ("Hands: longbow", 16, 8, (1, "1d8−1")),
        ("Hands: javelin", 16, 18, (5, "1d6+3")),
        ("Hands: dart", 16, 8, (5, "1d4+3")),
        ("Hands: Greatsword +2", 16, 8, (7, "2d6+5")),
        ("Item,Kind\nElven longbow,weapon", 16, 14, (4, "1d8+2")),
        ("Hands: net", 16, 14, (4, "")),
    ],
)
def test_weapon_attack_has_expected_bonus_and_damage(gear, strength, dexterity, expected):
    attack = get_attack(make_sheet(gear, "5e", strength=strength, dexterity=dexterity))
    assert (attack.check.total_bonus, format_damage(attack)) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"proficient": False}, (1, "1d6+1")),
        ({"needs_attunement": True}, (2, "1d6")),
        ({"needs_attunement": True, "attuned": True}, (3, "1d6+1")),
        ({"modifiers": "attack +2; damage +3"}, (5, "1d6+4")),
    ],
)
def test_magic_weapon_depends_on_proficiency_and_attunement(fields, expected):
    weapon = make_stack("Blade", place="hands", kind="weapon", damage="1d6", attack_bonus=1, **fields)
    attack = get_attack(make_sheet_with(weapon))
    assert (attack.check.total_bonus, format_damage(attack)) == expected


def test_attacks_list_ready_weapons_first_and_omit_unreachable_ones():
    sheet = make_sheet("Backpack: mace\nStash: club\nBelt: dagger, dagger")
    attacks = list_attacks(get_report(sheet))
    assert [(attack.source.name, attack.is_ready) for attack in attacks] == [("Dagger", True), ("Mace", False)]
    assert [attack.source.name for attack in list_attacks(get_report(toggle_pack(sheet, 1).sheet))] == ["Dagger"]


def test_heavy_encumbrance_hampers_weapon_attack_but_not_spell_attack():
    bolt = CustomAttack(name="Fire bolt", attribute="intelligence", damage="1d10", adds_modifier=False)
    sheet = add_abilities(make_sheet("Hands: mace\nBackpack: 11 clubs", intelligence=16), bolt)
    actual = {
        a.source.name: (a.check.mode, a.check.total_bonus, format_damage(a)) for a in list_attacks(get_report(sheet))
    }
    assert (actual["Mace"], actual["Fire bolt"]) == (("disadvantage", 2, "1d6"), ("normal", 5, "1d10"))


@pytest.mark.parametrize(("face", "expected"), [(20, (True, False)), (19, (False, False)), (1, (False, True))])
def test_only_natural_20_on_an_attack_is_critical(face, expected):
    sheet = make_sheet("Hands: mace", strength=20)
    roll = roll_check(get_attack(sheet).check, FixedRandom(face))
    assert (roll.is_critical, roll.is_fumble) == expected
    assert not roll_check(get_report(sheet).stats.checks["athletics"], FixedRandom(face)).is_critical


@pytest.mark.parametrize(("strength", "faces", "expected"), [(16, [1, 2, 3, 4], 13), (16, [1, 2], 6), (1, [1, 2], 0)])
def test_damage_doubles_only_dice_and_is_not_negative(strength, faces, expected):
    attack = get_attack(make_sheet("Hands: greatsword", strength=strength))
    roll = roll_damage("", attack.damage, attack.damage_bonus, "", FixedRandom(*faces), is_critical=len(faces) == 4)
    assert roll.total == expected


def test_shooting_spends_matching_ammunition_until_none_is_on_the_character():
    sheet = import_gear(make_sheet("Hands: longbow\nBackpack: 2 arrows, 5 crossbow bolts"), "Stash: 9 arrows")
    for expected_count in (2, 1):
        attack = get_attack(sheet)
        assert attack.ammunition_count == expected_count
        sheet = spend_ammunition(sheet, 1, attack.source).sheet
    assert count_by_name(sheet) == {"Longbow": 1, "Arrow": 9, "Crossbow bolt": 5}
    with pytest.raises(NoAmmunitionError):
        spend_ammunition(sheet, 1, attack.source)
