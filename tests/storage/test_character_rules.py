"""The keys of a rule file that describe the character."""

import re
import time
from pathlib import Path

import pytest

from haversack.core.errors import HaversackError
from haversack.presentation.errors import format_error
from haversack.storage.rule_files import parse_rules
from tests.factories import get_report, make_sheet, set_inputs

BASE_RULES = (Path(__file__).parent / "rules-1.0" / "5e.toml").read_text("utf-8")


def parse_with(lines):
    return parse_rules(f"{lines}\n{BASE_RULES}".encode())


def format_stats(**expressions):
    stats = ", ".join(f'{{ id = "{key}", label = "{key}", value = "{text}" }}' for key, text in expressions.items())
    return f'stat_groups = [{{ label = "Group", stats = [{stats}] }}]'


@pytest.mark.parametrize(
    ("lines", "causes"),
    [
        (format_stats(luck="strenght + 1"), ["luck", "strenght"]),
        (format_stats(luck="fate", fate="luck + 1"), ["luck", "fate"]),
        (format_stats(luck="luck"), ["luck"]),
        (format_stats(luck="strength / (2 - 2)"), ["luck", "zero"]),
        (format_stats(luck="10 / strength"), ["luck", "10 / strength"]),
        (format_stats(luck="1+" * 100 + "1"), ["luck", "200"]),
        (format_stats(luck="(" * 21 + "1" + ")" * 21), ["luck", "20"]),
        (format_stats(luck="__import__('os')"), ["luck"]),
        (format_stats(strength="1"), ["strength"]),
        (format_stats(**{f"s{n}": "1" for n in range(201)}), ["200"]),
        ('roll = { dice = "999999d999999" }', ["dice", "100"]),
        ('roll = { dice = " " }', ["dice"]),
        ('extends = "../slots"', ["extends", "d20"]),
        ('health = { resource = "vigour" }', ["health", "vigour"]),
        ('conditions = [{ id = "ill", label = "Ill", modifiers = ["luck -1"] }]', ["luck"]),
        ('conditions = [{ id = "ill", label = "Ill", modifiers = ["speed halved"] }]', ["speed halved"]),
        ('rests = [{ id = "nap", label = "Nap", resets = ["mana"] }]', ["nap", "mana"]),
    ],
    ids=lambda value: value[-40:] if isinstance(value, str) else "",
)
def test_invalid_rule_file_names_the_cause(lines, causes):
    with pytest.raises(HaversackError) as caught:
        parse_with(lines)
    assert [cause for cause in causes if cause not in format_error(caught.value)] == []


@pytest.mark.parametrize("first_value", ["strength", "strength / 11"])
def test_chain_of_products_is_evaluated_quickly(first_value):
    products = {f"s{n}": "*".join([f"s{n - 1}"] * 30) for n in range(1, 5)}
    sheet = make_sheet(rules=parse_with(format_stats(s0=first_value, **products)))
    start, value = time.process_time(), get_report(sheet).stats.values["s4"].value
    assert time.process_time() - start < 1
    assert max(value.numerator, value.denominator).bit_length() < 200


def test_example_in_house_rules_page_has_the_stated_values():
    page = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
    example = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]
    stats = get_report(set_inputs(make_sheet(rules=parse_with(example), dexterity=14), climb=2)).stats
    assert (stats.checks["climb"].total_bonus, stats.resources["grit"].limit) == (4, 5)
