"""Format 1 files that were saved past a limit."""

import json

import pytest

from haversack.core.file_errors import EntryCountError
from haversack.core.limits import MAX_ENTRIES, MAX_ID, MAX_QUANTITY
from haversack.presentation.events import format_events
from haversack.storage.sheet_file import parse_sheet, serialise_sheet
from tests.factories import count_by_name
from tests.storage.test_migrations import FIXTURE_ROOT


def parse_format_1(entries, **character):
    document = json.loads((FIXTURE_ROOT / "format-1/slots.haversack").read_bytes())
    document["characters"] = [{"id": 1, "name": "Odo", "entries": entries} | character]
    return parse_sheet(json.dumps(document).encode())


def make_entry(entry_id, name="Rock", quantity=1, place="stash", **item):
    return {"id": entry_id, "place": place, "quantity": quantity, "item": {"name": name, **item}}


@pytest.mark.parametrize("place", [6, "trinkets", "carried", "stash"])
def test_oversized_stack_is_split_and_reported(place):
    sheet, repairs = parse_format_1([make_entry(1, "Sand", 2 * MAX_QUANTITY + 5, place, bulk="insignificant")])
    assert count_by_name(sheet) == {"Sand": 2 * MAX_QUANTITY + 5}
    assert "Sand" in format_events(repairs)[0]
    assert parse_sheet(serialise_sheet(sheet)) == (sheet, ())


def test_excess_entries_move_to_a_pile_and_containers_keep_their_contents():
    entries = [make_entry(number, f"Rock {number}") for number in range(1, MAX_ENTRIES + 9)]
    entries += [make_entry(9000, "Sack", kind="container"), make_entry(9001, place="inside") | {"parent": 9000}]
    sheet, repairs = parse_format_1(entries)
    assert [len(character.entries) for character in sheet.characters] == [MAX_ENTRIES, 10]
    assert sheet.characters[0].entries[-1].parent == 9000
    assert format_events(repairs) == ["Odo had more than 5,000 entries, so 10 are now in a pile of their own."]
    assert parse_sheet(serialise_sheet(sheet)) == (sheet, ())


def test_ids_past_the_limit_are_renumbered():
    inner = make_entry(1, place="inside") | {"parent": MAX_ID + 1}
    sheet, _repairs = parse_format_1([make_entry(MAX_ID + 1, "Sack", kind="container"), inner], id=MAX_ID + 1)
    sack, rock = sheet.characters[0].entries
    assert rock.parent == sack.id


def test_file_far_past_the_limit_is_rejected():
    with pytest.raises(EntryCountError):
        parse_format_1([make_entry(1, quantity=10**15)])
