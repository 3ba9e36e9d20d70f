import pytest

from haversack.engine.stats.value import UnmetRequirement
from tests.factories import get_report, make_sheet


@pytest.mark.parametrize(
    ("region", "strength", "expected_speed"), [("Worn", 12, 20), ("Worn", 13, 30), ("Backpack", 12, 30)]
)
def test_speed_with_heavy_armour_drops_only_when_worn_below_required_strength(region, strength, expected_speed):
    speed = get_report(make_sheet(f"{region}: chain mail", "5e", strength=strength)).speed
    assert speed.value == expected_speed
    penalties = [modifier.amount for modifier in speed.modifiers if isinstance(modifier.source, UnmetRequirement)]
    assert penalties == ([-10] if expected_speed == 20 else [])
