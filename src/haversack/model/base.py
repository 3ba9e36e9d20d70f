"""The base model, and the conversion of pydantic's validation errors to typed errors."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from haversack.core import errors
from haversack.core.errors import DataError, HaversackError, PathSegment


class FrozenModel(BaseModel):
    """Use `parse_data` and `update_validated` for user input, and `copy.replace` for computed values."""

    # Building a validator takes milliseconds, so each is built on first use.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def parse_data(cls, data: object) -> Self:
        """Validate `data`. Raises DataError with the path of the first invalid value."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            details = error.errors(include_url=False)
            # A misspelt key is reported as both unknown and missing; unknown is the more useful report.
            detail = next((d for d in details if d["type"] == "extra_forbidden"), details[0])
            raise _convert_error(cls, detail, data) from None

    def update_validated(self, **changes: object) -> Self:
        return self.parse_data({**self.__dict__, **changes})

    def __replace__(self, **changes: Any) -> Self:
        duplicate = copy.copy(self)  # model_copy also looks up each key, and edits copy in inner loops
        duplicate.__dict__.update(changes)
        return duplicate


_ERROR_FACTORIES: Mapping[str, Callable[[dict[str, Any]], HaversackError]] = frozendict(
    missing=lambda _context: errors.MissingValueError(),
    greater_than_equal=lambda context: errors.BelowMinimumError(context["ge"]),
    less_than_equal=lambda context: errors.AboveMaximumError(context["le"]),
    string_too_long=lambda context: errors.TextTooLongError(context["max_length"]),
    string_too_short=lambda _context: errors.EmptyValueError(),
    string_pattern_mismatch=lambda _context: errors.InvalidIdentifierError(),
    too_long=lambda context: errors.TooManyValuesError(context["max_length"]),
    too_short=lambda context: errors.TooFewValuesError(context["min_length"]),
    literal_error=lambda context: errors.InvalidChoiceError(context["expected"]),
    enum=lambda context: errors.InvalidChoiceError(context["expected"]),
    value_error=lambda context: context["error"],
)
_EXPECTED_TYPES = frozendict(int_type=int, bool_type=bool, string_type=str, string_unicode=str, tuple_type=list)


def _convert_error(model: type[BaseModel], detail: ErrorDetails, data: object) -> DataError:
    location, error_type = detail["loc"], detail["type"]
    if error_type == "extra_forbidden":
        allowed_keys = tuple(_get_nested_model(model, location[:-1]).model_fields)
        return DataError(_build_path(location[:-1], data), errors.UnknownKeyError(str(location[-1]), allowed_keys))
    factory = _ERROR_FACTORIES.get(error_type)
    cause = factory(detail.get("ctx", {})) if factory else errors.WrongTypeError(_EXPECTED_TYPES.get(error_type, dict))
    path = _build_path(location, data)
    if isinstance(cause, DataError):
        return DataError(path + cause.path, cause.cause)
    if isinstance(cause, errors.InvalidValueError) and path and path[-1].element is None:
        cause.field_name, path = path[-1].key, path[:-1]
    return DataError(path, cause)


def _build_path(location: Sequence[str | int], data: Any) -> tuple[PathSegment, ...]:
    """Convert a pydantic location, identifying each list element by its name where it has one."""
    path: list[PathSegment] = []
    for key in location:
        try:
            data = data[key]
        except LookupError, TypeError:
            data = None
        if isinstance(key, int) and path:
            path[-1] = PathSegment(path[-1].key, _get_element_name(data) or key + 1)
        elif key != "item" or key == location[-1]:  # an entry is already identified by its item's name
            path.append(PathSegment(str(key)))
    return tuple(path)


def _get_element_name(element: object) -> str:
    named = element.get("item", element) if isinstance(element, Mapping) else None
    return str(named.get("name") or named.get("label") or "") if isinstance(named, Mapping) else ""


def _get_nested_model(model: type[BaseModel], location: Sequence[str | int]) -> type[BaseModel]:
    for key in location:
        if isinstance(key, str):
            annotation: Any = model.model_fields[key].annotation
            model = getattr(annotation, "__args__", [annotation])[0]  # unwraps tuple[X, ...] and X | None
    return model
