"""Truncation, quoting and joining."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from haversack.core.i18n import _


def truncate_text(value: object, max_length: int = 40) -> str:
    """Return one line of at most `max_length` characters. Lone surrogates, which JSON allows, are replaced."""
    text = " ".join(str(value)[: max_length * 4].encode(errors="replace").decode().split())
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def quote_value(value: object) -> str:
    return _("“{text}”", text=truncate_text(value))


def capitalise_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def join_parts(separator: str, parts: Iterable[str | None]) -> str:
    """Join the non-empty `parts`."""
    return separator.join(filter(None, parts))


def join_with_and(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else _("{first} and {last}", first=", ".join(parts[:-1]), last=parts[-1])


def join_with_or(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else _("{first} or {last}", first=", ".join(parts[:-1]), last=parts[-1])


def format_timestamp(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).strftime("%d %b %Y, %H:%M:%S").lstrip("0")
