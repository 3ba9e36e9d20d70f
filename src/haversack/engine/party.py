"""Edits that involve several members."""

from collections import Counter
from collections.abc import Sequence
from copy import replace

from haversack.core.limits import MAX_CHARACTERS
from haversack.engine import errors, summaries
from haversack.engine.economy.coins import adjust_coins, count_coins
from haversack.engine.events import CoinRemainderKept, MemberEvent
from haversack.engine.inventory.constraints import require_reachable
from haversack.engine.inventory.intake import receive_stacks
from haversack.engine.inventory.layout import CharacterLayout
from haversack.engine.inventory.refit import refit_inventory
from haversack.engine.inventory.transaction import begin_transaction
from haversack.engine.members import MemberKind, create_member
from haversack.engine.result import EditResult, Event
from haversack.model.character import Character
from haversack.model.ids import find_free_id
from haversack.model.rules.rule_set import RuleSet
from haversack.model.sheet import Sheet


def add_member(sheet: Sheet, kind: MemberKind, name: str = "") -> EditResult:
    character = create_member(kind, name)
    if not character.capabilities.carries_load and len(sheet.carriers) < len(sheet.characters):
        raise errors.DuplicatePileError
    return EditResult(sheet, _append_characters(sheet, [character]), summaries.MemberAdded(kind))


def import_members(sheet: Sheet, other: Sheet) -> EditResult:
    """Append the characters of `other`, converted to the rules of `sheet`."""
    converted = switch_rules(other, sheet.rules)
    merged = _append_characters(sheet, converted.sheet.characters)
    return EditResult(sheet, merged, summaries.MembersImported(other.characters), converted.events)


def _append_characters(sheet: Sheet, characters: Sequence[Character]) -> Sheet:
    if len(sheet.characters) + len(characters) > MAX_CHARACTERS:
        raise errors.CharacterLimitError
    members = {member.id: member for member in sheet.characters}
    for character in characters:
        new_id = find_free_id(max(members), members)
        members[new_id] = replace(character, id=new_id)
    return replace(sheet, characters=tuple(members.values()))


def remove_member(sheet: Sheet, character_id: int) -> EditResult:
    remaining = replace(sheet, characters=tuple(c for c in sheet.characters if c.id != character_id))
    if not remaining.carriers:
        raise errors.LastCharacterError
    return EditResult(sheet, remaining, summaries.MemberRemoved(sheet.get_character(character_id)))


def switch_rules(sheet: Sheet, rules: RuleSet) -> EditResult:
    characters, events = [], list[Event]()
    for character in sheet.characters:
        inventory = refit_inventory(character, rules, CharacterLayout(character, sheet.rules))
        characters.append(inventory.build_character())
        events += tag_member_events(sheet, character, inventory.events)
    switched = replace(sheet, rules=rules, characters=tuple(characters))
    return EditResult(sheet, switched, summaries.RulesSwitched(rules), tuple(events))


def tag_member_events(sheet: Sheet, character: Character, events: Sequence[Event]) -> Sequence[Event]:
    """Wrap `events` in MemberEvent if the sheet has several characters."""
    return events if len(sheet.characters) == 1 else [MemberEvent(character, event) for event in events]


def give_entries(
    sheet: Sheet, character_id: int, entry_ids: Sequence[int], recipient_id: int, count: int | None = None
) -> EditResult:
    giver, recipient = begin_transaction(sheet, character_id), begin_transaction(sheet, recipient_id)
    entries, stacks = giver.get_root_entries(entry_ids), []
    summary = summaries.ItemsGiven(entries, recipient.layout.character)
    if character_id == recipient_id:
        return EditResult(sheet, sheet, summary)
    require_reachable(giver, *entries)
    for entry in entries:
        detached = giver.detach_pieces(entry, count)
        stacks.append(giver.build_stack(detached).end_attunement())
        giver.delete_tree(detached)
    receive_stacks(recipient, stacks)
    return recipient.commit(giver.commit(sheet, summary).sheet, summary)._replace(source=sheet, placed_ids=())


def split_coins(sheet: Sheet, character_id: int, recipient_ids: Sequence[int]) -> EditResult:
    """Divide each denomination evenly among `recipient_ids`. The remainder stays with `character_id`."""
    giver, share_count = begin_transaction(sheet, character_id), len(recipient_ids)
    coins = count_coins(giver)
    share = Counter({coin: count // share_count for coin, count in coins.items()} if share_count else {})
    if not share.total():
        raise errors.IndivisibleCoinsError(giver.layout.character, share_count)
    other_ids, summary = [i for i in recipient_ids if i != character_id], summaries.CoinsSplit(share)
    adjust_coins(giver, {coin: -count * len(other_ids) for coin, count in share.items()})
    updated = giver.commit(sheet, summary).sheet
    for recipient_id in other_ids:
        recipient = begin_transaction(updated, recipient_id)
        adjust_coins(recipient, share)
        updated = recipient.commit(updated, summary).sheet
    remainder = {coin: count % share_count for coin, count in coins.items()}
    return EditResult(sheet, updated, summary, (CoinRemainderKept(remainder),) if any(remainder.values()) else ())
