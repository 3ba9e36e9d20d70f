import itertools
from copy import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haversack.engine.optimizer.lighten import LightenOptions, Preparation, plan_lightening
from haversack.engine.optimizer.tidy import tidy_inventory
from tests.factories import (
    count_by_name,
    count_by_place,
    count_coins_by_id,
    find_entry,
    get_report,
    make_sheet,
    make_sheet_with,
    make_stack,
)

item_fields = st.fixed_dictionaries(
    {
        "bulk": st.sampled_from(["minor", "normal", "heavy"]),
        "weight": st.integers(1, 40),
        "price": st.integers(1, 30),
        "quantity": st.integers(1, 3),
        "place": st.sampled_from([None, "belt", "carried"]),
    }
)


def plan_first_level(sheet, **options):
    return plan_lightening(sheet, 1, 0, LightenOptions(**options))


def list_stashed_names(sheet, **options):
    return [item.name for item in plan_first_level(sheet, **options)[0].stashed]


def iter_sufficient_losses(sheet):
    """Yield the value of every removal that reaches the first level."""
    character = sheet.get_character(1)
    for counts in itertools.product(*(range(entry.quantity + 1) for entry in character.entries)):
        removals = list(zip(character.entries, counts, strict=True))
        kept = tuple(replace(entry, quantity=entry.quantity - n) for entry, n in removals if n < entry.quantity)
        tidied = tidy_inventory(sheet.replace_character(replace(character, entries=kept)), 1).sheet
        if get_report(tidied).level_index == 0:
            yield sum(entry.item.price * n for entry, n in removals)


@given(st.sampled_from(["slots", "load-points", "5e-variant", "knave"]), st.lists(item_fields, min_size=1, max_size=4))
def test_lighten_with_few_items_matches_brute_force(rules, gear):
    sheet = make_sheet_with(*(make_stack(f"Item {n}", **fields) for n, fields in enumerate(gear)), rules=rules)
    plan = plan_first_level(sheet)[0]
    assert get_report(plan.result.sheet).level_index == 0
    assert count_by_name(plan.result.sheet) == count_by_name(sheet)
    assert plan.lost_value == min(iter_sufficient_losses(sheet))


def test_lighten_with_small_coins_consolidates_before_stashing():
    plan = plan_first_level(make_sheet("2000 cp, rope"), consolidate_coins=True)[0]
    assert (plan.stashed, plan.preparations[-1]) == ({}, Preparation.CONSOLIDATE_COINS)
    assert count_coins_by_id(plan.result.sheet) == {"pp": 2}


def test_lighten_with_worn_armour_offers_its_removal_as_second_plan():
    idols = [make_stack(f"Idol {n}", bulk="normal", price=500) for n in range(3)]
    mail = make_stack("Mail", place="worn", kind="armour", armour_bonus=6, price=75)
    plans = plan_first_level(make_sheet_with(mail, *idols, strength=12))
    assert [(plan.removes_armour, plan.lost_value) for plan in plans] == [(False, 1000), (True, 75)]


def test_lighten_with_stashed_container_packs_its_contents():
    chest = make_stack("Chest", kind="container", bulk=3, price=1, contents=[make_stack("Idol", price=90)])
    assert count_by_place(plan_first_level(make_sheet_with(chest))[0].result.sheet, "Idol") == {6: 1}


def test_lighten_with_kept_items_does_not_stash_them():
    prices = {"Pot": 1, "Pan": 2, "Urn": 9}
    sheet = make_sheet_with(*(make_stack(name, bulk="normal", price=price) for name, price in prices.items()))
    assert list_stashed_names(sheet) == ["Pot"]
    assert list_stashed_names(sheet, kept_items={find_entry(sheet, "Pot").item}) == ["Pan"]
    assert not plan_first_level(sheet, kept_items={entry.item for entry in sheet.get_character(1).entries})


def test_lighten_with_unpriced_item_stashes_it_last_by_default():
    sheet = make_sheet_with(make_stack("Relic", bulk="heavy"), make_stack("Crown", bulk="normal", price=5000))
    assert list_stashed_names(sheet) == ["Crown"]
    assert list_stashed_names(sheet, keep_unpriced_longest=False) == ["Relic"]


@pytest.mark.parametrize("rules", ["slots", "5e-variant"])
def test_lighten_keeps_essentials_and_coins_by_default(rules):
    gear = "Item,Quantity,Place\nShortbow,1,1\nClub,1,3\nArrow,20,\nTorch,3,\nTinderbox,1,\nRations,3,\nWaterskin,1,\n"
    sheet = make_sheet(
        gear + "Copper,100,\nSpellbook,30,\nCrossbow bolt,20,\nLight crossbow,1,stash", rules, strength=16
    )
    plan = plan_lightening(sheet, 1, 1 if rules == "slots" else 0, LightenOptions())[0]
    assert {item.name for item in plan.stashed} <= {"Spellbook", "Crossbow bolt", "Copper"}
    assert count_by_name(plan.result.sheet) == count_by_name(sheet)
    cheapest = plan_lightening(sheet, 1, 0, LightenOptions(keep_essentials=False))[0]
    assert "Torch" in {item.name for item in cheapest.stashed}


def test_plan_that_stashes_container_and_its_mergeable_contents_succeeds():
    def make_brick(place=None):
        return make_stack("Brick", place=place, weight=200, price=1)

    chest = make_stack("Chest", place=3, kind="container", weight=200, price=0, contents=[make_brick()])
    sheet = make_sheet_with(chest, make_brick("carried"), rules="5e")
    (plan,) = plan_lightening(sheet, 1, 0, LightenOptions())
    assert count_by_place(plan.result.sheet, "Brick") == {"stash": 2}
