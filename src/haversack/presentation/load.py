"""A character's load, its levels and their effects."""

from enum import Enum, auto
from typing import NamedTuple

from haversack.core.i18n import _, ngettext
from haversack.engine.stats.report import CharacterReport
from haversack.model.rules.levels import Level
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.presentation.derivations import format_threshold_derivation
from haversack.presentation.modifiers import format_modifier
from haversack.presentation.numbers import (
    format_adaptive,
    format_decimal,
    format_full_precision,
    format_load_amount,
    format_load_number,
    format_signed,
)
from haversack.presentation.text import join_parts, join_with_and


class EffectTopic(Enum):
    SPEED = auto()
    ARMOUR = auto()
    SKILLS = auto()
    OTHER = auto()


class Effect(NamedTuple):
    topic: EffectTopic
    text: str


def format_load_total(report: CharacterReport) -> str:
    """Return the load without its unit."""
    return format_decimal(report.rounded_load, 12)


def format_load(report: CharacterReport) -> str:
    return format_load_amount(report.load.total, report.rules, format_load_total(report))


def format_load_derivation(report: CharacterReport) -> str:
    load, labels = report.load, {region.id: region.label for region in report.layout.regions}
    terms = " + ".join(f"{labels[key]} {format_load_number(n, report.rules)}" for key, n in load.region_totals.items())
    if not terms:
        return _("Nothing that counts is carried")
    terms = terms if load.total == load.unrounded_total else _("{formula}, rounded up", formula=terms)
    return f"{terms} = {format_load(report)}"


def format_headroom(report: CharacterReport) -> str:
    headroom = report.headroom
    if report.level_index == len(report.thresholds):
        return _("{amount} over the limit", amount=format_adaptive(-headroom)) if headroom else _("at the limit")
    amount, next_level = format_adaptive(headroom), report.rules.levels[report.level_index + 1].name
    if report.rules.levels_begin_at_threshold:
        return _("{amount} short of {level}", amount=amount, level=next_level)
    return _("room for {amount} more", amount=amount) if headroom else _("any more is {level}", level=next_level)


def format_unknown_weights(report: CharacterReport) -> str:
    count = report.load.unknown_weight_count
    return ngettext("{count:,} item of unknown weight", "{count:,} items of unknown weight", count) if count else ""


def format_level_derivation(report: CharacterReport) -> str:
    threshold = report.thresholds[max(0, report.level_index - 1)]
    values = {"load": format_load_total(report), "threshold": format_full_precision(threshold.value)}
    match report.rules.levels_begin_at_threshold, report.level_index > 0:
        case True, True:
            comparison = _("The load, {load}, is at or over {threshold}.", **values)
        case True, False:
            comparison = _("The load, {load}, is under {threshold}.", **values)
        case False, True:
            comparison = _("The load, {load}, is over {threshold}.", **values)
        case _:
            comparison = _("The load, {load}, is not over {threshold}.", **values)
    return f"{format_threshold_derivation(threshold)}. {comparison}"


def format_threshold(report: CharacterReport, level_index: int) -> str:
    """Return the start of a level after the first, with its derivation."""
    threshold, level = report.thresholds[level_index - 1], report.rules.levels[level_index].name
    start = format_level_start(format_full_precision(threshold.value), report.rules)
    return _(
        "{level} is {start}: {derivation}", level=level, start=start, derivation=format_threshold_derivation(threshold)
    )


def format_level_start(threshold: str, rules: RuleSet) -> str:
    return _("from {load}", load=threshold) if rules.levels_begin_at_threshold else _("over {load}", load=threshold)


def format_level_range(report: CharacterReport, level_index: int) -> str:
    if report.rules.measure == Measure.SLOTS:
        loads = report.get_slot_range(level_index)
        if level_index == len(report.thresholds):
            return f"{loads.start}+"
        return "–".join(dict.fromkeys([str(loads[0]), str(loads[-1])])) if loads else _("none")
    if level_index:
        return format_level_start(format_full_precision(report.thresholds[level_index - 1].value), report.rules)
    end = format_full_precision(report.thresholds[0].value)
    return _("under {load}", load=end) if report.rules.levels_begin_at_threshold else _("up to {load}", load=end)


def list_effects(level: Level, rules: RuleSet) -> list[Effect]:
    effects = [
        Effect(EffectTopic.SPEED, _format_speed_effect(level)),
        Effect(EffectTopic.ARMOUR, _("No DEX bonus to AC") if level.loses_dex_bonus else ""),
        Effect(EffectTopic.SKILLS, _format_skill_effect(level, rules)),
        *(
            Effect(EffectTopic.OTHER, text)
            for text in level.penalties or (format_modifier(m, rules) for m in level.modifiers)
        ),
    ]
    return [effect for effect in effects if effect.text]


def _format_speed_effect(level: Level) -> str:
    parts = [
        f"× {format_decimal(level.speed_times, 3)}" if level.speed_times != 1 else "",
        _("{distance} ft", distance=f"−{level.speed_minus}") if level.speed_minus else "",
        _("at most {distance} ft", distance=level.speed_at_most) if level.speed_at_most else "",
    ]
    changes = "0" if level.speed_at_most == 0 else join_parts(", ", parts)
    return changes and _("Speed {changes}", changes=changes)


def _format_skill_effect(level: Level, rules: RuleSet) -> str:
    values = {
        "skills": join_with_and(rules.skills) if rules.skills else _("Skills"),
        "die": level.skill_die,
        "modifier": format_signed(level.skill_modifier),
    }
    if level.skill_die is None:
        return _("{skills}: {modifier}", **values) if level.skill_modifier else ""
    if level.skill_modifier:
        return _("{skills}: the die counts as {die}, and {modifier}", **values)
    return _("{skills}: the die counts as {die}", **values)
