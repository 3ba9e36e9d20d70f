"""Formatters, looked up by the exact type of a value."""

from collections.abc import Callable
from typing import Any


class FormatterRegistry[Result]:
    def __init__(self) -> None:
        self.formatters: dict[type, Callable[[Any], Result]] = {}

    def register[Value](self, value_type: type[Value], formatter: Callable[[Value], Result]) -> None:
        self.formatters[value_type] = formatter

    def format_value(self, value: object) -> Result:
        return self.formatters[type(value)](value)


error_formatters = FormatterRegistry[str]()
event_formatters = FormatterRegistry[str]()
