"""Allocation of entry and character ids."""

from collections.abc import Container

from haversack.core.limits import MAX_ID


def find_free_id(previous_id: int, used_ids: Container[int]) -> int:
    """Return the first unused id after `previous_id`, wrapping around after MAX_ID."""
    candidate = previous_id % MAX_ID + 1
    while candidate in used_ids:
        candidate = candidate % MAX_ID + 1
    return candidate
