"""The cases in cases/*.toml: options for `new`, an item table, and the expected values of `show --json`."""

import json
import shlex
import tomllib
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from haversack.cli import main

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]


def get_actual_value(character, key, expected):
    def find_items(name):
        return [item for item in character["items"] if item["name"] == name]

    def sum_quantities(items):
        return sum(item["quantity"] for item in items)

    if key == "quantity":
        return {name: sum_quantities(find_items(name)) if find_items(name) else None for name in expected}
    if key == "carried":
        return {name: sum_quantities(i for i in find_items(name) if i["place"] == "carried") for name in expected}
    if key == "fetch":
        return {name: list((find_items(name)[0]["fetch"] or {}).values()) for name in expected}
    value = reduce(getitem, key.split("."), character)
    return pytest.approx(value, abs=1e-6) if key == "load" else value


@pytest.mark.parametrize("case", CASES)
def test_new_then_show_json_for_case_returns_expected_values(case, tmp_path, capsys):
    sheet_path, source_path = tmp_path / "case.haversack", tmp_path / f"items{case.get('suffix', '.csv')}"
    source_path.write_text(case.get("items", ""), "utf-8")
    source_options = ["--from", str(source_path)] if "items" in case else []
    assert main(["new", str(sheet_path), *shlex.split(case["options"]), *source_options]) == 0
    assert main(["show", str(sheet_path), "--json"]) == 0
    character = json.loads(capsys.readouterr().out)["characters"][0]
    actual = {key: get_actual_value(character, key, expected) for key, expected in case["expect"].items()}
    assert actual == case["expect"]
