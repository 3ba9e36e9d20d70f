"""The display names of model objects and enum members."""

from collections.abc import Sequence
from fractions import Fraction

from haversack.core.i18n import N_, _
from haversack.engine.members import MemberKind
from haversack.engine.result import Destination
from haversack.engine.stats.equipment import SizeMismatch
from haversack.model.character import Character, CustomField
from haversack.model.item import Bulk, Entry, Item, ItemKind, ItemStack
from haversack.model.location import Area
from haversack.model.rules.regions import Region
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.numbers import format_full_precision, format_item_count

_KIND_NAMES = {
    ItemKind.WEAPON: N_("weapon"),
    ItemKind.ARMOUR: N_("armour"),
    ItemKind.SHIELD: N_("shield"),
    ItemKind.OUTFIT: N_("outfit"),
    ItemKind.AMMUNITION: N_("ammunition"),
    ItemKind.COIN: N_("coin"),
    ItemKind.GEM: N_("gem"),
    ItemKind.CONTAINER: N_("container"),
    ItemKind.GEAR: N_("gear"),
}
_BULK_NAMES = {
    Bulk.INSIGNIFICANT: N_("insignificant"),
    Bulk.MINOR: N_("minor"),
    Bulk.NORMAL: N_("normal"),
    Bulk.HEAVY: N_("heavy"),
}
_AREA_NAMES = {
    Area.BACKPACK: N_("Backpack"),
    Area.WORN: N_("Worn"),
    Area.TRINKETS: N_("Trinkets"),
    Area.CARRIED: N_("Carried"),
    Area.STASH: N_("Stash"),
    Area.INSIDE: N_("Inside"),
}
_DEFAULT_MEMBER_NAMES = {
    MemberKind.HIRELING: N_("Hireling"),
    MemberKind.MULE: N_("Mule"),
    MemberKind.PONY: N_("Pony"),
    MemberKind.HORSE: N_("Horse"),
    MemberKind.PILE: N_("Shared pile"),
}
_SIZE_MISMATCHES = {
    SizeMismatch.TOO_SMALL: (N_("too small: less effective"), N_("too small")),
    SizeMismatch.TOO_LARGE: (N_("too large: heavily penalised"), N_("too large")),
    SizeMismatch.UNUSABLE: (N_("far too large: unusable"), N_("far too large")),
}


def format_kind(kind: ItemKind) -> str:
    return _(_KIND_NAMES[kind])


def format_bulk(bulk: Bulk) -> str:
    return _(_BULK_NAMES[bulk])


def format_size_mismatch(mismatch: SizeMismatch, *, short: bool = False) -> str:
    return _(_SIZE_MISMATCHES[mismatch][short])


def get_default_member_name(kind: MemberKind) -> str:
    return _(_DEFAULT_MEMBER_NAMES[kind]) if kind in _DEFAULT_MEMBER_NAMES else ""


def format_character_name(character: Character) -> str:
    return character.name.strip() or _("Unnamed")


def format_size(size: Fraction, rules: RuleSet) -> str:
    return next((named.name for named in rules.sizes if named.number == size), format_full_precision(size))


def format_custom_value(field: CustomField) -> str:
    return f"{field.value}" if field.maximum is None else f"{field.value} / {field.maximum}"


def is_quantity_shown(stack: Entry | ItemStack) -> bool:
    return stack.quantity != 1 or stack.item.kind == ItemKind.COIN


def format_stack(stack: Entry | ItemStack) -> str:
    """Return text such as `Torch ×3`."""
    return f"{stack.item.name} ×{stack.quantity:,}" if is_quantity_shown(stack) else stack.item.name


def format_stacks(stacks: Sequence[Entry] | Sequence[ItemStack]) -> str:
    """Return the name of a single item, or the number of items."""
    return stacks[0].item.name if len(stacks) == 1 else format_item_count(len(stacks))


def format_destination(destination: Destination) -> str:
    match destination:
        case int():
            return _("slot {number}", number=destination)
        case Region():
            return destination.label
        case Item():
            return destination.name
        case Area():
            return _(_AREA_NAMES[destination])
    return _("the pile")
