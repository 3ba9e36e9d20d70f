from fractions import Fraction

import pytest

from haversack.engine.character import toggle_pack
from haversack.engine.economy.prices import parse_coin_amounts
from haversack.engine.economy.trade import Sale, buy_stacks, exchange_coins, pay_coins, sell_entries
from haversack.engine.errors import InsufficientFundsError
from haversack.presentation.errors import format_error
from tests.factories import count_by_name, count_coins_by_id, find_entry, make_sheet, make_stack


@pytest.mark.parametrize(
    ("purse", "price", "expected"),
    [
        ("1 gp", "3 cp", {"sp": 9, "cp": 7}),
        ("1 pp, 30 sp", "2 gp", {"pp": 1, "sp": 10}),
        ("5 gp, 20 sp", "10 sp", {"gp": 5, "sp": 10}),
    ],
)
def test_pay_coins_with_mixed_purse_leaves_correct_change(purse, price, expected):
    sheet = make_sheet(purse)
    assert count_coins_by_id(pay_coins(sheet, 1, parse_coin_amounts(price, sheet.rules)).sheet) == expected


def test_buy_with_coins_in_stash_and_dropped_pack_raises_insufficient_funds():
    sheet = toggle_pack(make_sheet("Belt: 2 gp\nBackpack: 30 gp\nStash: 500 gp"), 1).sheet
    with pytest.raises(InsufficientFundsError) as caught:
        buy_stacks(sheet, 1, [make_stack("Lantern", price=5)], Fraction(5))
    assert (caught.value.price, caught.value.coins) == (5, {sheet.rules.coins.base_coin: 2})
    assert "costs 5 gp, and the purse has 2 gp within reach" in format_error(caught.value)


def test_buy_then_partial_sale_updates_coins_and_quantity():
    sheet = buy_stacks(make_sheet("10 gp"), 1, [make_stack("Oil", 3, "carried", price="0.1")], Fraction(3, 10)).sheet
    assert count_coins_by_id(sheet) == {"gp": 9, "sp": 7}
    sheet = sell_entries(sheet, 1, [Sale(find_entry(sheet, "Oil").id, Fraction(1, 10), 2)]).sheet
    assert (count_coins_by_id(sheet), count_by_name(sheet)["Oil"]) == ({"gp": 9, "sp": 8}, 1)


def test_exchange_coins_with_indivisible_count_keeps_remainder():
    sheet = make_sheet("25 sp")
    silver, gold = map(sheet.rules.coins.find_denomination, ("sp", "gold"))
    assert count_coins_by_id(exchange_coins(sheet, 1, 25, silver, gold).sheet) == {"gp": 2, "sp": 5}


def test_buy_with_price_below_smallest_coin_rounds_price_up():
    sheet = buy_stacks(make_sheet("5 cp"), 1, [make_stack("Pin")], Fraction("0.004")).sheet
    assert count_coins_by_id(sheet) == {"cp": 4}


def test_buy_with_exact_funds_empties_purse():
    sheet = buy_stacks(make_sheet("5 gp"), 1, [make_stack("Lantern")], Fraction(5)).sheet
    assert (count_coins_by_id(sheet), find_entry(sheet, "Lantern").quantity) == ({}, 1)
