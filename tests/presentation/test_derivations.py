import pytest

from haversack.presentation.derivations import format_speed_derivation, format_threshold_derivation
from tests.factories import get_report, make_sheet


def test_threshold_derivation_with_armour_lists_each_step():
    threshold = get_report(make_sheet("Worn: leather armour", strength=14)).thresholds[1]
    assert format_threshold_derivation(threshold) == "Strength 14 − 1 for Leather armour = 13; half is 6"


@pytest.mark.parametrize(
    ("region", "strength", "is_penalised"), [("Worn", 12, True), ("Worn", 13, False), ("Backpack", 12, False)]
)
def test_speed_derivation_with_heavy_armour_names_only_unmet_requirement(region, strength, is_penalised):
    report = get_report(make_sheet(f"{region}: chain mail", "5e", strength=strength))
    derivation = format_speed_derivation(report.speed, report.rules)
    assert ("− 10 for Chain mail, which needs Strength 13" in derivation) == is_penalised
