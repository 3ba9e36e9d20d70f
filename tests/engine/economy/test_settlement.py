"""The amount in a notice is the amount that changes hands, and new coins stay where the old ones were."""

from fractions import Fraction

import pytest

from haversack.engine import errors
from haversack.engine.economy import trade
from haversack.engine.economy.coins import compute_value
from haversack.presentation.summaries import format_summary
from tests.factories import count_by_place, find_entry, get_report, make_sheet, make_sheet_with, make_stack

COPPER = Fraction(1, 100)


def get_purse_value(sheet):
    return compute_value(get_report(sheet).coins)


def get_coin(sheet, coin_id):
    return sheet.rules.coins.find_denomination(coin_id)


@pytest.mark.parametrize(
    ("edit", "notice", "change"),
    [
        (lambda s: trade.sell_entries(s, 1, [trade.Sale(find_entry(s, "Rope").id, COPPER * 15 / 2)]), "for 7 cp", 7),
        (lambda s: trade.buy_stacks(s, 1, [make_stack("Stone")], COPPER / 5), "for 1 cp", -1),
        (lambda s: trade.pay_coins(s, 1, [(Fraction(5, 2), get_coin(s, "cp"))]), "Paid 3 cp", -3),
        (lambda s: trade.gain_coins(s, 1, [(Fraction(5, 2), get_coin(s, "cp"))]), "Gained 2 cp", 2),
    ],
)
def test_notice_states_the_amount_paid(edit, notice, change):
    result = edit(sheet := make_sheet("rope, 5 gp"))
    assert notice in format_summary(result.summary)
    assert get_purse_value(result.sheet) - get_purse_value(sheet) == change * COPPER


def test_sale_for_less_than_the_smallest_coin_is_rejected():
    sheet = make_sheet("torch")
    with pytest.raises(errors.PriceTooSmallError):
        trade.sell_entries(sheet, 1, [trade.Sale(find_entry(sheet, "Torch").id, COPPER / 2)])


def make_bag_sheet(coin_name, quantity, rules, **bag):
    coins = [make_stack(coin_name, quantity, kind="coin")]
    return make_sheet_with(make_stack("Bag", place="carried", kind="container", contents=coins, **bag), rules=rules)


@pytest.mark.parametrize("rules", ["slots", "load-points", "5e"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda s: trade.exchange_coins(s, 1, 500, get_coin(s, "gp"), get_coin(s, "sp")),
        lambda s: trade.consolidate_coins(s, 1),
        lambda s: trade.pay_coins(s, 1, [(Fraction(3), get_coin(s, "cp"))]),
    ],
)
def test_new_coins_stay_in_the_container(rules, edit):
    sheet = make_bag_sheet("Gold", 900, rules, weightless=True)
    after = edit(sheet).sheet
    assert all(entry.parent for entry in after.characters[0].entries if entry.item.kind == "coin")
    assert get_report(after).load.total == get_report(sheet).load.total


def test_change_stays_in_the_slot():
    sheet = make_sheet("Item,Quantity,Place\nGold,1,4\nOil,1,6")
    assert count_by_place(trade.pay_coins(sheet, 1, [(Fraction(1), get_coin(sheet, "sp"))]).sheet, "Silver") == {4: 9}


def test_coins_beyond_container_capacity_are_relocated_and_reported():
    sheet = make_bag_sheet("Gold", 10, "5e", capacity=10)
    result = trade.exchange_coins(sheet, 1, 10, get_coin(sheet, "gp"), get_coin(sheet, "cp"))
    assert count_by_place(result.sheet, "Copper") == {"Bag": 500, "backpack": 500}
    assert len(result.events) == 1
