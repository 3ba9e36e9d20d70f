"""An item table that is safe to open in a spreadsheet, and imports back without loss. It is not translated."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
lazy import csv

from haversack.core.i18n import N_
from haversack.engine.members import MemberKind
from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.base import Exporter, ExportRequest
from haversack.model.item import Entry, Item
from haversack.model.modifiers import join_modifiers
from haversack.presentation.coins import format_price
from haversack.presentation.entries import format_location
from haversack.presentation.names import get_default_member_name
from haversack.presentation.numbers import format_lossless
lazy from haversack.formats.importers.columns import COLUMNS, SHARED_PILE_OWNER, UNNAMED_OWNER, escape_cell

_BYTE_ORDER_MARK = "\ufeff"  # Excel needs it to detect UTF-8


def format_csv(reports: Sequence[CharacterReport]) -> str:
    rows = [
        _build_row(entry, report) | {"owner": escape_cell(owner)}
        for report, owner in zip(reports, _iter_owner_names(reports), strict=True)
        for entry in report.character.entries
    ]
    used_columns = {*row for row in rows}
    required_columns = list(COLUMNS)[: list(COLUMNS).index("owner") + 1]
    columns = [column for column in COLUMNS if column in required_columns or column in used_columns]
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, columns)
    writer.writerow({column: COLUMNS[column][0] for column in columns})
    writer.writerows(rows)
    return _BYTE_ORDER_MARK + buffer.getvalue()


def _iter_owner_names(reports: Sequence[CharacterReport]) -> Iterator[str]:
    """Number duplicate names, so that an import does not merge their characters."""
    name_counts = Counter[str]()
    for report in reports:
        name = (report.character.name.strip() or UNNAMED_OWNER) if len(reports) > 1 else report.character.name
        if not report.carries_load and name == get_default_member_name(MemberKind.PILE):
            name = SHARED_PILE_OWNER  # the importer identifies a pile by this untranslated name
        name_counts[name.casefold()] += 1
        yield f"{name} ({count})" if (count := name_counts[name.casefold()]) > 1 else name


def _build_row(entry: Entry, report: CharacterReport) -> dict[str, str]:
    item = entry.item
    # "look_up" stops the import from filling empty cells from the catalogue.
    row = {"quantity": str(entry.quantity), "place": str(entry.place), "kind": item.kind, "look_up": "no"}
    row |= {name: _format_cell(value) for name, value in item if value != Item.model_fields[name].default}
    row.pop("identity", None)  # an unidentified item keeps its secret
    if item.modifiers:
        row["modifiers"] = join_modifiers(item.modifiers)
    if item.max_charges:
        row["charges"] = str(item.charges)
    if item.price is not None:
        row["price"] = format_price(item.price, report.rules, lossless=True)
    if entry.parent:
        row |= {"place": escape_cell(format_location(entry.location, report)), "parent": str(entry.parent)}
    if report.index.has_contents(entry):
        row["key"] = str(entry.id)
    return row


def _format_cell(value: object) -> str:
    match value:
        case True:
            return "yes"
        case False:
            return "no"
        case Fraction():
            text = format_lossless(value)
            return escape_cell(text) if "/" in text else text  # a spreadsheet would parse 1/3 as a date
        case str():
            return escape_cell(value)
    return str(value)


def _render_csv(request: ExportRequest) -> bytes:
    return format_csv(request.build_reports()).encode()


EXPORTER = Exporter(".csv", N_("Spreadsheet"), N_("&Spreadsheet (CSV)…"), _render_csv)
