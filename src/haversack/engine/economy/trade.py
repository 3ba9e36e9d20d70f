"""Edits that gain, pay, exchange, buy and sell."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from haversack.core.numbers import ZERO
from haversack.engine import errors, summaries
from haversack.engine.economy.coins import (
    adjust_coins,
    compute_value,
    convert_amounts,
    convert_to_coins,
    count_coins,
    spend_coins,
)
from haversack.engine.economy.prices import CoinAmounts, sum_coin_amounts
from haversack.engine.inventory.constraints import require_reachable
from haversack.engine.inventory.intake import receive_stacks
from haversack.engine.inventory.placement import unpack_container
from haversack.engine.inventory.transaction import begin_transaction
from haversack.engine.result import EditResult
from haversack.model.item import ItemStack
from haversack.model.rules.coins import Denomination
from haversack.model.sheet import Sheet


def gain_coins(sheet: Sheet, character_id: int, amounts: CoinAmounts) -> EditResult:
    inventory, coins = begin_transaction(sheet, character_id), convert_amounts(amounts, sheet.rules)
    adjust_coins(inventory, coins)
    return inventory.commit(sheet, summaries.CoinsGained(coins))


def pay_coins(sheet: Sheet, character_id: int, amounts: CoinAmounts) -> EditResult:
    """Pay in the denominations of `amounts` if the character has them, else with change."""
    inventory, price = begin_transaction(sheet, character_id), sum_coin_amounts(amounts)
    coins: Counter[Denomination] = Counter()
    for amount, coin in amounts:
        coins[coin] += int(amount)
    if compute_value(coins) == price and coins <= Counter(count_coins(inventory)):
        adjust_coins(inventory, {coin: -count for coin, count in coins.items()})
    else:
        price = spend_coins(inventory, price)
    return inventory.commit(sheet, summaries.CoinsPaid(price, sheet.rules))


def exchange_coins(
    sheet: Sheet, character_id: int, count: int, given: Denomination, received: Denomination
) -> EditResult:
    """Exchange up to `count` coins. The remainder that makes no whole coin is kept."""
    inventory = begin_transaction(sheet, character_id)
    if count > (available := count_coins(inventory).get(given, 0)):
        raise errors.InsufficientCoinsError(given, available)
    ratio = given.value / received.value
    count -= count % ratio.denominator
    if count <= 0 or given == received:
        raise errors.ExchangeTooSmallError(given, received, ratio.denominator)
    adjust_coins(inventory, {given: -count, received: int(count * ratio)})
    return inventory.commit(sheet, summaries.CoinsExchanged({given: count}, {received: int(count * ratio)}))


def consolidate_coins(sheet: Sheet, character_id: int) -> EditResult:
    """Exchange all spendable coins for the fewest coins of the same value."""
    inventory = begin_transaction(sheet, character_id)
    coins = count_coins(inventory)
    fewest = convert_to_coins(compute_value(coins), sheet.rules, use_all=True)
    if compute_value(fewest) == compute_value(coins) and sum(fewest.values()) < sum(coins.values()):
        adjust_coins(inventory, {coin: count - coins.get(coin, 0) for coin, count in fewest.items()})
    return inventory.commit(sheet, summaries.CoinsConsolidated())


def buy_stacks(sheet: Sheet, character_id: int, stacks: Sequence[ItemStack], price: Fraction) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    with inventory.suspend_tracking():
        price = spend_coins(inventory, price)
    receive_stacks(inventory, stacks)
    return inventory.commit(sheet, summaries.ItemsBought(stacks, price, sheet.rules))


class Sale(NamedTuple):
    entry_id: int
    price: Fraction  # for all of its pieces
    piece_count: int | None = None  # None sells the whole entry


def sell_entries(sheet: Sheet, character_id: int, sales: Sequence[Sale]) -> EditResult:
    """Each price is rounded down to whole coins. The contents of a sold container are kept."""
    if not sales:
        raise errors.NothingToSellError
    inventory, total, sold = begin_transaction(sheet, character_id), ZERO, []
    entries = [inventory.get_entry(sale.entry_id) for sale in sales]
    require_reachable(inventory, *entries)
    for entry, sale in zip(entries, sales, strict=True):
        proceeds = compute_value(convert_to_coins(sale.price, sheet.rules))
        if sale.price and not proceeds:
            raise errors.PriceTooSmallError(entry.item)
        total += proceeds
        sold.append(inventory.detach_pieces(entry, sale.piece_count))
    for entry in sold:
        unpack_container(inventory, entry)
    adjust_coins(inventory, coins := convert_to_coins(total, sheet.rules))
    return inventory.commit(sheet, summaries.ItemsSold(sold, compute_value(coins), sheet.rules))
