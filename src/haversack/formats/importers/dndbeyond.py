"""The importer of D&D Beyond character JSON."""

from typing import Any

from haversack.core.errors import HaversackError
from haversack.core.i18n import _
from haversack.core.limits import MAX_NOTES_LENGTH
from haversack.core.source_positions import PositionKind, SourcePosition
from haversack.engine.import_events import FreeTextPossession
from haversack.formats.importers import dnd5e
from haversack.formats.importers.dndbeyond_profile import get_armour_type, list_modifier_values, read_profile
from haversack.formats.importers.draft import ImportDraft, ImportRow
from haversack.formats.importers.json_values import (
    JsonObject,
    get_integer,
    get_nested_value,
    get_number,
    get_objects,
    get_string,
)
from haversack.formats.importers.source import Source
from haversack.formats.importers.typed_list import read_typed_list
from haversack.formats.importers.wearables import is_wearable_name
from haversack.model.item import Bulk, ItemKind
from haversack.presentation.importing import UNNAMED_ITEM_NAME

# The values of `typeId` in `characterValues`, which holds the user's overrides of item fields.
_NAME_TYPE_ID, _NOTES_TYPE_ID, _COST_TYPE_ID, _WEIGHT_TYPE_ID = "8", "9", "19", "22"
_KINDS_BY_SUBTYPE = {"Ammunition": ItemKind.AMMUNITION, "Gemstone": ItemKind.GEM}


def read_dndbeyond(source: Source, draft: ImportDraft) -> bool:
    if (character := _find_character(source.document)) is None:
        return False
    read_profile(character, draft)
    overrides = _group_overrides(character)
    for item in _list_items(character):
        name, key = get_string(item, "definition", "name") or _(UNNAMED_ITEM_NAME), get_string(item, "id")
        row = draft.add_row(ImportRow(dnd5e.ITEM_POSITION, name, name, key=key))
        if (container_id := get_string(item, "containerEntityId")) != get_string(character, "id"):
            row.parent = container_id
        item_overrides = overrides.get((key, get_string(item, "entityTypeId"))) or overrides.get((key, ""), {})
        try:
            _read_item(item, item_overrides, row)
            dnd5e.add_coin_rows(item.get("currency"), draft, key)
        except HaversackError as error:
            row.error = error
    dnd5e.add_coin_rows(character.get("currencies"), draft)
    possessions = get_nested_value(character, "notes", "personalPossessions")
    if isinstance(possessions, str) and possessions.strip():
        _read_possessions(possessions[:MAX_NOTES_LENGTH], draft)
    return True


def _find_character(document: Any) -> JsonObject | None:
    candidates = (document, get_nested_value(document, "data"), get_nested_value(document, "character"))
    return next(
        (c for c in candidates if isinstance(c, dict) and {"stats", "inventory", "modifiers"} <= c.keys()), None
    )


def _group_overrides(character: JsonObject) -> dict[tuple[str, str], JsonObject]:
    """Map each item's id and entity type to its overrides, by `typeId`."""
    overrides: dict[tuple[str, str], JsonObject] = {}
    for override in get_objects(character, "characterValues"):
        values = overrides.setdefault((get_string(override, "valueId"), get_string(override, "valueTypeId")), {})
        values[get_string(override, "typeId")] = override.get("value")
    return overrides


def _list_items(character: JsonObject) -> list[JsonObject]:
    """Return the inventory, and the custom items that it does not already contain."""
    inventory = get_objects(character, "inventory")
    definitions = [item.get("definition") for item in inventory]
    listed_ids = {get_string(d, "id") for d in definitions if get_nested_value(d, "isCustomItem")}
    custom_items = [c for c in get_objects(character, "customItems") if get_string(c, "id") not in listed_ids]
    return inventory + [{"definition": item, "quantity": item.get("quantity")} for item in custom_items]


def _read_possessions(text: str, draft: ImportDraft) -> None:
    """The text is often prose, so it is stored as notes, and its rows are skipped unless the user includes them."""
    draft.profile["notes"] = text
    list_draft = ImportDraft(draft.catalogue)
    read_typed_list(text, list_draft)
    for row in list_draft.rows:
        row.position, row.key, row.parent = SourcePosition(PositionKind.POSSESSIONS), "", ""
        row.skip_reason = row.skip_reason or FreeTextPossession()
        draft.add_row(row)


def _read_item(item: JsonObject, overrides: JsonObject, row: ImportRow) -> None:
    definition, fields = item.get("definition"), row.item_fields
    is_weapon = get_string(definition, "filterType") == "Weapon"
    row.base_name = get_string(definition, "type") if is_weapon else get_string(definition, "baseArmorName") or row.name
    row.name, row.equipped = get_string(overrides, _NAME_TYPE_ID) or row.name, item.get("equipped") is True
    dnd5e.set_quantity(row, get_number(item, "quantity"))
    descriptions = (get_nested_value(definition, key) for key in ("notes", "description"))
    dnd5e.set_notes(row, overrides.get(_NOTES_TYPE_ID), *descriptions)
    bundle_size = max(1, get_integer(definition, "bundleSize"))
    for field_name, type_id, key in (("weight", _WEIGHT_TYPE_ID, "weight"), ("price", _COST_TYPE_ID, "cost")):
        value = get_number(definition, key) if (override := get_number(overrides, type_id)) is None else override
        if value is not None:
            fields[field_name] = value / bundle_size
    if bundle_size > 1:
        fields["stack"] = bundle_size
    _read_type_fields(definition, row)
    if get_number(definition, "weightMultiplier") == 0 and not get_armour_type(definition) and not is_weapon:
        row.is_container = fields["weightless"] = True
    if item.get("isAttuned") or not get_nested_value(definition, "canAttune"):
        modifiers = get_objects(definition, "grantedModifiers")
        fields["ac_bonus"] = sum(list_modifier_values(modifiers, "bonus", "armor-class"))


def _read_type_fields(definition: Any, row: ImportRow) -> None:
    category, armour_type, fields = get_string(definition, "filterType"), get_armour_type(definition), row.item_fields
    if armour_type == "shield":
        fields |= {"kind": ItemKind.SHIELD, "armour_bonus": get_integer(definition, "armorClass")}
    elif armour_type:
        fields |= {"kind": ItemKind.ARMOUR, "armour_bonus": max(0, get_integer(definition, "armorClass") - 10)}
        fields["dex_cap"] = dnd5e.DEX_CAPS[armour_type]
        fields["strength_needed"] = get_integer(definition, "strengthRequirement")
    elif category == "Weapon":
        fields["kind"] = ItemKind.WEAPON
        if any(get_string(feature, "name") == "Heavy" for feature in get_objects(definition, "properties")):
            fields["bulk"] = Bulk.HEAVY
    elif category == "Potion":
        fields |= {"consumable": True, "urgent": True}
    elif get_nested_value(definition, "isContainer") or get_number(definition, "capacityWeight"):
        row.is_container = True
        fields["weightless"] = get_number(definition, "weightMultiplier") == 0
        if capacity := get_number(definition, "capacityWeight"):
            fields["capacity"] = capacity
    elif kind := _KINDS_BY_SUBTYPE.get(get_string(definition, "subType")):
        fields["kind"] = kind
    elif category == "Ring" or is_wearable_name(get_string(definition, "name")):
        fields["kind"] = ItemKind.OUTFIT
