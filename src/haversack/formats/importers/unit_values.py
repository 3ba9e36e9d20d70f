"""Conversion of the weight and price columns of a table to values per piece."""

from fractions import Fraction

from haversack.core.numbers import parse_number
from haversack.engine import import_events as events
from haversack.engine.economy.prices import get_unit_value
from haversack.engine.inventory.rates import get_weight
from haversack.formats.importers.draft import ImportDraft, ImportRow
from haversack.storage.catalogue import Catalogue, Listing


def resolve_unit_values(rows: list[ImportRow], field_name: str, heading: str, draft: ImportDraft) -> None:
    """`field_name` is `weight` or `price`. `heading` is that of its unqualified column, such as `Weight`."""
    unqualified_key, total_key = f"some_{field_name}", f"total_{field_name}"
    resolved_key = total_key if _is_total_column(rows, field_name, heading, draft) else field_name
    for row in rows:
        if unqualified_key in row.item_fields:
            row.item_fields.setdefault(resolved_key, row.item_fields.pop(unqualified_key))
        if isinstance(total := row.item_fields.pop(total_key, None), Fraction) and row.quantity:
            row.item_fields.setdefault(field_name, parse_number(total / row.quantity))


def _is_total_column(rows: list[ImportRow], field_name: str, heading: str, draft: ImportDraft) -> bool:
    """Decide whether the unqualified column is per row. Appends a remark or a question if that is uncertain."""
    ambiguous_rows = [row for row in rows if row.item_fields.get(f"some_{field_name}") and row.quantity not in (0, 1)]
    if not ambiguous_rows or any(f"total_{field_name}" in row.item_fields for row in rows):
        return False
    if any(field_name in row.item_fields for row in ambiguous_rows):
        return True
    results = {_infer_is_total(row, field_name, draft.catalogue) for row in ambiguous_rows} - {None}
    if len(results) == 1:
        is_total = True in results
        draft.remarks.append(events.ColumnFieldInferred(heading, is_total))
        return is_total
    if field_name == "price":
        draft.remarks.append(events.UnitPriceAssumed(heading))
    else:
        draft.ambiguities.append(events.WeightColumnAmbiguous(heading, ambiguous_rows[0].position))
    return False


def _infer_is_total(row: ImportRow, field_name: str, catalogue: Catalogue) -> bool | None:
    """Compare the value with the catalogue's. Returns None if it equals neither the unit value nor the total."""
    listing, value = catalogue.find_exact(row.name), row.item_fields[f"some_{field_name}"]
    if not isinstance(listing, Listing) or not row.quantity:
        return None
    unit_value = (get_weight if field_name == "weight" else get_unit_value)(listing.item, catalogue.rules)
    if not unit_value or value not in (unit_value, unit_value * row.quantity):
        return None
    return value != unit_value
