"""Edits of stats, details, conditions, and the player's own skills, features, spells and attacks."""

from fractions import Fraction

from haversack.core.errors import InvalidChoiceError, NotAnIntegerError, OutOfRangeError, attach_field_name
from haversack.core.numbers import serialise_number
from haversack.engine.character import set_attribute, update_character
from haversack.engine.errors import FeatureDepletedError, StaleEditError, UnknownStatError
from haversack.engine.play import summaries
from haversack.engine.play.resources import set_resource, set_resource_maximum
from haversack.engine.result import EditResult
from haversack.model.abilities import ABILITY_FIELDS, Ability, Feature
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import Labelled, Stat
from haversack.model.sheet import Sheet


def set_input(sheet: Sheet, character_id: int, input_id: str, value: Fraction) -> EditResult:
    """Set an attribute, an input stat, a rank, or a resource's maximum (or its value, if it has no input maximum)."""
    rules = sheet.rules
    if stat := next((s for s in rules.list_stats() if s.id == input_id and s.has_input), None):
        return set_stat(sheet, character_id, stat, value)
    resource = next((resource for resource in rules.resources if resource.id == input_id), None)
    if not resource and all(attribute.id != input_id for attribute in rules.attributes):
        raise UnknownStatError(rules.name, input_id, _list_input_ids(rules))
    if value.denominator != 1:
        with attach_field_name(input_id):
            raise NotAnIntegerError(serialise_number(value))
    edit = set_attribute if not resource else set_resource_maximum if resource.has_input_maximum else set_resource
    return edit(sheet, character_id, input_id, int(value))


def _list_input_ids(rules: RuleSet) -> tuple[str, ...]:
    stat_ids = (stat.id for stat in rules.list_stats() if stat.has_input)
    return (
        *(attribute.id for attribute in rules.attributes),
        *stat_ids,
        *(resource.id for resource in rules.resources),
    )


def list_ranks(rules: RuleSet, stat: Stat) -> tuple[Fraction, ...]:
    """Empty if the stat takes any integer in its range."""
    return next(group.ranks for group in rules.stat_groups if stat in group.stats) if stat.is_ranked else ()


def set_stat(sheet: Sheet, character_id: int, stat: Stat, value: Fraction | int) -> EditResult:
    with attach_field_name(stat.label):
        if ranks := list_ranks(sheet.rules, stat):
            if value not in ranks:
                raise InvalidChoiceError(" / ".join(str(serialise_number(rank)) for rank in sorted(ranks)))
        elif value.denominator != 1:
            raise NotAnIntegerError(serialise_number(Fraction(value)))
        elif not stat.least <= value <= stat.most:
            raise OutOfRangeError(stat.least, stat.most)
    stats = _update_mapping(sheet.get_character(character_id).stats, stat.storage_key, Fraction(value), stat.default)
    return update_character(
        sheet, character_id, summaries.ValueSet(stat.label, str(serialise_number(Fraction(value)))), stats=stats
    )


def _update_mapping[Value](
    mapping: frozendict[str, Value], key: str, value: Value, default: object
) -> dict[str, Value]:
    """The keys are sorted, so that files diff well. A default value is not stored."""
    return {k: v for k, v in sorted((dict(mapping) | {key: value}).items()) if k != key or v != default}


def set_detail(sheet: Sheet, character_id: int, detail: Labelled, text: str) -> EditResult:
    details = _update_mapping(sheet.get_character(character_id).details, detail.id, text, "")
    return update_character(sheet, character_id, summaries.ValueEdited(detail.label), details=details)


def set_condition(sheet: Sheet, character_id: int, condition_id: str, level: int) -> EditResult:
    """Level 0 removes the condition."""
    condition = next(condition for condition in sheet.rules.conditions if condition.id == condition_id)
    if not 0 <= level <= condition.max_level:
        with attach_field_name(condition.label):
            raise OutOfRangeError(0, condition.max_level)
    conditions = _update_mapping(sheet.get_character(character_id).conditions, condition_id, level, 0)
    if level and condition.levels:
        return update_character(
            sheet, character_id, summaries.ValueSet(condition.label, str(level)), conditions=conditions
        )
    summary = (summaries.ValueAdded if level else summaries.ValueRemoved)(condition.label)
    return update_character(sheet, character_id, summary, conditions=conditions)


def set_casting_attribute(sheet: Sheet, character_id: int, attribute_id: str | None) -> EditResult:
    return update_character(sheet, character_id, summaries.CastingAttributeSet(), casting_attribute=attribute_id)


def replace_ability(sheet: Sheet, character_id: int, old: Ability | None, new: Ability | None) -> EditResult:
    """Add `new` if `old` is None, and remove `old` if `new` is None."""
    ability = new or old
    assert ability
    field = ABILITY_FIELDS[type(ability)]
    abilities = getattr(sheet.get_character(character_id), field)
    if old is None:
        return update_character(sheet, character_id, summaries.ValueAdded(ability.name), **{field: (*abilities, new)})
    position = next((i for i, other in enumerate(abilities) if other is old), None)
    if position is None:
        raise StaleEditError
    updated = (*abilities[:position], *filter(None, [new]), *abilities[position + 1 :])
    summary = (summaries.ValueEdited if new else summaries.ValueRemoved)(ability.name)
    return update_character(sheet, character_id, summary, **{field: updated})


def use_feature(sheet: Sheet, character_id: int, feature: Feature) -> EditResult:
    if not feature.uses:
        raise FeatureDepletedError(feature.name)
    result = replace_ability(sheet, character_id, feature, feature.update_validated(uses=feature.uses - 1))
    return result._replace(summary=summaries.FeatureUsed(feature.name))
