"""JSON parsing with exact decimals and size limits."""

import json
import re
from collections import Counter
from decimal import Decimal
from typing import Any

from haversack.core import file_errors
from haversack.core.errors import HaversackError

_MAX_VALUES = 2_000_000  # more than any sheet within the limits
_MAX_OBJECT_KEYS = 20_000
_STRING_PATTERN = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def _has_too_many_values(text: str) -> bool:
    return sum(map(text.count, ",[{")) > _MAX_VALUES


def _build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MAX_OBJECT_KEYS:
        raise file_errors.TooManyJsonValuesError
    result = dict(pairs)
    if len(result) < len(pairs):
        raise file_errors.DuplicateJsonKeyError(Counter(key for key, _value in pairs).most_common(1)[0][0])
    return result


def parse_json(text: str) -> Any:
    # Count delimiters outside strings first, because parsing millions of values takes seconds.
    if _has_too_many_values(text) and _has_too_many_values(_STRING_PATTERN.sub("", text, count=_MAX_VALUES)):
        raise file_errors.TooManyJsonValuesError
    try:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=_build_object)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise file_errors.TruncatedJsonError from None
        raise file_errors.JsonSyntaxError(error.lineno, error.colno) from None
    except RecursionError:
        raise file_errors.JsonNestingError from None
    except HaversackError:
        raise
    except ValueError, ArithmeticError:
        raise file_errors.JsonNumberError from None
