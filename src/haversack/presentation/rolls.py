"""Checks, attacks and the results of rolls."""

from fractions import Fraction
from typing import NamedTuple

from haversack.core.dice import Dice, RolledDie
from haversack.core.i18n import _, ngettext
from haversack.engine.play.attacks import Attack, list_attacks
from haversack.engine.play.rolls import CheckRoll, DamageRoll, Roll
from haversack.engine.stats.checks import Check, RollMode
from haversack.engine.stats.report import CharacterReport
from haversack.engine.stats.value import Source, StatValue
from haversack.model.item import Item
from haversack.model.rules.stats import Stat
from haversack.presentation.derivations import format_leading_step, format_source, list_effective_steps
from haversack.presentation.numbers import format_decimal, format_fraction, format_signed
from haversack.presentation.text import join_parts, join_with_and

_MAX_NAMED_ROLLS = 3


class RollDisplay(NamedTuple):
    title: str
    total: str
    dice: tuple[RolledDie, ...]
    lines: list[str]  # each modifier with its source
    remark: str = ""  # such as "Critical hit"


def format_dice(dice: Dice) -> str:
    return str(dice).replace("-", "−")


def format_stat_value(stat: Stat, value: Fraction | int) -> str:
    return ("+" if (stat.signed or stat.rolled) and value >= 0 else "") + format_fraction(value)


def format_mode_mark(check: Check) -> str:
    """Return a mark of a few letters, for beside the bonus."""
    if check.fixed_die:
        return _("die {face}", face=format_fraction(check.fixed_die.modifier.amount))
    return {RollMode.ADVANTAGE: _("adv"), RollMode.DISADVANTAGE: _("dis")}.get(check.mode, "")


def _format_sources(sources: tuple[Source, ...]) -> str:
    return join_with_and([format_source(source) or _("your choice") for source in sources])


def _list_steps(value: StatValue) -> list[str]:
    return list(map(format_leading_step, list_effective_steps(value.modifiers)))


def list_mode_lines(check: Check) -> list[str]:
    lines = [_("advantage: {sources}", sources=_format_sources(check.advantages))] if check.advantages else []
    lines += [_("disadvantage: {sources}", sources=_format_sources(check.disadvantages))] if check.disadvantages else []
    if len(lines) > 1:
        lines.append(_("they cancel"))
    if check.fixed_die:
        face, source = format_fraction(check.fixed_die.modifier.amount), format_source(check.fixed_die.source)
        lines.append(_("the die counts as {face}: {source}", face=face, source=source))
    return lines


def format_check_formula(check: Check) -> str:
    """Return all that a player with real dice needs."""
    formula, steps = format_dice(check.dice.add_constant(check.total_bonus)), ", ".join(_list_steps(check.bonus))
    cap = "" if check.die_cap is None or check.fixed_die else _("the die counts as at most {cap}", cap=check.die_cap)
    return join_parts(
        "; ", [f"{check.label}: {formula}" + (f" ({steps})" if steps else ""), *list_mode_lines(check), cap]
    )


def format_damage(attack: Attack) -> str:
    return format_dice(attack.damage.add_constant(int(attack.damage_bonus.value))) if attack.damage else ""


def format_damage_formula(attack: Attack) -> str:
    steps = ", ".join(_list_steps(attack.damage_bonus))
    return join_parts(" ", [format_damage(attack), attack.source.damage_type, steps and f"({steps})"])


def format_attack_details(attack: Attack) -> str:
    source, parts = attack.source, [attack.source.damage_type]
    if attack.ammunition_count is not None:
        parts.insert(0, _("{count:,} left", count=attack.ammunition_count))
    parts.append(
        source.range and _("{distance} ft", distance=source.range) if source.range[-1:].isdigit() else source.range
    )
    if isinstance(source, Item):
        versatile = source.versatile_damage and _("{dice} in both hands", dice=source.versatile_damage)
        parts += [
            _("in both hands") if attack.is_two_handed else versatile,
            _("finesse") * source.finesse,
            source.properties,
        ]
    return join_parts(" · ", [*parts, "" if source.proficient else _("not proficient")])


def build_roll_display(roll: Roll) -> RollDisplay:
    total = format_decimal(roll.total)
    if isinstance(roll, CheckRoll):
        cap_lines = [_("the die counts as at most {cap}", cap=roll.counted)] if roll.counted != roll.natural else []
        remark = _("Critical hit") if roll.is_critical else _("A miss") if roll.is_fumble else ""
        lines = [*cap_lines, *_list_steps(roll.check.bonus), *list_mode_lines(roll.check)]
        return RollDisplay(roll.check.label, total, roll.dice, lines, remark)
    lines = [format_signed(roll.dice.constant)] if roll.dice.constant and roll.dice.pools else []
    if isinstance(roll, DamageRoll):
        lines += [*_list_steps(roll.bonus), *([_("critical: twice the dice")] if roll.is_critical else [])]
        return RollDisplay(_("{name} damage", name=roll.label), total, roll.roll.dice, lines, roll.damage_type)
    if roll.dice.pools and (probability := roll.dice.compute_probability(roll.total)) is not None:
        lines.append(
            _(
                "{percent}% to roll this or more",
                percent=format_decimal(probability * 100, 1 if probability > 0.001 else 6),
            )
        )
    return RollDisplay(join_parts(": ", [roll.label, format_dice(roll.dice)]), total, roll.roll.dice, lines)


def format_hampered_rolls(before: CharacterReport, after: CharacterReport) -> str:
    """Return a sentence that names the rolls that are worse in `after`, if there are any."""
    if before.rules is not after.rules or (before.level_index, before.modifiers) == (
        after.level_index,
        after.modifiers,
    ):
        return ""
    old_checks, old_attacks = before.stats.checks, {attack.source: attack.check for attack in list_attacks(before)}
    names = [
        check.label for key, check in after.stats.checks.items() if check.is_worse_than(old_checks.get(key, check))
    ]
    if any(attack.check.is_worse_than(old_attacks.get(attack.source, attack.check)) for attack in list_attacks(after)):
        names.insert(0, _("attacks"))
    if len(names) > _MAX_NAMED_ROLLS + 1:
        rest = ngettext("{count} more roll", "{count} more rolls", len(names) - _MAX_NAMED_ROLLS)
        names[_MAX_NAMED_ROLLS:] = [rest]
    return _("Hampers {rolls}.", rolls=join_with_and(names)) if names else ""
