"""Encumbrance levels."""

from enum import StrEnum, auto
from typing import Annotated

from haversack.core.numbers import ONE
from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, Amount, Bonus, Flag, Label, Name, Score
from haversack.model.modifiers import Modifiers
from haversack.model.rules.attributes import Formula


class SpeedRounding(StrEnum):
    NEAREST = auto()
    DOWN = auto()


class Level(FrozenModel):
    """A level lists all of its effects; it inherits none from lower levels."""

    name: Label
    threshold: Formula | None = None
    takes_bonus: Flag = False
    speed_minus: Score = 0
    speed_times: Amount = ONE
    speed_round: SpeedRounding = SpeedRounding.NEAREST
    speed_at_most: Score | None = None
    loses_dex_bonus: Flag = False
    fetch_disadvantage: Flag = False
    skill_modifier: Bonus = 0
    skill_die: Score | None = None
    modifiers: Modifiers = ()
    penalties: Annotated[tuple[Name, ...], SHORT_LIST] = ()  # if there are any, they describe `modifiers`
