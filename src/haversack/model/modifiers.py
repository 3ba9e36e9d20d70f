"""Modifiers, which levels, conditions, features and items grant. Each is stored as text, such as `strength set 19`."""

import re
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, WithJsonSchema

from haversack.core.errors import InvalidValueError, OutOfRangeError
from haversack.core.numbers import ZERO, parse_number, serialise_number
from haversack.model.fields import SHORT_LIST, build_plain_schema

# Targets that no rule file declares.
ARMOUR_CLASS_TARGET, SPEED_TARGET, DAMAGE_TARGET = "armour_class", "speed", "damage"

_MAX_MODIFIER_AMOUNT = 999
_MODIFIER_PATTERN = re.compile(r"([a-z0-9][a-z0-9_-]{0,59}) (?:([-+].{1,20})|(at[ _][a-z]+|[a-z]+)(?: (.{1,20}))?)")


class ModifierOperation(StrEnum):
    """The numeric operations apply in this order."""

    ADD = auto()
    SET = auto()
    AT_LEAST = auto()
    MULTIPLY = auto()
    AT_MOST = auto()
    DIE = auto()  # the die counts as the amount
    ADVANTAGE = auto()
    DISADVANTAGE = auto()

    @property
    def has_amount(self) -> bool:
        return self not in (ModifierOperation.ADVANTAGE, ModifierOperation.DISADVANTAGE)


class InvalidModifierError(InvalidValueError):
    value: object


class StatModifier(NamedTuple):
    target: str  # the storage key of an attribute, stat or resource; a tag; or one of the targets above
    operation: ModifierOperation
    amount: Fraction = ZERO

    def __str__(self) -> str:
        return f"{self.target} {self.operation}" + f" {serialise_number(self.amount)}" * self.operation.has_amount


def parse_modifier(value: object) -> StatModifier:
    """Parse `TARGET OPERATION [AMOUNT]`, or `TARGET +AMOUNT`."""
    match = _MODIFIER_PATTERN.fullmatch(" ".join(str(value).casefold().replace("−", "-").split()))
    name = match and (match[3] or ModifierOperation.ADD).replace(" ", "_")
    if not match or name not in ModifierOperation:
        raise InvalidModifierError(value)
    operation, amount_text = ModifierOperation(str(name)), match[2] or match[4]
    if operation.has_amount != bool(amount_text):
        raise InvalidModifierError(value)
    if abs(amount := parse_number(amount_text or 0, is_signed=True)) > _MAX_MODIFIER_AMOUNT:
        raise OutOfRangeError(-_MAX_MODIFIER_AMOUNT, _MAX_MODIFIER_AMOUNT)
    return StatModifier(match[1], operation, amount)


def split_modifiers(value: object) -> object:
    """A table cell or a text field has its modifiers in one line, separated by semicolons."""
    return list(filter(None, map(str.strip, value.split(";")))) if isinstance(value, str) else value


def join_modifiers(modifiers: tuple[StatModifier, ...]) -> str:
    return "; ".join(map(str, modifiers))


_Modifier = Annotated[StatModifier, build_plain_schema(parse_modifier, str), WithJsonSchema({"type": "string"})]
Modifiers = Annotated[tuple[_Modifier, ...], SHORT_LIST, BeforeValidator(split_modifiers)]
