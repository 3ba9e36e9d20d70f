"""The user's corrections of draft rows. They are reapplied each time that the source is read."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from haversack.core.errors import HaversackError, attach_field_name
from haversack.core.expressions import parse_typed_integer
from haversack.core.i18n import _
from haversack.core.source_positions import SourcePosition
from haversack.engine.import_events import ExcludedByUser
from haversack.formats.importers.draft import ImportDraft, ImportRow
from haversack.formats.importers.numerals import parse_weight


class RowField(Enum):
    INCLUDED = auto()  # its value is a bool; the others are the text that the user entered
    NAME = auto()
    QUANTITY = auto()
    PLACE = auto()
    WEIGHT = auto()


class RowId(NamedTuple):
    """Identifies a row even if the source is read again with other rules or column overrides."""

    position: SourcePosition
    text: str
    occurrence: int


type Corrections = Mapping[RowId, Mapping[RowField, str | bool]]


def list_row_ids(draft: ImportDraft) -> list[RowId]:
    occurrences, row_ids = Counter[tuple[SourcePosition, str]](), []
    for row in draft.rows:
        occurrences[row.position, row.text] += 1
        row_ids.append(RowId(row.position, row.text, occurrences[row.position, row.text]))
    return row_ids


def apply_corrections(draft: ImportDraft, corrections: Corrections) -> None:
    """Modify the rows of `draft`. An invalid value becomes the error of its row."""
    for row_id, row in zip(list_row_ids(draft), draft.rows, strict=True):
        for field, value in corrections.get(row_id, {}).items():
            try:
                _apply_correction(row, field, value)
            except HaversackError as error:
                row.error = error


def _apply_correction(row: ImportRow, field: RowField, value: str | bool) -> None:
    text = str(value).strip()
    match field:
        case RowField.INCLUDED:
            row.skip_reason = None if value else ExcludedByUser()
        case RowField.NAME:
            row.name, row.base_name = text, ""
        case RowField.PLACE:
            row.place = int(text[:6]) if text.isdecimal() else text.casefold() or None
            row.parent, row.equipped = "", False
        case RowField.QUANTITY:
            with attach_field_name(_("Quantity")):
                row.quantity = parse_typed_integer(text)
            row.cell_errors.pop("quantity", None)
        case RowField.WEIGHT:
            with attach_field_name(_("Weight")):
                row.item_fields["weight"] = parse_weight(text, ".") if text else None
            row.cell_errors.pop("weight", None)
