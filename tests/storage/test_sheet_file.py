import json
from copy import replace
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings

from haversack.core import file_errors
from haversack.core.errors import DataError, HaversackError
from haversack.engine import events
from haversack.model.character import CustomField
from haversack.model.sheet import FORMAT_VERSION
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_events
from haversack.presentation.load import format_headroom
from haversack.storage.migrations import migrate_document
from haversack.storage.paths import RESOURCE_DIRECTORY
from haversack.storage.sheet_file import build_json_schema, parse_sheet, serialise_sheet, validate_file_size
from tests.factories import count_by_name, get_report, make_sheet_with, make_stack
from tests.strategies import corrupt_bytes, mutate_document

SCHEMA_PATH = Path(__file__).parents[2] / "docs" / "sheet.schema.json"
STORED_PATHS = sorted([*Path(__file__).parent.glob("format-*/*"), *(RESOURCE_DIRECTORY / "samples").iterdir()])
BOX = make_stack("Box", kind="container", contents=[make_stack("Ruby")])
SACK = make_stack("Sack", kind="container", contents=[BOX])
SHEET = make_sheet_with(make_stack("Rope", place=6), make_stack("Lamp", place=7), SACK, name="Brenna")
VALID_DATA = serialise_sheet(SHEET)
FORMAT_PAIR = b'"format": %d' % FORMAT_VERSION


def patch_entries(**changes_by_item):
    document = json.loads(VALID_DATA)
    for entry in document["characters"][0]["entries"]:
        entry |= changes_by_item.get(entry["item"]["name"], {})
    return json.dumps(document).encode()


def test_documented_schema_equals_generated_schema():
    assert json.loads(SCHEMA_PATH.read_bytes()) == build_json_schema(), "docs/code.md says how to regenerate it."


@pytest.mark.parametrize("path", STORED_PATHS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_stored_sheet_satisfies_schema(path):
    document = migrate_document(json.loads(path.read_bytes()))
    assert not list(jsonschema.Draft202012Validator(build_json_schema()).iter_errors(document))


def test_serialise_sheet_with_zero_and_empty_values_round_trips():
    sheet = make_sheet_with(make_stack("Arrow", 0, weight=0, price=0, load_points=0, dex_cap=0, capacity=0), strength=0)
    fields = (CustomField(label="HP", value=0, maximum=0), CustomField(label="Motto", value=""))
    sheet = sheet.replace_character(replace(sheet.get_character(1), speed=0, fields=fields))
    assert parse_sheet(serialise_sheet(sheet)).sheet == sheet


def test_parse_sheet_with_bom_and_crlf_returns_same_sheet():
    assert parse_sheet(b"\xef\xbb\xbf" + VALID_DATA.replace(b"\n", b"\r\n")).sheet == SHEET


@pytest.mark.parametrize(
    ("data", "error_type", "message"),
    [
        (b"", file_errors.EmptyFileError, "It is empty"),
        (VALID_DATA[:700], file_errors.TruncatedJsonError, "cut short"),
        (bytes(range(256)), file_errors.EncodingError, "not UTF-8"),
        (b"[" * 100_000, file_errors.JsonNestingError, "nested too deeply"),
        (b'{"name": "Brenna"}', file_errors.NotASheetError, "not a Haversack sheet"),
        (
            VALID_DATA.replace(FORMAT_PAIR, b'"format": %d' % (FORMAT_VERSION + 1)),
            file_errors.NewerFormatError,
            "newer Haversack",
        ),
        (
            VALID_DATA.replace(FORMAT_PAIR, FORMAT_PAIR + b", " + FORMAT_PAIR),
            file_errors.DuplicateJsonKeyError,
            "stands twice",
        ),
        (
            patch_entries(Rope={"quantity": -1}),
            DataError,
            "character “Brenna”, item “Rope”: quantity must be at least 0",
        ),
        (patch_entries(Rope={"quantity": 10_000_001}), DataError, "quantity must be at most 10,000,000"),
        (patch_entries(Rope={"colour": "red"}), DataError, "item “Rope”: “colour” is not a known key"),
        (patch_entries(Rope={"item": {"name": "x" * 501}}), DataError, "name is longer than the limit of 500"),
        (
            patch_entries(Rope={"item": {"name": "Rope", "notes": "x" * 20_001}}),
            DataError,
            "notes is longer than the limit of 20,000",
        ),
        (
            VALID_DATA.replace(b'"name": "Rope"', b'"name": "Rope", "weight": 1e999999'),
            DataError,
            "“Rope”: weight must be at most",
        ),
        (
            VALID_DATA.replace(b'"name": "Brenna"', b'"portrait": "AAAA"'),
            file_errors.InvalidPortraitError,
            "portrait must be a PNG",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_parse_sheet_with_invalid_data_raises_error_with_short_message(data, error_type, message):
    with pytest.raises(error_type) as caught:
        parse_sheet(data)
    assert message in format_error(caught.value)
    assert len(format_error(caught.value)) < 200


@pytest.mark.parametrize(
    ("changes", "event_type", "message"),
    [
        ({"Lamp": {"id": 1}}, events.EntryIdReassigned, "Lamp had another item's id"),
        ({"Lamp": {"place": 6}}, events.EntryRelocated, "Lamp went to slot 7"),
        ({"Lamp": {"place": 99}}, events.EntryRelocated, "Lamp went to slot 7"),
        ({"Sack": {"place": "inside", "parent": 4}}, events.ContainerCycleRepaired, "was inside itself"),
        ({"Ruby": {"parent": 77}}, events.InvalidParentRepaired, "Ruby was inside something that is not"),
    ],
)
def test_parse_sheet_with_inconsistent_entries_repairs_and_reports_them(changes, event_type, message):
    sheet, repairs = parse_sheet(patch_entries(**changes))
    assert event_type in map(type, repairs)
    assert message in " ".join(format_events(repairs))
    assert count_by_name(sheet) == count_by_name(SHEET)
    assert not parse_sheet(serialise_sheet(sheet)).repairs


def test_validate_file_size_past_limit_raises():
    sheet = make_sheet_with(*(make_stack(f"{n}", place="stash", notes="x" * 20_000) for n in range(1_000)))
    with pytest.raises(file_errors.SheetTooLargeError) as caught:
        validate_file_size(sheet)
    assert "limit of 20 MB" in format_error(caught.value)


def test_parse_sheet_with_delimiters_in_notes_does_not_count_them_as_values():
    sheet = make_sheet_with(*(make_stack(f"{n}", place="stash", notes='[,"' * 6_000) for n in range(200)))
    assert parse_sheet(serialise_sheet(sheet)).sheet == sheet


@settings(max_examples=5 * settings().max_examples)
@given(corrupt_bytes(VALID_DATA) | mutate_document(json.loads(VALID_DATA)).map(lambda d: json.dumps(d).encode()))
def test_parse_sheet_with_corrupt_data_raises_or_returns_usable_sheet(data):
    try:
        sheet = parse_sheet(data).sheet
    except HaversackError as error:
        assert "\n" not in format_error(error) and "pydantic" not in format_error(error)
    else:
        assert format_headroom(get_report(sheet, sheet.characters[0].id))
        assert parse_sheet(serialise_sheet(sheet)) == (sheet, ())
