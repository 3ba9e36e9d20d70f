"""The output of a reader, before corrections and catalogue matching."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from haversack.core.errors import HaversackError
from haversack.core.import_errors import TooManyRowsError
from haversack.core.limits import MAX_ENTRIES
from haversack.core.source_positions import RowLabel, SourcePosition
from haversack.engine.import_events import Ambiguity, RowRemark, SkipReason, SourceRemark
from haversack.presentation import importing  # noqa: F401  # registers the messages; every import creates a draft
from haversack.storage.catalogue import Catalogue

MAX_ROWS = 4 * MAX_ENTRIES

# The field that the user assigned to each (table index, column index). None ignores the column.
type ColumnOverrides = Mapping[tuple[int, int], str | None]


@dataclass
class ImportRow:
    position: SourcePosition
    text: str  # as in the source
    name: str = ""
    quantity: int | None = None
    place: int | str | None = None
    equipped: bool = False
    owner: str = ""
    item_fields: dict[str, object] = field(default_factory=dict)  # the Item fields that the source states
    base_name: str = ""  # the fallback for catalogue lookup, for a renamed or translated item
    is_typed: bool = False  # typed rows take the catalogue's spelling and default quantity
    look_up: bool = True
    is_container: bool = False  # according to the source
    key: str = ""
    parent: str = ""  # the key of its container
    skip_reason: SkipReason | None = None
    error: HaversackError | None = None  # blocks the import until the row is excluded
    cell_errors: dict[str, HaversackError] = field(default_factory=dict)  # a correction of that cell clears one
    remarks: list[RowRemark] = field(default_factory=list)

    @property
    def label(self) -> RowLabel:
        return RowLabel(self.position, self.name or self.text)


class TableSchema(NamedTuple):
    headings: list[str]  # empty strings for columns that have none
    column_fields: list[str | None]  # keys of COLUMNS


@dataclass
class ImportDraft:
    catalogue: Catalogue
    source_name: str = ""
    column_overrides: ColumnOverrides = field(default_factory=dict)
    format_name: str = ""  # the importer's translated name
    rows: list[ImportRow] = field(default_factory=list)
    tables: list[TableSchema] = field(default_factory=list)
    profile: dict[str, object] = field(default_factory=dict)  # Character fields, with `size` as a name
    remarks: list[SourceRemark] = field(default_factory=list)
    ambiguities: list[Ambiguity] = field(default_factory=list)

    def add_row(self, row: ImportRow) -> ImportRow:
        validate_row_count(len(self.rows) + 1)
        self.rows.append(row)
        return row


def validate_row_count(row_count: int, max_count: int = MAX_ROWS) -> None:
    """Pass a larger `max_count` if `row_count` includes lines that do not become rows."""
    if row_count > max_count:
        raise TooManyRowsError(MAX_ROWS)
