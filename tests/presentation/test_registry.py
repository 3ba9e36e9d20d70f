"""Every error, event and summary has a formatter, and the placeholders of its messages resolve."""

import pkgutil
from collections.abc import Mapping, Sequence
from enum import Enum
from fractions import Fraction
from importlib import import_module
from inspect import get_annotations
from pathlib import Path
from typing import TypeAliasType, Union, get_args, get_origin

import pytest

from haversack.core.errors import HaversackError, MissingValueError, PathSegment
from haversack.core.record import Record
from haversack.engine.events import SearchLimitReached
from haversack.engine.result import Event, Summary
from haversack.model.item import ItemStack
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_event, format_event_preview
from haversack.presentation.registry import error_formatters, event_formatters
from haversack.presentation.summaries import format_summary, format_undo_label, summary_formatters
from tests.factories import find_entry, make_sheet_with, make_stack

PACKAGES = ("haversack.core", "haversack.model", "haversack.engine")

for package_name in (*PACKAGES, "haversack.presentation"):
    for module in pkgutil.walk_packages(import_module(package_name).__path__, f"{package_name}."):
        import_module(module.name)


def build_samples():
    """Return one value for each field type that `build_value` cannot construct."""
    sheet = make_sheet_with(make_stack("Rope"))
    rules, entry = sheet.rules, find_entry(sheet, "Rope")
    values = [  # the string is an attribute id, because some formatters use it as a key
        *(2, 1e9, "strength", Fraction(3, 2), PathSegment("entries", "Rope")),
        *(sheet.get_character(1), entry, entry.item, ItemStack(item=entry.item), rules, rules.coins.base_coin),
        *(rules.attributes[0], rules.levels[0], rules.regions[0], rules.sizes[0]),
    ]
    event = SearchLimitReached()
    by_base_type = {HaversackError: MissingValueError(), Event: event, Record: event, Path: Path("sheet.haversack")}
    return {type(value): value for value in values} | by_base_type | {object: "text", type: int}


SAMPLES = build_samples()


def build_value(annotation):
    if annotation in SAMPLES:
        return SAMPLES[annotation]
    if isinstance(annotation, TypeAliasType):
        return build_value(annotation.__value__)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Union:
        return build_value(arguments[0])
    if origin in (tuple, Sequence):
        return tuple(build_value(argument) for argument in arguments if argument is not ...)
    if origin is Mapping:
        return {build_value(arguments[0]): build_value(arguments[1])}
    if issubclass(annotation, Enum):
        return next(iter(annotation))
    return build_record([annotation, *list_subclasses(annotation)][-1])  # the last one has no subclasses


def build_record(record_type):
    fields = {name: hint for base in reversed(record_type.__mro__) for name, hint in get_annotations(base).items()}
    return record_type(**{name: build_value(hint) for name, hint in fields.items()})


def list_subclasses(base):
    children = [child for child in base.__subclasses__() if child.__module__.startswith(PACKAGES)]
    return [subclass for child in children for subclass in (child, *list_subclasses(child))]


def list_concrete_types(base, registry):
    """A class with subclasses is abstract, unless it has a formatter."""
    return [t for t in list_subclasses(base) if t in registry.formatters or not list_subclasses(t)]


def assert_resolved(*messages):
    assert [message for message in messages if not message or "{" in message or "Fraction(" in message] == []


@pytest.mark.parametrize("error_type", list_concrete_types(HaversackError, error_formatters))
def test_format_error_with_each_error_type_resolves_placeholders(error_type):
    assert_resolved(format_error(build_record(error_type)))


@pytest.mark.parametrize(
    "event_type", [t for t in list_concrete_types(Event, event_formatters) if not issubclass(t, Summary)]
)
def test_format_event_with_each_event_type_resolves_placeholders(event_type):
    event = build_record(event_type)
    assert_resolved(format_event(event), format_event_preview(event))


@pytest.mark.parametrize("summary_type", list_concrete_types(Summary, summary_formatters))
def test_format_summary_with_each_summary_type_resolves_placeholders(summary_type):
    summary = build_record(summary_type)
    notices = [format_summary(summary, places, is_preview=flag) for places in ("", "slot 6") for flag in (False, True)]
    assert_resolved(format_undo_label(summary), *notices)
