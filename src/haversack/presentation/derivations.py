"""Formatting of StatValue derivations."""

import re
from collections.abc import Iterable
from copy import replace
from fractions import Fraction

from haversack.core.expressions import Call, Node
from haversack.core.i18n import N_, _
from haversack.core.numbers import ZERO
from haversack.engine.stats.value import (
    LimitedAttribute,
    Modifier,
    Operation,
    Source,
    StatValue,
    Term,
    UnmetRequirement,
)
from haversack.model.abilities import CustomAttack, CustomSkill, Feature
from haversack.model.character import Character
from haversack.model.item import Item
from haversack.model.rules.animals import AnimalKind
from haversack.model.rules.attributes import Attribute, Formula, Rounding, Size
from haversack.model.rules.levels import Level, SpeedRounding
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import RANK_NAME, Labelled
from haversack.presentation.names import format_character_name
from haversack.presentation.numbers import (
    format_decimal,
    format_feet,
    format_fraction,
    format_full_precision,
    format_signed,
)
from haversack.presentation.text import join_with_and

_LEADING_SIGN_PATTERN = re.compile(r"^([+−]) ")
_MULTIPLE_MESSAGES = {
    Fraction(1, 4): N_("a quarter is {value}"),
    Fraction(1, 2): N_("half is {value}"),
    Fraction(2): N_("twice that is {value}"),
}
_ROUNDING_MESSAGES = {Rounding.DOWN: N_("{formula}, rounded down"), Rounding.UP: N_("{formula}, rounded up")}
_OPERATOR_SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_FUNCTION_MESSAGES = {
    "floor": N_("{formula}, rounded down"),
    "ceil": N_("{formula}, rounded up"),
    "min": N_("the least of {formula}"),
    "max": N_("the greatest of {formula}"),
}
_STEP_MESSAGES = {
    Operation.SET: N_("set to {amount} by {source}"),
    Operation.MINIMUM: N_("raised to {amount} by {source}"),
    Operation.MAXIMUM: N_("limited to {amount} by {source}"),
    Operation.MULTIPLY: N_("× {amount} for {source}"),
}
_SPEED_ROUNDING_MESSAGES = {
    SpeedRounding.NEAREST: N_("× {factor} for {level}, to the nearest {step} ft"),
    SpeedRounding.DOWN: N_("× {factor} for {level}, down to a multiple of {step} ft"),
}


def format_formula(formula: Formula, operand: str) -> str:
    """`operand` is the text for the formula's attribute: its label or its score."""
    if formula.attribute is None:
        return format_full_precision(formula.evaluate(0))
    text = operand if formula.times == 1 else f"{format_fraction(formula.times)} × {operand}"
    if formula.plus:
        text += f" {'+' if formula.plus > 0 else '−'} {format_full_precision(abs(formula.plus))}"
    if formula.round != Rounding.NONE and formula.times.denominator != 1:
        text = _(_ROUNDING_MESSAGES[formula.round], formula=text)
    if formula.at_least:
        text = _("{formula}, at least {minimum}", formula=text, minimum=format_full_precision(formula.at_least))
    return text


def format_rule_formula(formula: Formula, rules: RuleSet) -> str:
    return format_formula(formula, rules.get_attribute(formula.attribute).label if formula.attribute else "")


def _format_node(node: Node, term: Term, *, is_nested: bool = False) -> str:
    if isinstance(node, str):
        definition, value = term.operands[node]
        return f"{definition.label} {format_fraction(value)}" if definition else format_fraction(value)
    if not isinstance(node, Call):
        return format_fraction(node)
    symbol = _OPERATOR_SYMBOLS.get(node.operation)
    operands = [_format_node(operand, term, is_nested=bool(symbol)) for operand in node.operands]
    if symbol:
        return f"({f' {symbol} '.join(operands)})" if is_nested else f" {symbol} ".join(operands)
    text = _(_FUNCTION_MESSAGES[node.operation], formula=join_with_and(operands))
    return f"({text})" if is_nested else text


def _format_expression_term(term: Term) -> str:
    """A single stat is named, and so is one that is multiplied by a rank. Anything else is shown in full."""
    labels = [definition.label for definition, _value in term.operands.values() if definition]
    rank = term.operands[RANK_NAME][1] if RANK_NAME in term.operands else None
    if len(labels) == 1 and (isinstance(term.node, str) or rank is not None):
        return labels[0] if rank in (None, 1) else f"{labels[0]} × {format_fraction(rank)}"
    return _format_node(term.node, term) if labels else ""


def format_source(source: Source, character_label: str = "") -> str:
    match source:
        case Character():
            return character_label or format_character_name(source)
        case Term():
            return _format_expression_term(source)
        case Item() | Level() | Size() | Feature() | CustomSkill() | CustomAttack():
            return source.name
        case AnimalKind():
            return _("a pack animal")
        case Attribute() | Labelled():
            return source.label
        case LimitedAttribute():
            return source.attribute.label
        case UnmetRequirement(item=item, attribute=attribute):
            return _(
                "{item}, which needs {attribute} {score}",
                item=item.name,
                attribute=attribute.label,
                score=item.strength_needed,
            )
    return ""


def format_step(modifier: Modifier, character_label: str = "") -> str:
    source = format_source(modifier.source, character_label)
    if message := _STEP_MESSAGES.get(modifier.operation):
        return _(message, amount=format_fraction(modifier.amount), source=source)
    amount = f"{'+' if modifier.amount >= 0 else '−'} {format_full_precision(max(modifier.amount, -modifier.amount))}"
    return _("{amount} for {source}", amount=amount, source=source) if source else amount


def list_effective_steps(modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.amount or modifier.operation in _STEP_MESSAGES]


def _format_sum(base: str, modifiers: Iterable[Modifier], character_label: str) -> str:
    text, follows_clause = base, False
    for step in list_effective_steps(modifiers):
        is_clause = step.operation in _STEP_MESSAGES
        text += (", " if is_clause or follows_clause else " ") + format_step(step, character_label)
        follows_clause = is_clause
    return text


def _append_result(text: str, value: StatValue) -> str:
    """A last step such as "set to 19" already states the result."""
    states_result = value.modifiers[-1].operation in (Operation.SET, Operation.MINIMUM, Operation.MAXIMUM)
    return text if states_result else f"{text} = {format_full_precision(value.value)}"


def format_leading_step(modifier: Modifier) -> str:
    """Format a step that follows no other term, so that its sign is not an operator."""
    return _LEADING_SIGN_PATTERN.sub(r"\1", format_step(modifier))


def format_value_derivation(value: StatValue) -> str:
    """Format any StatValue as a sum."""
    steps = (
        list_effective_steps(value.modifiers) or [step for step in value.modifiers if format_source(step.source)][:1]
    )
    if (
        len(steps) == 1
        and isinstance(term := steps[0].source, Term)
        and isinstance(term.node, Call)
        and RANK_NAME not in term.operands
    ):
        return f"{_format_node(term.node, term)} = {format_full_precision(value.value)}"
    if not steps:
        return format_full_precision(value.value)
    first = steps[0]._replace(source=None) if steps[0].operation is Operation.BASE else steps[0]
    text = _format_sum(format_leading_step(first).removeprefix("+"), steps[1:], "")
    return _append_result(text, value) if len(steps) > 1 else text


def format_score_derivation(score: StatValue) -> str:
    base, *penalties = score.modifiers
    text = _format_sum(f"{format_source(base.source)} {format_decimal(base.amount)}", penalties, "")
    return _append_result(text, score) if penalties else text


def format_threshold_derivation(threshold: StatValue) -> str:
    modifiers = threshold.modifiers
    if isinstance(modifiers[0].source, Formula):
        start, steps = 0, [_("The rules set it at {value}", value=format_full_precision(modifiers[0].amount))]
    else:
        start = next(number for number, modifier in enumerate(modifiers) if modifier.operation is Operation.FORMULA)
        score = StatValue(modifiers[start].amount, modifiers[:start])
        steps = [format_score_derivation(score), _format_formula_step(modifiers[start])]
    return "; ".join(filter(None, [*steps, *map(_format_threshold_step, modifiers[start + 1 :])]))


def _format_formula_step(modifier: Modifier) -> str:
    formula, score, value = modifier.source, int(modifier.amount), format_full_precision(modifier.result)
    assert isinstance(formula, Formula)
    if not (formula.plus or formula.at_least) and formula.times in _MULTIPLE_MESSAGES:
        return _(_MULTIPLE_MESSAGES[formula.times], value=value)
    unclamped = replace(formula, at_least=ZERO)
    if unclamped.evaluate(score) < modifier.result:
        return _("{formula}, so {value}", formula=format_formula(formula, format_full_precision(score)), value=value)
    is_identity = formula.times == 1 and not formula.plus
    return "" if is_identity else f"{format_formula(unclamped, format_full_precision(score))} = {value}"


def _format_threshold_step(modifier: Modifier) -> str:
    if modifier.operation is Operation.MINIMUM:
        return _("raised to the threshold before it")
    if modifier.operation is Operation.MULTIPLY:
        step = _("× {factor} as {size}", factor=format_fraction(modifier.amount), size=format_source(modifier.source))
    else:
        step = format_step(modifier)
    return f"{step} = {format_full_precision(modifier.result)}"


def format_speed_derivation(speed: StatValue, rules: RuleSet) -> str:
    base, *modifiers = speed.modifiers
    text = format_feet(base.amount)
    if not modifiers:
        return _("{speed}, unhindered", speed=text)
    for modifier in modifiers:
        level = modifier.source
        if modifier.operation is Operation.ADD:
            text += " " + format_step(modifier, _("your adjustment"))
        elif modifier.operation is Operation.MULTIPLY and isinstance(level, Level):
            message, factor = _SPEED_ROUNDING_MESSAGES[level.speed_round], format_decimal(modifier.amount, 3)
            text += ", " + _(message, factor=factor, level=level.name, step=rules.speed.step)
        elif not isinstance(level, Level) or modifier.operation is not Operation.MAXIMUM:
            text += ", " + format_step(modifier)
        else:
            text += ", " + _("at most {speed} ft while {level}", speed=modifier.amount, level=format_source(level))
    return f"{text} = {format_feet(speed.value)}"


def format_armour_class_derivation(armour_class: StatValue) -> str:
    base, *modifiers = armour_class.modifiers
    text = f"{_format_sum(str(base.amount), modifiers, _('other bonuses'))} = {armour_class.value}"
    limited = next((modifier for modifier in modifiers if isinstance(modifier.source, LimitedAttribute)), None)
    if not (limited and isinstance(limit := limited.source, LimitedAttribute)):
        return text
    values = {"attribute": limit.attribute.label, "modifier": format_signed(limit.full_modifier)}
    if isinstance(limit.limited_by, Level):
        reason = _("{attribute} {modifier} is lost while {level}", level=limit.limited_by.name, **values)
    else:
        item, cap = limit.limited_by.name, limited.amount
        reason = _("{item} limits {attribute} {modifier} to {cap}", item=item, cap=cap, **values)
    return f"{text} ({reason})"
