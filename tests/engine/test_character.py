from fractions import Fraction

import pytest

from haversack.engine.character import buy_slot, release_slot, set_size, toggle_pack
from haversack.engine.errors import PackDroppedError, SlotRemovedError
from haversack.engine.events import EntryRelocated
from haversack.engine.inventory.edits import move_entries
from haversack.model.location import Location
from haversack.presentation.events import format_event
from tests.factories import (
    count_by_place,
    count_coins_by_id,
    find_entry,
    get_report,
    make_sheet,
    make_sheet_with,
    make_stack,
)


def test_buy_slot_after_give_up_slot_unlocks_slot_and_pays_price():
    reduced = release_slot(make_sheet("1 gp"), 1).sheet
    assert get_report(reduced).layout.slots[20].is_locked
    restored = buy_slot(reduced, 1).sheet
    assert not get_report(restored).layout.slots[20].is_locked
    assert count_coins_by_id(restored) == {"sp": 8}


def test_give_up_slot_with_occupied_slot_relocates_only_its_entry():
    result = release_slot(make_sheet("Item,Place\nRope,11\nLantern,20"), 1)
    assert count_by_place(result.sheet, "Rope") == {11: 1}
    (event,) = result.events
    assert (type(event), type(event.reason), event.reason.slot) == (EntryRelocated, SlotRemovedError, 20)
    assert format_event(event) == "Lantern went to slot 6. Slot 20 is gone."


def test_set_size_with_unsized_item_changes_cost_but_not_item():
    sheet = make_sheet_with(make_stack("Crate", load_points=4), rules="load-points")
    large = set_size(sheet, 1, Fraction(2), resize_items=True).sheet
    assert (get_report(sheet).load.total, get_report(large).load.total) == (4, 1)
    assert set_size(large, 1, Fraction(1), resize_items=True).sheet == sheet


def test_toggle_pack_excludes_backpack_until_toggled_again():
    sheet = make_sheet("Item,Quantity,Place\nDagger,1,3\nRope,1,9\nTorch,2,14")
    dropped = toggle_pack(sheet, 1).sheet
    assert (get_report(sheet).load.total, get_report(dropped).load.total) == (3, 1)
    with pytest.raises(PackDroppedError):
        move_entries(dropped, 1, [find_entry(dropped, "Rope").id], Location(1))
    assert toggle_pack(dropped, 1).sheet == sheet
