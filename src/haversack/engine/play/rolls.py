"""Rolling checks and dice. A roll does not change the sheet."""

from typing import NamedTuple

from haversack.core.dice import Dice, DiceRoll, RandomSource, RolledDie
from haversack.engine.stats.checks import Check, RollMode
from haversack.engine.stats.value import StatValue


class CheckRoll(NamedTuple):
    check: Check
    dice: tuple[RolledDie, ...]
    natural: int  # the kept dice, before any cap
    counted: int

    @property
    def total(self) -> int:
        return self.counted + self.check.total_bonus

    @property
    def is_critical(self) -> bool:
        return self.check.critical_from is not None and self.counted >= self.check.critical_from

    @property
    def is_fumble(self) -> bool:
        return self.check.critical_from is not None and self.counted == 1


class DamageRoll(NamedTuple):
    label: str
    dice: Dice
    roll: DiceRoll
    bonus: StatValue
    damage_type: str = ""
    is_critical: bool = False

    @property
    def total(self) -> int:
        return max(0, self.roll.total + int(self.bonus.value))


class FreeRoll(NamedTuple):
    label: str
    dice: Dice
    roll: DiceRoll

    @property
    def total(self) -> int:
        return self.roll.total


type Roll = CheckRoll | DamageRoll | FreeRoll


def roll_check(check: Check, random: RandomSource) -> CheckRoll:
    if check.fixed_die:
        face = int(check.fixed_die.modifier.amount)
        return CheckRoll(check, (), face, face)
    rolls = [check.dice.roll_dice(random) for _index in range(1 if check.mode is RollMode.NORMAL else 2)]
    kept = (min if check.mode is RollMode.DISADVANTAGE else max)(rolls, key=lambda roll: roll.total)
    dice = tuple(die if roll is kept else die._replace(weight=0) for roll in rolls for die in roll.dice)
    return CheckRoll(check, dice, kept.total, kept.total if check.die_cap is None else min(kept.total, check.die_cap))


def roll_damage(
    label: str, dice: Dice, bonus: StatValue, damage_type: str, random: RandomSource, *, is_critical: bool = False
) -> DamageRoll:
    """A critical hit rolls the dice twice."""
    dice = dice.double_dice() if is_critical else dice
    return DamageRoll(label, dice, dice.roll_dice(random), bonus, damage_type, is_critical)
