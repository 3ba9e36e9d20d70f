"""A member of the party."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from haversack.core.limits import (
    MAX_ABILITIES,
    MAX_AMOUNT,
    MAX_CUSTOM_FIELDS,
    MAX_ENTRIES,
    MAX_PORTRAIT_LENGTH,
    MAX_STATS,
)
from haversack.core.numbers import ONE, ZERO
from haversack.model.abilities import CustomAttack, CustomSkill, Feature, ResourceState, Spell
from haversack.model.base import FrozenModel
from haversack.model.fields import (
    Amount,
    Bonus,
    Count,
    Flag,
    Id,
    Key,
    Line,
    Name,
    Notes,
    PositiveAmount,
    PositiveCount,
    Score,
    SignedAmount,
)
from haversack.model.item import Entry


class Role(StrEnum):
    CHARACTER = auto()
    HIRELING = auto()
    ANIMAL = auto()
    PILE = auto()


class Capabilities(NamedTuple):
    """What a role can do. Code tests these, never the role."""

    carries_load: bool  # has a size, regions, a load and a speed; otherwise every entry is in the stash
    has_hands: bool  # and a belt; otherwise it has the layout of an animal
    is_person: bool  # is named on creation, and shares in coins by default


_CAPABILITIES = frozendict(
    {
        Role.CHARACTER: Capabilities(carries_load=True, has_hands=True, is_person=True),
        Role.HIRELING: Capabilities(carries_load=True, has_hands=True, is_person=True),
        Role.ANIMAL: Capabilities(carries_load=True, has_hands=False, is_person=False),
        Role.PILE: Capabilities(carries_load=False, has_hands=False, is_person=False),
    }
)


class CustomField(FrozenModel):
    """A user-defined field: a counter if `value` is an integer, else a line of text."""

    label: Name
    value: Annotated[int, Field(strict=True, ge=-MAX_AMOUNT, le=MAX_AMOUNT)] | Line = 0
    maximum: Count | None = None


_SHORT_MAPPING = Field(max_length=200)
_ABILITY_LIST = Field(max_length=MAX_ABILITIES, fail_fast=True)


class Character(FrozenModel):
    """Values that the current rule set does not declare are kept, for a switch back."""

    id: Id
    name: Line = ""
    role: Role = Role.CHARACTER
    animal_kind: Key | None = None  # the id of an AnimalKind, which a rule set may lack
    description: Line = ""
    size: PositiveAmount = ONE
    powerful_build: Flag = False
    speed: Score = 30
    attributes: Annotated[frozendict[Name, Bonus], Field(max_length=100)] = frozendict()
    stats: Annotated[frozendict[Key, SignedAmount], Field(max_length=4 * MAX_STATS)] = frozendict()  # inputs and ranks
    details: Annotated[frozendict[Key, Line], _SHORT_MAPPING] = frozendict()
    resources: Annotated[frozendict[Key, ResourceState], _SHORT_MAPPING] = frozendict()
    conditions: Annotated[frozendict[Key, PositiveCount], _SHORT_MAPPING] = frozendict()  # the level of each
    casting_attribute: Key | None = None
    skills: Annotated[tuple[CustomSkill, ...], _ABILITY_LIST] = ()
    features: Annotated[tuple[Feature, ...], _ABILITY_LIST] = ()
    spells: Annotated[tuple[Spell, ...], _ABILITY_LIST] = ()
    attacks: Annotated[tuple[CustomAttack, ...], _ABILITY_LIST] = ()
    ac_bonus: Bonus = 0
    speed_bonus: Bonus = 0
    max_load_bonus: Amount = ZERO
    bonus_raises_all: Flag = False
    locked_slots: Count = 0
    pack_dropped: Flag = False
    fields: Annotated[tuple[CustomField, ...], Field(max_length=MAX_CUSTOM_FIELDS, fail_fast=True)] = ()
    notes: Notes = ""
    entries: Annotated[tuple[Entry, ...], Field(max_length=MAX_ENTRIES, fail_fast=True)] = ()
    portrait: Annotated[str, StringConstraints(max_length=MAX_PORTRAIT_LENGTH)] = ""

    @property
    def capabilities(self) -> Capabilities:
        return _CAPABILITIES[self.role]
