"""The check that an edited sheet would reopen unchanged."""

from copy import replace

from haversack.core.limits import MAX_CHARACTERS, MAX_ENTRIES, MAX_ID, MAX_QUANTITY
from haversack.engine import errors
from haversack.engine.inventory.index import get_index
from haversack.engine.inventory.layout import CharacterLayout
from haversack.engine.repair import repair_sheet
from haversack.engine.stats.equipment import count_attuned_items
from haversack.model.character import Character
from haversack.model.item import Entry
from haversack.model.location import TRINKETS, WORN
from haversack.model.sheet import Sheet


def validate_sheet(sheet: Sheet, previous: Sheet | None = None) -> None:
    """Raise if `sheet` is past a limit or needs repair. What it shares with the valid `previous` is not checked."""
    if len(sheet.characters) > MAX_CHARACTERS:
        raise errors.CharacterLimitError
    old_characters = {c.id: c for c in previous.characters} if previous and previous.rules is sheet.rules else {}
    characters = []
    for character in sheet.characters:
        if len(character.entries) > MAX_ENTRIES:
            raise errors.EntryLimitError
        old = old_characters.get(character.id)
        if old and character is not old:
            _validate_attunement(character, old, sheet.rules.attunement_limit)
        entries = _list_affected_entries(sheet, character, old) if old else character.entries
        if oversized := next((entry for entry in entries if entry.quantity > MAX_QUANTITY), None):
            raise errors.QuantityLimitError(oversized.item)
        if character.id > MAX_ID or any(entry.id > MAX_ID for entry in entries):
            raise errors.InconsistentSheetError(None)
        characters.append(replace(character, entries=entries))
    if repairs := repair_sheet(replace(sheet, characters=tuple(characters))).events:
        raise errors.InconsistentSheetError(repairs[0])


def _validate_attunement(character: Character, old: Character, limit: int | None) -> None:
    """A character who is past the limit after a change of rules has a warning, and cannot attune to more."""
    if limit is not None and max(limit, count_attuned_items(old)) < count_attuned_items(character):
        raise errors.AttunementLimitError(limit)


def _list_affected_entries(sheet: Sheet, character: Character, old: Character) -> tuple[Entry, ...]:
    """Return the changed entries, and the entries that their validity depends on or affects."""
    if character is old:
        return ()
    index = get_index(character, sheet.rules)
    is_same_layout = character.size == old.size and index.layout.slots == CharacterLayout(old, sheet.rules).slots
    if not is_same_layout or len(index.entries) != len(character.entries):
        return character.entries
    unchanged = set(map(id, old.entries))
    changed = [entry for entry in character.entries if id(entry) not in unchanged]
    removed_ids = {entry.id for entry in old.entries} - index.entries.keys()
    locations = {*index.get_covered_locations(entry) for entry in changed}
    limited_locations = (where for where in locations if isinstance(where.place, int) or where in (WORN, TRINKETS))
    affected = [
        *changed,
        *[*index.get_entries_at(location) for location in limited_locations],
        *[*index.iter_descendants(entry) for entry in changed],
        *(entry for entry in character.entries if entry.parent in removed_ids),
    ]
    return tuple(index.sort_entries({outer.id: outer for e in affected for outer in index.get_ancestry(e)}.values()))
