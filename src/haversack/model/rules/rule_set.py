"""A rule set, and the validation of its parts against each other."""

from collections import Counter
from enum import StrEnum, auto
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from haversack.core.errors import DataError, InvalidSizeError, NegativeValueError, NotANumberError, PathSegment
from haversack.core.limits import MAX_SLOTS
from haversack.core.numbers import ZERO, parse_number
from haversack.model.base import FrozenModel
from haversack.model.fields import SHORT_LIST, Key, Label, Line, Score
from haversack.model.rules import errors, sections
from haversack.model.rules.animals import AnimalRules
from haversack.model.rules.attributes import DEFAULT_SIZES, Attribute, Formula, Size
from haversack.model.rules.character_rules import (
    CharacterRules,
    require_unique,
    validate_character_rules,
    validate_modifiers,
)
from haversack.model.rules.coins import CoinRules
from haversack.model.rules.levels import Level
from haversack.model.rules.regions import FAST_ACCESS_ROLES, NUMBERED_ROLES, Region, RegionRole


class Measure(StrEnum):
    SLOTS = auto()
    POINTS = auto()
    WEIGHT = auto()


class Counting(StrEnum):
    OCCUPIED = auto()
    SUMMED = auto()


class LevelStart(StrEnum):
    ABOVE = auto()
    AT = auto()


class _RuleSetHeader(FrozenModel):
    id: Key
    name: Label
    credit: Line = ""
    revision: Score = 1  # of the built-in set that it is, or derives from


class RuleSet(CharacterRules, _RuleSetHeader):  # the fields of the last base come first in files
    measure: Measure
    counting: Counting = Counting.SUMMED
    levels_begin: LevelStart = LevelStart.ABOVE
    size_power: Annotated[int, Field(strict=True, ge=0, le=3)] = 0
    skills: Annotated[tuple[Label, ...], SHORT_LIST] = ()
    sizes: Annotated[tuple[Size, ...], SHORT_LIST, Field(min_length=1)] = DEFAULT_SIZES
    regions: Annotated[tuple[Region, ...], SHORT_LIST]
    levels: Annotated[tuple[Level, ...], Field(min_length=2, max_length=8, fail_fast=True)]
    coins: CoinRules = CoinRules.model_construct()
    room: sections.RoomRules = sections.RoomRules.model_construct()
    derive: sections.DerivationRules = sections.DerivationRules.model_construct()
    speed: sections.SpeedRules = sections.SpeedRules.model_construct()
    animals: AnimalRules = AnimalRules.model_construct()
    armour_class: sections.ArmourClassRules | None = None
    heavy_armour: sections.HeavyArmourRules | None = None
    fetch: sections.FetchRules | None = None
    fit: sections.FitRules | None = None

    @property
    def has_slot_capacity(self) -> bool:
        """Whether bulk limits the contents of a slot. Otherwise a slot holds one entry of any bulk."""
        return self.counting == Counting.OCCUPIED

    @property
    def has_load_bonus(self) -> bool:
        return any(level.takes_bonus for level in self.levels)

    @property
    def levels_begin_at_threshold(self) -> bool:
        return self.levels_begin == LevelStart.AT

    @property
    def thresholds(self) -> list[Formula]:
        return [level.threshold for level in self.levels if level.threshold]

    def list_load_attributes(self) -> list[Attribute]:
        """Return the attributes that the inventory uses, or all of them if the rule set has no character page."""
        users = (
            *self.thresholds,
            *(r.slots_from for r in self.regions),
            self.armour_class,
            self.heavy_armour,
            self.fetch,
        )
        used_ids = {user.attribute for user in users if user}
        return [attribute for attribute in self.attributes if attribute.id in used_ids or not self.has_character_page]

    def get_attribute(self, attribute_id: str) -> Attribute:
        for attribute in self.attributes:
            if attribute.id == attribute_id:
                return attribute
        raise errors.UnknownAttributeError(self.name, attribute_id, tuple(a.id for a in self.attributes))

    def find_region(self, role: RegionRole) -> Region | None:
        return next((region for region in self.regions if region.role == role), None)

    def find_region_by_name(self, name: str) -> Region | None:
        """Match a region's id, label or role, or an animal's label. `belt` also matches the first fast region."""
        name = name.casefold()
        for region in self.regions:
            if name in (region.id, region.label.casefold(), region.role):
                return region
        roles = {label.casefold(): role for role, label in self.animals.labels.items()} | {"belt": RegionRole.FAST}
        return self.find_region(roles[name]) if name in roles else None

    def get_nearest_size(self, number: Fraction) -> Size:
        exact_match = next((size for size in self.sizes if size.number == number), None)
        return exact_match or min(self.sizes, key=lambda size: (abs(size.number - number), -size.number))

    def parse_size(self, text: str) -> Fraction:
        """Parse a size name, or a positive number."""
        for size in self.sizes:
            if _normalise_size_name(text) in map(_normalise_size_name, filter(None, (size.name, size.also))):
                return size.number
        try:
            number = parse_number(text)
        except NotANumberError, NegativeValueError:
            number = ZERO
        if number <= 0:
            raise InvalidSizeError(text, tuple(size.name for size in self.sizes))
        return number

    @model_validator(mode="after")
    def _validate_consistency(self) -> Self:
        if self.has_slot_capacity and self.measure != Measure.SLOTS:
            raise errors.CountingMeasureError
        validate_character_rules(self)
        require_unique("sizes", (size.name for size in self.sizes))
        require_unique("regions", (region.id for region in self.regions))
        require_unique("levels", (level.name for level in self.levels))
        require_unique("coins.denominations", (coin.id for coin in self.coins.denominations))
        _validate_attributes(self)
        _validate_region_roles(self)
        for region in self.regions:
            _validate_region(self, region)
        _validate_levels(self)
        return self


def _normalise_size_name(name: str) -> str:
    return "".join(name.casefold().replace("-", " ").split())


def _evaluate_default(rules: RuleSet, formula: Formula) -> Fraction:
    return formula.evaluate(rules.get_attribute(formula.attribute).default if formula.attribute else 0)


def _validate_attributes(rules: RuleSet) -> None:
    references = [
        *(((PathSegment("levels", level.name), PathSegment("threshold")), level.threshold) for level in rules.levels),
        *(((PathSegment("regions", r.id), PathSegment("slots_from")), r.slots_from) for r in rules.regions),
        *(((PathSegment(key),), getattr(rules, key)) for key in ("armour_class", "heavy_armour", "fetch")),
    ]
    for path, section in references:
        if section and section.attribute:
            try:
                rules.get_attribute(section.attribute)
            except errors.UnknownAttributeError as error:
                raise DataError((*path, PathSegment("attribute")), error) from None


def _validate_region_roles(rules: RuleSet) -> None:
    role_counts = Counter(region.role for region in rules.regions)
    for role in (RegionRole.BACKPACK, RegionRole.WORN, RegionRole.CARRIED, RegionRole.STASH):
        if role_counts[role] != 1:
            raise errors.RequiredRegionError(role)
    if role_counts[RegionRole.HANDS] > 1 or role_counts[RegionRole.TRINKETS] > 1:
        raise errors.RepeatedRegionError


def _validate_region(rules: RuleSet, region: Region) -> None:
    path, size_names = (PathSegment("regions", region.id),), tuple(size.name for size in rules.sizes)
    if region.role in FAST_ACCESS_ROLES and not region.is_numbered:
        raise DataError(path, errors.SlotsRequiredError())
    if region.role not in NUMBERED_ROLES and region.is_numbered:
        raise DataError(path, errors.SlotsNotAllowedError(NUMBERED_ROLES))
    if region.slots_from and not 1 <= _evaluate_default(rules, region.slots_from) <= MAX_SLOTS:
        raise DataError(path, errors.SlotFormulaRangeError())
    for name in region.slots_by_size:
        if name not in size_names:
            raise DataError((*path, PathSegment("slots_by_size")), errors.UnknownSizeError(name, size_names))


def _validate_levels(rules: RuleSet) -> None:
    for level in rules.levels:
        validate_modifiers(rules, (PathSegment("levels", level.name),), level.modifiers)
    if rules.levels[0].threshold or not all(level.threshold for level in rules.levels[1:]):
        raise DataError((PathSegment("levels"),), errors.ThresholdCountError())
    for (lower_formula, lower), (formula, level) in pairwise(zip(rules.thresholds, rules.levels[1:], strict=True)):
        lower_value, value = _evaluate_default(rules, lower_formula), _evaluate_default(rules, formula)
        if value < lower_value or formula == lower_formula:
            error = errors.ThresholdOrderError(value, lower.name, lower_value)
            raise DataError((PathSegment("levels", level.name),), error)
