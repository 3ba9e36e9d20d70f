"""Numbers and units."""

import math
from fractions import Fraction

from haversack.core.i18n import _, ngettext
from haversack.core.numbers import DECIMAL_PLACES, FRACTION_GLYPHS, has_decimal_form
from haversack.model.rules.rule_set import Measure, RuleSet

type Number = Fraction | int


def format_decimal(number: Number, places: int = 2) -> str:
    """Round to at most `places` decimal places, as in `1,200.5`."""
    scale = 10**places
    units, decimals = divmod((abs(number.numerator) * scale * 2 // number.denominator + 1) // 2, scale)
    sign = "−" if number.numerator < 0 and (units or decimals) else ""
    return f"{sign}{units:,}" + f".{decimals:0{places}}".rstrip("0").rstrip(".")


def format_full_precision(number: Number) -> str:
    """Show every decimal place that a stored number can have."""
    return format_decimal(number, DECIMAL_PLACES)


def format_adaptive(number: Number) -> str:
    """Use two decimal places, or four where that is exact (0.125) or the number is under 0.1."""
    return format_decimal(number, 4 if 1000 % number.denominator == 0 or -1 < number * 10 < 1 else 2)


def format_lossless(number: Fraction) -> str:
    """Return text that `parse_number` converts back to `number`."""
    return format_full_precision(number).replace(",", "").replace("−", "-") if has_decimal_form(number) else str(number)


def format_fraction(number: Number) -> str:
    """Use a glyph for halves, thirds and quarters, as in `2⅓`."""
    units, remainder = divmod(number.numerator, number.denominator)
    glyph = FRACTION_GLYPHS.get((remainder, number.denominator))
    return f"{units or ''}{glyph}" if glyph and units >= 0 else format_adaptive(number)


def format_signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def format_slots(count: Number) -> str:
    return ngettext("{number} slot", "{number} slots", math.ceil(count), number=format_fraction(count))


def format_item_count(count: int) -> str:
    return ngettext("{count:,} item", "{count:,} items", count)


def format_rounds(count: int) -> str:
    return ngettext("{count:,} round", "{count:,} rounds", count)


def format_feet(distance: Number) -> str:
    return _("{distance} ft", distance=format_full_precision(distance))


def format_pounds(weight: Number) -> str:
    return _("{weight} lb", weight=format_adaptive(weight))


def get_load_unit(rules: RuleSet) -> str:
    return {Measure.SLOTS: _("slots"), Measure.POINTS: _("LP"), Measure.WEIGHT: _("lb")}[rules.measure]


def format_load_number(amount: Number, rules: RuleSet) -> str:
    return format_fraction(amount) if rules.measure == Measure.SLOTS else format_adaptive(amount)


def format_load_amount(amount: Number, rules: RuleSet, number: str = "") -> str:
    """Format `amount` with its unit. `number` overrides the formatted number."""
    number = number or format_load_number(amount, rules)
    if rules.measure == Measure.SLOTS:
        return ngettext("{number} slot", "{number} slots", math.ceil(amount), number=number)
    return _("{points} LP", points=number) if rules.measure == Measure.POINTS else _("{weight} lb", weight=number)
