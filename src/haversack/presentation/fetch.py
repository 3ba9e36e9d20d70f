"""The fetch check and its roll."""

from haversack.core.i18n import _
from haversack.engine.stats.fetch import FetchCheck
from haversack.presentation.numbers import format_decimal, format_signed


def format_fetch_check(check: FetchCheck) -> str:
    if check.has_disadvantage:
        return _("DC {dc}, disadvantage", dc=check.cost.dc)
    if check.has_advantage:
        return _("DC {dc}, advantage", dc=check.cost.dc)
    return _("DC {dc} {attribute} check", dc=check.cost.dc, attribute=check.attribute.label)


def format_fetch_odds(check: FetchCheck) -> str:
    """Round to a whole percentage. Only an exact 0 or 1 gives 0% or 100%."""
    percentage = check.success_probability * 100
    rounded = int((2 * percentage + 1) // 2)
    return f"{min(max(rounded, 1), 99) if 0 < percentage < 100 else rounded}%"


def format_fetch_derivation(check: FetchCheck) -> str:
    values = {
        "modifier": format_signed(check.modifier),
        "attribute": check.attribute.label,
        "dc": check.cost.dc,
        "odds": format_fetch_odds(check),
    }
    if check.has_disadvantage:
        return _("d20 {modifier} for {attribute} must reach {dc}, on both of two dice: {odds}", **values)
    if check.has_advantage:
        return _("d20 {modifier} for {attribute} must reach {dc}, on either of two dice: {odds}", **values)
    return _("d20 {modifier} for {attribute} must reach {dc}: {odds}", **values)


def format_fetch_roll(check: FetchCheck, dice: tuple[int, int]) -> str:
    total = check.compute_total(dice)
    rolled = (
        _("{first} and {second}; {kept}", first=dice[0], second=dice[1], kept=total - check.modifier)
        if check.has_disadvantage or check.has_advantage
        else dice[0]
    )
    calculation = f"{rolled} {format_signed(check.modifier)} = {format_decimal(total)}"
    if total >= check.cost.dc:
        return _("Rolled {calculation}: found it.", calculation=calculation)
    return _("Rolled {calculation}: the round is wasted.", calculation=calculation)
