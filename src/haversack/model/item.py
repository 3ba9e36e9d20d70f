"""Items, and quantities of them with or without a location."""

from copy import replace
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Self

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema, model_validator

from haversack.core.errors import ChargesExceedMaximumError, InvalidBulkError, NegativeValueError, NotANumberError
from haversack.core.numbers import ZERO, parse_number, serialise_number
from haversack.model.base import FrozenModel
from haversack.model.fields import (
    Amount,
    Bonus,
    Count,
    DiceText,
    Flag,
    Id,
    Key,
    Line,
    Name,
    Notes,
    PositiveAmount,
    PositiveCount,
    Score,
    ShortLine,
)
from haversack.model.location import Location, Place
from haversack.model.modifiers import Modifiers


class ItemKind(StrEnum):
    WEAPON = auto()
    ARMOUR = auto()
    SHIELD = auto()
    OUTFIT = auto()
    AMMUNITION = auto()
    COIN = auto()
    GEM = auto()
    CONTAINER = auto()
    GEAR = auto()


WEARABLE_KINDS = (ItemKind.ARMOUR, ItemKind.OUTFIT)
WIELDED_KINDS = (ItemKind.WEAPON, ItemKind.SHIELD)
SIZED_KINDS = WEARABLE_KINDS + WIELDED_KINDS


class Bulk(StrEnum):
    INSIGNIFICANT = auto()
    MINOR = auto()
    NORMAL = auto()
    HEAVY = auto()


class Supply(StrEnum):
    LIGHT = auto()
    FOOD = auto()
    WATER = auto()


class StowRole(StrEnum):
    """The roles of the regions that a worn item can stand for."""

    FAST = auto()
    BACKPACK = auto()


_BULKS = frozendict({bulk.value: bulk for bulk in Bulk})


def _parse_bulk(value: object) -> Bulk | Fraction:
    if isinstance(value, str) and value in _BULKS:
        return _BULKS[value]
    try:
        slot_count = parse_number(value)
    except NotANumberError, NegativeValueError:
        slot_count = None
    if slot_count is None or slot_count < 0:
        raise InvalidBulkError(value, tuple(_BULKS))
    return slot_count or Bulk.INSIGNIFICANT


BulkRating = Annotated[
    Bulk | Fraction,
    PlainValidator(_parse_bulk, json_schema_input_type=str),
    PlainSerializer(lambda bulk: str(bulk) if isinstance(bulk, str) else serialise_number(bulk)),
    WithJsonSchema({"type": ["string", "number"], "description": f"{', '.join(Bulk)}, or a number of slots"}),
]


class ItemIdentity(FrozenModel):
    """What an unidentified item really is."""

    name: Name
    notes: Notes = ""
    price: Amount | None = None


class Item(FrozenModel):
    """Bulk and Load-Points are per stack; weight (lb) and price are per piece. A missing rating is derived."""

    name: Name
    kind: ItemKind = ItemKind.GEAR
    stack: PositiveCount = 1
    bulk: BulkRating | None = None
    load_points: Amount | None = None
    weight: Amount | None = None
    price: Amount | None = None
    size: PositiveAmount | None = None
    armour_bonus: Score = 0
    dex_cap: Score | None = None
    strength_needed: Score = 0
    ac_bonus: Bonus = 0
    speed_bonus: Bonus = 0
    max_load_bonus: Amount = ZERO
    bonus_raises_all: Flag = False
    consumable: Flag = False
    restock: Flag = False  # stays on the sheet when it is used up
    supply: Supply | None = None
    urgent: Flag = False
    two_handed: Flag = False
    ammunition: Line = ""  # the name of what it shoots
    damage: DiceText = ""
    versatile_damage: DiceText = ""  # with both hands
    damage_type: ShortLine = ""
    range: ShortLine = ""
    finesse: Flag = False
    ranged: Flag = False
    properties: ShortLine = ""  # those that change no number
    proficient: Flag = True
    attack_bonus: Bonus = 0  # to hit and to damage
    modifiers: Modifiers = ()  # apply while it is worn or held
    needs_attunement: Flag = False
    attuned: Flag = False
    recharge: Key | None = None  # the id of a rest
    recharge_dice: DiceText = ""  # empty restores all charges
    identity: ItemIdentity | None = None
    stows_in: StowRole | None = None  # where a drop on it goes while it is worn
    hand_only: Flag = False
    bearers: PositiveCount = 1
    charges: Count = 0
    max_charges: Count = 0
    capacity: Amount | None = None
    weightless: Flag = False
    contents_weight: Amount | None = None
    icon: Line = ""
    notes: Notes = ""

    @property
    def is_container(self) -> bool:
        return self.kind == ItemKind.CONTAINER

    @property
    def is_consumed_by_use(self) -> bool:
        return self.consumable or self.kind == ItemKind.AMMUNITION

    @property
    def is_expendable(self) -> bool:
        return self.is_consumed_by_use or self.max_charges > 0

    @property
    def has_fixed_contents_load(self) -> bool:
        """Whether the load of a filled container is independent of its contents."""
        return self.weightless or self.contents_weight is not None

    def shoots(self, other: Item) -> bool:
        """The last word decides, so that a crossbow also shoots a "Silvered bolt"."""
        words, name = self.ammunition.casefold().split(), other.name.casefold()
        if other.kind != ItemKind.AMMUNITION or not words:
            return bool(words) and name.removesuffix("s") == " ".join(words).removesuffix("s")
        return words[-1].removesuffix("s") in name

    @model_validator(mode="after")
    def _validate_charges(self) -> Self:
        if self.charges > self.max_charges:
            raise ChargesExceedMaximumError(self.max_charges)
        return self


class Entry(FrozenModel):
    """A quantity of an item at a location on a character."""

    id: Id
    place: Place
    parent: Id | None = None
    quantity: Count
    item: Item

    @property
    def location(self) -> Location:
        return Location(self.place, self.parent)


class ItemStack(FrozenModel):
    """A quantity of an item that belongs to no character yet: from the catalogue, an import or the clipboard."""

    item: Item
    quantity: Count = 1
    place: int | str | None = None  # the requested slot number, or a region's id, label or role
    place_is_hint: bool = False  # if true, placing it elsewhere is not reported
    contents: tuple[ItemStack, ...] = ()

    def end_attunement(self) -> ItemStack:
        item = replace(self.item, attuned=False) if self.item.attuned else self.item
        return replace(self, item=item, contents=tuple(stack.end_attunement() for stack in self.contents))
