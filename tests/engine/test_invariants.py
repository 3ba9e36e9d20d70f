"""No edit may produce a sheet that opening would reject or repair."""

from copy import replace
from itertools import permutations

import pytest

from haversack.core.limits import MAX_ENTRIES, MAX_ID, MAX_QUANTITY
from haversack.document.sheet_document import SheetDocument
from haversack.engine import errors, party
from haversack.engine.inventory import edits
from haversack.engine.members import MemberKind
from haversack.engine.optimizer.tidy import tidy_inventory
from haversack.engine.result import EditResult
from haversack.engine.summaries import InventoryTidied
from haversack.model.item import Entry, Item
from haversack.model.location import STASH, Area
from haversack.storage.sheet_file import parse_sheet, serialise_sheet
from tests.factories import count_by_name, get_report, load_test_rules, make_sheet, make_sheet_with, make_stack

STRENGTH_SLOTS = "docs/rules/strength-slots.toml"


def assert_reopens_equal(sheet):
    assert parse_sheet(serialise_sheet(sheet)) == (sheet, ())


def set_entries(sheet, entries):
    return sheet.replace_character(replace(sheet.get_character(1), entries=tuple(entries)))


@pytest.mark.parametrize("rules", ["slots", "load-points"])
def test_tidy_does_not_merge_past_max_quantity(rules):
    places = (6, 7) if rules == "slots" else ("backpack", "backpack")
    sand = Item(name="Sand", bulk="insignificant")
    entries = [Entry(id=n, place=place, quantity=6_000_000, item=sand) for n, place in enumerate(places, 1)]
    tidied = tidy_inventory(set_entries(make_sheet(rules=rules), entries), 1).sheet
    assert count_by_name(tidied) == {"Sand": 12_000_000}
    assert_reopens_equal(tidied)


def test_rule_switch_past_max_entries_is_rejected(qapp):
    entries = [Entry(id=1, place="backpack", quantity=45, item=Item(name="Torch", bulk="minor"))]
    entries += [Entry(id=n, place="stash", quantity=1, item=Item(name=f"Rock {n}")) for n in range(2, MAX_ENTRIES + 1)]
    document = SheetDocument(set_entries(make_sheet(rules="load-points"), entries))
    with pytest.raises(errors.EntryLimitError):
        document.apply(lambda sheet: party.switch_rules(sheet, load_test_rules("slots")))
    assert not document.is_modified


@pytest.mark.parametrize("order", list(permutations(["Crowbar", "String", "Quill", "Tent"])))
def test_items_that_take_no_room_fit_in_any_order(order):
    sheet = make_sheet(", ".join(order), STRENGTH_SLOTS)
    assert_reopens_equal(sheet)
    assert_reopens_equal(tidied := tidy_inventory(sheet, 1).sheet)
    assert get_report(tidied).load.total == 3


@pytest.mark.parametrize(
    "changes",
    [{"quantity": MAX_QUANTITY + 1}, {"id": MAX_ID + 1}, {"place": 6}, {"place": 99}, {"place": Area.WORN}],
    ids=str,
)
def test_document_rejects_invalid_result_of_any_edit(qapp, changes):
    document = SheetDocument(make_sheet_with(make_stack("Anvil", place=6), make_stack("Rope", place="stash")))
    anvil, rope = document.sheet.get_character(1).entries
    invalid = set_entries(document.sheet, [anvil, replace(rope, **changes)])
    with pytest.raises(errors.EditError):
        document.apply(lambda sheet: EditResult(sheet, invalid, InventoryTidied()))


@pytest.mark.parametrize(
    "edit",
    [
        lambda sheet: edits.duplicate_entries(sheet, MAX_ID, [MAX_ID]),
        lambda sheet: edits.split_stack(sheet, MAX_ID, MAX_ID, 1),
        lambda sheet: edits.move_entries(sheet, MAX_ID, [MAX_ID], STASH, count=1),
        lambda sheet: party.add_member(sheet, MemberKind.MULE),
        lambda sheet: party.import_members(sheet, sheet),
    ],
)
def test_edit_reuses_free_ids_after_max_id(edit):
    sheet = set_entries(make_sheet(), [Entry(id=MAX_ID, place="carried", quantity=2, item=Item(name="Rope"))])
    assert_reopens_equal(edit(replace(sheet, characters=(replace(sheet.characters[0], id=MAX_ID),))).sheet)


@pytest.mark.parametrize("field", ["load_points", "bulk", "size", "max_charges"])
def test_merge_search_skips_items_that_differ_in_any_field(field, monkeypatch):
    stacks = [make_stack("Rock", place="stash", **{field: number}) for number in range(1, 301)]
    comparisons, compare = [], Item.__eq__
    monkeypatch.setattr(Item, "__eq__", lambda item, other: comparisons.append(1) or compare(item, other))
    assert len(make_sheet_with(*stacks, rules="load-points").characters[0].entries) == 300
    assert len(comparisons) < 300
