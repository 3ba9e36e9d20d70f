from copy import replace
from fractions import Fraction
from functools import partial

import pytest

from haversack.document.change_set import FULL_CHANGE, Aspect, ChangeSet, CharacterChange, compare_sheets
from haversack.engine.inventory.edits import add_stacks, delete_entries, move_entries, set_quantity
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member, give_entries, remove_member, switch_rules
from haversack.model.character import CustomField, Role
from haversack.model.location import STASH, Location
from haversack.storage.sheet_file import parse_sheet, serialise_sheet
from tests.factories import find_entry, get_report, load_test_rules, make_nested_sheet, make_sheet_with, make_stack


@pytest.fixture
def sheet():
    """A character with a Rope and a Lamp, and a mule."""
    stacks = make_stack("Rope", place=6), make_stack("Lamp", place=7)
    return add_member(make_sheet_with(*stacks), MemberKind.MULE).sheet


def compute_changes(old, new):
    return compare_sheets(old, new, partial(get_report, old), partial(get_report, new))


def get_entry_ids(sheet, *names):
    return frozenset(find_entry(sheet, name).id for name in names)


def test_compare_sheets_with_equal_sheets_is_empty(sheet):
    empty = ChangeSet(frozendict())
    assert compute_changes(sheet, sheet) == compute_changes(sheet, parse_sheet(serialise_sheet(sheet)).sheet) == empty


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [
        ("name", "Brenna", Aspect.IDENTITY),
        ("description", "A ranger", Aspect.IDENTITY),
        ("portrait", "AAAA", Aspect.IDENTITY),
        ("notes", "Owes 5 gp", Aspect.NOTES),
        ("fields", (CustomField(label="HP"),), Aspect.CUSTOM_FIELDS),
        ("attributes", frozendict(strength=18), Aspect.STATS),
        ("speed", 25, Aspect.STATS),
        ("speed_bonus", 5, Aspect.STATS),
        ("ac_bonus", 1, Aspect.STATS),
        ("powerful_build", True, Aspect.STATS),
        ("max_load_bonus", Fraction(2), Aspect.STATS),
        ("bonus_raises_all", True, Aspect.STATS),
        ("role", Role.ANIMAL, Aspect.LAYOUT | Aspect.STATS),
        ("size", Fraction(2), Aspect.LAYOUT | Aspect.STATS),
        ("locked_slots", 1, Aspect.LAYOUT | Aspect.STATS),
        ("pack_dropped", True, Aspect.LAYOUT | Aspect.STATS),
    ],
)
def test_compare_sheets_with_one_changed_field_reports_only_its_aspects(sheet, field, value, expected):
    new = sheet.replace_character(replace(sheet.get_character(1), **{field: value}))
    assert compute_changes(sheet, new) == ChangeSet(frozendict({1: CharacterChange(expected)}))


def test_compare_sheets_after_move_within_region_reports_entry_without_stats(sheet):
    rope_ids = get_entry_ids(sheet, "Rope")
    new = move_entries(sheet, 1, list(rope_ids), Location(12)).sheet
    assert compute_changes(sheet, new).characters == {1: CharacterChange(Aspect.ENTRIES, rope_ids)}


def test_compare_sheets_after_addition_or_deletion_reports_entry_and_stats(sheet):
    lamp_ids = get_entry_ids(sheet, "Lamp")
    new = delete_entries(sheet, 1, list(lamp_ids)).sheet
    expected = {1: CharacterChange(Aspect.ENTRIES | Aspect.STATS, lamp_ids)}
    assert compute_changes(sheet, new).characters == compute_changes(new, sheet).characters == expected


def test_compare_sheets_after_pooled_cost_moves_reports_unedited_entry():
    coins = [make_stack(name, 30, "backpack", kind="coin") for name in ("Gold", "Silver")]
    sheet = make_sheet_with(*coins, make_stack("Rope"), rules="slots")
    gold, silver = find_entry(sheet, "Gold"), find_entry(sheet, "Silver")
    new = move_entries(sheet, 1, [gold.id], STASH).sheet
    assert find_entry(new, "Silver") == silver
    assert get_report(sheet).load.costs[silver.id].amount != get_report(new).load.costs[silver.id].amount
    assert compute_changes(sheet, new).characters[1].entry_ids == {gold.id, silver.id}


def test_compare_sheets_after_edit_inside_container_reports_all_ancestors():
    sheet = make_nested_sheet()
    new = set_quantity(sheet, 1, find_entry(sheet, "Ruby").id, 3).sheet
    assert compute_changes(sheet, new).characters[1].entry_ids == get_entry_ids(sheet, "Ruby", "Pouch", "Sack")


def test_compare_sheets_after_move_out_of_container_reports_former_ancestors():
    sheet = make_nested_sheet()
    new = move_entries(sheet, 1, [find_entry(sheet, "Ruby").id], STASH).sheet
    assert compute_changes(sheet, new).characters[1].entry_ids == get_entry_ids(sheet, "Ruby", "Pouch", "Sack")


def test_compare_sheets_after_edit_of_other_member_omits_first_character(sheet):
    change_set = compute_changes(sheet, add_stacks(sheet, 2, [make_stack("Tent")]).sheet)
    assert (list(change_set.characters), change_set.members_changed) == ([2], False)


def test_compare_sheets_after_gift_reports_both_members(sheet):
    rope_id = find_entry(sheet, "Rope").id
    new = give_entries(sheet, 1, [rope_id], 2).sheet
    entry_ids = {member_id: change.entry_ids for member_id, change in compute_changes(sheet, new).characters.items()}
    assert entry_ids == {1: {rope_id}, 2: {find_entry(new, "Rope", 2).id}}


def test_compare_sheets_after_member_change_reports_added_but_not_removed_member(sheet):
    reduced = remove_member(sheet, 2).sheet
    assert compute_changes(sheet, reduced) == ChangeSet(frozendict(), members_changed=True)
    assert compute_changes(reduced, sheet) == ChangeSet(frozendict({2: FULL_CHANGE}), members_changed=True)


def test_compare_sheets_after_rules_switch_reports_full_change_of_every_member(sheet):
    change_set = compute_changes(sheet, switch_rules(sheet, load_test_rules("5e")).sheet)
    assert change_set == ChangeSet(frozendict({1: FULL_CHANGE, 2: FULL_CHANGE}), rules_changed=True)
