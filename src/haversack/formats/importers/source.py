"""The bytes to import, decoded and parsed at most once for all importers."""

import re
from enum import Enum, auto
from functools import cached_property
from pathlib import PurePath
from typing import Any

from haversack.storage.files import decode_text
from haversack.storage.json_parser import parse_json
lazy from haversack.core import import_errors

_ZIP_SIGNATURE = b"PK\x03\x04"
_UNSUPPORTED_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"%PDF")  # the first is .xls, or an encrypted .xlsx


class ContentType(Enum):
    ZIP = auto()
    JSON = auto()
    TEXT = auto()


class Source:
    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.suffix = data, PurePath(name).suffix.casefold()

    @cached_property
    def text(self) -> str:
        """The decoded data, without the code fences that text copied from a chat has."""
        text = decode_text(self.data)  # the substring test is much faster than the pattern on a large file
        return re.sub(r"(?m)^```\w*(?=\r?$)", "", text) if "```" in text else text

    @cached_property
    def document(self) -> Any:
        return parse_json(self.text)

    @cached_property
    def content_type(self) -> ContentType:
        """Raises HaversackError for content that no importer reads."""
        if self.data.startswith(_ZIP_SIGNATURE):
            return ContentType.ZIP
        if self.data.startswith(_UNSUPPORTED_SIGNATURES):
            raise import_errors.UnsupportedBinaryError
        prefix = "".join(self.text[:200].split())
        if prefix.startswith(("{", "[{", '["')) or (prefix and self.suffix == ".json"):
            return ContentType.JSON
        if prefix.casefold().startswith(("<?xml", "<!doctype", "<html")):
            raise import_errors.UnsupportedMarkupError
        return ContentType.TEXT
