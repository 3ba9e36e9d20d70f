"""Factories for sheets and stacks, and queries on sheets."""

from collections import Counter
from copy import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

from haversack.engine.character import set_attribute, set_size
from haversack.engine.inventory.edits import add_stacks
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.engine.play.edits import replace_ability, set_input
from haversack.engine.stats.report import build_report
from haversack.model.item import Item, ItemStack
from haversack.model.sheet import create_sheet
from haversack.presentation.names import format_destination, get_default_member_name
from haversack.storage.rule_files import resolve_rules
lazy from haversack.formats.importers.apply import import_source

RELEASE_1_RULES_DIRECTORY = Path(__file__).parent / "storage" / "rules-1.0"

load_test_rules = cache(resolve_rules)


def make_sheet(gear="", rules="slots", *, size=1, name="", **scores):
    """Return a sheet with one character. `gear` is any importable source; `rules` is an id or a RuleSet."""
    sheet = create_sheet(load_test_rules(rules) if isinstance(rules, str) else rules)
    sheet = set_size(sheet.replace_character(replace(sheet.get_character(1), name=name)), 1, Fraction(size)).sheet
    for attribute_id, score in scores.items():
        sheet = set_attribute(sheet, 1, attribute_id, score).sheet
    return import_gear(sheet, gear) if gear else sheet


def import_gear(sheet, gear, character_id=1, name="gear.txt"):
    return import_source(sheet, character_id, gear.encode() if isinstance(gear, str) else gear, name).sheet


def make_stack(name, quantity=1, place=None, contents=(), **item_fields):
    item = Item.parse_data({"name": name, **item_fields})
    return ItemStack(item=item, quantity=quantity, place=place, contents=tuple(contents))


def make_sheet_with(*stacks, **options):
    """Return `make_sheet(**options)` with `stacks` added."""
    return add_stacks(make_sheet(**options), 1, stacks).sheet


def get_report(sheet, character_id=1):
    return build_report(sheet, character_id)


def find_entry(sheet, name, character_id=1):
    return next(entry for entry in sheet.get_character(character_id).entries if entry.item.name == name)


def count_by_place(sheet, name, character_id=1):
    """Return the quantity of the item `name` at each place. The key of a container's contents is its name."""
    index, counts = get_report(sheet, character_id).index, Counter()
    for entry in index.entries.values():
        if entry.item.name == name:
            place = format_destination(index.resolve_location(entry.location)) if entry.parent else entry.place
            counts[place] += entry.quantity
    return dict(counts)


def count_by_name(sheet):
    """Return the quantity of each item over all characters."""
    counts = Counter()
    for character in sheet.characters:
        for entry in character.entries:
            counts[entry.item.name] += entry.quantity
    return counts


def count_coins_by_id(sheet, character_id=1):
    """Return the spendable coins by denomination id, as in `{"gp": 2}`."""
    return {coin.id: count for coin, count in get_report(sheet, character_id).coins.items()}


def make_nested_sheet():
    """Return a sheet with an Anvil, and a Sack (capacity 10 lb) that holds a Pouch that holds 2 Ruby."""
    pouch = make_stack("Pouch", kind="container", weight=1, contents=[make_stack("Ruby", 2, weight=1)])
    sack = make_stack("Sack", kind="container", weight=1, capacity=10, contents=[pouch])
    return make_sheet_with(sack, make_stack("Anvil", weight=50))


def add_members(sheet, *kinds):
    """Append a member with the default name for each MemberKind value."""
    for kind in map(MemberKind, kinds):
        sheet = add_member(sheet, kind, get_default_member_name(kind)).sheet
    return sheet


class FixedRandom:
    """A RandomSource that returns `faces` in order."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, lowest, highest, /):
        assert lowest <= self.faces[0] <= highest
        return self.faces.pop(0)


def set_inputs(sheet, character_id=1, **values):
    """Set attributes, stats, ranks and maximums by id, as `--set` does."""
    for input_id, value in values.items():
        sheet = set_input(sheet, character_id, input_id, Fraction(value)).sheet
    return sheet


def add_abilities(sheet, *abilities, character_id=1):
    for ability in abilities:
        sheet = replace_ability(sheet, character_id, None, ability).sheet
    return sheet


def get_currents(sheet, *resource_ids):
    resources = get_report(sheet).stats.resources
    return tuple(resources[resource_id].current for resource_id in resource_ids)
