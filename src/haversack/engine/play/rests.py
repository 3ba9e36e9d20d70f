"""Rests, which restore resources, features and items, and ease conditions."""

import math
from copy import replace

from haversack.core.dice import RandomSource, parse_dice
from haversack.core.errors import OutOfRangeError, attach_field_name
from haversack.core.limits import MAX_DICE
from haversack.engine.character import update_character
from haversack.engine.events import ValueChanged
from haversack.engine.play.resources import add_death_save_reset, build_resource_states
from haversack.engine.play.summaries import RestTaken
from haversack.engine.result import EditResult, Event
from haversack.engine.stats.report import build_report
from haversack.engine.stats.stat_block import StatBlock
from haversack.model.character import Character
from haversack.model.item import Entry
from haversack.model.rules.play import Rest
from haversack.model.rules.stats import MAXIMUM_NAME
from haversack.model.sheet import Sheet


def take_rest(sheet: Sheet, character_id: int, rest: Rest, random: RandomSource, hit_dice_count: int = 0) -> EditResult:
    """The result has a ValueChanged event for each change."""
    old, rest_ids = sheet.get_character(character_id), (rest.id, *rest.includes)
    levels = {key: level - (key in rest.eases) for key, level in old.conditions.items()}
    rested = replace(
        old,
        conditions=frozendict({key: level for key, level in levels.items() if level}),
        features=tuple(replace(f, uses=f.max_uses) if f.recharge in rest_ids else f for f in old.features),
        entries=tuple(_recharge_entry(e, random) if e.item.recharge in rest_ids else e for e in old.entries),
    )
    # Conditions are eased first, because they can limit a maximum.
    stats = build_report(sheet.replace_character(rested), character_id).stats
    spent = _spend_hit_dice(stats, hit_dice_count, random) if rest.spends_hit_dice else {}
    currents = _restore_resources(stats, rest, spent)
    states = build_resource_states(stats, add_death_save_reset(stats, currents))
    changes = {
        "conditions": rested.conditions,
        "features": rested.features,
        "entries": rested.entries,
        "resources": states,
    }
    result = update_character(sheet, character_id, RestTaken(rest.label), **changes)
    return result._replace(events=(*_list_changes(sheet, result.sheet, old, rested), *result.events))


def _recharge_entry(entry: Entry, random: RandomSource) -> Entry:
    item = entry.item
    regained = (
        max(0, parse_dice(item.recharge_dice).roll_dice(random).total) if item.recharge_dice else item.max_charges
    )
    return replace(entry, item=replace(item, charges=min(item.max_charges, item.charges + regained)))


def _restore_resources(stats: StatBlock, rest: Rest, spent: dict[str, int]) -> dict[str, int]:
    """`spent` has the current values after the hit dice are spent."""
    currents = spent | {resource_id: stats.resources[resource_id].initial for resource_id in rest.resets}
    for resource_id, text in rest.restores.items():
        value = stats.resources[resource_id]
        currents[resource_id] = currents.get(resource_id, value.current) + math.floor(
            stats.build_value(text, **{MAXIMUM_NAME: value.limit or 0}).value
        )
    return currents


def _spend_hit_dice(stats: StatBlock, count: int, random: RandomSource) -> dict[str, int]:
    health = stats.rules.health
    if not (count and health and (rules := health.hit_dice)):
        return {}
    dice = stats.resources[rules.resource]
    if not 0 <= count <= dice.current:
        with attach_field_name(dice.resource.label):
            raise OutOfRangeError(0, dice.current)
    sides, bonus = (math.floor(stats.build_value(text).value) for text in (rules.sides, rules.bonus))
    healed = sum(max(0, random.randint(1, max(1, sides)) + bonus) for _index in range(min(count, MAX_DICE)))
    return {
        rules.resource: dice.current - min(count, MAX_DICE),
        health.resource: stats.resources[health.resource].current + healed,
    }


def _list_changes(before: Sheet, after: Sheet, old: Character, rested: Character) -> list[Event]:
    old_values, new_values = (build_report(sheet, old.id).stats.resources.values() for sheet in (before, after))
    changes = [
        *(ValueChanged(a.resource.label, a.current, b.current) for a, b in zip(old_values, new_values, strict=True)),
        *(
            ValueChanged(c.label, old.conditions.get(c.id, 0), rested.conditions.get(c.id, 0))
            for c in before.rules.conditions
        ),
        *(ValueChanged(a.name, a.uses, b.uses) for a, b in zip(old.features, rested.features, strict=True)),
        *(
            ValueChanged(a.item.name, a.item.charges, b.item.charges)
            for a, b in zip(old.entries, rested.entries, strict=True)
            if a is not b
        ),
    ]
    return [change for change in changes if change.before != change.after]
