import pytest

from haversack.core.dice import parse_dice
from haversack.engine.play.edits import set_condition
from haversack.engine.play.rolls import FreeRoll, roll_check
from haversack.presentation.derivations import format_threshold_derivation, format_value_derivation
from haversack.presentation.rolls import build_roll_display, format_check_formula, format_hampered_rolls
from tests.factories import FixedRandom, get_report, import_gear, make_sheet, set_inputs

GEAR = "Item,Place,Kind,Grants\nChain mail,worn,,\nGauntlets,worn,outfit,strength set 19"


@pytest.fixture(scope="module")
def report():
    sheet = set_inputs(make_sheet(GEAR, strength=15, dexterity=8), level=5, perception=2, stealth=1, hit_points=33)
    return get_report(set_condition(sheet, 1, "exhaustion", 4).sheet)


@pytest.mark.parametrize(
    ("stat_id", "expected"),
    [
        ("strength", "15, set to 19 by Gauntlets"),
        ("dexterity_modifier", "(Dexterity 8 − 10) ÷ 2, rounded down = −1"),
        ("stealth", "−1 for Dexterity + 3 for Proficiency = 2"),
        ("perception", "6 for Proficiency × 2"),
        ("passive_perception", "10 + 6 for Perception − 5 for Exhaustion = 11"),
    ],
)
def test_stat_derivation_names_each_source(report, stat_id, expected):
    assert format_value_derivation(report.stats.values[stat_id]) == expected


def test_derivation_separates_clauses_from_terms(report):
    threshold, maximum = report.thresholds[0], report.stats.resources["hit_points"].maximum
    expected = "Strength 15, set to 19 by Gauntlets, − 6 for Chain mail = 13; a quarter is 3"
    assert format_threshold_derivation(threshold) == expected
    assert format_value_derivation(maximum) == "33, × ½ for Exhaustion = 16"


def test_formula_and_roll_list_each_modifier_with_its_source(report):
    check, mode_line = report.stats.checks["stealth"], "disadvantage: Chain mail and Exhaustion"
    display = build_roll_display(roll_check(check, FixedRandom(15, 9)))
    assert format_check_formula(check) == f"Stealth: 1d20+2 (−1 for Dexterity, +3 for Proficiency); {mode_line}"
    assert (display.total, display.lines) == ("11", ["−1 for Dexterity", "+3 for Proficiency", mode_line])


def test_free_roll_shows_its_probability():
    dice = parse_dice("2d6+3")
    display = build_roll_display(FreeRoll("", dice, dice.roll_dice(FixedRandom(4, 6))))
    assert (display.title, display.total, display.lines) == ("2d6+3", "13", ["+3", "16.7% to roll this or more"])


@pytest.mark.parametrize(("mace_count", "expected"), [(5, ""), (6, "Hampers Dexterity save.")])
def test_hampered_rolls_name_only_those_that_get_worse(mace_count, expected):
    sheet = make_sheet()
    assert format_hampered_rolls(get_report(sheet), get_report(import_gear(sheet, f"{mace_count} maces"))) == expected
