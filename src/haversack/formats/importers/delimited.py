"""The importer of tables that are delimited by commas, semicolons or tabs."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from haversack.core.import_errors import CellTooLongError, UnclosedQuoteError
from haversack.core.source_positions import SourcePosition
from haversack.formats.importers.draft import MAX_ROWS, ImportDraft, validate_row_count
from haversack.formats.importers.source import Source
from haversack.formats.importers.table import HEADER_SEARCH_ROWS, TableRow, find_header, read_table

_MAX_LINES = 20 * MAX_ROWS  # includes blank lines, and line breaks in cells


def read_delimited(source: Source, draft: ImportDraft) -> bool:
    validate_row_count(source.text.count("\n"), _MAX_LINES)
    delimiter = _detect_delimiter(source.text, has_table_suffix=source.suffix in (".csv", ".tsv"))
    if delimiter is None:
        return False
    table_rows = list(islice(_iter_rows(source.text, delimiter, strict=True), MAX_ROWS + 2))
    validate_row_count(len(table_rows), MAX_ROWS + 1)
    read_table(table_rows, draft, "." if delimiter == "," else None)
    return True


def _detect_delimiter(text: str, *, has_table_suffix: bool) -> str | None:
    """Prefer the delimiter that yields the most known headings. Returns None if `text` is not a table."""
    scores = {d: find_header(list(islice(_iter_rows(text, d), HEADER_SEARCH_ROWS))).score for d in ",;\t"}
    delimiter = max(scores, key=lambda d: (scores[d], d == ","))
    if scores[delimiter] >= (1 if has_table_suffix else 2):
        return delimiter
    sample = [line for line in text[:5000].splitlines() if line.strip()]
    delimiter = max("\t;,", key=lambda d: sum(d in line.strip() for line in sample))
    is_tab_separated = sample and all("\t" in line.strip() for line in sample[:-1] or sample)
    return delimiter if is_tab_separated or (has_table_suffix and any(delimiter in line for line in sample)) else None


def _iter_rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[TableRow]:
    reader, line_number = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if strict and reader.line_num > line_number and text.count('"') % 2:
                raise UnclosedQuoteError(SourcePosition.from_line(line_number))
            if any(cell.strip() for cell in cells):
                yield TableRow(SourcePosition.from_line(line_number), [cell.strip() for cell in cells])
            line_number = reader.line_num + 1
    except csv.Error:
        if strict:
            raise CellTooLongError(SourcePosition.from_line(line_number)) from None
