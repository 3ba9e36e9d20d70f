"""The part of a rule set that describes the character, and the validation of its references."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

from pydantic import Field

from haversack.core.errors import DataError, PathSegment, TooManyValuesError
from haversack.core.expressions import parse_expression
from haversack.core.limits import MAX_STATS
from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, Key, Label, Score
from haversack.model.modifiers import ARMOUR_CLASS_TARGET, DAMAGE_TARGET, SPEED_TARGET, StatModifier
from haversack.model.rules import errors, play
from haversack.model.rules import stats as stat_rules
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.stats import Labelled, Resource, RollRules, Stat, StatGroup

type _Path = tuple[PathSegment, ...]

_LONG_LIST = Field(max_length=50, fail_fast=True)


class CharacterRules(FrozenModel):
    attributes: Annotated[tuple[Attribute, ...], Field(max_length=12, fail_fast=True)] = ()
    details: Annotated[tuple[Labelled, ...], Field(max_length=6, fail_fast=True)] = ()
    stat_groups: Annotated[tuple[StatGroup, ...], SHORT_LIST] = ()
    tags: Annotated[frozendict[Key, Label], Field(max_length=50)] = frozendict()
    resources: Annotated[tuple[Resource, ...], _LONG_LIST] = ()
    conditions: Annotated[tuple[play.Condition, ...], _LONG_LIST] = ()
    rests: Annotated[tuple[play.Rest, ...], Field(max_length=6, fail_fast=True)] = ()
    roll: RollRules = RollRules.model_construct()
    health: play.HealthRules | None = None
    attacks: play.AttackRules | None = None
    spellcasting: play.SpellcastingRules | None = None
    attunement_limit: Score | None = None

    @property
    def has_character_page(self) -> bool:
        return bool(self.details or self.stat_groups or self.resources or self.attacks)

    def list_stats(self) -> list[Stat]:
        return [*group.stats for group in self.stat_groups]

    def get_resource(self, resource_id: str) -> Resource:
        return next(resource for resource in self.resources if resource.id == resource_id)

    def list_modifier_targets(self) -> dict[str, str]:
        """Return the label of each declared target."""
        hidden_ids = {attribute.modifier for attribute in self.attributes}
        targets: list[Attribute | Stat | Resource] = [*self.attributes, *self.list_stats(), *self.resources]
        labels = {target.storage_key: target.label for target in targets if target.id not in hidden_ids}
        return {a.storage_key: a.label for a in self.attributes} | dict(self.tags) | labels

    def sort_stats(self) -> list[Stat]:
        """Return the stats, each after those that it depends on. Raises StatCycleError."""
        stats = {stat.id: stat for stat in self.list_stats()}
        graph = {stat.id: _list_dependencies(stat) for stat in stats.values()}
        graph[stat_rules.CASTING_MODIFIER_NAME] = [a.modifier for a in self.attributes if a.modifier]
        try:
            return [stats[name] for name in TopologicalSorter(graph).static_order() if name in stats]
        except CycleError as error:
            raise errors.StatCycleError(tuple(reversed(error.args[1]))) from None


def _list_dependencies(stat: Stat) -> list[str]:
    return [*sorted(parse_expression(stat.value).names if stat.value else ()), *filter(None, [stat.passive_of])]


def require_unique(key: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise DataError((PathSegment(key),), errors.DuplicateNameError(name))


def _require_known(path: _Path, names: Iterable[str | None], known_names: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in known_names:
            raise DataError(path, errors.UnknownNameError(name, tuple(known_names)))


def validate_modifiers(rules: CharacterRules, path: _Path, modifiers: Iterable[StatModifier]) -> None:
    if targets := [modifier.target for modifier in modifiers]:
        known_targets = [*rules.list_modifier_targets(), ARMOUR_CLASS_TARGET, SPEED_TARGET, DAMAGE_TARGET]
        _require_known((*path, PathSegment("modifiers")), targets, known_targets)


def validate_character_rules(rules: CharacterRules) -> None:
    stats = rules.list_stats()
    if len(stats) > MAX_STATS:
        raise DataError((PathSegment("stat_groups"),), TooManyValuesError(MAX_STATS))
    inputs: list[Attribute | Stat] = [*rules.attributes, *stats]
    names = dict.fromkeys(stat.id for stat in inputs)
    reserved = stat_rules.RANK_NAME, stat_rules.CASTING_MODIFIER_NAME, stat_rules.MAXIMUM_NAME, stat_rules.VALUE_NAME
    require_unique("attributes", (attribute.id for attribute in rules.attributes))
    require_unique("stat_groups", [*(stat.id for stat in inputs), *(resource.id for resource in rules.resources)])
    require_unique("stat_groups", [*reserved, *(stat.id for stat in stats)])
    for key in ("details", "conditions", "rests"):
        require_unique(key, (part.id for part in getattr(rules, key)))
    for path, text, local_names in _iter_expressions(rules):
        _require_known(path, sorted(parse_expression(text).names - local_names), names)
    for path, references, known_names in _iter_references(rules):
        _require_known(path, references, known_names)
    for stat in inputs:
        path = (PathSegment("attributes" if isinstance(stat, Attribute) else "stats", stat.id),)
        _require_known((*path, PathSegment("tags")), stat.tags, rules.tags)
        if not stat.least <= stat.default <= stat.most:
            raise DataError(path, errors.DefaultOutOfRangeError())
    for condition in rules.conditions:
        validate_modifiers(
            rules, (PathSegment("conditions", condition.id),), condition.list_modifiers(condition.max_level)
        )
    rules.sort_stats()


def _iter_expressions(rules: CharacterRules) -> Iterator[tuple[_Path, str, set[str]]]:
    """Yield each expression, with its path and the names that it can use besides stats."""
    for stat in rules.list_stats():
        local_names = {stat_rules.RANK_NAME, stat_rules.CASTING_MODIFIER_NAME}
        yield (PathSegment("stats", stat.id), PathSegment("value")), stat.value or "0", local_names
    for resource in rules.resources:
        yield (PathSegment("resources", resource.id), PathSegment("maximum")), resource.maximum or "0", set()
    for rest in rules.rests:
        for text in rest.restores.values():
            yield (PathSegment("rests", rest.id), PathSegment("restores")), text, {stat_rules.MAXIMUM_NAME}
    yield (PathSegment("roll"), PathSegment("die_cap")), rules.roll.die_cap or "0", {stat_rules.VALUE_NAME}
    if hit_dice := rules.health and rules.health.hit_dice:
        for text in (hit_dice.sides, hit_dice.bonus):
            yield (PathSegment("health"), PathSegment("hit_dice")), text, set()


def _iter_references(rules: CharacterRules) -> Iterator[tuple[_Path, Iterable[str | None], Collection[str]]]:
    """Yield each list of ids, with its path and the ids that are allowed."""
    stats, resource_ids = rules.list_stats(), [resource.id for resource in rules.resources]
    stat_ids, rolled_ids = [stat.id for stat in stats], [stat.id for stat in stats if stat.rolled]
    limited_ids = [resource.id for resource in rules.resources if not resource.unlimited]
    yield (PathSegment("attributes"), PathSegment("modifier")), (a.modifier for a in rules.attributes), stat_ids
    yield (PathSegment("stats"), PathSegment("passive_of")), (stat.passive_of for stat in stats), rolled_ids
    for rest in rules.rests:
        yield (PathSegment("rests", rest.id),), [*rest.resets, *rest.restores], resource_ids
        yield (PathSegment("rests", rest.id), PathSegment("eases")), rest.eases, [c.id for c in rules.conditions]
    if health := rules.health:
        path = (PathSegment("health"),)
        yield path, [health.resource, health.hit_dice.resource if health.hit_dice else None], limited_ids
        yield path, [health.temporary], resource_ids
        if saves := health.death_saves:
            yield path, [saves.successes, saves.failures], limited_ids
            yield path, [saves.stat], rolled_ids
    if attacks := rules.attacks:
        path = (PathSegment("attacks"),)
        yield path, [attacks.melee, attacks.ranged], [a.id for a in rules.attributes if a.modifier]
        yield path, [attacks.proficiency], stat_ids
        yield path, [*attacks.tags, *attacks.weapon_tags], rules.tags
    if rules.spellcasting:
        yield (PathSegment("spellcasting"), PathSegment("slots")), rules.spellcasting.slots, limited_ids
