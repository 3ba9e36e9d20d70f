"""What differs between two snapshots of a sheet."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple

from haversack.engine.stats.report import CharacterReport
from haversack.model.character import Character
from haversack.model.sheet import Sheet


class Aspect(Flag):
    """A part of a character that listeners can depend on."""

    IDENTITY = auto()  # name, description and portrait
    NOTES = auto()
    CUSTOM_FIELDS = auto()
    ENTRIES = auto()
    LAYOUT = auto()  # affects every slot and entry: rules, role, size, slots and the pack's state
    STATS = auto()  # scores, modifiers, load, thresholds, speed, armour class, coins and warnings
    RESOURCES = auto()
    ABILITIES = auto()  # details, input stats, ranks, conditions, skills, features, spells and attacks


_ABILITY_FIELDS = "details", "stats", "conditions", "casting_attribute", "skills", "features", "spells", "attacks"
NO_ASPECTS, ALL_ASPECTS = Aspect(0), ~Aspect(0)


class CharacterChange(NamedTuple):
    aspects: Aspect
    entry_ids: frozenset[int] = frozenset()  # added, removed or changed, also in cost or contents


FULL_CHANGE = CharacterChange(ALL_ASPECTS)


class ChangeSet(NamedTuple):
    characters: frozendict[int, CharacterChange]  # by id; includes added characters, but not removed ones
    members_changed: bool = False
    rules_changed: bool = False
    is_reset: bool = False  # the sheet is unrelated to the previous one, so ids are not comparable


type ReportGetter = Callable[[int], CharacterReport]


def compare_sheets(old: Sheet, new: Sheet, get_old_report: ReportGetter, get_new_report: ReportGetter) -> ChangeSet:
    """Edits reuse unchanged objects, so characters and entries are compared by identity first."""
    old_characters = {character.id: character for character in old.characters}
    rules_changed = old.rules is not new.rules and old.rules != new.rules
    changes = {}
    for character in new.characters:
        if rules_changed or character.id not in old_characters:
            changes[character.id] = FULL_CHANGE
        elif character is not old_characters[character.id]:
            change = _compare_reports(get_old_report(character.id), get_new_report(character.id))
            changes |= {character.id: change} if change.aspects else {}
    members_changed = list(old_characters) != [character.id for character in new.characters]
    return ChangeSet(frozendict(changes), members_changed, rules_changed)


def _get_identity(character: Character) -> object:
    return character.name, character.description, character.portrait


def _get_layout(report: CharacterReport) -> object:
    character, layout = report.character, report.layout
    return character.role, character.size, character.pack_dropped, len(layout.slots), layout.unlocked_slots


def _get_stats(report: CharacterReport) -> object:
    character, load = report.character, report.load
    inputs = character.attributes, character.speed, character.ac_bonus, character.speed_bonus, character.powerful_build
    bonus = character.max_load_bonus, character.bonus_raises_all, character.max_load_bonus and character.name
    totals = load.total, load.region_totals, load.unknown_weight_count
    return inputs, bonus, totals, report.modifiers, report.equipment, report.coins, report.warnings


def _compare_reports(old: CharacterReport, new: CharacterReport) -> CharacterChange:
    before, after = old.character, new.character
    layout_changed = _get_layout(old) != _get_layout(new)
    differences = {
        Aspect.IDENTITY: _get_identity(before) != _get_identity(after),
        Aspect.NOTES: before.notes != after.notes,
        Aspect.CUSTOM_FIELDS: before.fields != after.fields,
        Aspect.ENTRIES: before.entries != after.entries,
        Aspect.RESOURCES: before.resources != after.resources,
        Aspect.ABILITIES: any(getattr(before, name) != getattr(after, name) for name in _ABILITY_FIELDS),
        Aspect.LAYOUT: layout_changed,
        Aspect.STATS: layout_changed or _get_stats(old) != _get_stats(new),
    }
    aspects = Aspect(sum(aspect.value for aspect, differs in differences.items() if differs))
    return CharacterChange(aspects, _find_changed_entries(old, new) if Aspect.ENTRIES in aspects else frozenset())


def _find_changed_entries(old: CharacterReport, new: CharacterReport) -> frozenset[int]:
    old_entries, new_entries, old_costs = old.index.entries, new.index.entries, old.load.costs
    changed_ids = old_entries.keys() ^ new_entries.keys()
    for entry_id, cost in new.load.costs.items():
        if old_entry := old_entries.get(entry_id):
            is_same_entry = old_entry is new_entries[entry_id] or old_entry == new_entries[entry_id]
            if not is_same_entry or old_costs[entry_id].pooling_key != cost.pooling_key:
                changed_ids.add(entry_id)
    return frozenset(
        ancestor.id
        for index in (old.index, new.index)
        for entry_id in changed_ids & index.entries.keys()
        for ancestor in index.get_ancestry(index.entries[entry_id])
    )
