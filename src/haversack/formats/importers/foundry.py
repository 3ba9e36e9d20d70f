"""The importer of Foundry VTT actors of the dnd5e system, versions 9 to 13."""

import re
from collections import Counter
from fractions import Fraction
from typing import Any

from haversack.core.errors import HaversackError
from haversack.core.i18n import _
from haversack.core.import_errors import UnknownWeightUnitError, UnsupportedActorError, UnsupportedGameSystemError
from haversack.engine import import_events as events
from haversack.formats.importers import dnd5e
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
from haversack.formats.importers.wearables import is_wearable_name
from haversack.model.item import Bulk, ItemKind
from haversack.presentation.importing import UNNAMED_ITEM_NAME

_PHYSICAL_TYPES = ("weapon", "equipment", "consumable", "tool", "loot", "backpack", "container")
_SIZE_NAMES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
# Foundry's own conversion factors, which are rounded.
_POUNDS_PER_UNIT: dict[str, Fraction | int] = {"": 1, "lb": 1, "kg": Fraction(5, 2), "tn": 2000, "Mg": 2500}
_FEET_PER_METRE = Fraction(10, 3)
_COIN_VALUES = {"pp": Fraction(10), "ep": Fraction(1, 2), "sp": Fraction(1, 10), "cp": Fraction(1, 100)}  # in gp
_BASE_NAMES = {
    "studded": "Studded leather",
    "padded": "Padded armour",
    "hide": "Hide armour",
    "splint": "Splint armour",
}
_MAX_LISTED_TYPES = 12
_PROFILE_EFFECT_PATTERN = re.compile(r"abilities\.(str|dex)\.value|movement\.walk")
_SPEED_PATTERN = re.compile(r"(\d{1,4}(?:\.\d+)?) ?(ft|feet|m)?\.?")


def read_foundry(source: Source, draft: ImportDraft) -> bool:
    actor = get_nested_value(source.document, "actor") or source.document
    system = _get_system_data(actor)
    if not isinstance(get_nested_value(actor, "items"), list) or not isinstance(system, dict):
        return False
    _validate_game_system(actor)
    items = get_objects(actor, "items")
    scores = {ability: get_number(system, "abilities", ability[:3], "value") for ability in dnd5e.ABILITIES}
    draft.profile = {
        "name": get_string(actor, "name"),
        "attributes": {ability: round(score) for ability, score in sorted(scores.items()) if score is not None},
        "size": _SIZE_NAMES.get(get_string(system, "traits", "size"), dnd5e.DEFAULT_SIZE),
        "speed": _read_speed(system, items, draft),
    }
    ignored_types: Counter[str] = Counter()
    for item in items:
        if (item_type := get_string(item, "type")) in _PHYSICAL_TYPES:
            _add_item_row(item, draft)
        else:
            ignored_types[item_type] += 1
    dnd5e.add_coin_rows(system.get("currency"), draft)
    if ignored_types:
        draft.remarks.append(events.NonItemTypesIgnored(ignored_types.most_common(_MAX_LISTED_TYPES)))
    draft.remarks += [events.DefaultScoreUsed(name) for name in ("strength", "dexterity") if scores[name] is None]
    for document in [actor, *items]:
        if any(_PROFILE_EFFECT_PATTERN.search(key) for key, _value in _list_effect_changes(document)):
            draft.remarks.append(events.EffectIgnored(get_string(document, "name")))
    return True


def _get_system_data(document: Any) -> Any:
    return get_nested_value(document, "system") or get_nested_value(document, "data")  # `data` until version 9


def _validate_game_system(actor: JsonObject) -> None:
    system = _get_system_data(actor)
    system_id = get_string(actor, "_stats", "systemId") or get_string(actor, "flags", "exportSource", "system")
    if system_id not in ("", "dnd5e"):
        raise UnsupportedGameSystemError(system_id)
    has_strength = get_nested_value(system, "abilities", "str", "value") is not None
    has_size = get_string(system, "traits", "size") in _SIZE_NAMES
    if not (has_strength and has_size) and not (system_id and system.get("abilities")):
        raise UnsupportedActorError


def _list_effect_changes(document: Any) -> list[tuple[str, str]]:
    effects = [effect for effect in get_objects(document, "effects") if not effect.get("disabled")]
    changes = [change for effect in effects for change in get_objects(effect, "changes")]
    return [(get_string(change, "key"), get_string(change, "value")) for change in changes]


def _read_speed(system: JsonObject, items: list[JsonObject], draft: ImportDraft) -> int:
    race_movements = [get_nested_value(_get_system_data(i), "movement") for i in items if i.get("type") == "race"]
    movements = [get_nested_value(system, "attributes", "movement"), *race_movements]
    for index, movement in enumerate(movements):
        if match := _SPEED_PATTERN.fullmatch(str(get_nested_value(movement, "walk")).strip()):
            unit = match[2] or next(filter(None, (get_string(m, "units") for m in movements[index:])), "ft")
            return round(Fraction(match[1]) * (_FEET_PER_METRE if unit == "m" else 1))
    draft.remarks.append(events.DefaultSpeedUsed(dnd5e.DEFAULT_SPEED))
    return dnd5e.DEFAULT_SPEED


def _convert_to_pounds(weight: Any) -> Fraction | None:
    """`weight` is a number, or an object with a value and units."""
    value = get_number({"weight": weight.get("value") if isinstance(weight, dict) else weight}, "weight")
    if (unit := get_string(weight, "units")) not in _POUNDS_PER_UNIT:
        raise UnknownWeightUnitError(unit)
    return None if value is None else value * _POUNDS_PER_UNIT[unit]


def _add_item_row(item: JsonObject, draft: ImportDraft) -> None:
    name, system = get_string(item, "name"), _get_system_data(item)
    row = draft.add_row(ImportRow(dnd5e.ITEM_POSITION, name, name or _(UNNAMED_ITEM_NAME), key=get_string(item, "_id")))
    try:
        _read_common_fields(system, row)
        _read_type_fields(item, row)
        _read_charges(system, row)
        dnd5e.add_coin_rows(get_nested_value(system, "currency"), draft, row.key)
    except HaversackError as error:
        row.error = error


def _read_common_fields(system: Any, row: ImportRow) -> None:
    base_item = get_string(system, "type", "baseItem") or get_string(system, "baseItem")
    row.base_name, row.parent = _BASE_NAMES.get(base_item, base_item), get_string(system, "container")
    row.equipped = get_nested_value(system, "equipped") is True
    dnd5e.set_quantity(row, get_number(system, "quantity"))
    dnd5e.set_notes(row, get_nested_value(system, "description", "value"))
    if (weight := _convert_to_pounds(get_nested_value(system, "weight"))) is not None:
        row.item_fields["weight"] = weight
    price_path = ("price", "value") if isinstance(get_nested_value(system, "price"), dict) else ("price",)
    if price := get_number(system, *price_path):  # Foundry writes 0 for an unset price
        row.item_fields["price"] = price * _COIN_VALUES.get(get_string(system, "price", "denomination"), 1)


def _list_properties(system: Any) -> list[object]:
    properties = get_nested_value(system, "properties")
    if isinstance(properties, dict):
        return [name for name, is_set in properties.items() if is_set]
    return properties if isinstance(properties, list) else []


def _read_type_fields(item: JsonObject, row: ImportRow) -> None:
    system, fields = _get_system_data(item), row.item_fields
    subtype = get_string(system, "type", "value") or get_string(system, "armor", "type")
    subtype = subtype or get_string(system, "weaponType") or get_string(system, "consumableType")
    if item["type"] == "weapon":
        fields["kind"] = ItemKind.WEAPON
        if "hvy" in _list_properties(system):
            fields["bulk"] = Bulk.HEAVY
        if subtype == "natural" or row.name.casefold().startswith("unarmed strike"):
            row.skip_reason = events.NaturalAttack()
    elif item["type"] in ("backpack", "container"):
        _read_container(system, row)
    elif item["type"] == "equipment":
        _read_equipment(item, subtype, row)
    elif subtype in ("ammo", "potion", "food"):
        fields |= {"consumable": True, "urgent": subtype != "food"}
        if subtype == "ammo":
            fields["kind"] = ItemKind.AMMUNITION
    elif subtype == "gem":
        fields["kind"] = ItemKind.GEM


def _read_charges(system: Any, row: ImportRow) -> None:
    max_text = get_string(system, "uses", "max")
    if max_text.isdecimal() and 1 < int(max_text[:9]) < 1000:
        max_charges, spent = int(max_text), get_number(system, "uses", "spent")
        remaining = get_integer(system, "uses", "value") if spent is None else max_charges - round(spent)
        row.item_fields |= {"max_charges": max_charges, "charges": max(0, min(max_charges, remaining))}


def _read_container(system: Any, row: ImportRow) -> None:
    row.is_container = True
    is_weightless = get_nested_value(system, "capacity", "weightless") is True
    row.item_fields["weightless"] = is_weightless or "weightlessContents" in _list_properties(system)
    if get_string(system, "capacity", "type") == "weight":
        capacity = get_number(system, "capacity", "value")
    else:
        capacity = _convert_to_pounds(get_nested_value(system, "capacity", "weight"))
    if capacity:
        row.item_fields["capacity"] = capacity


def _read_equipment(item: JsonObject, subtype: str, row: ImportRow) -> None:
    system, fields = _get_system_data(item), row.item_fields
    armour_class, ac_bonus = get_integer(system, "armor", "value"), get_integer(system, "armor", "magicalBonus")
    if subtype in dnd5e.DEX_CAPS:
        has_own_cap = subtype == "medium" and get_number(system, "armor", "dex")
        dex_cap = get_integer(system, "armor", "dex") if has_own_cap else dnd5e.DEX_CAPS[subtype]
        fields |= {"kind": ItemKind.ARMOUR, "armour_bonus": max(0, armour_class - 10), "dex_cap": dex_cap}
        fields["strength_needed"] = get_integer(system, "strength")
    elif subtype == "shield":
        fields |= {"kind": ItemKind.SHIELD, "armour_bonus": armour_class}
    elif subtype in ("clothing", "ring") or is_wearable_name(row.name):
        fields["kind"] = ItemKind.OUTFIT
    if get_nested_value(system, "attuned") or get_string(system, "attunement") not in ("required", "1"):
        bonuses = (value for key, value in _list_effect_changes(item) if key.endswith("attributes.ac.bonus"))
        ac_bonus += sum(int(value) for value in bonuses if re.fullmatch(r"[+-]?\d{1,2}", value))
    fields["ac_bonus"] = ac_bonus
