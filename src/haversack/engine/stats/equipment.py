"""The items that a character wears and holds."""

from copy import replace
from enum import Enum, auto
from typing import NamedTuple

from haversack.core.numbers import ONE, ZERO
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.layout import CharacterLayout
from haversack.model.character import Character
from haversack.model.item import WIELDED_KINDS, Item, ItemKind
from haversack.model.location import WORN, Location
from haversack.model.modifiers import ModifierOperation
from haversack.model.rules.regions import RegionRole
from haversack.model.rules.rule_set import RuleSet


class Equipment(NamedTuple):
    worn: list[Item]
    held: list[Item]
    armour: Item | None
    active: list[Item]  # the items whose bonuses apply: worn, or held except armour and all but the best shield


def is_effective(item: Item, rules: RuleSet) -> bool:
    """Whether the item's magic works, given its attunement."""
    return item.attuned or not item.needs_attunement or rules.attunement_limit is None


def count_attuned_items(character: Character) -> int:
    return sum(entry.item.attuned and entry.item.needs_attunement and entry.quantity > 0 for entry in character.entries)


def _suppress_magic(item: Item, rules: RuleSet) -> Item:
    """An item that lacks attunement keeps only its armour bonus, and its disadvantages such as noise."""
    if is_effective(item, rules):
        return item
    modifiers = tuple(modifier for modifier in item.modifiers if modifier.operation is ModifierOperation.DISADVANTAGE)
    return replace(item, ac_bonus=0, speed_bonus=0, max_load_bonus=ZERO, modifiers=modifiers)


def find_equipment(index: InventoryIndex) -> Equipment:
    worn = [_suppress_magic(entry.item, index.rules) for entry in index.get_entries_at(WORN) if entry.quantity]
    hand_slots = index.layout.get_slots(RegionRole.HANDS)
    held_entries = {entry.id: entry for slot in hand_slots for entry in index.get_entries_at(Location(slot))}
    held = [_suppress_magic(entry.item, index.rules) for entry in held_entries.values() if entry.quantity]
    shields = sorted((i for i in held if i.kind == ItemKind.SHIELD), key=lambda i: -i.armour_bonus - i.ac_bonus)
    others = [item for item in held if item.kind not in (ItemKind.SHIELD, ItemKind.ARMOUR)]
    armour = next((item for item in worn if item.kind == ItemKind.ARMOUR), None)
    return Equipment(worn, held, armour, worn + shields[:1] + others)


def has_both_hands_for_one_item(layout: CharacterLayout, equipment: Equipment) -> bool:
    """Whether the other held items leave two hands free. Ammunition takes no hand of its own."""
    held_count = sum(item.kind != ItemKind.AMMUNITION for item in equipment.held)
    return len(layout.get_slots(RegionRole.HANDS)) - (held_count - 1) >= 2


class SizeMismatch(Enum):
    TOO_SMALL = auto()
    TOO_LARGE = auto()
    UNUSABLE = auto()


def find_size_mismatch(layout: CharacterLayout, item: Item) -> SizeMismatch | None:
    """Compare the size of a weapon or shield with the wielder's."""
    rules = layout.rules
    if not rules.fit or item.kind not in WIELDED_KINDS:
        return None
    ratio = rules.get_nearest_size(item.size or ONE).number / layout.size.number
    if ratio >= rules.fit.unusable_at:
        return SizeMismatch.UNUSABLE
    return SizeMismatch.TOO_LARGE if ratio > 1 else SizeMismatch.TOO_SMALL if ratio < 1 else None
