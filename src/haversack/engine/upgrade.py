"""Updating a sheet's copy of a built-in rule set, without losing house rules."""

from copy import replace
from fractions import Fraction

from haversack.core.errors import HaversackError
from haversack.engine.events import CounterConverted
from haversack.engine.party import switch_rules, tag_member_events
from haversack.engine.play.edits import set_detail, set_input
from haversack.engine.play.resources import set_resource
from haversack.engine.play.summaries import RulesUpgraded
from haversack.engine.result import EditResult
from haversack.model.character import Character, CustomField
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.character_rules import CharacterRules
from haversack.model.rules.levels import Level
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import Labelled, Resource, Stat
from haversack.model.sheet import Sheet

_HEALTH_NAMES = ("hp", "hit points", "hitpoints", "health", "current hp")
_ALIASES = {"experience": "xp", "exp": "xp", "race": "ancestry", "species": "ancestry", "temp hp": "temporary hp"}
_ALIASES |= {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


def merge_rules(old: RuleSet, current: RuleSet) -> RuleSet:
    """Return `old` with what `current` adds: the character, the modifiers of levels, and the kinds of animal."""
    additions = {name: getattr(current, name) for name in CharacterRules.model_fields if name != "attributes"}
    attributes = {attribute.id: attribute for attribute in old.attributes}
    for attribute in current.attributes:
        attributes[attribute.id] = replace(
            attributes.get(attribute.id, attribute), modifier=attribute.modifier, tags=attribute.tags
        )
    return old.update_validated(
        **additions,
        attributes=tuple(attributes.values()),
        levels=tuple(_add_level_modifiers(level, current) for level in old.levels),
        animals=old.animals if old.animals.kinds else replace(old.animals, kinds=current.animals.kinds),
        revision=current.revision,
    )


def _add_level_modifiers(level: Level, current: RuleSet) -> Level:
    """A penalty that still has the built-in wording gets the built-in modifiers."""
    modifiers = [
        *other.modifiers for other in current.levels if other.penalties and set(other.penalties) <= set(level.penalties)
    ]
    return replace(level, modifiers=tuple(dict.fromkeys([*level.modifiers, *modifiers])))


def upgrade_rules(sheet: Sheet, current: RuleSet) -> EditResult:
    """Also turn each counter that the new rules have a place for into the real value."""
    switched = switch_rules(sheet, merge_rules(sheet.rules, current))
    upgraded, events = switched.sheet, list(switched.events)
    for character in sheet.characters:
        targets = [_find_target(upgraded.rules, sheet.rules, field) for field in character.fields]
        kept_fields, used_ids = dict(enumerate(character.fields)), set[str]()
        # Resources are converted last, because a maximum can depend on a stat.
        for index, target in sorted(enumerate(targets), key=lambda pair: isinstance(pair[1], Resource)):
            if target is None or target.id in used_ids or _has_stored_value(character, target):
                continue
            if converted := _convert_field(upgraded, character.id, kept_fields[index], target):
                upgraded, label = converted, kept_fields.pop(index).label
                used_ids.add(target.id)
                events += tag_member_events(sheet, character, [CounterConverted(label, target.label)])
        fields = tuple(kept_fields.values())
        upgraded = upgraded.replace_character(replace(upgraded.get_character(character.id), fields=fields))
    return EditResult(sheet, upgraded, RulesUpgraded(), tuple(events))


def _find_target(rules: RuleSet, old_rules: RuleSet, field: CustomField) -> Labelled | Attribute | None:
    name = " ".join(field.label.casefold().split())
    if rules.health and name in _HEALTH_NAMES and isinstance(field.value, int):
        return rules.get_resource(rules.health.resource)
    old_ids = {attribute.id for attribute in old_rules.attributes}
    numeric: list[Labelled | Attribute] = [
        *(resource for resource in rules.resources if not resource.starts_empty),  # "Failures" could count anything
        *(stat for stat in rules.list_stats() if stat.value is None),
    ]
    numeric += (attribute for attribute in rules.attributes if attribute.id not in old_ids)
    candidates = numeric if isinstance(field.value, int) else rules.details
    return next((target for target in candidates if target.label.casefold() == _ALIASES.get(name, name)), None)


def _has_stored_value(character: Character, target: Labelled | Attribute) -> bool:
    """A character keeps the values that it had under another rule set."""
    match target:
        case Attribute():
            return target.storage_key in character.attributes
        case Stat():
            return target.storage_key in character.stats
        case Resource():
            return target.storage_key in character.resources
    return target.id in character.details


def _convert_field(sheet: Sheet, character_id: int, field: CustomField, target: Labelled | Attribute) -> Sheet | None:
    """Return None if a number would be lost or is out of range, so that the counter is kept."""
    if isinstance(field.value, str):
        return set_detail(sheet, character_id, Labelled(id=target.id, label=target.label), field.value).sheet
    has_maximum = isinstance(target, Resource) and target.has_input_maximum
    if field.maximum is not None and (not has_maximum or field.value > field.maximum):
        return None
    try:
        sheet = set_input(sheet, character_id, target.id, Fraction(field.maximum or field.value)).sheet
        return set_resource(sheet, character_id, target.id, field.value).sheet if has_maximum else sheet
    except HaversackError:
        return None
