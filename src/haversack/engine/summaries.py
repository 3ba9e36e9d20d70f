"""One Summary class for each kind of edit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from haversack.engine.members import MemberKind
from haversack.engine.result import Summary
from haversack.model.character import Character
from haversack.model.item import Entry, Item, ItemStack
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.coins import Denomination
from haversack.model.rules.levels import Level
from haversack.model.rules.rule_set import RuleSet

# Inventory


class ItemsSummary(Summary):
    stacks: Sequence[Entry] | Sequence[ItemStack]


class ItemsAdded(ItemsSummary): ...


class ItemsDuplicated(ItemsSummary): ...


class ItemsPacked(ItemsSummary): ...


class ItemsTakenOff(ItemsSummary): ...


class ItemsDeleted(ItemsSummary): ...


class ItemsCut(ItemsSummary): ...


class ItemsMoved(ItemsSummary):
    count: int | None = None  # set if only part of a stack moved


class ItemsWorn(ItemsMoved): ...


class ItemsStashed(ItemsMoved): ...


class ItemsGiven(ItemsSummary):
    recipient: Character


class ItemEdited(Summary):
    item: Item


class ItemUsed(Summary):
    item: Item


class ItemDrawn(Summary):
    item: Item


class StackSplit(Summary):
    item: Item


class QuantitySet(Summary):
    item: Item
    quantity: int


class InventoryTidied(Summary): ...


class LoadLightened(Summary):
    level: Level


# Economy


class ItemsBought(ItemsSummary):
    price: Fraction
    rules: RuleSet


class ItemsSold(ItemsSummary):
    price: Fraction
    rules: RuleSet


class CoinsGained(Summary):
    coins: Mapping[Denomination, int]


class CoinsPaid(Summary):
    price: Fraction
    rules: RuleSet


class CoinsExchanged(Summary):
    given: Mapping[Denomination, int]
    received: Mapping[Denomination, int]


class CoinsConsolidated(Summary): ...


class CoinsSplit(Summary):
    share: Mapping[Denomination, int]


# Character


class NameEdited(Summary): ...


class DescriptionEdited(Summary): ...


class NotesEdited(Summary): ...


class DetailsEdited(Summary): ...


class CustomFieldsEdited(Summary): ...


class CustomFieldSet(Summary):
    label: str


class PortraitSet(Summary): ...


class PortraitRemoved(Summary): ...


class SpeedSet(Summary):
    speed: int


class AttributeSet(Summary):
    attribute: Attribute
    score: int


class SizeChanged(Summary):
    size: Fraction
    rules: RuleSet


class PackDropped(Summary): ...


class PackPickedUp(Summary): ...


class SlotBought(Summary): ...


class SlotReleased(Summary): ...


# Sheet


class MemberAdded(Summary):
    kind: MemberKind


class MembersImported(Summary):
    characters: Sequence[Character]


class MemberRemoved(Summary):
    character: Character


class RulesSwitched(Summary):
    rules: RuleSet


class RulesEdited(Summary): ...


class SheetRepaired(Summary): ...


class SourceImported(Summary):
    name: str


class FileReloaded(Summary):
    name: str


class BackupRestored(Summary):
    timestamp: float
