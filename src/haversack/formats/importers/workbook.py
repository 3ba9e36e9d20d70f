"""The importer of Excel workbooks. Each visible worksheet that has a header is read as an item table."""

import io
import warnings
import zipfile
from datetime import date, time, timedelta

import openpyxl

from haversack.core.errors import HaversackError
from haversack.core.import_errors import InvalidWorkbookError, MissingFormulaResultError, WorkbookTooLargeError
from haversack.core.limits import MAX_FILE_BYTES
from haversack.core.source_positions import PositionKind, SourcePosition
from haversack.engine.import_events import WorksheetIgnored
from haversack.formats.importers.draft import ImportDraft, validate_row_count
from haversack.formats.importers.source import Source
from haversack.formats.importers.table import MAX_COLUMNS, TableRow, has_header, read_table

type _Worksheets = dict[str, list[TableRow]]  # by title; a hidden worksheet has no rows, and an empty one is omitted

_NO_VALUE = "\0"  # distinguishes a cell without a value from a formula whose result is an empty string


def read_workbook(source: Source, draft: ImportDraft) -> bool:
    try:
        worksheets = _load_worksheets(source.data)
    except HaversackError:
        raise
    except Exception:  # openpyxl propagates the exceptions of zipfile, zlib and the XML parser
        raise InvalidWorkbookError from None
    selected_titles = [title for title, rows in worksheets.items() if has_header(rows)] or list(worksheets)[:1]
    for title, rows in worksheets.items():
        if title in selected_titles and rows:
            worksheet = title if len(selected_titles) > 1 else None
            read_table(
                [TableRow(position._replace(worksheet=worksheet), cells) for position, cells in rows], draft, "."
            )
        else:
            draft.remarks.append(WorksheetIgnored(title, is_hidden=not rows))
    return True


def _load_worksheets(data: bytes) -> _Worksheets:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise WorkbookTooLargeError
        documents = [archive.read(m) for m in archive.infolist() if m.filename.endswith((".xml", ".rels"))]
    if any(b"<!DOCTYPE" in document for document in documents):  # entities can expand to any size
        raise InvalidWorkbookError
    validate_row_count(sum(document.count(b"</row>") for document in documents))
    worksheets = _load_cells(data, data_only=True)
    if any(b"<f>" in document or b"<f " in document for document in documents):
        _validate_formula_results(_load_cells(data, data_only=False), worksheets)
    return {
        title: [TableRow(position, [cell.strip(_NO_VALUE) for cell in cells]) for position, cells in rows]
        for title, rows in worksheets.items()
    }


def _validate_formula_results(formulas: _Worksheets, results: _Worksheets) -> None:
    for title, rows in formulas.items():
        results_by_position = dict(results.get(title, ()))
        for position, cells in rows:
            result_cells = results_by_position.get(position, cells)
            if any(cell.startswith("=") and result_cells[i] == _NO_VALUE for i, cell in enumerate(cells)):
                raise MissingFormulaResultError(position._replace(worksheet=title))


def _load_cells(data: bytes, *, data_only: bool) -> _Worksheets:
    """With `data_only`, a formula cell yields its stored result."""
    worksheets: _Worksheets = {}
    with warnings.catch_warnings(action="ignore"):  # the warnings concern styles and extensions, which are unused
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        for worksheet in workbook.worksheets:
            worksheet.reset_dimensions()
            rows = [
                TableRow(
                    SourcePosition(PositionKind.ROW, number),
                    [_convert_cell(cell.value, cell.data_type) for cell in cells[: MAX_COLUMNS + 1]],
                )
                for number, cells in enumerate(worksheet.iter_rows(), 1)
                if any(cell.value is not None for cell in cells[: MAX_COLUMNS + 1])
            ]
            if rows:
                worksheets[worksheet.title] = rows if worksheet.sheet_state == "visible" else []
    return worksheets


def _convert_cell(value: object, data_type: str) -> str:
    if value is None:
        return "" if data_type == "str" else _NO_VALUE
    if isinstance(value, float):
        text = f"{value:.6f}".rstrip("0").rstrip(".")
        return text + "0" * (text[-4:-3] == ".")  # three decimal places are ambiguous with a thousands group
    # Not translated: the cell parsers read this text, and the prefix makes them reject it as a number.
    return f"a date ({value})" if isinstance(value, date | time | timedelta) else str(value).strip()
