"""Conversion of draft rows to item stacks. The catalogue supplies the fields that a row lacks."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from haversack.core.errors import HaversackError
from haversack.core.import_errors import InvalidCellsError
from haversack.formats.importers.draft import ImportDraft, ImportRow
from haversack.formats.importers.wearables import is_wearable_name
from haversack.model.item import WEARABLE_KINDS, WIELDED_KINDS, Bulk, Item, ItemKind, ItemStack
from haversack.model.location import Area
from haversack.model.rules.regions import RegionRole
from haversack.storage.catalogue import Catalogue, Listing, ListingMark, Pack
from haversack.storage.item_traits import add_traits

_MAX_SUGGESTION_ROWS = 200  # fuzzy matching of thousands of rows takes seconds


@dataclass
class RowMatch:
    row: ImportRow
    stacks: list[ItemStack] = field(default_factory=list)  # several for a pack; none for a skipped or invalid row
    catalogue_name: str = ""  # the listing or pack that matched
    suggested_name: str = ""  # the catalogue name that the row's name probably misspells
    error: HaversackError | None = None  # None for a skipped row

    @property
    def is_container(self) -> bool:
        return len(self.stacks) == 1 and self.stacks[0].item.is_container and self.stacks[0].quantity > 0


def match_rows(draft: ImportDraft) -> list[RowMatch]:
    """Return one match for each row of `draft`, in order."""
    parent_keys = {row.parent for row in draft.rows if row.parent and not row.skip_reason}
    matches = [RowMatch(row, error=_get_row_error(row)) for row in draft.rows]
    for index, match in enumerate(matches):
        row = match.row
        if row.skip_reason or match.error:
            continue
        try:
            _match_row(match, draft.catalogue, has_contents=row.key in parent_keys)
        except HaversackError as error:
            match.error = error
        needs_catalogue = row.look_up and (row.is_typed or "weight" not in row.item_fields)
        if not match.catalogue_name and needs_catalogue and index < _MAX_SUGGESTION_ROWS:
            match.suggested_name = draft.catalogue.suggest_name(row.name) or ""
    return matches


def _get_row_error(row: ImportRow) -> HaversackError | None:
    if row.skip_reason:
        return None
    cell_errors = tuple(row.cell_errors.values())
    return row.error or (InvalidCellsError(cell_errors) if len(cell_errors) > 1 else next(iter(cell_errors), None))


def _match_row(match: RowMatch, catalogue: Catalogue, *, has_contents: bool) -> None:
    row = match.row
    exact_result = catalogue.find_exact(row.name) if row.look_up else None
    if isinstance(exact_result, Pack) and not row.is_container and "weight" not in row.item_fields:
        pack_count = 1 if row.quantity is None else row.quantity
        match.catalogue_name = exact_result.name
        match.stacks = [s.update_validated(quantity=s.quantity * pack_count) for s in exact_result.build_stacks()]
        return
    listing = _find_listing(row, exact_result, catalogue)
    is_exact = listing is exact_result
    match.catalogue_name = listing.name if listing else ""
    name = listing.name if listing and is_exact and row.is_typed else row.name
    inherited_fields = _get_inherited_fields(listing, row, is_exact=is_exact) if listing else {}
    own_fields = row.item_fields | _infer_kind(row, listing, has_contents=has_contents) | {"name": name}
    if row.look_up and not (listing and is_exact):
        own_fields = add_traits({"kind": listing.item.kind} | own_fields if listing else own_fields)
    item = _build_item(inherited_fields, own_fields, catalogue)
    place, is_hint = _choose_place(row, item, listing)
    quantity = _compute_quantity(row, listing if is_exact else None)
    match.stacks = [
        ItemStack.parse_data({"item": item, "quantity": quantity, "place": place, "place_is_hint": is_hint})
    ]


def _find_listing(row: ImportRow, exact_result: Listing | Pack | None, catalogue: Catalogue) -> Listing | None:
    # A container with the name of a pack is the pack's backpack: its contents have their own rows.
    result = catalogue.find_exact("Backpack") if isinstance(exact_result, Pack) and row.is_container else exact_result
    if not result and row.look_up:
        result = catalogue.find_base_item(row.name) or catalogue.find_exact(row.base_name)
    if not isinstance(result, Listing):
        return None
    is_other_kind = row.item_fields.get("kind", ItemKind.COIN) != ItemKind.COIN
    return None if result.item.kind == ItemKind.COIN and is_other_kind else result


def _infer_kind(row: ImportRow, listing: Listing | None, *, has_contents: bool) -> dict[str, object]:
    """Return the `kind` field, or no field."""
    is_weightless = row.item_fields.get("weightless")
    if row.is_container and (is_weightless or not listing or (has_contents and listing.mark != ListingMark.WORN)):
        return {"kind": ItemKind.CONTAINER}
    if not listing and row.is_typed and row.equipped and is_wearable_name(row.name):
        return {"kind": row.item_fields.get("kind", ItemKind.OUTFIT)}
    return {}


def _get_inherited_fields(listing: Listing, row: ImportRow, *, is_exact: bool) -> dict[str, object]:
    item = listing.item
    fields = dict(vars(item))
    if not is_exact:
        fields |= {"price": None, "notes": ""}
    if isinstance(row.item_fields.get("bulk"), Bulk):
        fields["hand_only"] = False
    weight = row.item_fields.get("weight")
    if isinstance(weight, Fraction) and item.weight is not None:
        lighter, heavier = sorted([weight, item.weight])
        # A very different weight implies another unit, such as a bag of ball bearings instead of one.
        if heavier >= 4 * lighter and (heavier - lighter) * item.stack > 1:
            fields |= {"bulk": None, "load_points": None, "hand_only": False}
            if weight > item.weight:
                fields |= {"stack": 1, "price": None}
    return fields


def _build_item(inherited_fields: dict[str, object], own_fields: dict[str, object], catalogue: Catalogue) -> Item:
    fields = inherited_fields | own_fields
    if fields.get("kind") != ItemKind.CONTAINER:
        fields |= {"capacity": None, "weightless": False}
    if "max_charges" in own_fields:
        fields["charges"] = own_fields.get("charges", own_fields["max_charges"])
    elif "charges" in own_fields and not fields.get("max_charges"):
        fields["max_charges"] = own_fields["charges"]
    item = Item.parse_data(fields)
    if item.kind == ItemKind.COIN and catalogue.rules.coins.find_denomination(item.name):
        return Item(name=item.name, kind=ItemKind.COIN, notes=item.notes)  # the rule set defines the other fields
    return item


def _choose_place(row: ImportRow, item: Item, listing: Listing | None) -> tuple[int | str | None, bool]:
    """Return `place` and `place_is_hint`."""
    if row.equipped and item.kind in WIELDED_KINDS and row.place in (None, Area.WORN):
        return RegionRole.HANDS, True
    if row.equipped and row.place is None and item.kind in WEARABLE_KINDS:
        return Area.WORN, item.kind != ItemKind.ARMOUR
    if row.place is None and listing and item.kind == listing.item.kind:
        return listing.default_place, True
    return row.place, False


def _compute_quantity(row: ImportRow, listing: Listing | None) -> int:
    count = 1 if row.quantity is None else row.quantity
    if listing and "weight" not in row.item_fields and re.search(r"\bbags? of\b", row.name, re.IGNORECASE):
        return count * listing.default_quantity
    if listing and row.quantity is None and row.is_typed and row.name.casefold().endswith("s"):
        return listing.default_quantity
    return count
