"""Modifiers and conditions as text."""

from haversack.core.i18n import N_, _
from haversack.model.character import Character
from haversack.model.modifiers import ARMOUR_CLASS_TARGET, DAMAGE_TARGET, SPEED_TARGET, ModifierOperation, StatModifier
from haversack.model.rules.play import Condition
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.numbers import format_fraction
from haversack.presentation.text import join_parts

_MESSAGES = {
    ModifierOperation.ADD: N_("{target} {amount}"),
    ModifierOperation.SET: N_("{target} is {amount}"),
    ModifierOperation.AT_LEAST: N_("{target} at least {amount}"),
    ModifierOperation.MULTIPLY: N_("{target} × {amount}"),
    ModifierOperation.AT_MOST: N_("{target} at most {amount}"),
    ModifierOperation.DIE: N_("{target}: the die counts as {amount}"),
    ModifierOperation.ADVANTAGE: N_("{target}: advantage"),
    ModifierOperation.DISADVANTAGE: N_("{target}: disadvantage"),
}


def list_target_labels(rules: RuleSet) -> dict[str, str]:
    built_in = {
        ARMOUR_CLASS_TARGET: rules.armour_class and _("AC"),
        SPEED_TARGET: _("Speed"),
        DAMAGE_TARGET: rules.attacks and _("Damage"),
    }
    return {key: label for key, label in built_in.items() if label} | rules.list_modifier_targets()


def format_modifier(modifier: StatModifier, rules: RuleSet) -> str:
    target, operation, amount = modifier
    sign = "+" if operation is ModifierOperation.ADD and amount >= 0 else ""
    return _(
        _MESSAGES[operation],
        target=list_target_labels(rules).get(target, target),
        amount=sign + format_fraction(amount),
    )


def format_modifiers(modifiers: tuple[StatModifier, ...] | list[StatModifier], rules: RuleSet) -> str:
    """Omit those that do nothing under `rules`."""
    targets = list_target_labels(rules) if modifiers else {}
    effective = (m for m in modifiers if m.target in targets and (m.operation.has_amount or rules.roll.advantage))
    return "; ".join(format_modifier(modifier, rules) for modifier in effective)


def list_conditions(character: Character, rules: RuleSet) -> list[tuple[Condition, int]]:
    return [(c, character.conditions[c.id]) for c in rules.conditions if c.id in character.conditions]


def format_condition(condition: Condition, level: int) -> str:
    return f"{condition.label} {level}" if condition.levels else condition.label


def format_condition_effects(condition: Condition, level: int, rules: RuleSet) -> str:
    return join_parts(". ", [format_modifiers(condition.list_modifiers(level), rules), condition.note])
