"""Conditions, rests, health, attacks and spellcasting."""

from typing import Annotated

from pydantic import Field

from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, ExpressionText, Flag, Key, Line, Score
from haversack.model.modifiers import Modifiers, StatModifier
from haversack.model.rules.stats import Labelled

type _Keys = Annotated[tuple[Key, ...], Field(max_length=50, fail_fast=True)]


class Condition(Labelled):
    note: Line = ""
    modifiers: Modifiers = ()
    levels: Annotated[tuple[Modifiers, ...], SHORT_LIST] = ()  # cumulative

    @property
    def max_level(self) -> int:
        return len(self.levels) or 1

    def list_modifiers(self, level: int) -> list[StatModifier]:
        return [*self.modifiers, *[*modifiers for modifiers in self.levels[:level]]]


class Rest(Labelled):
    """Recharges the features and items whose `recharge` is its id, or is in `includes`."""

    includes: _Keys = ()
    resets: _Keys = ()
    restores: Annotated[frozendict[Key, ExpressionText], Field(max_length=50)] = frozendict()
    eases: _Keys = ()  # conditions that lose one level
    spends_hit_dice: Flag = False


class HitDiceRules(FrozenModel):
    resource: Key
    sides: ExpressionText
    bonus: ExpressionText = "0"


class DeathSaveRules(FrozenModel):
    stat: Key
    dc: Score = 10
    successes: Key
    failures: Key


class HealthRules(FrozenModel):
    resource: Key
    temporary: Key | None = None
    hit_dice: HitDiceRules | None = None
    death_saves: DeathSaveRules | None = None


class AttackRules(FrozenModel):
    melee: Key
    ranged: Key
    proficiency: Key | None = None
    tags: _Keys = ()
    weapon_tags: _Keys = ()  # for attacks that use the melee or the ranged attribute
    critical_from: Score | None = None


class SpellcastingRules(FrozenModel):
    slots: Annotated[tuple[Key, ...], SHORT_LIST] = ()  # a resource for each spell level, from 1
