"""The layout and capacity of pack animals."""

from typing import Annotated

from haversack.core.numbers import ONE
from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, Key, Label, PositiveAmount
from haversack.model.rules.regions import RegionRole, SlotCount


class AnimalKind(FrozenModel):
    id: Key
    carries: PositiveAmount = ONE  # multiplies every threshold
    slots: SlotCount | None = None  # default: as many as a person has outside the hands


class AnimalRules(FrozenModel):
    """An animal has no hands and no fast-access regions."""

    labels: frozendict[RegionRole, Label] = frozendict(
        {
            RegionRole.BACKPACK: "Saddlebags",
            RegionRole.WORN: "Saddle",
            RegionRole.TRINKETS: "Saddle pouch",
            RegionRole.CARRIED: "Lashed on",
        }
    )
    kinds: Annotated[tuple[AnimalKind, ...], SHORT_LIST] = ()

    def find_kind(self, kind_id: str | None) -> AnimalKind | None:
        return next((kind for kind in self.kinds if kind.id == kind_id), None)
