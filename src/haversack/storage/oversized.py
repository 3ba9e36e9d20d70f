"""Brings a format 1 document within the limits, which the release that wrote it did not enforce on every edit."""

from itertools import count
from typing import Any

from haversack.core.file_errors import EntryCountError
from haversack.core.limits import MAX_ENTRIES, MAX_ID, MAX_QUANTITY
from haversack.engine.events import EntriesMovedToPile, OversizedStackSplit
from haversack.engine.result import Event

type JsonObject = dict[str, Any]

_MAX_ACCEPTED_ENTRIES = 2 * MAX_ENTRIES  # the excess fits in one pile


def split_excess(document: JsonObject) -> list[Event]:
    """Modify `document` in place. A malformed document is left for validation to report."""
    characters, events = document.get("characters"), list[Event]()
    if not _is_identified_list(characters):
        return events
    assert characters is not None
    for character in list(characters):
        entries, name = character.get("entries"), str(character.get("name") or "")
        if not _is_identified_list(entries) or not all(type(entry.get("quantity")) is int for entry in entries):
            continue
        entry_count = sum(max(1, -(-entry["quantity"] // MAX_QUANTITY)) for entry in entries)
        if entry_count > _MAX_ACCEPTED_ENTRIES:
            raise EntryCountError(name, entry_count)
        events += _split_stacks(entries)
        _renumber_oversized_ids(entries)
        if excess := _extract_excess(entries):
            pile_id = max(other["id"] for other in characters) + 1
            characters.append({"id": pile_id, "name": name, "role": "pile", "entries": excess})
            events.append(EntriesMovedToPile(name, len(excess)))
    _renumber_oversized_ids(characters)
    return events


def _is_identified_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(v, dict) and type(v.get("id")) is int for v in value)


def _split_stacks(entries: list[JsonObject]) -> list[Event]:
    events, new_ids = list[Event](), count(max((entry["id"] for entry in entries), default=0) + 1)
    for entry in [
        entry for entry in entries if entry["quantity"] > MAX_QUANTITY and isinstance(entry.get("item"), dict)
    ]:
        events.append(OversizedStackSplit(str(entry["item"].get("name")), entry["quantity"]))
        while entry["quantity"] > MAX_QUANTITY:
            entry["quantity"] -= MAX_QUANTITY
            entries.append(entry | {"id": next(new_ids), "quantity": MAX_QUANTITY})
    return events


def _renumber_oversized_ids(records: list[JsonObject]) -> None:
    used_ids = {record["id"] for record in records}
    free_ids = (candidate for candidate in count(1) if candidate not in used_ids)
    new_ids = {old_id: next(free_ids) for old_id in sorted(used_ids) if MAX_ID < old_id < 2 * MAX_ID}
    for record in records if new_ids else ():
        record |= {
            key: new_ids.get(record[key], record[key]) for key in ("id", "parent") if type(record.get(key)) is int
        }


def _extract_excess(entries: list[JsonObject]) -> list[JsonObject]:
    """Remove the last entries past the limit, from the stash first, and never a filled container."""
    if len(entries) <= MAX_ENTRIES:
        return []
    parent_ids = {entry["parent"] for entry in entries if type(entry.get("parent")) is int}
    candidates = sorted(entries, key=lambda entry: (entry["id"] not in parent_ids, entry.get("place") == "stash"))
    excess_objects = set(map(id, candidates[MAX_ENTRIES:]))
    entries[:] = (entry for entry in entries if id(entry) not in excess_objects)
    return [entry | {"place": "stash", "parent": None} for entry in candidates[MAX_ENTRIES:]]
