"""The scores, size and speed of a D&D Beyond character. Its JSON has only base values and modifiers."""

from typing import Any

from haversack.engine.import_events import DefaultSizeUsed
from haversack.formats.importers import dnd5e
from haversack.formats.importers.draft import ImportDraft
from haversack.formats.importers.json_values import (
    JsonObject,
    get_integer,
    get_nested_value,
    get_number,
    get_objects,
    get_string,
)

_SIZE_NAMES = {"2": "Tiny", "3": "Small", "4": "Medium", "5": "Large", "6": "Huge", "7": "Gargantuan"}
_ARMOUR_TYPES = {"1": "light", "2": "medium", "3": "heavy", "4": "shield"}
_WALK_MOVEMENT_ID = "1"


def read_profile(character: JsonObject, draft: ImportDraft) -> None:
    modifiers = _list_active_modifiers(character)
    draft.profile = {
        "name": get_string(character, "name"),
        "attributes": {ability: _compute_score(character, modifiers, ability) for ability in sorted(dnd5e.ABILITIES)},
        "size": _read_size(character, draft),
        "speed": _compute_speed(character, modifiers),
    }


def list_modifier_values(modifiers: list[JsonObject], modifier_type: str, subtype: str) -> list[int]:
    return [
        get_integer(m, "value") for m in modifiers if m.get("type") == modifier_type and m.get("subType") == subtype
    ]


def get_armour_type(definition: Any) -> str | None:
    if get_string(definition, "filterType") not in ("Armor", ""):
        return None
    type_name = get_string(definition, "type").casefold().removesuffix(" armor")
    fallback = type_name if type_name in _ARMOUR_TYPES.values() else None
    return _ARMOUR_TYPES.get(get_string(definition, "armorTypeId"), fallback)


def _is_item_active(item: JsonObject) -> bool:
    needs_attunement = get_nested_value(item, "definition", "canAttune")
    return bool(item.get("equipped") and (item.get("isAttuned") or not needs_attunement))


def _find_locked_feature_ids(character: JsonObject) -> set[str]:
    """Return the class features that require a higher level in every class that has them."""
    locked_ids, unlocked_ids = set[str](), set[str]()
    for character_class in get_objects(character, "classes"):
        features = [feature.get("definition") for feature in get_objects(character_class, "classFeatures")]
        features += get_objects(character_class, "definition", "classFeatures")
        features += get_objects(character_class, "subclassDefinition", "classFeatures")
        for feature in features:
            is_unlocked = get_integer(feature, "requiredLevel") <= get_integer(character_class, "level")
            (unlocked_ids if is_unlocked else locked_ids).add(get_string(feature, "id"))
    return locked_ids - unlocked_ids


def _list_active_modifiers(character: JsonObject) -> list[JsonObject]:
    locked_ids, race_modifiers = _find_locked_feature_ids(character), get_objects(character, "modifiers", "race")
    background_feats = get_objects(character, "background", "definition", "grantedFeats")
    if any("Ability Score" in get_string(feat, "name") for feat in background_feats):  # replaces the race's increases
        race_modifiers = [m for m in race_modifiers if not get_string(m, "subType").endswith("-score")]
    active_items = filter(_is_item_active, get_objects(character, "inventory"))
    return [
        *race_modifiers,
        *(m for m in get_objects(character, "modifiers", "class") if get_string(m, "componentId") not in locked_ids),
        *get_objects(character, "modifiers", "background"),
        *get_objects(character, "modifiers", "feat"),
        *(modifier for item in active_items for modifier in get_objects(item, "definition", "grantedModifiers")),
    ]


def _compute_score(character: JsonObject, modifiers: list[JsonObject], ability: str) -> int:
    stat_id = str(dnd5e.ABILITIES.index(ability) + 1)
    base, bonus, override = (
        next((get_integer(s, "value") for s in get_objects(character, key) if get_string(s, "id") == stat_id), 0)
        for key in ("stats", "bonusStats", "overrideStats")
    )
    stat_modifiers = [modifier for modifier in modifiers if get_string(modifier, "statId") == stat_id]
    cap = 20 + sum(list_modifier_values(stat_modifiers, "bonus", "ability-score-maximum"))
    score = min(cap, (base or 10) + sum(list_modifier_values(modifiers, "bonus", f"{ability}-score"))) + bonus
    return override or max([score, *list_modifier_values(modifiers, "set", f"{ability}-score")])


def _read_size(character: JsonObject, draft: ImportDraft) -> str:
    names = [get_string(m, "subType") for m in get_objects(character, "modifiers", "race") if m.get("type") == "size"]
    names += [get_string(character, "race", "size"), _SIZE_NAMES.get(get_string(character, "race", "sizeId"), "")]
    for name in map(str.capitalize, names):
        if name in _SIZE_NAMES.values():
            return name
    draft.remarks.append(DefaultSizeUsed())
    return dnd5e.DEFAULT_SIZE


def _compute_speed(character: JsonObject, modifiers: list[JsonObject]) -> int:
    for override in get_objects(character, "customSpeeds"):
        if get_string(override, "movementId") == _WALK_MOVEMENT_ID and get_number(override, "distance") is not None:
            return get_integer(override, "distance")
    equipped_items = [item for item in get_objects(character, "inventory") if item.get("equipped")]
    armour_types = {get_armour_type(item.get("definition")) for item in equipped_items} - {None}
    if "heavy" in armour_types:
        modifiers = [m for m in modifiers if "heavy armor" not in get_string(m, "restriction").casefold()]
    race_speed = get_integer(character, "race", "weightSpeeds", "normal", "walk") or dnd5e.DEFAULT_SPEED
    base_speed = max([race_speed, *list_modifier_values(modifiers, "set", "innate-speed-walking")])
    subtypes = ["speed", "speed-walking", *([] if armour_types else ["unarmored-movement"])]
    return base_speed + sum(sum(list_modifier_values(modifiers, "bonus", subtype)) for subtype in subtypes)
