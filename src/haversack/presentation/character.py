"""The header of a character's sheet, and the order of its regions."""

from copy import replace
from enum import Enum, auto
from typing import NamedTuple

from haversack.core.i18n import _
from haversack.engine.economy.coins import compute_value
from haversack.engine.stats.report import CharacterReport
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.regions import NUMBERED_ROLES, Region, RegionRole
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.coins import format_coins
from haversack.presentation.derivations import (
    format_armour_class_derivation,
    format_score_derivation,
    format_speed_derivation,
)
from haversack.presentation.names import format_size
from haversack.presentation.numbers import format_decimal, format_feet, format_full_precision, format_signed
from haversack.presentation.text import join_parts


class StatKind(Enum):
    ATTRIBUTE = auto()
    ARMOUR_CLASS = auto()
    SPEED = auto()
    PURSE = auto()


class StatDisplay(NamedTuple):
    kind: StatKind
    label: str
    value: str
    suffix: str  # secondary text after the value
    derivation: str
    attribute_id: str = ""


def list_stats(report: CharacterReport) -> list[StatDisplay]:
    """Return the attributes that load uses, armour class, speed and purse, in that order."""
    stats = [_build_attribute_stat(report, attribute) for attribute in report.rules.list_load_attributes()]
    if (armour_class := report.armour_class) and (unencumbered := report.compute_armour_class(report.rules.levels[0])):
        suffix = _format_base(unencumbered.value) if unencumbered.value != armour_class.value else ""
        derivation = format_armour_class_derivation(armour_class)
        stats.append(
            StatDisplay(StatKind.ARMOUR_CLASS, _("AC"), format_full_precision(armour_class.value), suffix, derivation)
        )
    speed, base_speed = report.speed, report.character.speed
    suffix = _format_base(base_speed) if speed.value != base_speed else ""
    derivation = format_speed_derivation(speed, report.rules)
    stats.append(StatDisplay(StatKind.SPEED, _("Speed"), format_feet(speed.value), suffix, derivation))
    return [*stats, build_purse_stat(report)]


def _format_base(value: object) -> str:
    return _("of {value}", value=value)


def build_purse_stat(report: CharacterReport) -> StatDisplay:
    coin, derivation = report.rules.coins.base_coin, _("Within reach: {coins}", coins=format_coins(report.coins))
    return StatDisplay(
        StatKind.PURSE, _("Purse"), format_decimal(compute_value(report.coins) / coin.value), coin.id, derivation
    )


def _build_attribute_stat(report: CharacterReport, attribute: Attribute) -> StatDisplay:
    score, effective = report.layout.get_score(attribute.id), report.compute_effective_score(attribute.id)
    suffix, derivation = "", format_score_derivation(effective)
    if effective.value == (modified := report.scores[attribute.id].value) != score:
        suffix = _("now {score}", score=format_full_precision(modified))
    elif effective.value != modified:
        suffix = _("{score} in armour", score=format_full_precision(effective.value))
    elif attribute.id in (rule.attribute for rule in (report.rules.armour_class, report.rules.fetch) if rule):
        suffix = format_signed(report.get_score_modifier(attribute.id))
        derivation += "; " + _("({score} − 10) ÷ 2, rounded down, is {modifier}", score=score, modifier=suffix)
    return StatDisplay(StatKind.ATTRIBUTE, attribute.label, format_decimal(score), suffix, derivation, attribute.id)


def format_stat(stat: StatDisplay) -> str:
    suffix = stat.suffix if stat.kind is StatKind.PURSE or not stat.suffix else f"({stat.suffix})"
    return join_parts(" ", [stat.label, stat.value, suffix])


def format_subtitle(report: CharacterReport) -> str:
    character, rules = report.character, report.rules
    if not report.carries_load:
        return character.description or _("Weighs on nobody")
    return join_parts(" · ", [character.description, format_size(character.size, rules), rules.name])


def format_fetch_rule(rules: RuleSet) -> str:
    if not rules.fetch:
        return ""
    return _(
        "To fetch from the backpack, spend your action on a {attribute} check against the DC, or search for the rounds "
        "shown. {note}",
        attribute=rules.get_attribute(rules.fetch.attribute).label,
        note=rules.fetch.note,
    )


def list_regions(report: CharacterReport) -> list[Region]:
    """Return the character's regions in reading order."""
    regions = report.layout.regions
    if not report.carries_load:
        return [replace(region, label=_("Pile")) for region in regions if region.role == RegionRole.STASH]
    return sorted(
        regions, key=lambda r: NUMBERED_ROLES.index(r.role) if r.role in NUMBERED_ROLES else len(NUMBERED_ROLES)
    )
