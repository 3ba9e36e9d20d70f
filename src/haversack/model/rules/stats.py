"""Stats, resources and the roll."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from haversack.core.expressions import parse_expression
from haversack.core.limits import MAX_STATS
from haversack.model.base import FrozenModel
from haversack.model.fields import (
    SHORT_LIST,
    Amount,
    Bonus,
    DiceText,
    ExpressionText,
    Flag,
    Key,
    Label,
    Score,
    ShortLine,
)

# Names in expressions that are not stats.
RANK_NAME, CASTING_MODIFIER_NAME, MAXIMUM_NAME, VALUE_NAME = "rank", "casting_modifier", "maximum", "value"


class Labelled(FrozenModel):
    id: Key
    label: Label


class Stat(Labelled):
    """An input if it has no `value`. If `value` uses the name `rank`, the rank is the input."""

    stored_as: Key | None = None
    note: ShortLine = ""
    value: ExpressionText | None = None
    default: Bonus = 0
    least: Bonus = 0
    most: Bonus = 999
    rolled: Flag = False
    signed: Flag = False
    passive_of: Key | None = None  # adds the bonus of that roll, and a step for its advantage or disadvantage
    tags: Annotated[tuple[Key, ...], SHORT_LIST] = ()

    @property
    def storage_key(self) -> str:
        return self.stored_as or self.id

    @property
    def is_ranked(self) -> bool:
        return self.value is not None and RANK_NAME in parse_expression(self.value).names

    @property
    def has_input(self) -> bool:
        """Whether the player enters its value or its rank."""
        return self.value is None or self.is_ranked


class GroupLayout(StrEnum):
    LIST = auto()
    TILES = auto()
    FIELDS = auto()
    SPELLCASTING = auto()  # tiles on the page of spells
    HIDDEN = auto()


class StatGroup(FrozenModel):
    label: Label
    layout: GroupLayout = GroupLayout.LIST
    ranks: Annotated[tuple[Amount, ...], SHORT_LIST] = ()  # in the order that a click steps through; default: any
    open: Flag = False  # whether it lists the player's own skills
    stats: Annotated[tuple[Stat, ...], Field(max_length=MAX_STATS, fail_fast=True)] = ()


class Resource(Labelled):
    """The player enters the maximum, unless it is `unlimited` or has an expression."""

    stored_as: Key | None = None
    maximum: ExpressionText | None = None
    unlimited: Flag = False
    starts_empty: Flag = False

    @property
    def storage_key(self) -> str:
        return self.stored_as or self.id

    @property
    def has_input_maximum(self) -> bool:
        return self.maximum is None and not self.unlimited


class RollRules(FrozenModel):
    dice: Annotated[DiceText, Field(min_length=1)] = "1d20"
    advantage: Flag = False
    passive_step: Score = 0
    die_cap: ExpressionText | None = None  # over `value`, the stat without load penalties
