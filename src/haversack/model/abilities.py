"""What a player adds to a character: skills, features, spells and attacks."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from haversack.core.errors import ChargesExceedMaximumError
from haversack.model.base import FrozenModel
from haversack.model.fields import Bonus, Count, DiceText, Flag, Key, Name, Notes, ShortLine
from haversack.model.modifiers import Modifiers


class ResourceState(FrozenModel):
    current: Count | None = None  # None is the initial value, which follows the maximum
    maximum: Count = 0  # used if the rule set has no expression for it


class CustomSkill(FrozenModel):
    name: Name
    rating: Bonus = 0
    tag: Key | None = None


class Feature(FrozenModel):
    name: Name
    uses: Count = 0
    max_uses: Count = 0
    recharge: Key | None = None  # the id of a rest
    modifiers: Modifiers = ()
    active: Flag = True  # whether its modifiers apply
    notes: Notes = ""

    @model_validator(mode="after")
    def _validate_uses(self) -> Self:
        if self.uses > self.max_uses:
            raise ChargesExceedMaximumError(self.max_uses)
        return self


class Spell(FrozenModel):
    name: Name
    level: Annotated[int, Field(strict=True, ge=0, le=20)] = 0  # level 0 needs no slot
    prepared: Flag = True
    dice: DiceText = ""  # damage or healing
    notes: Notes = ""


class CustomAttack(FrozenModel):
    name: Name
    attribute: Key | None = None
    proficient: Flag = True
    attack_bonus: Bonus = 0  # to hit only
    damage: DiceText = ""
    adds_modifier: Flag = True  # whether the attribute's modifier is added to the damage
    damage_type: ShortLine = ""
    range: ShortLine = ""


type Ability = CustomSkill | Feature | Spell | CustomAttack

# The field of Character that holds each type.
ABILITY_FIELDS: frozendict[type[Ability], str] = frozendict(
    {CustomSkill: "skills", Feature: "features", Spell: "spells", CustomAttack: "attacks"}
)
