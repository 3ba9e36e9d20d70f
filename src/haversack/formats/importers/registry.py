"""The importers. Launch reads this registry for file filters and --help, so the readers load on first use."""

from collections.abc import Callable
from typing import NamedTuple

from haversack.core.i18n import N_, _
from haversack.formats.importers.source import ContentType, Source
from haversack.storage.catalogue import Catalogue
lazy from haversack.core import import_errors
lazy from haversack.formats.importers.delimited import read_delimited
lazy from haversack.formats.importers.dndbeyond import read_dndbeyond
lazy from haversack.formats.importers.draft import ColumnOverrides, ImportDraft
lazy from haversack.formats.importers.foundry import read_foundry
lazy from haversack.formats.importers.typed_list import read_typed_source
lazy from haversack.formats.importers.workbook import read_workbook


class Importer(NamedTuple):
    name: str  # pass it to `_` for display
    suffixes: tuple[str, ...]
    content_type: ContentType
    # Returns the reader, which returns False and leaves the draft unchanged if the source has another format.
    load_reader: Callable[[], Reader]


type Reader = Callable[[Source, ImportDraft], bool]

# In order of detection. The typed list accepts any text, so it is last.
IMPORTERS = (
    Importer(N_("Table"), (".csv", ".tsv"), ContentType.TEXT, lambda: read_delimited),
    Importer(N_("Workbook"), (".xlsx",), ContentType.ZIP, lambda: read_workbook),
    Importer(N_("Foundry VTT"), (".json",), ContentType.JSON, lambda: read_foundry),
    Importer(N_("D&D Beyond"), (".json",), ContentType.JSON, lambda: read_dndbeyond),
    Importer(N_("Typed list"), (".txt", ".md"), ContentType.TEXT, lambda: read_typed_source),
)


def list_import_suffixes() -> list[str]:
    return list(dict.fromkeys(suffix for importer in IMPORTERS for suffix in importer.suffixes))


def read_source(
    data: bytes, name: str, catalogue: Catalogue, column_overrides: ColumnOverrides | None = None
) -> ImportDraft:
    """Read `data` with the first importer that accepts it. `name` is the file name, or a label for pasted text."""
    draft, source = ImportDraft(catalogue, name, dict(column_overrides or {})), Source(data, name)
    for importer in IMPORTERS:
        if importer.content_type == source.content_type and importer.load_reader()(source, draft):
            draft.format_name = _(importer.name)
            break
    else:  # only JSON has no importer that accepts everything
        is_native = isinstance(source.document, dict) and {"characters", "rules"} <= source.document.keys()
        raise import_errors.NativeJsonError if is_native else import_errors.UnsupportedJsonError
    if not draft.rows and not draft.profile and not draft.tables:
        raise import_errors.EmptySourceError
    return draft
