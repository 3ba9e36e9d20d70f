"""The edits that apply a draft to a sheet."""

from collections import defaultdict
from collections.abc import Mapping

from haversack.core.import_errors import InvalidRowError, UnresolvedAmbiguityError
from haversack.engine.character import update_character
from haversack.engine.import_events import AttributeNotImported
from haversack.engine.inventory.edits import add_stacks
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.engine.result import EditResult, Event
from haversack.engine.summaries import SourceImported
from haversack.formats.importers.columns import SHARED_PILE_OWNER, UNNAMED_OWNER
from haversack.formats.importers.draft import ImportDraft
from haversack.formats.importers.matching import RowMatch, match_rows
from haversack.formats.importers.nesting import nest_stacks
from haversack.formats.importers.registry import read_source
from haversack.model.sheet import Sheet
from haversack.storage.catalogue import Catalogue


def import_source(sheet: Sheet, character_id: int, data: bytes, name: str) -> EditResult:
    """Read `data`, and apply its profile and its items."""
    draft = read_source(data, name, Catalogue(sheet.rules))
    profile_result = apply_profile(sheet, character_id, draft)
    items_result = apply_items(profile_result.sheet, character_id, draft, match_rows(draft))
    return items_result._replace(source=sheet, events=profile_result.events + items_result.events)


def apply_profile(sheet: Sheet, character_id: int, draft: ImportDraft) -> EditResult:
    """Set the name, scores, size, speed and notes that the source has."""
    profile, rules, events = dict(draft.profile), sheet.rules, list[Event]()
    if "size" in profile:
        profile["size"] = rules.parse_size(str(profile["size"]))
    if isinstance(scores := profile.get("attributes"), Mapping) and scores:
        events += [AttributeNotImported(a, rules) for a in rules.list_load_attributes() if a.storage_key not in scores]
    result = update_character(sheet, character_id, SourceImported(draft.source_name), **profile)
    return result._replace(events=tuple(events))


def apply_items(sheet: Sheet, character_id: int, draft: ImportDraft, matches: list[RowMatch]) -> EditResult:
    """Add each row to its owner, who joins the party if absent.

    `character_id` receives the rows without an owner. If there are none, and no row names it, it also receives those
    of the first unknown owner, provided that it is blank or that there is no other owner.
    """
    _require_resolved(draft, matches)
    groups, summary = _group_by_owner(matches), SourceImported(draft.source_name)
    target = sheet.get_character(character_id)
    is_blank = not (target.name or target.entries)
    is_available = (len(groups) == 1 or is_blank) and not {"", target.name.casefold()} & groups.keys()
    updated, events, placed_ids = sheet, list[Event](), tuple[int, ...]()
    for owner_key, owner_matches in groups.items():
        owner_id = _find_owner_id(updated, owner_key) if owner_key else character_id
        if owner_id is None:
            is_pile = owner_key == SHARED_PILE_OWNER.casefold()
            if is_available and not is_pile:
                owner_id, is_available = character_id, False
            else:
                updated = add_member(updated, MemberKind.PILE if is_pile else MemberKind.CHARACTER).sheet
                owner_id = updated.characters[-1].id
            if owner_id != character_id or is_blank:
                updated = update_character(updated, owner_id, summary, name=owner_matches[0].row.owner).sheet
        stacks, nesting_events = nest_stacks(owner_matches)
        result = add_stacks(updated, owner_id, stacks)
        updated, placed_ids = result.sheet, result.placed_ids if owner_id == character_id else placed_ids
        events += [*nesting_events, *result.events]
    return EditResult(sheet, updated, summary, tuple(events), placed_ids)


def _require_resolved(draft: ImportDraft, matches: list[RowMatch]) -> None:
    row_errors = [(match.row.label, match.error) for match in matches if match.error]
    other_count = len(draft.ambiguities) + len(row_errors) - 1
    if draft.ambiguities:
        raise UnresolvedAmbiguityError(other_count, draft.ambiguities[0])
    if row_errors:
        raise InvalidRowError(other_count, *row_errors[0])


def _group_by_owner(matches: list[RowMatch]) -> dict[str, list[RowMatch]]:
    groups = defaultdict(list)
    for match in matches:
        if match.stacks:
            groups[match.row.owner.casefold()].append(match)
    return groups


def _find_owner_id(sheet: Sheet, owner_key: str) -> int | None:
    return next((c.id for c in sheet.characters if (c.name.strip() or UNNAMED_OWNER).casefold() == owner_key), None)
