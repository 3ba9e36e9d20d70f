import pytest

from haversack.engine import events
from haversack.engine.character import toggle_pack, update_character
from haversack.engine.inventory import edits
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.engine.summaries import DetailsEdited
from haversack.model.location import WORN
from haversack.presentation.events import format_events
from tests.factories import count_by_name, count_by_place, find_entry, get_report, import_gear, make_sheet, make_stack

PART_FILLED = "Item,Quantity,Place\nOil,2,6\nRations,2,7\nAcid,2,8\n"


@pytest.mark.parametrize(("gear", "name", "quantity"), [("3 torches", "Torch", 3), ("250 gp", "Gold", 250)])
def test_stack_that_fits_one_slot_is_not_scattered(gear, name, quantity):
    assert count_by_place(import_gear(make_sheet(PART_FILLED), gear), name) == {9: quantity}


def test_coins_join_coins_of_another_denomination():
    assert count_by_place(import_gear(make_sheet(PART_FILLED + "Silver,100,9"), "80 gp"), "Gold") == {9: 80}


@pytest.mark.parametrize("rules", ["slots", "load-points"])
def test_coins_never_go_to_a_hand_and_other_items_report_it(rules):
    sheet = toggle_pack(make_sheet("Item,Place\nRope,3\nCrowbar,4\nShovel,5", rules), 1).sheet
    assert count_by_place(import_gear(sheet, "300 sp"), "Silver") == {"carried": 300}
    assert format_events(edits.add_stacks(sheet, 1, [make_stack("Bucket")]).events) == [
        "Bucket went to slot 1. There was no room elsewhere."
    ]


@pytest.mark.parametrize("name", ["Torch", "Arrow", "Rations"])
@pytest.mark.parametrize("edit", [edits.use_item, lambda *arguments: edits.set_quantity(*arguments, 0)])
def test_used_up_consumable_is_removed_unless_marked_to_restock(name, edit):
    for restock, expected_count in [("no", 0), ("yes", 1)]:
        sheet = make_sheet(f"Item,Quantity,Restock\n{name},1,{restock}")
        result = edit(sheet, 1, find_entry(sheet, name).id)
        assert len(result.sheet.characters[0].entries) == expected_count
        assert [type(event) for event in result.events] == [events.DepletedEntryRemoved] * (1 - expected_count)


def test_last_charge_removes_only_a_consumable():
    sheet = make_sheet("Item,Max charges,Consumable\nElixir,1,yes\nWaterskin,1,no")
    for name in ("Elixir", "Waterskin"):
        sheet = edits.use_item(sheet, 1, find_entry(sheet, name).id).sheet
    assert count_by_name(sheet) == {"Waterskin": 1}


@pytest.mark.parametrize(
    ("holder", "name", "expected_place"),
    [("Quiver", "Arrow", 3), ("Bolt case", "Crossbow bolt", 3), ("Pouch", "Gold", 3), ("Backpack", "Dagger", 6)],
)
def test_drop_on_worn_holder_stows_in_the_region_that_it_stands_for(holder, name, expected_place):
    sheet = make_sheet(f"Item,Place\n{holder},worn\n{name},stash")
    result = edits.move_entries(sheet, 1, [find_entry(sheet, name).id], WORN, target_id=find_entry(sheet, holder).id)
    assert count_by_place(result.sheet, name) == {expected_place: 1}
    result = edits.drop_stacks(sheet, 1, [make_stack("Pebble")], WORN, target_id=find_entry(sheet, holder).id)
    assert count_by_place(result.sheet, "Pebble") == {expected_place: 1}


def test_clothing_dropped_on_worn_holder_is_put_on():
    sheet = make_sheet("Item,Place\nQuiver,worn\nCloak,stash")
    result = edits.move_entries(
        sheet, 1, [find_entry(sheet, "Cloak").id], WORN, target_id=find_entry(sheet, "Quiver").id
    )
    assert count_by_place(result.sheet, "Cloak") == {"worn": 1}


@pytest.mark.parametrize(
    ("rules", "weapon", "other", "has_warning"),
    [
        ("slots", "Shortbow", "Shield", True),
        ("5e", "Greatsword", "Shield", True),
        ("load-points", "Longbow", "Torch", True),
        ("5e", "Longsword", "Shield", False),
    ],
)
def test_two_handed_weapon_beside_another_item_warns(rules, weapon, other, has_warning):
    assert not get_report(make_sheet(f"Item,Place\n{weapon},1", rules)).warnings
    report = get_report(make_sheet(f"Item,Place\n{weapon},1\n{other},2", rules))
    assert format_events(report.warnings) == [f"{weapon} needs both hands"] * has_warning


@pytest.mark.parametrize(
    ("rules", "kind", "slot_count", "thresholds"),
    [
        ("slots", MemberKind.MULE, 30, [6, 14, 28, 56]),
        ("slots", MemberKind.PONY, 20, [3, 7, 15, 30]),
        ("5e", MemberKind.MULE, 0, [420, 840]),
        ("5e", MemberKind.HORSE, 0, [480, 960]),
    ],
)
def test_animal_has_its_own_layout_and_capacity(rules, kind, slot_count, thresholds):
    report = get_report(import_gear(add_member(make_sheet(rules=rules), kind).sheet, "longsword", 2), 2)
    assert {"Saddle", "Saddlebags"} <= {region.label for region in report.layout.regions}
    assert not {"hands", "fast"} & {region.role for region in report.layout.regions}
    assert (len(report.layout.slots), [threshold.value for threshold in report.thresholds]) == (slot_count, thresholds)
    assert report.get_fetch_cost(report.character.entries[0]) is None


@pytest.mark.parametrize("rules", ["slots", "load-points"])
def test_role_change_to_animal_keeps_every_item(rules):
    sheet = make_sheet("longsword, shield, dagger, rope, quill", rules)
    assert count_by_name(update_character(sheet, 1, DetailsEdited(), role="animal").sheet) == count_by_name(sheet)
