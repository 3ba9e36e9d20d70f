import io
import json
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haversack.core import import_errors
from haversack.core.errors import HaversackError
from haversack.core.file_errors import EncodingError
from haversack.formats.importers.registry import list_import_suffixes
from haversack.presentation.errors import format_error
from haversack.storage.sheet_file import parse_sheet, serialise_sheet
from tests.factories import import_gear, make_sheet
from tests.formats.importers.characters import DNDBEYOND, FOUNDRY, FOUNDRY_V9
from tests.formats.importers.sources import CANONICAL_CSV, MARKDOWN_NOTES, WORKBOOK, import_sheet, make_zip
from tests.strategies import corrupt_bytes, mutate_document


def test_list_import_suffixes_with_shared_suffix_lists_it_once():
    assert sorted(list_import_suffixes()) == [".csv", ".json", ".md", ".tsv", ".txt", ".xlsx"]


def list_loaded_modules(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )


def test_registry_on_import_loads_no_reader():
    modules = list_loaded_modules("import haversack.formats.importers.registry as r; r.list_import_suffixes()")
    importer_modules = {name.rpartition(".")[2] for name in modules if name.startswith("haversack.formats.importers.")}
    assert importer_modules == {"registry", "source"}
    assert not modules & {"openpyxl", "markdown_it", "haversack.presentation.importing"}


def test_import_of_plain_text_loads_no_markdown_or_workbook_library():
    modules = list_loaded_modules(
        "from haversack.formats.importers.apply import import_source\n"
        "from haversack.model.sheet import create_sheet\n"
        "from haversack.storage.rule_files import resolve_rules\n"
        "import_source(create_sheet(resolve_rules('slots')), 1, b'3 torches, [[rope]]', 'a.txt')"
    )
    assert not modules & {"openpyxl", "markdown_it"}


@pytest.mark.parametrize(
    ("source", "name", "expected_type", "expected_message"),
    [
        (CANONICAL_CSV.encode("utf-16"), "a.csv", EncodingError, "not UTF-8"),
        ("\n\n", "a.txt", import_errors.EmptySourceError, "no gear"),
        (
            {"hero": 1},
            "a.json",
            import_errors.UnsupportedJsonError,
            "not a Foundry VTT dnd5e actor or a D&D Beyond character",
        ),
        ({"characters": [], "rules": {}}, "a.json", import_errors.NativeJsonError, "Haversack's own"),
        ("%PDF-1.7", "a.txt", import_errors.UnsupportedBinaryError, "It is a PDF"),
        ("<html>", "a.txt", import_errors.UnsupportedMarkupError, "web page"),
        ("rope\n" * 20_001, "a.txt", import_errors.TooManyRowsError, "more than 20,000 rows"),
    ],
    ids=["UTF-16", "empty", "unknown JSON", "sheet", "PDF", "HTML", "row limit"],
)
def test_read_source_with_unsupported_content_raises_typed_error(source, name, expected_type, expected_message):
    with pytest.raises(expected_type) as raised:
        import_sheet(source, name)
    assert expected_message in format_error(raised.value)


@st.composite
def generate_corrupt_workbooks(draw):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml"]))
    return make_zip(members | {name: draw(corrupt_bytes(members[name]))})


HEADINGS = ["Item", "Qty", "Place", "Kind", "Weight", "Price", "Bulk", "Size", "Stack", "Inside", "Container id"]
HEADINGS += ["Owner"]
CELLS = ["", "Sack", "Gold", "0", "2", "-1", "1,5", "1e99", "1/0", "²", "container", "worn", "Explorer's pack", "3 gp"]
TOKENS = ["3", "0", "x", "×", " ", ", ", "\n", "\n  - ", "# ", "(", ")", ":", "|", "~~", "gp", "sack", "worn", "1,000"]
TOKENS += ["²", "*", "_", "`", "[", "]", "\\"]
typed_lists = st.lists(st.sampled_from(TOKENS), max_size=14).map("".join)
tables = st.tuples(
    st.lists(st.sampled_from(HEADINGS), max_size=4).map(lambda headings: ["Item", *headings]),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=4),
).map(lambda table: "\n".join("\t".join(row) for row in [table[0], *table[1]]))

SOURCE_STRATEGIES = {
    "typed.txt": typed_lists | corrupt_bytes(MARKDOWN_NOTES.encode()),
    "table.csv": tables | corrupt_bytes(CANONICAL_CSV.encode()),
    "book.xlsx": generate_corrupt_workbooks(),
    "foundry.json": (mutate_document(FOUNDRY) | mutate_document(FOUNDRY_V9)).map(json.dumps),
    "dndbeyond.json": mutate_document(DNDBEYOND).map(json.dumps),
}


@pytest.mark.parametrize("name", SOURCE_STRATEGIES)
@settings(max_examples=2 * settings().max_examples)
@given(st.data())
def test_import_of_arbitrary_input_yields_valid_sheet_or_one_line_error(name, data):
    try:
        sheet = import_gear(make_sheet(), data.draw(SOURCE_STRATEGIES[name]), name=name)
    except HaversackError as error:
        message = format_error(error)
        assert "\n" not in message and "pydantic" not in message
    else:
        assert parse_sheet(serialise_sheet(sheet)) == (sheet, ())
