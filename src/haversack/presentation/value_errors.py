"""Messages for invalid values and inconsistent rule sets."""

from collections.abc import Callable
from copy import copy

from haversack.core import dice, errors
from haversack.core.i18n import N_, _
from haversack.core.limits import MAX_DICE, MAX_DIE_SIDES, MAX_EXPRESSION_DEPTH, MAX_SLOTS
from haversack.model.modifiers import InvalidModifierError, ModifierOperation
from haversack.model.rules import errors as rule_errors
from haversack.presentation.numbers import format_decimal
from haversack.presentation.registry import error_formatters
from haversack.presentation.text import quote_value, truncate_text

_register = error_formatters.register


def register_value_error[Error: errors.InvalidValueError](
    error_type: type[Error], message: str, get_values: Callable[[Error], dict[str, object]] = lambda _error: {}
) -> None:
    """`message` can use `{field}`, the quoted `{value}`, the error's other fields, and the keys of `get_values`."""

    def format_message(error: Error) -> str:
        field, value = truncate_text(error.field_name, 80) or _("The value"), quote_value(vars(error).get("value"))
        return _(message, **vars(error) | {"field": field, "value": value} | get_values(error))

    _register(error_type, format_message)


register_value_error(errors.NotANumberError, N_("{field} must be a number, not {value}."))
register_value_error(errors.NotAnIntegerError, N_("{field} must be a whole number, not {value}."))
register_value_error(errors.BelowMinimumError, N_("{field} must be at least {minimum:,}."))
register_value_error(errors.AboveMaximumError, N_("{field} must be at most {maximum:,}."))
register_value_error(errors.OutOfRangeError, N_("{field} must be from {minimum:,} to {maximum:,}."))
register_value_error(errors.NegativeValueError, N_("{field} cannot be negative."))
register_value_error(errors.NotPositiveError, N_("{field} must be more than 0."))
register_value_error(errors.MissingValueError, N_("{field} is missing."))
register_value_error(errors.EmptyValueError, N_("{field} cannot be empty."))
register_value_error(errors.TextTooLongError, N_("{field} is longer than the limit of {max_length:,} characters."))
register_value_error(errors.TooManyValuesError, N_("{field} has more than the limit of {max_length:,}."))
register_value_error(errors.TooFewValuesError, N_("{field} needs at least {min_length}."))
register_value_error(errors.InvalidIdentifierError, N_("{field} must be lower-case letters, digits, - or _."))
register_value_error(errors.InvalidChoiceError, N_("{field} must be {expected}."))
register_value_error(errors.VariableDivisorError, N_("{field} could divide by zero. Divide only by numbers: {value}."))
register_value_error(dice.InvalidDiceError, N_("{field} must be dice such as 2d6+3 or 4d6kh3, not {value}."))
register_value_error(
    dice.TooManyDiceError, N_("{field} can have from 1 to {limit} dice."), lambda _e: {"limit": MAX_DICE}
)
register_value_error(
    dice.DieSidesError, N_("{field} can have dice of 1 to {limit:,} sides."), lambda _e: {"limit": MAX_DIE_SIDES}
)
register_value_error(dice.KeptDiceError, N_("{field} must keep from 1 to {count} of those dice."))
register_value_error(
    InvalidModifierError,
    N_("{field} must be like “stealth disadvantage” or “strength set 19”, not {value}. The operations are {names}."),
    lambda _error: {"names": ", ".join(ModifierOperation)},
)
_register(
    rule_errors.UnknownNameError,
    lambda e: _(
        "There is no {name}. Choose from: {names}.",
        name=quote_value(e.name),
        names=truncate_text(", ".join(e.known_names), 900),
    ),
)
_register(
    rule_errors.StatCycleError, lambda e: _("These stats depend on each other: {cycle}.", cycle=" → ".join(e.stat_ids))
)
register_value_error(errors.DivisionByZeroError, N_("{field} divides by zero: {value}."))
register_value_error(
    errors.ExpressionTooDeepError,
    N_("{field} is nested more than {limit} deep."),
    lambda _error: {"limit": MAX_EXPRESSION_DEPTH},
)
register_value_error(
    errors.ExpressionSyntaxError,
    N_("{field} has a mistake at {position}: {value}."),
    lambda error: {"position": quote_value(error.token) if error.token else _("its end")},
)
register_value_error(
    errors.InvalidBulkError,
    N_("{field} must be {choices} or a number of slots, not {value}."),
    lambda error: {"choices": ", ".join(error.choices)},
)
register_value_error(
    errors.InvalidPlaceError,
    N_("{field} must be a slot number or one of {choices}."),
    lambda error: {"choices": ", ".join(error.choices)},
)
register_value_error(
    errors.InvalidSizeError,
    N_("{field} must be one of {names}, or a positive number, not {value}."),
    lambda error: {"names": ", ".join(error.size_names), "field": error.field_name or _("Size")},
)
register_value_error(
    errors.InvalidPriceError,
    N_("{field} must be an amount such as 2 {base_coin_id} ({coin_ids}), not {value}."),
    lambda error: {"coin_ids": ", ".join(error.coin_ids)},
)

_TYPE_MESSAGES: dict[type, str] = {
    int: N_("{field} must be a whole number."),
    bool: N_("{field} must be true or false."),
    str: N_("{field} must be text."),
    list: N_("{field} must be a list."),
    dict: N_("{field} must be a table of keys and values."),
}
_register(
    errors.WrongTypeError,
    lambda e: _(_TYPE_MESSAGES[e.expected_type], field=truncate_text(e.field_name, 80) or _("The value")),
)
_register(
    errors.ChargesExceedMaximumError,
    lambda e: _("charges cannot be more than max_charges ({maximum:,}).", maximum=e.max_charges),
)
_register(
    errors.UnknownKeyError,
    lambda e: _("{key} is not a known key (allowed: {keys}).", key=quote_value(e.key), keys=", ".join(e.allowed_keys)),
)

_ELEMENT_NAMES = {"characters": N_("character {name}"), "entries": N_("item {name}")}


def _format_segment(segment: errors.PathSegment) -> str:
    key, element = segment
    if element is None:
        return truncate_text(key)
    name = quote_value(element) if isinstance(element, str) else element
    return _(_ELEMENT_NAMES[key], name=name) if key in _ELEMENT_NAMES else f"{truncate_text(key)} {name}"


def _format_data_error(error: errors.DataError) -> str:
    segments, cause = list(map(_format_segment, error.path)), error.cause
    if isinstance(cause, errors.InvalidValueError) and not cause.field_name and segments:  # a list element
        cause = copy(cause)
        cause.field_name = segments.pop()
    message = error_formatters.format_value(cause)
    return _("{path}: {message}", path=", ".join(segments), message=message) if segments else message


_register(errors.DataError, _format_data_error)

_register(
    rule_errors.UnknownAttributeError,
    lambda e: _(
        "{rules} has no attribute {id} (allowed: {ids}).",
        rules=e.rules_name,
        id=quote_value(e.attribute_id),
        ids=", ".join(e.known_ids) or _("none"),
    ),
)
_register(
    rule_errors.UnknownSizeError,
    lambda e: _("{name} is not one of {names}.", name=quote_value(e.name), names=", ".join(e.known_names)),
)
_register(
    rule_errors.DuplicateNameError,
    lambda e: _("{name} stands twice; each must be different.", name=quote_value(e.name)),
)
_register(rule_errors.CountingMeasureError, lambda e: _('counting can be "occupied" only where measure is "slots".'))
_register(rule_errors.DefaultOutOfRangeError, lambda e: _("default must lie between least and most."))
_register(
    rule_errors.RequiredRegionError,
    lambda e: _("regions must have exactly one whose role is {role}.", role=quote_value(e.role)),
)
_register(
    rule_errors.RepeatedRegionError,
    lambda e: _('regions can have at most one whose role is "hands", and one "trinkets".'),
)
_register(rule_errors.SlotsRequiredError, lambda e: _("slots is needed, from 1 to {maximum}.", maximum=MAX_SLOTS))
_register(
    rule_errors.SlotsNotAllowedError,
    lambda e: _("slots is allowed only where role is {roles}.", roles=", ".join(e.allowed_roles)),
)
_register(
    rule_errors.SlotFormulaRangeError,
    lambda e: _("slots_from must come to between 1 and {maximum} slots.", maximum=MAX_SLOTS),
)
_register(rule_errors.ThresholdCountError, lambda e: _("each needs a threshold, except the first, which has none."))
_register(
    rule_errors.ThresholdOrderError,
    lambda e: _(
        "threshold ({threshold}) must be above that of {level} ({previous}), going by default scores.",
        threshold=format_decimal(e.threshold),
        level=quote_value(e.previous_level_name),
        previous=format_decimal(e.previous_threshold),
    ),
)
