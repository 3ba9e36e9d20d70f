"""Side effects that are reported to the user."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from haversack.core.errors import HaversackError
from haversack.engine.result import Destination, Event
from haversack.model.character import Character
from haversack.model.item import Entry, Item
from haversack.model.rules.coins import Denomination
from haversack.model.rules.regions import Region
from haversack.model.rules.rule_set import RuleSet


class EntryRelocated(Event):
    """An entry was placed automatically, because `reason` excluded its previous or requested location."""

    entry: Entry
    destinations: Sequence[Destination]
    reason: HaversackError


class EntriesSwapped(Event):
    entries: Sequence[Entry]
    destination: Destination


class RemainderKept(Event):
    entry: Entry
    destination: Destination


class WornItemReplaced(Event):
    item: Item
    destination: Destination


class DepletedEntryStashed(Event):
    item: Item
    destination: Destination


class DepletedEntryRemoved(Event):
    item: Item


class OverfullContainerKept(Event):
    error: HaversackError


class RegionRepacked(Event):
    region: Region


class SearchLimitReached(Event):
    """A solver stopped before it proved its solution optimal."""


class PricePaid(Event):
    price: Fraction
    rules: RuleSet


class CoinRemainderKept(Event):
    coins: Mapping[Denomination, int]


class UserRulesSaved(Event):
    rules: RuleSet


class ValueChanged(Event):
    label: str
    before: int
    after: int


class CounterConverted(Event):
    counter_label: str
    target_label: str


class MemberEvent(Event):
    """An event of one member, from an edit that affects several."""

    character: Character
    event: Event


# Repairs of a file that was edited by hand


class CharacterIdReassigned(Event):
    character: Character


class EntryIdReassigned(Event):
    entry: Entry


class ParentCleared(Event):
    entry: Entry


class InvalidParentRepaired(Event):
    entry: Entry


class ContainerCycleRepaired(Event):
    entry: Entry


class OversizedStackSplit(Event):
    item_name: str
    quantity: int


class EntriesMovedToPile(Event):
    character_name: str
    count: int
