"""The migration from format 1 to format 2."""

from typing import Any

from haversack.engine.inventory.layout import CharacterLayout
from haversack.model.rules.regions import RegionRole
from haversack.model.sheet import Sheet
from haversack.storage.item_traits import add_traits

type JsonObject = dict[str, Any]

# By size, speed and powerful build, as format 1 created them. A kind changes nothing until the rules are updated.
_ANIMAL_KINDS: dict[object, str] = {(1, 40, True): "mule", (1, 40, False): "pony", (2, 60, False): "horse"}


def migrate_to_format_2(document: JsonObject) -> JsonObject:
    """Add the traits of catalogue items, and move the entries of animals to their own layout."""
    # Every format 1 document is valid as format 2, so this rejects a malformed one with the usual message.
    sheet = Sheet.parse_data(document | {"format": 2})
    characters = []
    for character, data in zip(sheet.characters, document["characters"], strict=True):
        entries = [entry | {"item": add_traits(entry["item"])} for entry in data.get("entries", ())]
        if character.role == "animal":
            old_layout = CharacterLayout(character.update_validated(role="hireling"), sheet.rules)
            entries = [entry | {"place": _convert_animal_place(entry["place"], old_layout)} for entry in entries]
            data = data | {
                "animal_kind": _ANIMAL_KINDS.get((character.size, character.speed, character.powerful_build))
            }
            data = {key: value for key, value in data.items() if value is not None}
        characters.append(data | {"entries": entries} if entries else data)
    return document | {"characters": characters}


def _convert_animal_place(place: int | str, old_layout: CharacterLayout) -> int | str:
    """An animal had a person's layout, with locked hands. Its belt becomes the start of its backpack."""
    role = old_layout.get_role(place) if isinstance(place, int) else None
    if isinstance(place, str) or role is None:
        return place
    if role == RegionRole.HANDS or (role == RegionRole.FAST and old_layout.character.pack_dropped):
        return "carried"
    return place - len(old_layout.get_slots(RegionRole.HANDS)) if old_layout.backpack.is_numbered else "backpack"
