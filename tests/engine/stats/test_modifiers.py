from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haversack.core.errors import HaversackError
from haversack.engine.play.edits import set_condition
from haversack.model.abilities import Feature
from haversack.model.modifiers import ModifierOperation, parse_modifier
from haversack.presentation.errors import format_error
from tests.factories import add_abilities, get_report, make_sheet, make_sheet_with, make_stack, set_inputs


def make_feature(modifiers, **fields):
    return Feature.parse_data({"name": "Feature", "modifiers": modifiers, **fields})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Strength  SET 19", ("strength", "set", 19)),
        ("save +1", ("save", "add", 1)),
        ("save −2", ("save", "add", -2)),
        ("strength at least 19", ("strength", "at_least", 19)),
        ("speed multiply 1/2", ("speed", "multiply", Fraction(1, 2))),
        ("stealth disadvantage", ("stealth", "disadvantage", 0)),
    ],
)
def test_parse_modifier_returns_target_operation_and_amount(text, expected):
    assert parse_modifier(text) == expected


@pytest.mark.parametrize("text", ["", "strength", "strength set", "save advantage 2", "save plus 1", "save +1000"])
def test_parse_modifier_rejects_invalid_text(text):
    with pytest.raises(HaversackError):
        parse_modifier(text)


@given(
    st.sampled_from([*ModifierOperation, "", "x"]),
    st.lists(st.sampled_from([*"+-0179./ e½", "00000", "99999"]), max_size=6).map("".join),
)
def test_any_modifier_round_trips_or_has_a_message(operation, amount):
    try:
        modifier = parse_modifier(f"speed {operation} {amount}")
    except HaversackError as error:
        assert "{" not in format_error(error)
    else:
        assert parse_modifier(str(modifier)) == modifier


@pytest.mark.parametrize(("place", "score", "bonus"), [("worn", 19, 4), ("backpack", 8, -1), ("stash", 8, -1)])
def test_gauntlets_set_strength_and_thresholds_only_while_worn(place, score, bonus):
    gauntlets = make_stack("Gauntlets", place=place, kind="outfit", modifiers="strength set 19")
    report = get_report(make_sheet_with(gauntlets, strength=8))
    assert [threshold.value for threshold in report.thresholds] == [score // 4, score // 2, score, 2 * score]
    assert (report.stats.checks["athletics"].total_bonus, report.stats.checks["strength"].total_bonus) == (bonus, bonus)


@pytest.mark.parametrize(("score", "expected"), [(8, 19), (20, 20)])
def test_at_least_does_not_lower_a_higher_score(score, expected):
    sheet = add_abilities(make_sheet(strength=score), make_feature("strength at_least 19"))
    assert get_report(sheet).scores["strength"].value == expected


@pytest.mark.parametrize(("is_active", "expected"), [(True, (1, 11, 40, 0)), (False, (0, 10, 30, 0))])
def test_feature_modifies_only_while_active(is_active, expected):
    feature = make_feature("save +1; armour_class +1; speed +10", active=is_active)
    report = get_report(add_abilities(make_sheet(), feature))
    save, skill = (report.stats.checks[key].total_bonus for key in ("wisdom_save", "arcana"))
    assert (save, report.armour_class.value, report.speed.value, skill) == expected


def test_modifiers_apply_in_operation_order():
    sheet = add_abilities(make_sheet(), make_feature("wisdom at_most 20; wisdom multiply 3/2; wisdom +1"))
    assert get_report(sheet).scores["wisdom"].value == 16


def test_one_advantage_cancels_two_disadvantages():
    sheet = set_condition(make_sheet("Worn: chain mail", "5e", strength=16), 1, "poisoned", 1).sheet
    assert get_report(sheet).stats.checks["stealth"].mode == "disadvantage"
    assert get_report(add_abilities(sheet, make_feature("stealth advantage"))).stats.checks["stealth"].mode == "normal"


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (0, ("normal", 30, "normal", 25)),
        (1, ("disadvantage", 30, "normal", 25)),
        (2, ("disadvantage", 15, "normal", 25)),
        (3, ("disadvantage", 15, "disadvantage", 25)),
        (4, ("disadvantage", 15, "disadvantage", 12)),
        (5, ("disadvantage", 0, "disadvantage", 12)),
    ],
)
def test_exhaustion_levels_are_cumulative(level, expected):
    report = get_report(set_condition(set_inputs(make_sheet(), hit_points=25), 1, "exhaustion", level).sheet)
    checks, hit_points = report.stats.checks, report.stats.resources["hit_points"].current
    assert (checks["arcana"].mode, report.speed.value, checks["wisdom_save"].mode, hit_points) == expected


@pytest.mark.parametrize(("condition_id", "level"), [("exhaustion", 7), ("exhaustion", -1), ("prone", 2)])
def test_set_condition_rejects_level_out_of_range(condition_id, level):
    with pytest.raises(HaversackError):
        set_condition(make_sheet(), 1, condition_id, level)
