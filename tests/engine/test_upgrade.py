from copy import replace
from pathlib import Path

import pytest

from haversack.engine.invariants import validate_sheet
from haversack.engine.upgrade import upgrade_rules
from haversack.model.character import CustomField
from haversack.model.sheet import create_sheet
from haversack.storage.rule_files import find_newer_rules, load_rules
from haversack.storage.sheet_file import load_sheet, parse_sheet, serialise_sheet
from tests.factories import RELEASE_1_RULES_DIRECTORY, get_currents, get_report, import_gear, make_sheet

STORAGE_DIRECTORY = Path(__file__).parents[1] / "storage"
GEAR = "Worn: chain mail\nHands: longsword, shield\nBackpack: 9 maces, 300 gp"


def load_old_rules(rules_id="slots"):
    return load_rules(RELEASE_1_RULES_DIRECTORY / f"{rules_id}.toml")


def upgrade_sheet(sheet):
    upgraded = upgrade_rules(sheet, find_newer_rules(sheet.rules)).sheet
    validate_sheet(upgraded, sheet)
    assert parse_sheet(serialise_sheet(upgraded)) == (upgraded, ())
    assert find_newer_rules(upgraded.rules) is None
    return upgraded


def upgrade_fields(*fields, **character_fields):
    sheet = create_sheet(load_old_rules())
    fields = tuple(CustomField(**dict(zip(("label", "value", "maximum"), field, strict=False))) for field in fields)
    return upgrade_sheet(
        sheet.replace_character(sheet.get_character(1).update_validated(fields=fields, **character_fields))
    )


def get_figures(sheet):
    report = get_report(sheet)
    values = [value and value.value for value in (report.speed, report.armour_class, *report.thresholds)]
    return report.load.total, report.level.name, values, report.character.entries


@pytest.mark.parametrize("rules_id", ["slots", "load-points", "5e", "5e-variant"])
def test_upgrade_keeps_figures_and_gives_the_rolls_of_current_rules(rules_id):
    old = make_sheet(GEAR, load_old_rules(rules_id), strength=8)
    upgraded, current = upgrade_sheet(old), make_sheet(GEAR, rules_id, strength=8)
    assert get_figures(upgraded) == get_figures(old) == get_figures(current)
    assert get_report(upgraded).stats.checks == get_report(current).stats.checks


@pytest.mark.parametrize(
    ("name", "resource_id", "expected"), [("slots", "hit_points", (17, 20)), ("load-points", "health", (11, 11))]
)
def test_upgrade_of_format_1_fixture_converts_hit_points(name, resource_id, expected):
    old = load_sheet(STORAGE_DIRECTORY / "format-1" / f"{name}.haversack").sheet
    upgraded = upgrade_sheet(old)
    value = get_report(upgraded).stats.resources[resource_id]
    assert (get_figures(upgraded), upgraded.get_character(1).fields) == (get_figures(old), ())
    assert (value.current, value.limit) == expected


def test_upgrade_keeps_house_rules_and_adds_no_penalty_that_they_removed():
    old = load_old_rules()
    levels = (*old.levels[:2], replace(old.levels[2], name="Laden", speed_minus=15, penalties=()), *old.levels[3:])
    house = old.update_validated(id="slots-house", name="Ours", levels=levels, coins=replace(old.coins, stack=50))
    upgraded = upgrade_sheet(import_gear(create_sheet(house), "6 maces"))
    report = get_report(upgraded)
    assert (upgraded.rules.name, upgraded.rules.coins.stack, report.level.name) == ("Ours", 50, "Laden")
    assert (report.speed.value, report.stats.checks["dexterity_save"].mode) == (15, "normal")


def test_upgrade_converts_counters_and_text_fields():
    sheet = upgrade_fields(("Hit dice", 1), ("hp", 0, 9), ("EXP", 450), ("Level", 5), ("WIS", 14), ("Race", "Elf"))
    character, values = sheet.get_character(1), get_report(sheet).stats.values
    assert get_currents(sheet, "hit_dice", "hit_points", "xp") == (1, 0, 450)
    assert (values["level"].value, values["wisdom"].value) == (5, 14)
    assert (character.details, character.fields) == ({"ancestry": "Elf"}, ())


@pytest.mark.parametrize(
    "field",
    [
        *[("HP", -2, 9), ("HP", 12, 9), ("HP", 5, 0), ("HP", -2), ("HP", "lots"), ("XP", 450, 900), ("XP", 10**9)],
        *[("Level", 25), ("Level", "3"), ("Strength", 18), ("Luck", 3), ("Failures", 2), ("Hit dice", 4)],
    ],
)
def test_upgrade_keeps_counter_that_cannot_be_converted_without_loss(field):
    character = upgrade_fields(field).get_character(1)
    assert [(kept.label, kept.value) for kept in character.fields] == [field[:2]]
    assert (character.resources, character.stats) == ({}, {})


def test_upgrade_keeps_second_counter_of_one_resource():
    sheet = upgrade_fields(("HP", 3, 9), ("Health", 7))
    assert (get_currents(sheet, "hit_points"), [f.label for f in sheet.get_character(1).fields]) == ((3,), ["Health"])


def test_upgrade_does_not_overwrite_values_stored_under_another_rule_set():
    stored = {"resources": {"hit_points": {"maximum": 30}}, "details": {"class": "Bard"}, "stats": {"level": 4}}
    sheet = upgrade_fields(("HP", 3, 9), ("Class", "Monk"), ("Level", 2), **stored)
    assert (get_currents(sheet, "hit_points", "hit_dice"), len(sheet.get_character(1).fields)) == ((30, 4), 3)
