"""Edits of resources: hit points, death saves, spell slots and the like."""

from collections.abc import Mapping
from copy import replace

from haversack.core.errors import OutOfRangeError, attach_field_name
from haversack.core.limits import MAX_QUANTITY
from haversack.engine.character import update_character
from haversack.engine.errors import MissingMaximumError, NoSpellSlotError, NotDyingError
from haversack.engine.play import summaries
from haversack.engine.play.rolls import CheckRoll
from haversack.engine.result import EditResult, Summary
from haversack.engine.stats.report import build_report
from haversack.engine.stats.stat_block import StatBlock
from haversack.model.abilities import ResourceState, Spell
from haversack.model.rules.play import DeathSaveRules
from haversack.model.sheet import Sheet


def build_resource_states(stats: StatBlock, currents: Mapping[str, int]) -> dict[str, ResourceState]:
    """Return the character's `resources` with new current values, clamped to their ranges."""
    states = dict(stats.character.resources)
    for resource_id, current in currents.items():
        value = stats.get_resource(resource_id)
        current, key = (
            max(0, min(current, MAX_QUANTITY if value.limit is None else value.limit)),
            value.resource.storage_key,
        )
        states[key] = replace(states.get(key) or ResourceState(), current=None if current == value.initial else current)
    return _normalise_states(states)


def _normalise_states(states: Mapping[str, ResourceState]) -> dict[str, ResourceState]:
    """The keys are sorted, so that files diff well. A default state is not stored."""
    return {key: state for key, state in sorted(states.items()) if state != ResourceState()}


def _commit_currents(sheet: Sheet, stats: StatBlock, currents: Mapping[str, int], summary: Summary) -> EditResult:
    return update_character(sheet, stats.character.id, summary, resources=build_resource_states(stats, currents))


def _get_current(stats: StatBlock, resource_id: str) -> int:
    return stats.get_resource(resource_id).current


def _is_full(stats: StatBlock, resource_id: str) -> bool:
    value = stats.get_resource(resource_id)
    return value.current == value.limit


def add_death_save_reset(stats: StatBlock, currents: dict[str, int]) -> dict[str, int]:
    """Any hit point ends the death saves."""
    health = stats.rules.health
    if health and health.death_saves and currents.get(health.resource, 0) > 0:
        return currents | {health.death_saves.successes: 0, health.death_saves.failures: 0}
    return currents


def set_resource(sheet: Sheet, character_id: int, resource_id: str, current: int) -> EditResult:
    """If the player has not entered a maximum yet, `current` becomes the maximum too."""
    stats, resource = build_report(sheet, character_id).stats, sheet.rules.get_resource(resource_id)
    limit = stats.get_resource(resource_id).limit
    if resource.has_input_maximum and not limit and current > 0:
        return set_resource_maximum(sheet, character_id, resource_id, current)
    if not 0 <= current <= (limit := MAX_QUANTITY if limit is None else limit):
        with attach_field_name(resource.label):
            raise OutOfRangeError(0, limit)
    currents = add_death_save_reset(stats, {resource_id: current})
    return _commit_currents(sheet, stats, currents, summaries.ValueSet(resource.label, f"{current:,}"))


def set_resource_maximum(sheet: Sheet, character_id: int, resource_id: str, maximum: int) -> EditResult:
    """A full resource stays full."""
    resource, states = sheet.rules.get_resource(resource_id), dict(sheet.get_character(character_id).resources)
    if not 0 <= maximum <= MAX_QUANTITY:
        with attach_field_name(resource.label):
            raise OutOfRangeError(0, MAX_QUANTITY)
    current = (states.get(resource.storage_key) or ResourceState()).current
    states[resource.storage_key] = ResourceState(
        current=None if current is None else min(current, maximum), maximum=maximum
    )
    summary = summaries.MaximumSet(resource.label, f"{maximum:,}")
    return update_character(sheet, character_id, summary, resources=_normalise_states(states))


def change_health(sheet: Sheet, character_id: int, change: int) -> EditResult:
    """Heal up to the maximum, or take damage. Temporary points go first, and damage at 0 fails a death save."""
    stats, health = build_report(sheet, character_id).stats, sheet.rules.health
    assert health
    value = stats.get_resource(health.resource)
    if not value.limit:
        raise MissingMaximumError(value.resource.label)
    if change >= 0:
        healed = min(change, value.limit - value.current)
        currents = add_death_save_reset(stats, {health.resource: value.current + healed})
        return _commit_currents(sheet, stats, currents, summaries.HealthRestored(healed))
    temporary = _get_current(stats, health.temporary) if health.temporary else 0
    damage = max(0, -change - temporary)
    currents = {health.resource: value.current - damage} | (
        {health.temporary: temporary + change} if health.temporary else {}
    )
    if damage and not value.current and (saves := health.death_saves):
        failure_count = _get_current(stats, saves.failures)
        if _is_full(stats, saves.successes):  # a stable character starts dying again
            currents[saves.successes] = failure_count = 0
        currents[saves.failures] = failure_count + 1
    return _commit_currents(sheet, stats, currents, summaries.DamageTaken(-change))


def is_death_save_success(roll: CheckRoll, saves: DeathSaveRules) -> bool:
    return roll.total >= saves.dc and roll.counted != 1


def record_death_save(sheet: Sheet, character_id: int, roll: CheckRoll) -> EditResult:
    """The die's highest face restores one hit point, and a 1 counts as two failures."""
    stats, health = build_report(sheet, character_id).stats, sheet.rules.health
    assert health and health.death_saves
    saves = health.death_saves
    if _get_current(stats, health.resource) or _is_full(stats, saves.successes) or _is_full(stats, saves.failures):
        raise NotDyingError
    if roll.counted >= sum(pool.kept_count * pool.sides for pool in roll.check.dice.pools):
        currents = add_death_save_reset(stats, {health.resource: 1})
    elif is_death_save_success(roll, saves):
        currents = {saves.successes: _get_current(stats, saves.successes) + 1}
    else:
        currents = {saves.failures: _get_current(stats, saves.failures) + 1 + (roll.counted == 1)}
    return _commit_currents(sheet, stats, currents, summaries.DeathSaveRecorded())


def cast_spell(sheet: Sheet, character_id: int, spell: Spell) -> EditResult:
    """Spend the lowest slot that is left of the spell's level or above. Level 0 spends nothing."""
    if not spell.level:
        return EditResult(sheet, sheet, summaries.FeatureUsed(spell.name))
    stats, rules = build_report(sheet, character_id).stats, sheet.rules.spellcasting
    slot_ids = rules.slots[spell.level - 1 :] if rules else ()
    if not (slot_id := next((slot_id for slot_id in slot_ids if _get_current(stats, slot_id)), None)):
        raise NoSpellSlotError(spell.name, spell.level)
    summary = summaries.SpellCast(spell.name, sheet.rules.get_resource(slot_id).label)
    return _commit_currents(sheet, stats, {slot_id: _get_current(stats, slot_id) - 1}, summary)
