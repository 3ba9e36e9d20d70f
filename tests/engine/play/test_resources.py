import pytest

from haversack.core.errors import HaversackError
from haversack.engine.errors import FeatureDepletedError, MissingMaximumError, NoSpellSlotError, NotDyingError
from haversack.engine.play.edits import use_feature
from haversack.engine.play.resources import cast_spell, change_health, record_death_save, set_resource
from haversack.engine.play.rolls import roll_check
from haversack.model.abilities import Feature, Spell
from tests.factories import FixedRandom, add_abilities, get_currents, get_report, make_sheet, set_inputs

DEATH_IDS = ("hit_points", "death_save_successes", "death_save_failures")


def apply_changes(sheet, *changes):
    for change in changes:
        sheet = change_health(sheet, 1, change).sheet
    return sheet


def roll_death_saves(*faces):
    sheet = apply_changes(set_inputs(make_sheet(), hit_points=20), -20)
    for face in faces:
        roll = roll_check(get_report(sheet).stats.checks["death_save"], FixedRandom(face))
        sheet = record_death_save(sheet, 1, roll).sheet
    return sheet


@pytest.mark.parametrize(
    ("changes", "expected"),
    [([-3], (20, 2)), ([-7], (18, 0)), ([-9, 2], (18, 0)), ([-6, 50], (20, 0)), ([-30], (0, 0))],
)
def test_damage_takes_temporary_points_first_and_healing_stops_at_maximum(changes, expected):
    sheet = apply_changes(set_inputs(make_sheet(), hit_points=20, temporary_hit_points=5), *changes)
    assert get_currents(sheet, "hit_points", "temporary_hit_points") == expected


def test_damage_without_maximum_raises():
    with pytest.raises(MissingMaximumError):
        change_health(make_sheet(), 1, -1)


@pytest.mark.parametrize(("changes", "maximum", "expected"), [([], 28, 28), ([-5], 28, 15), ([-5], 9, 9)])
def test_new_maximum_keeps_full_resource_full_and_limits_current(changes, maximum, expected):
    sheet = apply_changes(set_inputs(make_sheet(), hit_points=20), *changes)
    assert get_currents(set_inputs(sheet, hit_points=maximum), "hit_points") == (expected,)


def test_set_resource_above_maximum_raises():
    with pytest.raises(HaversackError):
        set_resource(set_inputs(make_sheet(), hit_points=20), 1, "hit_points", 21)


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ([], (0, 0, 0)),
        ([10], (0, 1, 0)),
        ([9], (0, 0, 1)),
        ([1], (0, 0, 2)),
        ([1, 1], (0, 0, 3)),
        ([9, 12, 20], (1, 0, 0)),
    ],
)
def test_death_save_counts_successes_and_failures(faces, expected):
    assert get_currents(roll_death_saves(*faces), *DEATH_IDS) == expected


@pytest.mark.parametrize("faces", [[20, 10], [10, 10, 10, 2], [2, 2, 2, 20]], ids=["conscious", "stable", "dead"])
def test_death_save_when_not_dying_raises(faces):
    with pytest.raises(NotDyingError):
        roll_death_saves(*faces)


@pytest.mark.parametrize(
    ("faces", "change", "expected"),
    [([10, 2], -1, (0, 1, 2)), ([10, 2], 4, (4, 0, 0)), ([2, 10, 10, 10], -1, (0, 0, 1))],
)
def test_health_change_at_zero_updates_death_saves(faces, change, expected):
    assert get_currents(apply_changes(roll_death_saves(*faces), change), *DEATH_IDS) == expected


def test_cast_spell_spends_lowest_sufficient_slot():
    sheet, spell = (
        set_inputs(make_sheet(), spell_slots_1=1, spell_slots_2=1, spell_slots_3=1),
        Spell(name="Web", level=2),
    )
    for expected in [(1, 0, 1), (1, 0, 0)]:
        sheet = cast_spell(sheet, 1, spell).sheet
        assert get_currents(sheet, "spell_slots_1", "spell_slots_2", "spell_slots_3") == expected
    with pytest.raises(NoSpellSlotError):
        cast_spell(sheet, 1, spell)


@pytest.mark.parametrize("slot_count", [0, 2])
def test_cast_cantrip_spends_no_slot(slot_count):
    sheet = set_inputs(make_sheet(), spell_slots_1=slot_count)
    assert cast_spell(sheet, 1, Spell(name="Light")).sheet == sheet


def test_use_feature_spends_uses_until_depleted():
    sheet = add_abilities(make_sheet(), Feature(name="Second Wind", uses=1, max_uses=1))
    sheet = use_feature(sheet, 1, sheet.get_character(1).features[0]).sheet
    with pytest.raises(FeatureDepletedError):
        use_feature(sheet, 1, sheet.get_character(1).features[0])
