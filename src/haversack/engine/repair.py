"""Repair of sheets that were edited by hand: duplicate ids, container cycles and overlapping slots."""

from collections.abc import Sequence
from copy import replace

from haversack.core.limits import MAX_CONTAINER_DEPTH
from haversack.engine import events
from haversack.engine.errors import EntryTooDeepError
from haversack.engine.inventory.refit import refit_inventory
from haversack.engine.party import tag_member_events
from haversack.engine.result import EditResult, Event
from haversack.engine.summaries import SheetRepaired
from haversack.model.ids import find_free_id
from haversack.model.item import Entry
from haversack.model.location import Area
from haversack.model.sheet import Sheet


def repair_sheet(sheet: Sheet) -> EditResult:
    """The result has no events, and the same sheet, if nothing needed repair."""
    characters, all_events = [], list[Event]()
    for character, new_id in zip(sheet.characters, _deduplicate_ids([c.id for c in sheet.characters]), strict=True):
        repairs: list[Event] = [events.CharacterIdReassigned(character)] if new_id != character.id else []
        entries = _repair_entry_ids(character.entries, repairs)
        _repair_parents(entries, repairs)
        _repair_cycles(entries, repairs)
        characters.append(replace(character, id=new_id, entries=tuple(entries.values())))
        if entries:
            inventory = refit_inventory(characters[-1], sheet.rules)
            characters[-1], repairs = inventory.build_character(), repairs + inventory.events
        all_events += tag_member_events(sheet, character, repairs)
    repaired = replace(sheet, characters=tuple(characters)) if all_events else sheet
    return EditResult(sheet, repaired, SheetRepaired(), tuple(all_events))


def _deduplicate_ids(ids: list[int]) -> list[int]:
    last_id, used_ids, seen, unique_ids = max(ids, default=0), set(ids), set(), []
    for old_id in ids:
        if old_id in seen:
            last_id = find_free_id(last_id, used_ids)
        unique_ids.append(last_id if old_id in seen else old_id)
        seen.add(old_id)
    return unique_ids


def _repair_entry_ids(entries: Sequence[Entry], repairs: list[Event]) -> dict[int, Entry]:
    entries_by_id = {}
    for entry, new_id in zip(entries, _deduplicate_ids([entry.id for entry in entries]), strict=True):
        if new_id != entry.id:
            repairs.append(events.EntryIdReassigned(entry))
        entries_by_id[new_id] = entry if new_id == entry.id else replace(entry, id=new_id)
    return entries_by_id


def _repair_parents(entries: dict[int, Entry], repairs: list[Event]) -> None:
    for entry in list(entries.values()):
        parent = entries.get(entry.parent or 0)
        if entry.place != Area.INSIDE and entry.parent is not None:
            entries[entry.id] = replace(entry, parent=None)
            repairs.append(events.ParentCleared(entry))
        elif entry.place == Area.INSIDE and not (parent and parent.item.is_container and parent.quantity == 1):
            entries[entry.id] = replace(entry, place=Area.CARRIED, parent=None)
            repairs.append(events.InvalidParentRepaired(entry))


def _repair_cycles(entries: dict[int, Entry], repairs: list[Event]) -> None:
    for entry_id in [entry.id for entry in entries.values() if entry.parent is not None]:
        ancestry = [entry_id]
        while (parent_id := entries[ancestry[-1]].parent) is not None:
            if parent_id in ancestry:
                repairs.append(events.ContainerCycleRepaired(entries[ancestry[-1]]))
                entries[ancestry[-1]] = replace(entries[ancestry[-1]], place=Area.CARRIED, parent=None)
                break
            ancestry.append(parent_id)
            if len(ancestry) > MAX_CONTAINER_DEPTH + 1:
                raise EntryTooDeepError(entries[entry_id].item)
