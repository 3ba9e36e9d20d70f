"""A roll of the rule set's dice, with its bonus and everything else that affects it."""

import math
from collections.abc import Collection
from enum import StrEnum, auto
from typing import NamedTuple

from haversack.core.dice import Dice
from haversack.engine.stats.modifiers import ActiveModifier, ActiveModifiers, select_modifiers
from haversack.engine.stats.value import Source, StatValue
from haversack.model.modifiers import ModifierOperation


class RollMode(StrEnum):
    NORMAL = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    MINIMUM = auto()  # the die counts as a fixed number


class Check(NamedTuple):
    label: str
    dice: Dice
    bonus: StatValue
    allows_advantage: bool = False
    advantages: tuple[Source, ...] = ()  # None is the player's own choice
    disadvantages: tuple[Source, ...] = ()
    fixed_die: ActiveModifier | None = None
    die_cap: int | None = None
    critical_from: int | None = None

    @property
    def total_bonus(self) -> int:
        return math.floor(self.bonus.value)

    @property
    def mode(self) -> RollMode:
        """Advantage and disadvantage cancel, however many sources each has."""
        if self.fixed_die:
            return RollMode.MINIMUM
        if bool(self.advantages) == bool(self.disadvantages):
            return RollMode.NORMAL
        return RollMode.ADVANTAGE if self.advantages else RollMode.DISADVANTAGE

    def add_mode(self, mode: RollMode) -> Check:
        if not self.allows_advantage:
            return self
        return self._replace(
            advantages=self.advantages + (None,) * (mode is RollMode.ADVANTAGE),
            disadvantages=self.disadvantages + (None,) * (mode is RollMode.DISADVANTAGE),
        )

    def apply_dice_modifiers(self, modifiers: ActiveModifiers, targets: Collection[str]) -> Check:
        if not (selected := select_modifiers(modifiers, targets)):
            return self

        def list_sources(operation: ModifierOperation) -> tuple[Source, ...]:
            matches = (active.source for active in selected if active.modifier.operation is operation)
            return tuple({id(source): source for source in matches}.values()) if self.allows_advantage else ()

        fixed_dice = (active for active in selected if active.modifier.operation is ModifierOperation.DIE)
        return self._replace(
            advantages=list_sources(ModifierOperation.ADVANTAGE),
            disadvantages=list_sources(ModifierOperation.DISADVANTAGE),
            fixed_die=min(fixed_dice, key=lambda active: active.modifier.amount, default=None),
        )

    def is_worse_than(self, other: Check) -> bool:
        order = RollMode.MINIMUM, RollMode.DISADVANTAGE, RollMode.NORMAL, RollMode.ADVANTAGE
        return order.index(self.mode) < order.index(other.mode) or self.total_bonus < other.total_bonus
