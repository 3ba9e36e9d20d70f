"""The regions of a character's inventory."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from haversack.core.limits import MAX_SLOTS
from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, Amount, Key, Label
from haversack.model.item import ItemKind
from haversack.model.location import Area, Location
from haversack.model.rules.attributes import Formula

SlotCount = Annotated[int, Field(strict=True, ge=1, le=MAX_SLOTS)]


class RegionRole(StrEnum):
    """Except for HANDS and FAST, each role has an Area of the same value."""

    HANDS = auto()
    FAST = auto()
    BACKPACK = auto()
    WORN = auto()
    TRINKETS = auto()
    CARRIED = auto()
    STASH = auto()


FAST_ACCESS_ROLES = (RegionRole.HANDS, RegionRole.FAST)
NUMBERED_ROLES = (*FAST_ACCESS_ROLES, RegionRole.BACKPACK)  # in the order of slot numbers


class Region(FrozenModel):
    id: Key
    label: Label
    role: RegionRole
    slots: SlotCount | None = None
    slots_by_size: frozendict[Label, SlotCount] = frozendict()
    slots_from: Formula | None = None
    slot_price: Amount | None = None
    counts: Annotated[tuple[ItemKind, ...], SHORT_LIST] = tuple(ItemKind)

    @property
    def is_numbered(self) -> bool:
        return self.slots is not None or self.slots_from is not None

    @property
    def location(self) -> Location:
        """The location of the entries of a region that is not numbered."""
        return Location(Area(self.role))
