"""Access to the JSON of other programs, in which any value can be missing or have an unexpected type."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from haversack.core.errors import attach_field_name
from haversack.core.import_errors import NonScalarValueError
from haversack.core.numbers import parse_number

type JsonObject = dict[str, Any]


def get_nested_value(data: Any, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def get_objects(data: Any, *path: str) -> list[JsonObject]:
    """Return the objects in the array at `path`."""
    value = get_nested_value(data, *path)
    return [element for element in value if isinstance(element, dict)] if isinstance(value, list) else []


def get_string(data: Any, *path: str) -> str:
    value = get_nested_value(data, *path)
    if isinstance(value, Decimal):  # some tools write the id 1 as 1.0
        return str(value).removesuffix(".0")
    return " ".join(str(value).split()) if isinstance(value, str | int) and not isinstance(value, bool) else ""


def get_number(data: Any, *path: str) -> Fraction | None:
    """Return None for a missing value. Raises InvalidValueError for a value that is not a number."""
    value = get_nested_value(data, *path)
    if value is None or value == "":
        return None
    with attach_field_name(".".join(path)):
        if isinstance(value, dict | list):
            raise NonScalarValueError
        return parse_number(value)


def get_integer(data: Any, *path: str) -> int:
    return round(get_number(data, *path) or 0)
