"""The modifiers that apply to a character, and their effect on a value."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from haversack.core.numbers import clamp_number
from haversack.engine.stats.equipment import Equipment
from haversack.engine.stats.value import Operation, Source, StatValue
from haversack.model.character import Character
from haversack.model.modifiers import ModifierOperation, StatModifier
from haversack.model.rules.levels import Level
from haversack.model.rules.rule_set import RuleSet

_OPERATION_ORDER = list(ModifierOperation)


class ActiveModifier(NamedTuple):
    modifier: StatModifier
    source: Source


type ActiveModifiers = Sequence[ActiveModifier]


def collect_modifiers(character: Character, rules: RuleSet, equipment: Equipment) -> list[ActiveModifier]:
    """Return those of items, features and conditions. A level's are separate, because the level depends on these."""
    modifiers = [ActiveModifier(modifier, item) for item in equipment.active for modifier in item.modifiers]
    for feature in character.features:
        modifiers += (ActiveModifier(modifier, feature) for modifier in feature.modifiers if feature.active)
    for condition in rules.conditions if character.conditions else ():
        if level := character.conditions.get(condition.id):
            modifiers += (ActiveModifier(modifier, condition) for modifier in condition.list_modifiers(level))
    return modifiers


def collect_level_modifiers(level: Level, rules: RuleSet) -> list[ActiveModifier]:
    """`skill_modifier` and `skill_die` act on the tags whose labels are in the rule set's `skills`."""
    modifiers = list(level.modifiers)
    for tag in (tag for tag, label in rules.tags.items() if label in rules.skills):
        if level.skill_modifier:
            modifiers.append(StatModifier(tag, ModifierOperation.ADD, Fraction(level.skill_modifier)))
        if level.skill_die is not None:
            modifiers.append(StatModifier(tag, ModifierOperation.DIE, Fraction(level.skill_die)))
    return [ActiveModifier(modifier, level) for modifier in modifiers]


def select_modifiers(modifiers: ActiveModifiers, targets: Collection[str]) -> list[ActiveModifier]:
    selected = (active for active in modifiers if active.modifier.target in targets)
    return sorted(selected, key=lambda active: _OPERATION_ORDER.index(active.modifier.operation))


def apply_modifiers(stat: StatValue, modifiers: ActiveModifiers, targets: Collection[str]) -> StatValue:
    """Apply the numeric modifiers of `targets`. A product is rounded down."""
    for (_target, operation, amount), source in select_modifiers(modifiers, targets) if modifiers else ():
        match operation:
            case ModifierOperation.ADD:
                stat = stat.add_bonus(amount, source)
            case ModifierOperation.SET:
                stat = stat.apply_modifier(Operation.SET, amount, source, amount)
            case ModifierOperation.AT_LEAST if stat.value < amount:
                stat = stat.apply_modifier(Operation.MINIMUM, amount, source, amount)
            case ModifierOperation.AT_MOST if stat.value > amount:
                stat = stat.apply_modifier(Operation.MAXIMUM, amount, source, amount)
            case ModifierOperation.MULTIPLY:
                stat = stat.apply_modifier(
                    Operation.MULTIPLY, amount, source, math.floor(clamp_number(stat.value * amount))
                )
    return stat
