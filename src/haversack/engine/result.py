"""The result of an edit."""

from collections.abc import Callable
from typing import NamedTuple

from haversack.core.record import Record
from haversack.model.character import Role
from haversack.model.item import Item
from haversack.model.location import Area
from haversack.model.rules.regions import Region
from haversack.model.sheet import Sheet

# A location resolved for display: a slot number, a region, a container, an area that the rule set lacks,
# or the role of a character that has no regions.
type Destination = int | Region | Item | Area | Role


class Event(Record):
    """A side effect of an edit."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    __hash__ = None  # type: ignore[assignment]


class Summary(Event):
    """The operation that the user requested. It labels the undo step."""


class EditResult(NamedTuple):
    source: Sheet  # the snapshot that the edit ran on
    sheet: Sheet
    summary: Summary
    events: tuple[Event, ...] = ()
    placed_ids: tuple[int, ...] = ()  # the entries that the edit placed on request, for the UI to select


type Edit = Callable[[Sheet], EditResult]
