"""Attributes, formulas over them, and sizes."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from haversack.core.numbers import ONE, ZERO
from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, Amount, Bonus, Flag, Key, Label, PositiveAmount, SignedAmount


class Attribute(FrozenModel):
    id: Key
    label: Label
    stored_as: Key | None = None  # separates a Strength in points from a d20 score
    default: Bonus = 10
    least: Bonus = 0
    most: Bonus = 99
    less_armour: Flag = False
    modifier: Key | None = None  # the stat that a check of it adds; without one it is not rolled
    tags: Annotated[tuple[Key, ...], SHORT_LIST] = ()  # of that check

    @property
    def storage_key(self) -> str:
        return self.stored_as or self.id


class Rounding(StrEnum):
    DOWN = auto()
    UP = auto()
    NONE = auto()


class Formula(FrozenModel):
    """max(round(attribute × times + plus), at_least)."""

    attribute: Key | None = None
    times: Amount = ONE
    plus: SignedAmount = ZERO
    at_least: Amount = ZERO
    round: Rounding = Rounding.NONE

    def evaluate(self, score: int) -> Fraction:
        value = score * self.times + self.plus
        if self.round != Rounding.NONE:
            value = Fraction(math.floor(value) if self.round == Rounding.DOWN else math.ceil(value))
        return max(value, self.at_least)


class Size(FrozenModel):
    name: Label
    also: Label | None = None
    number: PositiveAmount
    carries: PositiveAmount = ONE


DEFAULT_SIZES = (
    Size.model_construct(name="Tiny", number=Fraction(2, 5)),
    Size.model_construct(name="Small", number=Fraction(7, 10)),
    Size.model_construct(name="Medium", number=ONE),
    Size.model_construct(name="Large", number=Fraction(2)),
    Size.model_construct(name="Huge", also="Extra-Large", number=Fraction(4)),
    Size.model_construct(name="Gargantuan", number=Fraction(8)),
)
