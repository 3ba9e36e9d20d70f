"""Divides typing into undo steps, which end at pauses and word boundaries."""

from collections.abc import Hashable
from time import monotonic

_PAUSE_SECONDS = 1.5


class TypingHistory:
    def __init__(self) -> None:
        self._step_number, self._timestamp, self._length_change = 0, 0.0, 0
        self._field_key: Hashable = None

    def get_merge_key(self, field_key: Hashable, old_text: str, new_text: str) -> Hashable:
        """Record a change of a field's text. Changes of one undo step have the same key."""
        length_change, position = len(new_text) - len(old_text), _find_first_difference(old_text, new_text)
        starts_word = (
            length_change == 1 and new_text[position - 1 : position].isspace() and not new_text[position].isspace()
        )
        is_continued = (
            (field_key, length_change) == (self._field_key, self._length_change)
            and abs(length_change) == 1
            and monotonic() - self._timestamp < _PAUSE_SECONDS
        )
        self._step_number += starts_word or not is_continued
        self._field_key, self._length_change, self._timestamp = field_key, length_change, monotonic()
        return self._step_number


def _find_first_difference(first: str, second: str) -> int:
    return next(
        (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )
