"""Denominations, and the load of coins."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from haversack.core.numbers import ONE
from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, Amount, Flag, Key, Label, PositiveAmount, PositiveCount

_COIN_NAME_PATTERN = re.compile(r"(.+?)(?: (?:pieces?|coins?|pcs))?(?: \(\w+\))?\.?")


class Denomination(FrozenModel):
    id: Key
    name: Label
    value: PositiveAmount
    given_as_change: Flag = True


_DEFAULT_DENOMINATIONS = (
    Denomination.model_construct(id="pp", name="Platinum", value=Fraction(10), given_as_change=False),
    Denomination.model_construct(id="gp", name="Gold", value=ONE),
    Denomination.model_construct(id="ep", name="Electrum", value=Fraction(1, 2), given_as_change=False),
    Denomination.model_construct(id="sp", name="Silver", value=Fraction(1, 10)),
    Denomination.model_construct(id="cp", name="Copper", value=Fraction(1, 100)),
)


@lru_cache(maxsize=256)
def _normalise_coin_name(name: str) -> str:
    match = _COIN_NAME_PATTERN.fullmatch(" ".join(name.casefold().split()))
    return match[1] if match else ""


class CoinRules(FrozenModel):
    stack: PositiveCount = 100
    room: Amount = Fraction(1, 3)
    points: Amount = ONE
    to_a_pound: PositiveAmount = Fraction(50)
    pooled: Flag = True
    gems_count_as_coins: Flag = True
    denominations: Annotated[tuple[Denomination, ...], SHORT_LIST, Field(min_length=1)] = _DEFAULT_DENOMINATIONS

    @property
    def base_coin(self) -> Denomination:
        """The denomination in which totals are displayed."""
        return min(self.denominations, key=lambda coin: abs(coin.value - 1))

    @property
    def smallest_value(self) -> Fraction:
        return min(coin.value for coin in self.denominations)

    def find_denomination(self, name: str) -> Denomination | None:
        """Match a name such as `gp`, `Gold` or `gold pieces`."""
        normalised_name = _normalise_coin_name(name)
        for coin in self.denominations:
            if normalised_name in (coin.id, coin.name.casefold(), coin.name.casefold() + "s"):
                return coin
        return None
