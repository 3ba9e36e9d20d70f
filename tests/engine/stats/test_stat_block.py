import pytest

from haversack.core.errors import HaversackError
from haversack.engine.party import switch_rules
from haversack.engine.play.edits import set_casting_attribute, set_condition
from haversack.engine.play.rolls import roll_check
from haversack.engine.stats.checks import RollMode
from haversack.model.abilities import CustomSkill, Feature
from tests.factories import (
    FixedRandom,
    add_abilities,
    get_report,
    load_test_rules,
    make_sheet,
    make_sheet_with,
    make_stack,
    set_inputs,
)

SKILLS_BY_ATTRIBUTE = {
    "strength": "athletics",
    "dexterity": "acrobatics sleight_of_hand stealth initiative",
    "constitution": "",
    "intelligence": "arcana history investigation nature religion",
    "wisdom": "animal_handling insight medicine perception survival",
    "charisma": "deception intimidation performance persuasion",
}


def get_value(sheet, stat_id):
    return get_report(sheet).stats.values[stat_id].value


def list_check_ids(*attribute_ids):
    return {*(key, f"{key}_save", *SKILLS_BY_ATTRIBUTE[key].split()) for key in attribute_ids}


@pytest.mark.parametrize("attribute_id", SKILLS_BY_ATTRIBUTE)
def test_attribute_modifies_exactly_its_own_checks(attribute_id):
    checks = get_report(make_sheet(**{attribute_id: 7})).stats.checks
    bonuses = {key: check.total_bonus for key, check in checks.items() if check.total_bonus}
    assert bonuses == dict.fromkeys(list_check_ids(attribute_id), -2) | {"spell_attack": 2}


@pytest.mark.parametrize("rules_id", ["slots", "5e-variant"])
def test_heavy_encumbrance_hampers_exactly_the_physical_checks(rules_id):
    report = get_report(make_sheet_with(make_stack("Crate", place="carried", bulk=11, weight=101), rules=rules_id))
    hampered_ids = {key for key, check in report.stats.checks.items() if check.mode == "disadvantage"}
    assert hampered_ids == list_check_ids("strength", "dexterity", "constitution")


@pytest.mark.parametrize(("level", "expected"), [(1, 2), (4, 2), (5, 3), (9, 4), (13, 5), (16, 5), (17, 6), (20, 6)])
def test_proficiency_bonus_follows_level(level, expected):
    assert get_value(set_inputs(make_sheet(), level=level), "proficiency_bonus") == expected


@pytest.mark.parametrize(("rank", "expected"), [(0, 2), ("1/2", 3), (1, 5), (2, 8)])
def test_rank_multiplies_proficiency_and_rounds_down(rank, expected):
    assert get_value(set_inputs(make_sheet(wisdom=15), level=5, insight=rank), "insight") == expected


@pytest.mark.parametrize(
    "values", [{"insight": 3}, {"level": 21}, {"level": "3/2"}, {"initiative": 1}, {"luck": 1}, {"hit_points": -1}]
)
def test_set_input_rejects_invalid_value_or_id(values):
    with pytest.raises(HaversackError):
        set_inputs(make_sheet(), **values)


@pytest.mark.parametrize(
    ("modifiers", "poisoned_level", "expected"),
    [("", 0, 14), ("", 1, 9), ("perception advantage", 0, 19), ("perception advantage", 1, 14), ("check +1", 0, 15)],
)
def test_passive_perception_follows_the_roll(modifiers, poisoned_level, expected):
    sheet = set_condition(set_inputs(make_sheet(wisdom=14), perception=1), 1, "poisoned", poisoned_level).sheet
    sheet = add_abilities(sheet, Feature.parse_data({"name": "Keen", "modifiers": modifiers}))
    assert get_value(sheet, "passive_perception") == expected


def test_spell_save_dc_and_attack_use_casting_attribute():
    sheet = set_casting_attribute(set_inputs(make_sheet(intelligence=17), level=5), 1, "intelligence").sheet
    assert (get_value(sheet, "spell_save_dc"), get_value(sheet, "spell_attack")) == (14, 6)


@pytest.mark.parametrize(
    ("mode", "expected"), [(RollMode.NORMAL, 9), (RollMode.ADVANTAGE, 20), (RollMode.DISADVANTAGE, 9)]
)
def test_roll_check_keeps_the_die_of_its_mode(mode, expected):
    check = get_report(make_sheet(strength=16)).stats.checks["athletics"].add_mode(mode)
    assert roll_check(check, FixedRandom(6, 17)).total == expected


@pytest.mark.parametrize(
    ("load", "rating", "tag", "face", "expected"),
    [
        (0, 35, "athletics", 90, 85),
        (0, 35, "athletics", 20, 55),
        (0, 80, "athletics", 90, 160),
        (70, 80, "athletics", 90, 140),
        (70, 35, "stealth", 90, 65),
        (101, 80, "stealth", 90, 51),
        (101, 80, None, 90, 160),
    ],
)
def test_load_points_roll_caps_die_and_penalises_only_groups(load, rating, tag, face, expected):
    sheet = make_sheet_with(make_stack("Crate", place="backpack", load_points=load), rules="load-points")
    sheet = add_abilities(sheet, CustomSkill(name="Rock climbing", rating=rating, tag=tag))
    check = get_report(sheet).stats.checks["rock_climbing"].add_mode(RollMode.ADVANTAGE)  # the game has no advantage
    assert roll_check(check, FixedRandom(face)).total == expected


def test_custom_skills_with_colliding_names_are_all_rolled():
    skills = (CustomSkill(name=name, rating=n) for n, name in enumerate(["Stealth", "stealth", "?"], 1))
    checks = get_report(add_abilities(make_sheet(rules="load-points"), *skills)).stats.checks
    assert [check.total_bonus for check in checks.values()] == [0, 0, 1, 2, 3]


def test_switching_rules_keeps_ranks_apart_from_ratings():
    sheet = set_inputs(make_sheet(intelligence=18), athletics=1, hit_points=9)
    switched = switch_rules(sheet, load_test_rules("load-points")).sheet
    assert (get_value(switched, "athletics"), get_value(switched, "intelligence")) == (0, 0)
    assert get_report(switched).stats.resources["health"].current == 9
    assert switch_rules(switched, sheet.rules).sheet == sheet
