"""Arithmetic expressions: parsed to a tree, and evaluated exactly."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from haversack.core import errors
from haversack.core.limits import MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH
from haversack.core.numbers import ZERO, parse_number, parse_unbounded

type NameResolver = Callable[[str], Fraction | int]

_TOKEN_PATTERN = re.compile(r"[0-9]*\.?[0-9]+|[a-z_][a-z0-9_]*|\S")
_GROUPED_DIGITS_PATTERN = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?![\d,])")
_SYMBOL_ALIASES = str.maketrans("−–×÷", "--*/")
_UNARY_FUNCTIONS = ("floor", "ceil")
_OPERATIONS: frozendict[str, Callable[..., Fraction | int]] = frozendict(
    {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    min=min,
    max=max,
    floor=math.floor,
    ceil=math.ceil,
)


class Call(NamedTuple):
    operation: str
    operands: tuple[Node, ...]


type Node = Fraction | str | Call


class Expression(NamedTuple):
    text: str
    root: Node
    names: frozenset[str]

    def evaluate(self, resolve_name: NameResolver) -> Fraction:
        try:
            return evaluate_node(self.root, resolve_name)
        except ZeroDivisionError:
            raise errors.DivisionByZeroError(self.text) from None


def evaluate_node(node: Node, resolve_name: NameResolver) -> Fraction:
    if isinstance(node, Call):
        return Fraction(_OPERATIONS[node.operation](*(evaluate_node(n, resolve_name) for n in node.operands)))
    return Fraction(resolve_name(node)) if isinstance(node, str) else node


def iter_terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """Yield the terms of a sum, each with its sign."""
    if isinstance(node, Call) and node.operation in ("+", "-"):
        yield from iter_terms(node.operands[0], sign)
        yield from iter_terms(node.operands[1], sign if node.operation == "+" else -sign)
    else:
        yield sign, node


def validate_divisors(expression: Expression) -> None:
    """Require every divisor to be a constant other than 0, so that no value of a name can make evaluation fail."""
    nodes = [expression.root]
    for node in nodes:
        if isinstance(node, Call):
            nodes += node.operands
            if node.operation == "/" and any(iter_names(node.operands[1])):
                raise errors.VariableDivisorError(expression.text)
    expression.evaluate(lambda _name: 0)


def iter_names(node: Node) -> Iterator[str]:
    if isinstance(node, Call):
        yield from (*iter_names(operand) for operand in node.operands)
    elif isinstance(node, str):
        yield node


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._depth = text, 0
        self._tokens = ["", *reversed(_TOKEN_PATTERN.findall(text.translate(_SYMBOL_ALIASES)))]

    def parse_all(self) -> Node:
        root = self._parse_sum()
        self._expect_token("")
        return root

    def _expect_token(self, expected: str) -> None:
        if (token := self._tokens.pop()) != expected:
            raise errors.ExpressionSyntaxError(self._text, token)

    def _parse_sum(self) -> Node:
        node = self._parse_product()
        while self._tokens[-1] in ("+", "-"):
            node = Call(self._tokens.pop(), (node, self._parse_product()))
        return node

    def _parse_product(self) -> Node:
        node = self._parse_factor()
        while self._tokens[-1] in ("*", "/"):
            node = Call(self._tokens.pop(), (node, self._parse_factor()))
        return node

    def _parse_factor(self) -> Node:
        self._depth += 1
        if self._depth > MAX_EXPRESSION_DEPTH:
            raise errors.ExpressionTooDeepError
        node = self._parse_operand(self._tokens.pop())
        self._depth -= 1
        return node

    def _parse_operand(self, token: str) -> Node:
        if token in ("+", "-"):
            return Call(token, (ZERO, self._parse_factor()))
        if token == "(":
            node = self._parse_sum()
            self._expect_token(")")
            return node
        if token.isidentifier() and token.isascii():
            return self._parse_call(token) if token in _OPERATIONS else token
        if not token[-1:].isdecimal():
            raise errors.ExpressionSyntaxError(self._text, token)
        return parse_number(token)

    def _parse_call(self, function: str) -> Call:
        self._expect_token("(")
        operands = [self._parse_sum()]
        while function not in _UNARY_FUNCTIONS and (len(operands) == 1 or self._tokens[-1] == ","):
            self._expect_token(",")
            operands.append(self._parse_sum())
        self._expect_token(")")
        return Call(function, tuple(operands))


@lru_cache(maxsize=1024)
def parse_expression(text: str) -> Expression:
    """Parse numbers, names, + - * /, parentheses, and calls of min, max, floor and ceil."""
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise errors.TextTooLongError(MAX_EXPRESSION_LENGTH)
    root = _Parser(text).parse_all()
    return Expression(text, root, frozenset(iter_names(root)))


def parse_typed_number(text: str, current: int | None = None) -> Fraction:
    """Evaluate arithmetic. If `current` is given, a leading sign makes it a change, and a leading `=` prevents that."""
    plain = _GROUPED_DIGITS_PATTERN.sub(
        lambda match: match[0].replace(",", ""), text.strip().translate(_SYMBOL_ALIASES)
    )
    base = current if current is not None and plain.startswith(("+", "-")) else 0
    try:
        expression = parse_expression(plain.removeprefix("="))
    except errors.ExpressionSyntaxError, errors.OutOfRangeError, errors.AboveMaximumError:
        expression = None
    if expression is None or expression.names:  # a single number in another notation, such as 1½, or an error
        return base + parse_unbounded(plain.removeprefix("="))
    return base + expression.evaluate(lambda _name: 0)


def parse_typed_integer(text: str, current: int | None = None) -> int:
    if (number := parse_typed_number(text, current)).denominator != 1:
        raise errors.NotAnIntegerError(text)
    return int(number)
