"""Reasons why an edit or a placement is rejected."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from haversack.core.errors import HaversackError
from haversack.engine.result import Destination, Event
from haversack.model.character import Character
from haversack.model.item import Entry, Item
from haversack.model.rules.attributes import Size
from haversack.model.rules.coins import Denomination
from haversack.model.rules.regions import Region
from haversack.model.rules.rule_set import RuleSet


class EditError(HaversackError):
    """An edit is impossible. The sheet is unchanged."""


class ItemError(EditError):
    item: Item


# Limits


class EntryLimitError(EditError): ...


class QuantityLimitError(ItemError): ...


class InconsistentSheetError(EditError):
    """The edit produced a sheet that opening would reject or repair, which is a bug in the edit."""

    repair: Event | None


class CharacterLimitError(EditError): ...


class ContainerDepthError(EditError): ...


class EntryTooDeepError(ItemError): ...


class StaleEditError(EditError):
    """The result was computed from a snapshot that is no longer current."""


# Placement


class PackDroppedError(EditError): ...


class HandOnlyError(ItemError): ...


class MissingPlaceError(EditError):
    destination: Destination


class UnknownRegionError(EditError):
    rules: RuleSet
    name: str


class NotATrinketError(EditError):
    region: Region


class TrinketsFullError(ItemError):
    destination: Destination


class NoHandsError(EditError):
    character: Character


class SlotLockedError(EditError):
    slot: int


class SlotRemovedError(EditError):
    slot: int


class FilledContainerInSlotError(ItemError): ...


class SpanTooLargeError(ItemError):
    span: int
    region: Region
    slot_count: int


class NotWearableError(ItemError): ...


class WrongSizeError(ItemError):
    item_size: Size
    wearer_size: Size


class AlreadyWornError(ItemError): ...


class WornLimitError(EditError): ...


class ContainerCycleError(ItemError): ...


class ContainerNotFoundError(EditError): ...


class NotAContainerError(EditError):
    entry: Entry


class ContainerNotEmptyError(ItemError): ...


class CapacityExceededError(ItemError):
    capacity: Fraction
    contents_weight: Fraction


class NoRoomError(EditError):
    destination: Destination


class NoOtherRoomError(EditError): ...


class NoRoomForDropError(EditError):
    entries: Sequence[Entry]
    region: Region


class RegionFullError(EditError):
    region: Region


class PartialFitError(EditError): ...


class SlotNeededError(EditError): ...


class HandNeededError(EditError): ...


# Entries


class EntryNotFoundError(EditError):
    entry_id: int


class EmptyDropError(EditError): ...


class ZeroCountError(EditError): ...


class DepletedError(ItemError): ...


class SplitRangeError(EditError):
    quantity: int


# Economy


class InsufficientFundsError(EditError):
    price: Fraction
    coins: Mapping[Denomination, int]
    rules: RuleSet


class InsufficientCoinsError(EditError):
    coin: Denomination
    count: int


class ExchangeTooSmallError(EditError):
    given: Denomination
    received: Denomination
    minimum_count: int


class MissingPriceError(EditError):
    name: str


class PriceTooSmallError(ItemError): ...


class NothingToSellError(EditError): ...


class IndivisibleCoinsError(EditError):
    character: Character
    share_count: int


class NoLockedSlotError(EditError): ...


class NoOwnedSlotError(EditError): ...


# Play


class UnknownStatError(EditError):
    rules_name: str
    stat_id: str
    known_ids: tuple[str, ...]


class MissingMaximumError(EditError):
    label: str


class NotDyingError(EditError): ...


class NoSpellSlotError(EditError):
    name: str
    level: int


class FeatureDepletedError(EditError):
    name: str


class NoAmmunitionError(ItemError): ...


class AttunementLimitError(EditError):
    limit: int


# Party


class DuplicatePileError(EditError): ...


class LastCharacterError(EditError): ...


class LevelUnreachableError(EditError): ...
