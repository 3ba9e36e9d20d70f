"""The `new` command: a sheet file from options and an optional import source."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from haversack.core.errors import attach_field_name
from haversack.core.file_errors import FileAlreadyExistsError, FileOperation
from haversack.core.numbers import parse_integer, parse_unbounded
from haversack.engine.character import set_size, set_speed, update_character
from haversack.engine.invariants import validate_sheet
from haversack.engine.play.edits import set_input
from haversack.engine.summaries import NameEdited
from haversack.model.sheet import Sheet, create_sheet
from haversack.storage.backups import save_with_backups
from haversack.storage.files import read_file, wrap_file_errors
from haversack.storage.rule_files import resolve_rules
from haversack.storage.sheet_file import serialise_sheet, validate_file_size
lazy from haversack.formats.importers.apply import apply_items, apply_profile
lazy from haversack.formats.importers.matching import match_rows
lazy from haversack.formats.importers.registry import read_source
lazy from haversack.formats.importers.remarks import list_remarks
lazy from haversack.presentation.events import format_events
lazy from haversack.storage.catalogue import Catalogue

_CHARACTER_ID = 1  # of the only character in a new sheet


class NewSheetOptions(NamedTuple):
    """Unparsed option values. None keeps the value of the source, or the default."""

    rules: str  # an id or a path
    name: str | None = None
    size: str | None = None
    speed: str | None = None
    scores: Sequence[tuple[str, str]] = ()  # the arguments of `--set`
    source_path: Path | None = None


def create_sheet_file(path: Path, options: NewSheetOptions, *, can_overwrite: bool = False) -> list[str]:
    """Write the sheet to `path`, and return the messages of the import."""
    with wrap_file_errors(FileOperation.CREATE, path):
        if not can_overwrite and (path.exists() or path.is_symlink()):
            raise FileAlreadyExistsError
    sheet = create_sheet(resolve_rules(options.rules))
    if options.source_path:
        sheet, messages = _import_with_options(sheet, options.source_path, options)
    else:
        sheet, messages = _apply_options(sheet, options), []
    validate_sheet(sheet)
    validate_file_size(sheet)
    save_with_backups(path, serialise_sheet(sheet))
    return messages


def _import_with_options(sheet: Sheet, source_path: Path, options: NewSheetOptions) -> tuple[Sheet, list[str]]:
    with wrap_file_errors(FileOperation.IMPORT, source_path):
        draft = read_source(read_file(source_path), source_path.name, Catalogue(sheet.rules))
        profile_result = apply_profile(sheet, _CHARACTER_ID, draft)
    # Options override the profile, and precede the items because size and scores determine the slots.
    sheet = _apply_options(profile_result.sheet, options)
    with wrap_file_errors(FileOperation.IMPORT, source_path):
        matches = match_rows(draft)
        items_result = apply_items(sheet, _CHARACTER_ID, draft, matches)
    messages = format_events(profile_result.events) + list_remarks(draft, matches) + format_events(items_result.events)
    return items_result.sheet, messages


def _apply_options(sheet: Sheet, options: NewSheetOptions) -> Sheet:
    if options.name is not None:
        sheet = update_character(sheet, _CHARACTER_ID, NameEdited(), name=options.name).sheet
    if options.size is not None:
        sheet = set_size(sheet, _CHARACTER_ID, sheet.rules.parse_size(options.size)).sheet
    if options.speed is not None:
        speed = _parse_integer_option("speed", options.speed.casefold().removesuffix("ft"))
        sheet = set_speed(sheet, _CHARACTER_ID, speed).sheet
    for input_id, text in options.scores:
        with attach_field_name(input_id):
            value = parse_unbounded(text)
        sheet = set_input(sheet, _CHARACTER_ID, input_id, value).sheet
    return sheet


def _parse_integer_option(field_name: str, text: str) -> int:
    with attach_field_name(field_name):
        return parse_integer(text)
