import re
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from haversack.core import errors
from haversack.core.file_errors import TomlSyntaxError
from haversack.engine.party import switch_rules
from haversack.model.rules.errors import ThresholdOrderError, UnknownAttributeError
from haversack.presentation.errors import format_error
from haversack.presentation.load import format_headroom, format_level_range, list_effects
from haversack.presentation.rulebook import build_rulebook
from haversack.storage.rule_files import (
    BUILT_IN_RULE_IDS,
    list_rule_paths,
    load_rules,
    parse_rules,
    resolve_rules,
    save_user_rules,
    serialise_rules,
)
from haversack.storage.sheet_file import parse_sheet, serialise_sheet
from tests.factories import count_by_name, get_report, load_test_rules, make_sheet, make_sheet_with, make_stack
from tests.strategies import GEAR, corrupt_bytes, mutate_document

EXAMPLE_DIRECTORY = Path(__file__).parents[2] / "docs" / "rules"
SLOTS_TOML = list_rule_paths()["slots"].read_text("utf-8")


@pytest.mark.parametrize("rules_id", BUILT_IN_RULE_IDS)
def test_serialise_rules_with_built_in_rules_round_trips(rules_id):
    assert parse_rules(serialise_rules(load_test_rules(rules_id))) == load_test_rules(rules_id)


@pytest.mark.parametrize(
    ("valid", "invalid", "cause_type", "pattern"),
    [
        (
            "speed_minus = 5",
            "speed_minsu = 5",
            errors.UnknownKeyError,
            "“speed_minsu” is not a known key .allowed: .*speed_minus",
        ),
        (
            "times = 0.5",
            "times = 0.1",
            ThresholdOrderError,
            "“Encumbered”: threshold .* must be above that of “Lightly encumbered”",
        ),
        (
            '"strength", times = 2',
            '"luck", times = 2',
            UnknownAttributeError,
            "no attribute “luck” .allowed: strength, dexterity",
        ),
        ("slots = 15,", "slots = 0,", errors.BelowMinimumError, "regions “Backpack”: slots must be at least 1"),
        ("slots = 15,", "slots = 1000000,", errors.AboveMaximumError, "slots must be at most 100"),
        ("times = 2", "times = \"__import__('os')\"", errors.NotANumberError, "times must be a number"),
        ("times = 2", "times = 1e999999", errors.AboveMaximumError, "times must be at most"),
    ],
)
def test_parse_rules_with_invalid_value_reports_its_key(valid, invalid, cause_type, pattern):
    with pytest.raises(errors.DataError) as caught:
        parse_rules(SLOTS_TOML.replace(valid, invalid).encode())
    assert isinstance(caught.value.cause, cause_type)
    assert re.search(pattern, format_error(caught.value))


def test_parse_rules_with_invalid_toml_reports_line():
    with pytest.raises(TomlSyntaxError) as caught:
        parse_rules(SLOTS_TOML.replace('name = "Slots"', "name = Slots").encode())
    assert re.search(r"not TOML.*line 2", format_error(caught.value))


def test_lean_slots_example_gives_documented_figures():
    rules = load_rules(EXAMPLE_DIRECTORY / "lean-slots.toml")
    report = get_report(make_sheet("250 gp, rope, dagger", rules, strength=13))
    assert (len(report.layout.slots), [threshold.value for threshold in report.thresholds]) == (14, [4, 13])
    assert (report.load.total, report.level.name, report.speed.value) == (5, "Burdened", 20)


@pytest.mark.parametrize(("strength", "slot_count", "level"), [(8, 10, "Too much"), (15, 15, "Fine")])
def test_strength_slots_example_derives_slot_count_from_strength(strength, slot_count, level):
    rules = load_rules(EXAMPLE_DIRECTORY / "strength-slots.toml")
    report = get_report(make_sheet("12 ropes", rules, strength=strength))
    assert (len(report.layout.slots), report.load.total, report.level.name) == (slot_count, 12, level)


def test_edited_rules_after_sheet_round_trip_still_apply():
    rules = parse_rules(list_rule_paths()["load-points"].read_bytes().replace(b"30, at_least = 30", b"40"))
    sheet = make_sheet_with(make_stack("Crate", load_points=35), rules=rules)
    assert get_report(sheet).level.name == get_report(parse_sheet(serialise_sheet(sheet)).sheet).level.name == "No load"


def test_save_user_rules_with_same_name_keeps_both_and_skips_duplicates():
    first, second = (parse_rules(SLOTS_TOML.replace("slots = 15,", f"slots = {n},").encode()) for n in (11, 12))
    paths = [save_user_rules(first), save_user_rules(second)]
    assert [resolve_rules(path.stem) for path in paths] == [first, second]
    assert save_user_rules(first) is save_user_rules(load_test_rules("slots")) is None


def remove_nulls(value):
    if isinstance(value, dict):
        return {key: remove_nulls(child) for key, child in value.items() if child is not None}
    return [remove_nulls(child) for child in value if child is not None] if isinstance(value, list) else value


@settings(max_examples=3 * settings().max_examples)
@given(
    corrupt_bytes(SLOTS_TOML.encode())
    | st.sampled_from(BUILT_IN_RULE_IDS)
    .flatmap(lambda rules_id: mutate_document(load_test_rules(rules_id).model_dump(mode="json", exclude_none=True)))
    .map(lambda table: tomli_w.dumps(remove_nulls(table)).encode(errors="replace"))
)
def test_parse_rules_with_corrupt_data_raises_or_returns_usable_rules(data):
    try:
        rules = parse_rules(data)
    except errors.HaversackError as error:
        assert "\n" not in format_error(error)
    else:
        before = make_sheet_with(*GEAR)
        after = switch_rules(before, rules).sheet
        report = get_report(after)
        assert count_by_name(after) == count_by_name(before)
        for level_index, level in enumerate(rules.levels):
            assert format_level_range(report, level_index)
            assert all(effect.text for effect in list_effects(level, rules))
        assert format_headroom(report) and build_rulebook(rules)
        assert parse_sheet(serialise_sheet(after)).sheet == after
