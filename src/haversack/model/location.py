"""The location of an entry."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from pydantic import PlainValidator, WithJsonSchema

from haversack.core.errors import InvalidPlaceError


class Area(StrEnum):
    """A place that is not a numbered slot."""

    BACKPACK = auto()
    WORN = auto()
    TRINKETS = auto()
    CARRIED = auto()
    STASH = auto()
    INSIDE = auto()


_AREAS = frozendict({area.value: area for area in Area})


def _parse_place(value: object) -> int | Area:
    if type(value) is int and value >= 1:
        return value
    if isinstance(value, str) and value in _AREAS:
        return _AREAS[value]
    raise InvalidPlaceError(tuple(_AREAS))


Place = Annotated[
    int | Area,
    PlainValidator(_parse_place),
    WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 1}, {"enum": list(_AREAS)}]}),
]


class Location(NamedTuple):
    """A slot number, an area, or the inside of the container entry `parent`."""

    place: int | Area
    parent: int | None = None

    @staticmethod
    def from_container(container_id: int) -> Location:
        return Location(Area.INSIDE, container_id)


BACKPACK = Location(Area.BACKPACK)
WORN = Location(Area.WORN)
TRINKETS = Location(Area.TRINKETS)
CARRIED = Location(Area.CARRIED)
STASH = Location(Area.STASH)
