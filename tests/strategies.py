"""Hypothesis strategies for stacks, sheets and corrupted files."""

import copy
import json
from fractions import Fraction
from pathlib import Path

from hypothesis import strategies as st

from haversack.engine.inventory.edits import add_stacks
from haversack.storage.rule_files import BUILT_IN_RULE_IDS
from tests.factories import load_test_rules, make_sheet, make_stack

GEAR = [
    make_stack("Torch", bulk="minor", weight=1, load_points="1/2", price="0.01", consumable=True),
    make_stack("Potion", bulk="minor", weight="1/2", price=50, urgent=True),
    make_stack("Piton", bulk="minor", stack=10, weight="1/4", price="0.05"),
    make_stack("Arrow", kind="ammunition", bulk="normal", stack=20, weight="0.05", price="0.05", urgent=True),
    make_stack("Sword", kind="weapon", bulk="normal", weight=3, price=15),
    make_stack("Sword", kind="weapon", bulk="normal", weight=3, price=15, notes="Grandmother's"),
    make_stack("Maul", kind="weapon", bulk="heavy", weight=10, price=10, size=2),
    make_stack("Shield", kind="shield", bulk="normal", armour_bonus=2, weight=6, price=10),
    make_stack("Ladder", bulk=3, weight=25, price="0.1"),
    make_stack("Mail", kind="armour", bulk=4, armour_bonus=4, weight=40, price=75),
    make_stack("Leather", kind="armour", bulk=2, armour_bonus=1, weight=10, price=10),
    make_stack("Quiver", kind="outfit", bulk="minor", weight=1, stows_in="fast"),
    make_stack("Cloak", kind="outfit", bulk="minor", weight=2, price=1),
    make_stack("Key", bulk="insignificant", weight=0),
    make_stack("A very long letter " * 6, bulk="insignificant", price=1),
    make_stack("Wand", bulk="minor", charges=2, max_charges=3, price=100),
    make_stack("Gold", kind="coin"),
    make_stack("Silver", kind="coin"),
    make_stack("Ruby", kind="gem", price=30),
    make_stack("Sack", kind="container", bulk="minor", weight="1/2", capacity=30, price="0.01"),
    make_stack("Magic bag", kind="container", bulk="normal", weight=15, weightless=True),
    make_stack("Frame", kind="container", bulk="normal", weight=2, contents_weight=5, price=3),
    make_stack("Chest", kind="container", bulk=3, weight=25, hand_only=True, bearers=2, price=5),
    make_stack("Oddment"),
]

EXAMPLE_RULE_PATHS = sorted(map(str, (Path(__file__).parents[1] / "docs" / "rules").glob("*.toml")))

rule_sets = st.sampled_from([*BUILT_IN_RULE_IDS, *EXAMPLE_RULE_PATHS, "slots", "slots", "slots"]).map(load_test_rules)
sizes = st.sampled_from([Fraction(1), Fraction(7, 10), Fraction(2)])
slot_fractions = st.sampled_from(["1/4", "1/3", "2/5", "1/2", "3/5", "7/10", "1"]).map(Fraction)
requested_places = st.sampled_from([None, None, None, "hands", "belt", "worn", "carried", "stash", 7, 12])


@st.composite
def generate_stacks(draw, gear=GEAR):
    stack = draw(st.sampled_from(gear))
    is_stackable = stack.item.stack > 1 or stack.item.kind in ("coin", "gem")
    quantity = draw(st.sampled_from([0, 7, 20, 45, 150, 420] if is_stackable else [1, 1, 1, 1, 2, 4, 0]))
    return copy.replace(stack, quantity=quantity, place=draw(requested_places))


@st.composite
def generate_sheets(draw, max_stacks=14):
    sheet = make_sheet(rules=draw(rule_sets), size=draw(sizes))
    stacks = draw(st.lists(generate_stacks(), max_size=max_stacks))
    for index, stack in enumerate(stacks):
        if stack.item.kind == "container" and stack.quantity == 1:
            contents = draw(st.lists(generate_stacks(GEAR[:-2]), max_size=2))
            stacks[index] = copy.replace(stack, contents=tuple(contents))
    return add_stacks(sheet, 1, stacks).sheet


INVALID_VALUES = [
    None,
    True,
    -1,
    0,
    2,
    99,
    10**30,
    0.5,
    1e308,
    "",
    "x",
    "1/0",
    "NaN",
    "inside",
    "\ud800",
    "<b>",
    [],
    [[]],
    {},
]


def _iter_paths(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from _iter_paths(child, (*path, key))


@st.composite
def mutate_document(draw, document):
    """Return a copy of the JSON `document` with up to three values replaced, removed, duplicated or added."""
    document = json.loads(json.dumps(document))
    for _ in range(draw(st.integers(1, 3))):
        *path, key = draw(st.sampled_from(list(_iter_paths(document))))
        parent = document
        for segment in path:
            parent = parent[segment]
        operation = draw(st.sampled_from(["replace", "replace", "replace", "remove", "add"]))
        if operation == "replace":
            parent[key] = copy.deepcopy(draw(st.sampled_from(INVALID_VALUES)))
        elif operation == "add":
            parent.append(parent[key]) if isinstance(parent, list) else parent.update(surprise=1)
        elif path:
            del parent[key]
    return document


@st.composite
def corrupt_bytes(draw, data):
    """Return `data` with one range of bytes deleted or replaced."""
    start = draw(st.integers(0, len(data)))
    filler = draw(st.binary(max_size=4) | st.text('",;|\t\n0-9e./x×()[]{}=', max_size=6).map(str.encode))
    return data[:start] + filler + data[start + draw(st.sampled_from([0, 1, 5, len(data)])) :]
