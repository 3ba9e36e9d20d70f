"""The `.haversack` file: indented JSON, with the format version first."""

import binascii
import struct
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from haversack.core import file_errors
from haversack.core.file_errors import FileOperation
from haversack.core.limits import MAX_CHARACTERS, MAX_ENTRIES, MAX_FILE_BYTES, MAX_PORTRAIT_SIDE
from haversack.engine.repair import repair_sheet
from haversack.engine.result import Event
from haversack.model.character import Character
from haversack.model.item import Item
from haversack.model.sheet import FORMAT_VERSION, Sheet
from haversack.storage.files import decode_text, read_file, wrap_file_errors
from haversack.storage.json_parser import parse_json
lazy from haversack.storage.migrations import migrate_document
lazy from haversack.storage.oversized import split_excess

SHEET_SUFFIX = ".haversack"

_PNG_HEADER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


class ParsedSheet(NamedTuple):
    sheet: Sheet
    repairs: tuple[Event, ...]


class LoadedSheet(NamedTuple):
    sheet: Sheet
    repairs: tuple[Event, ...]
    path: Path
    data: bytes


def serialise_sheet(sheet: Sheet) -> bytes:
    # The rules include their defaults, so that a later release cannot change their meaning.
    document = {
        "format": sheet.format,
        "characters": sheet.model_dump(include={"characters"}, exclude_defaults=True)["characters"],
        "rules": sheet.model_dump(include={"rules"}, exclude_none=True)["rules"],
    }
    return to_json(document, indent=2) + b"\n"


def parse_sheet(data: bytes) -> ParsedSheet:
    text = decode_text(data)
    if not text.strip():
        raise file_errors.EmptyFileError
    document = parse_json(text) if text.lstrip().startswith(("{", "[")) else None
    if not isinstance(document, dict) or type(document.get("format")) is not int:
        raise file_errors.NotASheetError
    limit_repairs = split_excess(document) if document["format"] == 1 else []
    _validate_counts(document)
    sheet = Sheet.parse_data(document if document["format"] == FORMAT_VERSION else migrate_document(document))
    for character in sheet.characters:
        _validate_portrait(character)
    repaired = repair_sheet(sheet)
    validate_file_size(repaired.sheet)
    return ParsedSheet(repaired.sheet, (*limit_repairs, *repaired.events))


def load_sheet(path: Path) -> LoadedSheet:
    with wrap_file_errors(FileOperation.OPEN, path):
        data = read_file(path)
        return LoadedSheet(*parse_sheet(data), path.absolute(), data)


def validate_file_size(sheet: Sheet) -> None:
    """Reject a sheet that would exceed MAX_FILE_BYTES. It is serialised only if an upper bound exceeds that."""
    upper_bound = 2_000_000  # the rules
    for character in sheet.characters:
        upper_bound += len(character.portrait) + 6 * len(character.notes) + 7_000 * (len(character.fields) + 2)
        upper_bound += 3_100 * (len(character.attributes) + len(character.details))
        upper_bound += 200 * (len(character.stats) + len(character.resources) + len(character.conditions))
        abilities = *character.skills, *character.features, *character.spells, *character.attacks
        upper_bound += sum(7_000 + 6 * len(getattr(ability, "notes", "")) for ability in abilities)
        upper_bound += sum(_estimate_item_bytes(entry.item) for entry in character.entries)
    if upper_bound > MAX_FILE_BYTES and len(serialise_sheet(sheet)) > MAX_FILE_BYTES:
        raise file_errors.SheetTooLargeError


def _estimate_item_bytes(item: Item) -> int:
    text = item.name + item.notes + item.icon + item.ammunition + item.damage_type + item.range + item.properties
    identity_length = len(item.identity.name + item.identity.notes) if item.identity else 0
    return 2_800 + 6 * (len(text) + identity_length) + 120 * len(item.modifiers)


def _validate_counts(document: dict[str, Any]) -> None:
    """Check list lengths before validation, so that an oversized file is rejected quickly."""
    characters = document.get("characters")
    if not isinstance(characters, list):
        return
    if len(characters) > MAX_CHARACTERS:
        raise file_errors.CharacterCountError(len(characters))
    for character in characters:
        entries = character.get("entries") if isinstance(character, dict) else None
        if isinstance(entries, list) and len(entries) > MAX_ENTRIES:
            raise file_errors.EntryCountError(character.get("name"), len(entries))


def _validate_portrait(character: Character) -> None:
    if not character.portrait:
        return
    try:
        header, width, height = struct.unpack_from(">16sII", binascii.a2b_base64(character.portrait, strict_mode=True))
    except ValueError, struct.error:
        header, width, height = b"", 0, 0
    if header != _PNG_HEADER or max(width, height) > MAX_PORTRAIT_SIDE:
        raise file_errors.InvalidPortraitError(character.name)


def build_json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Sheet.model_json_schema(mode="serialization")}
