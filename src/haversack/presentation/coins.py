"""Prices and coins."""

from collections.abc import Mapping
from fractions import Fraction

from haversack.core.i18n import _
from haversack.engine.economy.coins import compute_value, convert_to_coins
from haversack.model.rules.coins import Denomination
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.numbers import format_adaptive, format_lossless


def format_price(value: Fraction, rules: RuleSet, *, lossless: bool = False) -> str:
    """Below the base coin, use the largest coin given as change that makes an integer: `5 sp`, not `0.5 gp`."""
    coin = rules.coins.base_coin
    if 0 < value < coin.value:
        change_coins = sorted((c for c in rules.coins.denominations if c.given_as_change), key=lambda c: -c.value)
        coin = next((c for c in change_coins if (value / c.value).denominator == 1), [coin, *change_coins][-1])
    amount = value / coin.value
    if lossless:
        return f"{format_lossless(amount)} {coin.id}"
    if 1000 % amount.denominator and compute_value(coins := convert_to_coins(value, rules)) == value:
        return format_coins(coins)  # a decimal would be rounded, as with 240 pence to a pound
    return f"{format_adaptive(amount)} {coin.id}"


def format_coins(coins: Mapping[Denomination, int]) -> str:
    return ", ".join(f"{count:,} {coin.id}" for coin, count in coins.items() if count) or _("nothing")
