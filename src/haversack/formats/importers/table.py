"""Conversion of a grid of cells to draft rows, for delimited text, workbooks and Markdown tables."""

import re
from typing import NamedTuple

from haversack.core.errors import InvalidValueError, attach_field_name
from haversack.core.import_errors import ExtraCellsError, TooManyColumnsError
from haversack.core.source_positions import SourcePosition
from haversack.engine import import_events as events
from haversack.formats.importers.cells import CellParser, is_blank_cell
from haversack.formats.importers.columns import COLUMNS, assign_column_fields, unescape_cell
from haversack.formats.importers.draft import ImportDraft, ImportRow, TableSchema
from haversack.formats.importers.numerals import detect_decimal_mark
from haversack.formats.importers.phrases import parse_phrase
from haversack.formats.importers.places import find_place
from haversack.formats.importers.unit_values import resolve_unit_values
from haversack.presentation.text import truncate_text

HEADER_SEARCH_ROWS = 30
MAX_COLUMNS = 200

_MAX_PHRASE_LENGTH = 200
_TOTALS_PATTERN = re.compile(
    r"\W*(grand |sub-? ?)?(totals?|sum)( (weight|value|load|cost|price|carried))?\W*", re.IGNORECASE
)
_DECIMAL_FIELD_SUFFIXES = ("weight", "price", "load_points", "bulk", "size", "max_load_bonus", "capacity")
_ROW_ATTRIBUTES = ("quantity", "place", "owner", "key", "parent", "look_up", "equipped")  # the rest are Item fields


class TableRow(NamedTuple):
    position: SourcePosition
    cells: list[str]


class Header(NamedTuple):
    row_index: int
    score: int  # the number of known headings; 0 if there is no header


def find_header(table_rows: list[TableRow]) -> Header:
    """A title such as `Loot` is also a name heading, so the row with the highest score is chosen."""
    best = Header(0, 0)
    for index, (_position, cells) in enumerate(table_rows[:HEADER_SEARCH_ROWS]):
        column_fields = assign_column_fields(cells[:MAX_COLUMNS])
        score = sum(map(bool, column_fields)) if "name" in column_fields else 0
        wins_tie = score == best.score == 1 and cells[column_fields.index("name")].casefold() in ("item", "name")
        if score > best.score or wins_tie:
            best = Header(index, score)
    return best


def has_header(table_rows: list[TableRow]) -> bool:
    return find_header(table_rows).score > 0


def read_table(
    table_rows: list[TableRow], draft: ImportDraft, default_decimal_mark: str | None, default_place: str | None = None
) -> None:
    """`default_decimal_mark` applies if no cell implies one."""
    if any(any(row.cells[MAX_COLUMNS:]) for row in table_rows):
        raise TooManyColumnsError(MAX_COLUMNS)
    header = find_header(table_rows)
    if header.score and (column_index := _find_adjacent_table(table_rows[header.row_index].cells)):
        for columns in (slice(column_index), slice(column_index, None)):
            part = [TableRow(position, cells[columns]) for position, cells in table_rows if any(cells[columns])]
            read_table(part, draft, default_decimal_mark, default_place)
        return
    if header.score:
        for position, cells in table_rows[: header.row_index]:
            text = _join_cells(cells)
            draft.add_row(ImportRow(position, text, text[:80], skip_reason=events.AboveHeader()))
        headings, body = table_rows[header.row_index].cells[:MAX_COLUMNS], table_rows[header.row_index + 1 :]
    else:
        headings, body = [""] * min(MAX_COLUMNS, max((len(row.cells) for row in table_rows), default=0)), table_rows
    column_fields = [
        draft.column_overrides.get((len(draft.tables), i), m)
        for i, m in enumerate(_detect_column_fields(headings, body, draft))
    ]
    schema = TableSchema(headings, ["name"] if len(column_fields) == 1 and not header.score else column_fields)
    draft.tables.append(schema)
    if "name" in schema.column_fields:
        _read_body(body, schema, draft, _create_parser(body, schema, draft, default_decimal_mark), default_place)
        return
    draft.ambiguities.append(events.NameColumnMissing())
    for position, cells in body:
        draft.add_row(ImportRow(position, _join_cells(cells), skip_reason=events.NameColumnUnassigned()))


def _detect_column_fields(headings: list[str], body: list[TableRow], draft: ImportDraft) -> list[str | None]:
    """Leave free-text columns unassigned. A table with a Look up column is an export, which has none."""
    column_fields = assign_column_fields(headings)
    if "look_up" in column_fields or not body:
        return column_fields
    parser, row = CellParser(draft.catalogue.rules, None, {}), ImportRow(body[0].position, "")
    cell_rows = [cells for _position, cells in body if cells[: len(headings)] != headings]
    return [
        None if m and parser.is_free_text_column(m, (cells[i] for cells in cell_rows if i < len(cells)), row) else m
        for i, m in enumerate(column_fields)
    ]


def _find_adjacent_table(headings: list[str]) -> int:
    """Return the index of the column at which the headings repeat, or 0."""
    folded = [heading.casefold() for heading in headings]
    name_index = assign_column_fields(headings).index("name")
    repeats = [index for index in range(name_index + 1, len(folded)) if folded[index] == folded[name_index]]
    return max(name_index + 1, repeats[0] - name_index) if repeats else 0


def _join_cells(cells: list[str]) -> str:
    return truncate_text(" | ".join(filter(None, cells)), 200)


def _create_parser(
    body: list[TableRow], schema: TableSchema, draft: ImportDraft, default_decimal_mark: str | None
) -> CellParser:
    indexes = [
        i
        for i, column_field in enumerate(schema.column_fields)
        if (column_field or "").endswith(_DECIMAL_FIELD_SUFFIXES)
    ]
    decimal_mark = detect_decimal_mark(row.cells[i] for row in body for i in indexes if i < len(row.cells))
    headings = {
        column_field: heading
        for column_field, heading in zip(schema.column_fields, schema.headings, strict=True)
        if column_field
    }
    return CellParser(draft.catalogue.rules, decimal_mark or default_decimal_mark, headings)


def _read_body(
    body: list[TableRow], schema: TableSchema, draft: ImportDraft, parser: CellParser, place: str | None
) -> None:
    headings, column_fields = schema
    for i, heading in enumerate(headings):
        if not column_fields[i] and any(i < len(row.cells) and not is_blank_cell(row.cells[i]) for row in body):
            draft.remarks.append(events.ColumnIgnored(heading, i))
    catalogue, item_rows = draft.catalogue, []
    for position, cells in body:
        row = draft.add_row(ImportRow(position, _join_cells(cells), place=place))
        values = {m: cell for m, cell in zip(column_fields, cells, strict=False) if m and not is_blank_cell(cell)}
        name = row.name = " ".join(unescape_cell(values.pop("name", "")).split())
        section_place = find_place(name, catalogue.rules) if not values and len(headings) > 1 else None
        if cells[: len(headings)] == headings:
            row.skip_reason = events.RepeatedHeader()
        elif "look_up" not in values and any(_TOTALS_PATTERN.fullmatch(c[:40]) for c in ([name] if name else cells)):
            row.skip_reason = events.TotalsRow()
        elif not name:
            row.skip_reason = events.EmptyName()
        elif section_place and not catalogue.find_exact(name):
            row.skip_reason, place = events.SectionHeading(), section_place
        elif any(cells[len(headings) :]):
            row.error = ExtraCellsError()
        else:
            _parse_row(row, values, parser, draft)
            item_rows.append(row)
    for field_name in ("weight", "price"):
        resolve_unit_values(item_rows, field_name, parser.headings.get(f"some_{field_name}", ""), draft)


def _parse_row(row: ImportRow, cells: dict[str, str], parser: CellParser, draft: ImportDraft) -> None:
    if "quantity" not in cells and "look_up" not in cells and len(row.name) < _MAX_PHRASE_LENGTH:
        parse_phrase(row.name, row, draft.catalogue)
        if row.quantity is not None:
            row.is_typed = True
            row.remarks.append(events.QuantityParsedFromName(row.quantity, row.name))
    for column_field, text in cells.items():
        try:
            with attach_field_name(parser.headings[column_field] or COLUMNS[column_field][0]):
                value = parser.parse_cell(column_field, unescape_cell(text), row)
        except InvalidValueError as error:
            row.cell_errors[column_field.rpartition("_")[2]] = error  # so that a corrected weight clears total_weight
            continue
        if column_field == "place" and isinstance(value, str):
            row.place = find_place(value, draft.catalogue.rules) or value
        elif column_field in _ROW_ATTRIBUTES:
            setattr(row, column_field, value)
        elif value is not None:
            row.item_fields[column_field] = value
    row.quantity = 1 if row.quantity is None else row.quantity
