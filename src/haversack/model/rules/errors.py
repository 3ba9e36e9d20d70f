"""Inconsistencies between the parts of a rule set."""

from fractions import Fraction

from haversack.core.errors import HaversackError


class UnknownAttributeError(HaversackError):
    rules_name: str
    attribute_id: str
    known_ids: tuple[str, ...]


class UnknownSizeError(HaversackError):
    name: str
    known_names: tuple[str, ...]


class DuplicateNameError(HaversackError):
    name: str


class UnknownNameError(HaversackError):
    name: str
    known_names: tuple[str, ...]


class StatCycleError(HaversackError):
    stat_ids: tuple[str, ...]


class CountingMeasureError(HaversackError): ...


class DefaultOutOfRangeError(HaversackError): ...


class RequiredRegionError(HaversackError):
    role: str


class RepeatedRegionError(HaversackError): ...


class SlotsRequiredError(HaversackError): ...


class SlotsNotAllowedError(HaversackError):
    allowed_roles: tuple[str, ...]


class SlotFormulaRangeError(HaversackError): ...


class ThresholdCountError(HaversackError): ...


class ThresholdOrderError(HaversackError):
    threshold: Fraction
    previous_level_name: str
    previous_threshold: Fraction
