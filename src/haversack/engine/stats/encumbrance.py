"""Load thresholds, and the effects of a level on speed and armour class."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from haversack.core.numbers import ONE
from haversack.engine.inventory.layout import CharacterLayout
from haversack.engine.stats.equipment import Equipment
from haversack.engine.stats.modifiers import ActiveModifiers, apply_modifiers, collect_level_modifiers
from haversack.engine.stats.value import LimitedAttribute, Operation, Source, StatValue, UnmetRequirement
from haversack.model.character import Character
from haversack.model.item import Item, ItemKind
from haversack.model.modifiers import ARMOUR_CLASS_TARGET, SPEED_TARGET, ModifierOperation
from haversack.model.rules.attributes import Formula, Size
from haversack.model.rules.levels import Level, SpeedRounding
from haversack.model.rules.rule_set import RuleSet

_LATE_OPERATIONS = ModifierOperation.MULTIPLY, ModifierOperation.AT_MOST


class Inputs(NamedTuple):
    layout: CharacterLayout
    equipment: Equipment
    scores: dict[str, StatValue]  # with their modifiers, by attribute id
    modifiers: ActiveModifiers


def compute_scores(layout: CharacterLayout, modifiers: ActiveModifiers) -> dict[str, StatValue]:
    stored = layout.character.attributes
    return {
        a.id: apply_modifiers(StatValue.from_base(stored.get(a.storage_key, a.default), a), modifiers, [a.storage_key])
        for a in layout.rules.attributes
    }


def get_score_modifier(inputs: Inputs, attribute_id: str) -> int:
    return (inputs.scores[attribute_id].value - 10) // 2


def compute_effective_score(inputs: Inputs, attribute_id: str) -> StatValue:
    """Return the score that thresholds use."""
    attribute, armour = inputs.layout.rules.get_attribute(attribute_id), inputs.equipment.armour
    score = inputs.scores[attribute_id]
    if attribute.less_armour and armour and armour.armour_bonus:
        return score.apply_modifier(
            Operation.ADD, -armour.armour_bonus, armour, max(0, score.value - armour.armour_bonus)
        )
    return score


def _evaluate_formula(inputs: Inputs, formula: Formula) -> StatValue:
    if formula.attribute is None:
        return StatValue.from_base(formula.evaluate(0), formula)
    score = compute_effective_score(inputs, formula.attribute)
    return score.apply_modifier(Operation.FORMULA, score.value, formula, formula.evaluate(int(score.value)))


def _get_carrying_size(layout: CharacterLayout) -> Size:
    if not layout.character.powerful_build:
        return layout.size
    larger_sizes = (size for size in layout.rules.sizes if size.number > max(layout.size.number, ONE))
    return min(larger_sizes, key=lambda size: size.number, default=layout.size)


def compute_thresholds(inputs: Inputs) -> list[StatValue]:
    """Return the threshold of each level after the first, in non-decreasing order."""
    layout, equipment = inputs.layout, inputs.equipment
    rules, size = layout.rules, _get_carrying_size(layout)
    bonus_sources: list[Character | Item] = [layout.character, *equipment.worn] if rules.has_load_bonus else []
    thresholds: list[StatValue] = []
    for level, formula in zip(rules.levels[1:], rules.thresholds, strict=True):
        threshold = _evaluate_formula(inputs, formula)
        for body in (size, layout.animal_kind):
            if body and (factor := body.carries) != 1:
                threshold = threshold.apply_modifier(Operation.MULTIPLY, factor, body, threshold.value * factor)
        for source in bonus_sources:
            if level.takes_bonus or source.bonus_raises_all:
                threshold = threshold.add_bonus(source.max_load_bonus, source)
        if thresholds and threshold.value < (previous := thresholds[-1].value):
            threshold = threshold.apply_modifier(Operation.MINIMUM, previous, None, previous)
        thresholds.append(threshold)
    return thresholds


def get_level_index(load: Fraction, thresholds: Sequence[StatValue], rules: RuleSet) -> int:
    return sum(load >= t.value if rules.levels_begin_at_threshold else load > t.value for t in thresholds)


def compute_base_speed(inputs: Inputs) -> StatValue:
    """Return the speed with its additions, before the effects of load and of multiplying or limiting modifiers."""
    layout, equipment = inputs.layout, inputs.equipment
    character, rule, armour = layout.character, layout.rules.heavy_armour, equipment.armour
    speed = StatValue.from_base(character.speed, character).add_bonus(character.speed_bonus, character)
    for item in equipment.active:
        speed = speed.add_bonus(item.speed_bonus, item)
    if rule and armour and inputs.scores[rule.attribute].value < armour.strength_needed:
        speed = speed.add_bonus(-rule.speed_minus, UnmetRequirement(armour, layout.rules.get_attribute(rule.attribute)))
    early_modifiers = [active for active in inputs.modifiers if active.modifier.operation not in _LATE_OPERATIONS]
    return apply_modifiers(speed, early_modifiers, [SPEED_TARGET]).clamp_to_zero()


def compute_speed(inputs: Inputs, base_speed: StatValue, level: Level) -> StatValue:
    speed, rules = base_speed, inputs.layout.rules
    if level.speed_times != 1:
        step_count = speed.value * level.speed_times / rules.speed.step
        step_count += Fraction(1, 2) if level.speed_round == SpeedRounding.NEAREST else 0
        reduced = min(math.floor(step_count) * rules.speed.step, speed.value - rules.speed.least_loss)
        result = min(speed.value, max(rules.speed.floor, reduced))
        speed = speed.apply_modifier(Operation.MULTIPLY, level.speed_times, level, result)
    speed = speed.add_bonus(-level.speed_minus, level).clamp_to_zero()
    if level.speed_at_most is not None and speed.value > level.speed_at_most:
        speed = speed.apply_modifier(Operation.MAXIMUM, level.speed_at_most, level, level.speed_at_most)
    late_modifiers = [active for active in inputs.modifiers if active.modifier.operation in _LATE_OPERATIONS]
    return apply_modifiers(
        speed, [*late_modifiers, *collect_level_modifiers(level, rules)], [SPEED_TARGET]
    ).clamp_to_zero()


def compute_armour_class(inputs: Inputs, level: Level) -> StatValue | None:
    layout, equipment = inputs.layout, inputs.equipment
    rule = layout.rules.armour_class
    if rule is None:
        return None
    armour_class = StatValue.from_base(rule.base, None)
    for item in equipment.active:
        if item.kind in (ItemKind.ARMOUR, ItemKind.SHIELD):
            armour_class = armour_class.add_bonus(item.armour_bonus, item)
    bonus_sources: list[Character | Item] = [*equipment.active, layout.character]
    for source in bonus_sources:
        armour_class = armour_class.add_bonus(source.ac_bonus, source)
    if rule.attribute:
        amount, limit = _limit_attribute_modifier(inputs, level, rule.attribute)
        armour_class = armour_class.apply_modifier(Operation.ADD, amount, limit, armour_class.value + amount)
    modifiers = [*inputs.modifiers, *collect_level_modifiers(level, layout.rules)]
    return apply_modifiers(armour_class, modifiers, [ARMOUR_CLASS_TARGET])


def _limit_attribute_modifier(inputs: Inputs, level: Level, attribute_id: str) -> tuple[int, Source]:
    attribute, armour = inputs.layout.rules.get_attribute(attribute_id), inputs.equipment.armour
    amount = get_score_modifier(inputs, attribute_id)
    source: Source = attribute
    if armour and armour.dex_cap is not None and (amount > armour.dex_cap or (amount and not armour.dex_cap)):
        amount, source = armour.dex_cap, LimitedAttribute(attribute, amount, armour)
    if level.loses_dex_bonus and amount > 0:
        amount, source = 0, LimitedAttribute(attribute, amount, level)
    return amount, source
