"""Files of release 1.0. `rules-1.0` has its built-in rule sets, and `reports-1.0` its `show --json` of `format-1`."""

import json
from pathlib import Path

import pytest

from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.json_report import format_json
from haversack.storage.backups import list_backups, save_with_backups
from haversack.storage.paths import get_data_directory
from haversack.storage.rule_files import BUILT_IN_RULE_IDS, load_rules
from haversack.storage.sheet_file import load_sheet, serialise_sheet
from haversack.storage.user_catalogue import load_user_items
from tests.factories import make_sheet

DIRECTORY = Path(__file__).parent
SHEET_NAMES = ["slots", "load-points", "party"]


def build_json_report(sheet):
    return json.loads(format_json(build_reports(sheet)))


def select_keys(value, template):
    """Return `value` with only the keys that `template` has, at every depth."""
    if isinstance(template, dict):
        return {key: select_keys(value[key], child) for key, child in template.items()}
    if isinstance(template, list):
        return [select_keys(*pair) for pair in zip(value, template, strict=True)]
    return value


@pytest.mark.parametrize("name", SHEET_NAMES)
def test_format_1_sheet_reports_the_figures_of_release_1(name):
    expected = json.loads((DIRECTORY / "reports-1.0" / f"{name}.json").read_bytes())
    actual = build_json_report(load_sheet(DIRECTORY / "format-1" / f"{name}.haversack").sheet)
    assert select_keys(actual, expected) == expected


@pytest.mark.parametrize("name", SHEET_NAMES)
def test_first_save_keeps_format_1_file_as_backup_that_opens(name, tmp_path):
    path, data = tmp_path / "sheet.haversack", (DIRECTORY / "format-1" / f"{name}.haversack").read_bytes()
    path.write_bytes(data)
    sheet = load_sheet(path).sheet
    save_with_backups(path, serialise_sheet(sheet))
    (backup_path,) = (backup.path for backup in list_backups(path) if backup.path.read_bytes() == data)
    assert load_sheet(backup_path).sheet == load_sheet(path).sheet == sheet


@pytest.mark.parametrize("rules_id", BUILT_IN_RULE_IDS)
@pytest.mark.parametrize("mace_count", [0, 4, 9, 18, 70])
def test_release_1_rule_file_gives_the_figures_of_current_one(rules_id, mace_count):
    gear = f"Item,Quantity,Place\nLeather armour,1,worn\nRope,1,backpack\nMace,{mace_count},carried"
    rule_sets = load_rules(DIRECTORY / "rules-1.0" / f"{rules_id}.toml"), rules_id
    old, current = (build_json_report(make_sheet(gear, rules))["characters"][0] for rules in rule_sets)
    keys = "load", "thresholds", "level", "speed", "armour_class", "penalties", "items"
    assert [old[key] for key in keys] == [current[key] for key in keys]
    assert (old["rolls"], old["resources"], old["attacks"]) == ({}, {}, [])


def test_format_1_user_catalogue_keeps_figures_and_gains_weapon_traits():
    get_data_directory().mkdir(parents=True, exist_ok=True)
    item = {"name": "Elven longbow +1", "kind": "weapon", "bulk": "normal", "weight": "1/3", "price": 900}
    (get_data_directory() / "catalogue.json").write_text(json.dumps({"format": 1, "items": [item]}))
    (loaded,) = load_user_items()
    assert select_keys(loaded.model_dump(mode="json"), item) == item
    assert (loaded.damage, loaded.attack_bonus, loaded.ranged) == ("1d8", 1, True)
