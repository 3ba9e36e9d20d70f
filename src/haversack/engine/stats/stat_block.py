"""The values of a rule set's stats and resources for one character, and the checks that can be rolled."""

import math
import re
from collections.abc import Collection, Mapping
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from haversack.core.dice import parse_dice
from haversack.core.expressions import evaluate_node, iter_names, iter_terms, parse_expression
from haversack.core.numbers import clamp_number
from haversack.engine.stats.checks import Check, RollMode
from haversack.engine.stats.modifiers import ActiveModifiers, apply_modifiers
from haversack.engine.stats.value import Operation, StatValue, Term
from haversack.model.abilities import CustomSkill, ResourceState
from haversack.model.character import Character
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import CASTING_MODIFIER_NAME, RANK_NAME, VALUE_NAME, Resource, Stat

type Number = Fraction | int


class HealthState(Enum):
    """The state at 0 hit points."""

    DOWN = auto()  # where the rules have no death saves
    DYING = auto()
    STABLE = auto()
    DEAD = auto()


class ResourceValue(NamedTuple):
    resource: Resource
    current: int
    maximum: StatValue | None

    @property
    def limit(self) -> int | None:
        return None if self.maximum is None else max(0, math.floor(self.maximum.value))

    @property
    def initial(self) -> int:
        return 0 if self.resource.starts_empty else self.limit or 0


_order_cache: dict[int, tuple[RuleSet, list[Stat]]] = {}  # the reference prevents reuse of the id


def _get_stat_order(rules: RuleSet) -> list[Stat]:
    if (cached := _order_cache.get(id(rules))) is None:
        _order_cache.clear()
        cached = _order_cache[id(rules)] = rules, rules.sort_stats()
    return cached[1]


class StatBlock:
    """`level_modifiers` change rolls, but no value: the level itself depends on the values."""

    def __init__(
        self,
        character: Character,
        rules: RuleSet,
        scores: Mapping[str, StatValue],
        modifiers: ActiveModifiers,
        level_modifiers: ActiveModifiers,
    ) -> None:
        self.character, self.rules, self.scores = character, rules, scores
        self.modifiers, self.level_modifiers = modifiers, level_modifiers
        self.casting_attribute = next((a for a in rules.attributes if a.id == character.casting_attribute), None)

    @cached_property
    def definitions(self) -> dict[str, Attribute | Stat]:
        definitions: list[Attribute | Stat] = [*self.rules.attributes, *self.rules.list_stats()]
        return {definition.id: definition for definition in definitions}

    @cached_property
    def values(self) -> dict[str, StatValue]:
        """The attributes and stats, by id."""
        values = dict(self.scores)
        for stat in _get_stat_order(self.rules):
            value = self._evaluate_stat(stat, values)
            values[stat.id] = apply_modifiers(value, self.modifiers, (stat.storage_key, *stat.tags))
        return {key: values[key] for key in self.definitions}

    @cached_property
    def custom_skills(self) -> dict[str, CustomSkill]:
        """By an id derived from the name. Empty if the rule set has no open group."""
        skills: dict[str, CustomSkill] = {}
        for skill in self.character.skills if any(group.open for group in self.rules.stat_groups) else ():
            skill_id = "_".join(re.findall(r"\w+", skill.name.casefold())) or "skill"
            while skill_id in skills or skill_id in self.definitions:
                skill_id += "_"
            skills[skill_id] = skill
        return skills

    @cached_property
    def checks(self) -> dict[str, Check]:
        """The attributes, stats and custom skills that can be rolled, by id."""
        checks = {}
        for key, definition in self.definitions.items():
            if isinstance(definition, Stat) and definition.rolled:
                checks[key] = self.build_stat_check(definition)
            elif isinstance(definition, Attribute) and definition.modifier:
                bonus = apply_modifiers(self.get_attribute_bonus(definition), self.modifiers, definition.tags)
                checks[key] = self.build_check(definition.label, bonus, definition.tags, definition.storage_key)
        for key, skill in self.custom_skills.items():
            tags = [skill.tag] if skill.tag else []
            rating = apply_modifiers(StatValue.from_base(skill.rating, skill), self.modifiers, tags)
            checks[key] = self.build_check(skill.name, rating, tags)
        return checks

    @cached_property
    def resources(self) -> dict[str, ResourceValue]:
        return {resource.id: self.get_resource(resource.id) for resource in self.rules.resources}

    def get_resource(self, resource_id: str) -> ResourceValue:
        resource = self.rules.get_resource(resource_id)
        state, maximum = self.character.resources.get(resource.storage_key) or ResourceState(), None
        if not resource.unlimited:
            base = (
                self.build_value(resource.maximum) if resource.maximum else StatValue.from_base(state.maximum, resource)
            )
            maximum = apply_modifiers(base, self.modifiers, [resource.storage_key])
        value = ResourceValue(resource, 0, maximum)
        current = value.initial if state.current is None else state.current
        return value._replace(current=current if value.limit is None else min(current, value.limit))

    def get_health_state(self) -> HealthState | None:
        health = self.rules.health
        value = self.get_resource(health.resource) if health else None
        if not (health and value and value.limit) or value.current:
            return None
        if not (saves := health.death_saves):
            return HealthState.DOWN
        for resource_id, state in [(saves.failures, HealthState.DEAD), (saves.successes, HealthState.STABLE)]:
            if self.resources[resource_id].current == self.resources[resource_id].limit:
                return state
        return HealthState.DYING

    def get_input(self, stat: Stat) -> Number:
        """Return the stored value of an input stat, or the rank of a ranked one."""
        return self.character.stats.get(stat.storage_key, stat.default)

    def get_attribute_bonus(self, attribute: Attribute) -> StatValue:
        amount = self.values[attribute.modifier].value if attribute.modifier else 0
        return StatValue.from_base(0, None).add_bonus(amount, attribute)

    def build_value(self, text: str, **local_values: Number) -> StatValue:
        """Evaluate an expression of the rule set, with a modifier for each of its terms."""
        uses_stats = parse_expression(text).names - local_values.keys()
        return self._evaluate_terms(text, self.values if uses_stats else {}, local_values)

    def build_check(self, label: str, value: StatValue, tags: Collection[str], dice_target: str = "") -> Check:
        """Add the level's numeric modifiers of `tags`, and all dice modifiers of `tags` and `dice_target`."""
        roll = self.rules.roll
        cap = math.floor(self.build_value(roll.die_cap, **{VALUE_NAME: value.value}).value) if roll.die_cap else None
        bonus = apply_modifiers(value, self.level_modifiers, tags)
        check = Check(label, parse_dice(roll.dice), bonus, roll.advantage, die_cap=cap)
        return check.apply_dice_modifiers([*self.modifiers, *self.level_modifiers], (*tags, dice_target))

    def build_stat_check(self, stat: Stat) -> Check:
        return self.build_check(stat.label, self.values[stat.id], (stat.storage_key, *stat.tags))

    def _evaluate_stat(self, stat: Stat, values: Mapping[str, StatValue]) -> StatValue:
        if stat.value is None:
            return StatValue.from_base(self.get_input(stat), stat)
        value = self._evaluate_terms(stat.value, values, {RANK_NAME: self.get_input(stat)})
        if isinstance(active := self.definitions.get(stat.passive_of or ""), Stat):
            # The die cap is left out, because its expression may use stats that are not evaluated yet.
            targets = (active.storage_key, *active.tags)
            bonus = apply_modifiers(values[active.id], self.level_modifiers, targets)
            check = Check(active.label, parse_dice(self.rules.roll.dice), bonus, self.rules.roll.advantage)
            check = check.apply_dice_modifiers([*self.modifiers, *self.level_modifiers], targets)
            value = value.add_bonus(check.total_bonus, active)
            if check.mode in (RollMode.ADVANTAGE, RollMode.DISADVANTAGE):
                step = self.rules.roll.passive_step * (1 if check.advantages else -1)
                value = value.add_bonus(step, (check.advantages or check.disadvantages)[0])
        return value

    def _evaluate_terms(
        self, text: str, values: Mapping[str, StatValue], local_values: Mapping[str, Number]
    ) -> StatValue:
        def resolve_operand(name: str) -> tuple[Attribute | Stat | None, Number]:
            if name in local_values:
                return None, local_values[name]
            if name != CASTING_MODIFIER_NAME:
                return self.definitions[name], values[name].value
            attribute = self.casting_attribute
            return attribute, values[attribute.modifier].value if attribute and attribute.modifier else 0

        value = StatValue.from_base(0, None)
        for sign, node in iter_terms(parse_expression(text).root):
            operands = {name: resolve_operand(name) for name in iter_names(node)}
            amount = clamp_number(
                sign * evaluate_node(node, {name: pair[1] for name, pair in operands.items()}.__getitem__)
            )
            value = value.apply_modifier(Operation.ADD, amount, Term(node, operands), value.value + amount)
        return value
