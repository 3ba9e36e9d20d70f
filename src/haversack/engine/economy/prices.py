"""Item values, and the parsing of prices."""

import math
import re
from fractions import Fraction

from haversack.core.errors import InvalidPriceError, NegativeValueError
from haversack.core.numbers import ZERO, parse_number
from haversack.model.item import Item, ItemKind, ItemStack
from haversack.model.rules.coins import Denomination
from haversack.model.rules.rule_set import RuleSet

type CoinAmounts = list[tuple[Fraction, Denomination]]

_AMOUNT_PATTERN = re.compile(r"([-+−]?[\d.,/]+) *([^\W\d]+(?: (?:pieces?|coins?))?)?\.?[ ,+]*(?:and )?")
_GROUPED_PATTERN = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


def create_coin_item(coin: Denomination) -> Item:
    return Item(name=coin.name, kind=ItemKind.COIN)


def get_denomination(item: Item, rules: RuleSet) -> Denomination | None:
    return rules.coins.find_denomination(item.name) if item.kind == ItemKind.COIN else None


def get_unit_value(item: Item, rules: RuleSet) -> Fraction | None:
    coin = get_denomination(item, rules)
    return coin.value if coin else item.price


def parse_coin_amounts(text: str, rules: RuleSet) -> CoinAmounts:
    """Parse text such as `2 gp 5 sp`. A number without a unit is in the base coin."""
    remaining, coins = " ".join(text.split()), rules.coins
    amounts: CoinAmounts = []
    while remaining or not amounts:
        match = _AMOUNT_PATTERN.match(remaining)
        coin = match and (coins.find_denomination(match[2]) if match[2] else coins.base_coin)
        if not match or not coin or (not match[2] and (amounts or match.end() < len(remaining))):
            raise InvalidPriceError(text, coins.base_coin.id, tuple(d.id for d in coins.denominations))
        amount = parse_number(match[1].replace(",", "") if _GROUPED_PATTERN.fullmatch(match[1]) else match[1])
        if amount < 0:
            raise NegativeValueError
        amounts.append((amount, coin))
        remaining = remaining[match.end() :]
    return amounts


def sum_coin_amounts(amounts: CoinAmounts) -> Fraction:
    return sum((amount * coin.value for amount, coin in amounts), ZERO)


def parse_price(text: str, rules: RuleSet) -> Fraction:
    return parse_number(sum_coin_amounts(parse_coin_amounts(text, rules)))


def round_up_price(price: Fraction, rules: RuleSet) -> Fraction:
    """A buyer pays in whole coins."""
    return math.ceil(price / rules.coins.smallest_value) * rules.coins.smallest_value


def compute_list_price(stack: ItemStack) -> Fraction | None:
    return None if stack.item.price is None else stack.item.price * stack.quantity


def compute_resale_price(item: Item, count: int, rules: RuleSet) -> Fraction | None:
    """Gems and coins keep their value, and other items sell for half. None if that is unknown or under one coin."""
    value = (get_unit_value(item, rules) or ZERO) * count / (1 if item.kind in (ItemKind.GEM, ItemKind.COIN) else 2)
    return value // rules.coins.smallest_value * rules.coins.smallest_value or None
