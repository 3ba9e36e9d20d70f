"""Dice expressions such as `2d6+3` and `4d6kh3`: parsing, rolling and exact probabilities."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Protocol

from haversack.core.errors import AboveMaximumError, InvalidValueError, TextTooLongError
from haversack.core.limits import MAX_AMOUNT, MAX_DICE, MAX_DIE_SIDES, MAX_EXPRESSION_LENGTH

_TERM_PATTERN = re.compile(r"\s*([-+]?)\s*(?:([0-9]*)d([0-9]+|%)(?:(kh|kl|k|dh|dl)([0-9]*))?|([0-9]+))\s*")
_MAX_OUTCOME_WORK = 400_000  # steps of a distribution, which keeps it within a few milliseconds


class InvalidDiceError(InvalidValueError):
    value: str


class TooManyDiceError(InvalidValueError): ...


class DieSidesError(InvalidValueError): ...


class KeptDiceError(InvalidValueError):
    count: int


class RandomSource(Protocol):
    def randint(self, lowest: int, highest: int, /) -> int: ...


class DicePool(NamedTuple):
    dice_count: int
    sides: int
    kept_count: int
    keeps_lowest: bool = False
    sign: int = 1

    def __str__(self) -> str:
        suffix = f"k{'l' if self.keeps_lowest else 'h'}{self.kept_count}" if self.kept_count < self.dice_count else ""
        return f"{'+' if self.sign > 0 else '-'}{self.dice_count}d{self.sides}{suffix}"


class RolledDie(NamedTuple):
    sides: int
    face: int
    weight: int  # 1 or -1, or 0 if the die is discarded


class DiceRoll(NamedTuple):
    dice: tuple[RolledDie, ...]
    total: int


class Dice(NamedTuple):
    pools: tuple[DicePool, ...]
    constant: int = 0

    def __str__(self) -> str:
        constant = f"{self.constant:+}" if self.constant or not self.pools else ""
        return ("".join(map(str, self.pools)) + constant).removeprefix("+")

    def add_constant(self, amount: int) -> Dice:
        return Dice(self.pools, self.constant + amount)

    def double_dice(self) -> Dice:
        return Dice(self.pools * 2, self.constant)

    def roll_dice(self, random: RandomSource) -> DiceRoll:
        dice: list[RolledDie] = []
        for pool in self.pools:
            faces = [random.randint(1, pool.sides) for _index in range(pool.dice_count)]
            kept = sorted(range(len(faces)), key=faces.__getitem__, reverse=not pool.keeps_lowest)[: pool.kept_count]
            dice += (RolledDie(pool.sides, face, pool.sign * (index in kept)) for index, face in enumerate(faces))
        return DiceRoll(tuple(dice), self.constant + sum(die.face * die.weight for die in dice))

    def compute_probability(self, minimum_total: int) -> Fraction | None:
        """Return the probability of at least `minimum_total`, or None if there are too many outcomes to count."""
        outcome_range = sum(pool.kept_count * pool.sides for pool in self.pools)
        pool_work = sum(pool.sides * pool.dice_count**2 for pool in self.pools)
        if outcome_range * (pool_work + outcome_range) > _MAX_OUTCOME_WORK:
            return None
        outcomes = Counter({self.constant: 1})
        for pool in self.pools:
            previous, outcomes = outcomes, Counter[int]()
            for pool_total, pool_count in _count_outcomes(pool).items():
                for total, count in previous.items():
                    outcomes[total + pool.sign * pool_total] += count * pool_count
        return Fraction(sum(count for total, count in outcomes.items() if total >= minimum_total), outcomes.total())


@lru_cache(maxsize=64)
def _count_outcomes(pool: DicePool) -> dict[int, int]:
    """Count the rolls of each total, by assigning dice to faces from the most preferred face on."""
    states = Counter({(0, 0): 1})  # by the number of assigned dice, and the total of those that are kept
    for face in sorted(range(1, pool.sides + 1), reverse=not pool.keeps_lowest):
        previous, states = states, Counter[tuple[int, int]]()
        for (assigned, total), count in previous.items():
            for added in range(pool.dice_count - assigned + 1):
                kept = max(0, min(added, pool.kept_count - assigned))
                states[assigned + added, total + kept * face] += count * math.comb(pool.dice_count - assigned, added)
    return {total: count for (assigned, total), count in states.items() if assigned == pool.dice_count}


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise TextTooLongError(MAX_EXPRESSION_LENGTH)
    remaining, pools, constant, is_first = text.casefold().replace("−", "-"), list[DicePool](), 0, True
    while remaining or is_first:
        if not (term := _TERM_PATTERN.match(remaining)) or not (is_first or term[1]):
            raise InvalidDiceError(text)
        sign, remaining, is_first = -1 if term[1] == "-" else 1, remaining[term.end() :], False
        if term[6]:
            constant += sign * int(term[6])
        else:
            pools.append(_build_pool(term, sign))
    if sum(pool.dice_count for pool in pools) > MAX_DICE:
        raise TooManyDiceError
    if abs(constant) > MAX_AMOUNT:
        raise AboveMaximumError(MAX_AMOUNT)
    dice = Dice(tuple(pools), constant)
    if len(str(dice)) > MAX_EXPRESSION_LENGTH:  # the normalised text is what a sheet stores and parses again
        raise TextTooLongError(MAX_EXPRESSION_LENGTH)
    return dice


def _build_pool(term: re.Match[str], sign: int) -> DicePool:
    count, sides, selector = int(term[2] or 1), 100 if term[3] == "%" else int(term[3]), term[4] or ""
    if not 1 <= count <= MAX_DICE:
        raise TooManyDiceError
    if not 1 <= sides <= MAX_DIE_SIDES:
        raise DieSidesError
    selected_count = int(term[5] or 1) if selector else count
    kept_count = count - selected_count if selector.startswith("d") else selected_count
    if not 1 <= kept_count <= count:
        raise KeptDiceError(count)
    return DicePool(count, sides, kept_count, selector in ("kl", "dh"), sign)
