"""The base class of errors and events."""

from functools import cache
from inspect import get_annotations
from typing import dataclass_transform


@cache
def _get_field_names(record_type: type) -> tuple[str, ...]:
    return tuple(name for base in reversed(record_type.__mro__) for name in get_annotations(base))


@dataclass_transform(eq_default=False)
class Record:
    """Takes its annotated fields as arguments. Generating 200 dataclasses instead would add 40 ms to launch."""

    def __init__(self, *values: object, **named_values: object) -> None:
        record_type: type = type(self)
        vars(self).update(zip(_get_field_names(record_type), values, strict=False), **named_values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
