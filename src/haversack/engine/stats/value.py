"""A derived number with the modifiers that produced it."""

from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from haversack.core.expressions import Node
from haversack.core.record import Record
from haversack.model.abilities import Ability
from haversack.model.character import Character
from haversack.model.item import Item
from haversack.model.rules.animals import AnimalKind
from haversack.model.rules.attributes import Attribute, Formula, Size
from haversack.model.rules.levels import Level
from haversack.model.rules.stats import Labelled, Stat


class UnmetRequirement(Record):
    """`item` needs a higher score in `attribute`."""

    item: Item
    attribute: Attribute


class LimitedAttribute(Record):
    """`limited_by` reduced the attribute's modifier from `full_modifier`."""

    attribute: Attribute
    full_modifier: int
    limited_by: Item | Level


class Term(NamedTuple):
    """One term of an expression. `operands` has the definition, if any, and the value of each name in it."""

    node: Node
    operands: dict[str, tuple[Attribute | Stat | None, Fraction | int]]


type _RuleSource = Attribute | Labelled | Formula | Term | Size | AnimalKind | Level
# None is the rule set itself.
type Source = Character | Item | Ability | _RuleSource | UnmetRequirement | LimitedAttribute | None


class Operation(Enum):
    BASE = auto()
    ADD = auto()
    SET = auto()
    MULTIPLY = auto()
    FORMULA = auto()
    MINIMUM = auto()
    MAXIMUM = auto()


class Modifier(NamedTuple):
    operation: Operation
    amount: Fraction | int
    source: Source
    result: Fraction | int  # the value after this modifier, including any rounding or clamping


class StatValue(NamedTuple):
    value: Fraction | int
    modifiers: tuple[Modifier, ...]

    @staticmethod
    def from_base(amount: Fraction | int, source: Source) -> StatValue:
        return StatValue(amount, (Modifier(Operation.BASE, amount, source, amount),))

    def apply_modifier(
        self, operation: Operation, amount: Fraction | int, source: Source, result: Fraction | int
    ) -> StatValue:
        return StatValue(result, (*self.modifiers, Modifier(operation, amount, source, result)))

    def add_bonus(self, amount: Fraction | int, source: Source) -> StatValue:
        return self.apply_modifier(Operation.ADD, amount, source, self.value + amount) if amount else self

    def clamp_to_zero(self) -> StatValue:
        return self if self.value >= 0 else StatValue(0, self.modifiers)
