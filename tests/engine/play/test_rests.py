import pytest

from haversack.core.errors import HaversackError
from haversack.engine.play.edits import set_condition
from haversack.engine.play.resources import set_resource
from haversack.engine.play.rests import take_rest
from haversack.model.abilities import Feature
from tests.factories import (
    FixedRandom,
    add_abilities,
    get_currents,
    make_sheet,
    make_sheet_with,
    make_stack,
    set_inputs,
)


def make_spent_sheet(level=5, hit_dice=2, constitution=14):
    sheet = set_inputs(make_sheet(constitution=constitution), level=level, hit_die=10, hit_points=40, spell_slots_1=4)
    currents = {"hit_points": 5, "temporary_hit_points": 3, "hit_dice": hit_dice, "spell_slots_1": 1, "xp": 900}
    for resource_id, current in currents.items():
        sheet = set_resource(sheet, 1, resource_id, current).sheet
    return sheet


def run_rest(sheet, rest_id, *faces, hit_dice_count=0):
    rest = next(rest for rest in sheet.rules.rests if rest.id == rest_id)
    return take_rest(sheet, 1, rest, FixedRandom(*faces), hit_dice_count)


@pytest.mark.parametrize(("constitution", "expected"), [(14, 20), (6, 13)])
def test_short_rest_heals_each_hit_die_plus_constitution_but_never_less_than_zero(constitution, expected):
    sheet = run_rest(make_spent_sheet(constitution=constitution), "short", 10, 1, hit_dice_count=2).sheet
    assert get_currents(sheet, "hit_points", "hit_dice", "spell_slots_1") == (expected, 0, 1)


def test_short_rest_with_too_many_hit_dice_raises():
    with pytest.raises(HaversackError):
        run_rest(make_spent_sheet(), "short", hit_dice_count=3)


@pytest.mark.parametrize(("level", "hit_dice", "expected"), [(1, 0, 1), (5, 0, 2), (5, 4, 5), (6, 1, 4)])
def test_long_rest_restores_everything_but_only_half_the_hit_dice(level, hit_dice, expected):
    sheet = run_rest(make_spent_sheet(level, hit_dice), "long").sheet
    resource_ids = "hit_points", "temporary_hit_points", "spell_slots_1", "xp", "hit_dice"
    assert get_currents(sheet, *resource_ids) == (40, 0, 4, 900, expected)


def test_long_rest_ignores_hit_dice_count():
    sheet = make_spent_sheet()
    assert run_rest(sheet, "long", 1, hit_dice_count=1).sheet == run_rest(sheet, "long").sheet


def test_long_rest_eases_exhaustion_before_it_heals():
    sheet = set_condition(set_condition(make_spent_sheet(), 1, "exhaustion", 4).sheet, 1, "poisoned", 1).sheet
    result = run_rest(sheet, "long")
    assert result.sheet.get_character(1).conditions == {"exhaustion": 3, "poisoned": 1}
    assert {("Hit points", 5, 40), ("Exhaustion", 4, 3)} <= {(e.label, e.before, e.after) for e in result.events}


@pytest.mark.parametrize(("rest_id", "expected"), [("short", [2, 0, 0]), ("long", [2, 2, 0]), ("dawn", [0, 0, 2])])
def test_rest_recharges_matching_features_and_items(rest_id, expected):
    rest_ids = "short", "long", "dawn"
    sheet = make_sheet_with(*(make_stack(key, place="stash", max_charges=2, recharge=key) for key in rest_ids))
    sheet = add_abilities(sheet, *(Feature(name=key, max_uses=2, recharge=key) for key in rest_ids))
    character = run_rest(sheet, rest_id).sheet.get_character(1)
    assert [feature.uses for feature in character.features] == expected
    assert [entry.item.charges for entry in character.entries] == expected


@pytest.mark.parametrize(("face", "expected"), [(2, 5), (6, 7)])
def test_recharge_dice_add_charges_up_to_maximum(face, expected):
    sheet = make_sheet_with(make_stack("Wand", charges=2, max_charges=7, recharge="dawn", recharge_dice="1d6+1"))
    assert run_rest(sheet, "dawn", face).sheet.get_character(1).entries[0].item.charges == expected
