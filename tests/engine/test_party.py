from collections import Counter

import pytest
from hypothesis import given

from haversack.engine.errors import CharacterLimitError, LastCharacterError, MissingPlaceError
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member, give_entries, remove_member, split_coins, switch_rules
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_event
from tests.factories import (
    count_by_name,
    count_by_place,
    count_coins_by_id,
    find_entry,
    get_report,
    load_test_rules,
    make_nested_sheet,
    make_sheet,
    make_sheet_with,
    make_stack,
)
from tests.strategies import generate_sheets, rule_sets


def count_by_item(sheet):
    counts = Counter()
    for entry in sheet.get_character(1).entries:
        counts[entry.item] += entry.quantity
    return dict(counts)


def test_add_member_past_character_limit_raises():
    sheet = make_sheet()
    for _ in range(49):
        sheet = add_member(sheet, MemberKind.MULE).sheet
    with pytest.raises(CharacterLimitError) as caught:
        add_member(sheet, MemberKind.MULE)
    assert "at most 50 characters" in format_error(caught.value)


def test_remove_member_of_last_carrier_with_shared_pile_raises():
    sheet = add_member(make_sheet(), MemberKind.PILE).sheet
    with pytest.raises(LastCharacterError):
        remove_member(sheet, 1)


def test_split_coins_with_indivisible_counts_leaves_remainder_with_giver():
    sheet = add_member(add_member(make_sheet("101 gp, 7 sp"), MemberKind.CHARACTER).sheet, MemberKind.HIRELING).sheet
    after = split_coins(sheet, 1, [1, 2, 3]).sheet
    share = {"gp": 33, "sp": 2}
    assert [count_coins_by_id(after, member_id) for member_id in (1, 2, 3)] == [{"gp": 35, "sp": 3}, share, share]


def test_give_entries_to_larger_carrier_uses_recipient_size_for_cost():
    sheet = add_member(make_sheet_with(make_stack("Crate", load_points=8), rules="load-points"), MemberKind.HORSE).sheet
    assert get_report(give_entries(sheet, 1, [find_entry(sheet, "Crate").id], 2).sheet, 2).load.total == 2


def test_give_entries_with_filled_container_transfers_all_contents():
    sheet = add_member(make_nested_sheet(), MemberKind.MULE).sheet
    after = give_entries(sheet, 1, [find_entry(sheet, "Sack").id], 2).sheet
    assert [entry.item.name for entry in after.get_character(1).entries] == ["Anvil"]
    assert (count_by_place(after, "Pouch", 2), count_by_place(after, "Ruby", 2)) == ({"Sack": 1}, {"Pouch": 2})
    assert count_by_name(after) == count_by_name(sheet)
    assert (get_report(after, 1).load.total, get_report(after, 2).load.total) == (5, 2)


@given(generate_sheets(), rule_sets)
def test_switch_rules_on_any_sheet_keeps_items_and_quantities(sheet, rules):
    assert count_by_item(switch_rules(sheet, rules).sheet) == count_by_item(sheet)


def test_switch_rules_without_trinkets_keeps_backpack_order_and_reports_relocation():
    stacks = [make_stack(name, place=slot) for name, slot in [("C", 15), ("A", 6), ("B", 9)]]
    sheet = make_sheet_with(*stacks, make_stack("Key", bulk="insignificant"))
    result = switch_rules(sheet, load_test_rules("load-points"))
    assert [entry.item.name for entry in result.sheet.get_character(1).entries] == ["A", "B", "C", "Key"]
    (event,) = result.events
    assert isinstance(event.reason, MissingPlaceError)
    assert format_event(event) == "Key went to Backpack. There is no Trinkets here."
    restored = switch_rules(result.sheet, load_test_rules("slots")).sheet
    assert [find_entry(restored, name).place for name in ("A", "B", "C", "Key")] == [6, 7, 8, "trinkets"]
