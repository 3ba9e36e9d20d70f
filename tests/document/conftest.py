import pytest

from haversack.document.file_binding import FileBinding
from haversack.document.sheet_document import SheetDocument
from haversack.storage.sheet_file import load_sheet, serialise_sheet
from tests.factories import make_sheet_with, make_stack


@pytest.fixture
def document(qapp):
    return SheetDocument(make_sheet_with(make_stack("Rope"), name="Brenna"))


@pytest.fixture
def sheet_path(tmp_path, document):
    path = tmp_path / "brenna.haversack"
    path.write_bytes(serialise_sheet(document.sheet))
    return path


@pytest.fixture
def binding(document, sheet_path):
    """A FileBinding of `document` to `sheet_path`."""
    binding = FileBinding(document)
    binding.attach_loaded(load_sheet(sheet_path))
    yield binding
    binding.release_file()
