"""The traits that an item inherits from the built-in item that its name ends with: an Elven longbow shoots arrows."""

import csv
import re
from functools import cache, lru_cache
from typing import Any

from haversack.model.modifiers import split_modifiers
from haversack.storage.item_names import get_name_keys
from haversack.storage.paths import RESOURCE_DIRECTORY

type Row = dict[str, str]

# None of them affects load, and format 1 had none of them.
_TRAIT_FIELDS = ("supply", "stows_in", "modifiers", "two_handed", "ammunition", "finesse", "ranged")
_WEAPON_FIELDS = ("damage", "versatile_damage", "damage_type", "range", "properties")
_MAGIC_BONUS_PATTERN = re.compile(r"\+([1-9])(?![\dd])")
_MAX_NAME_WORDS = 4
_SUFFIX_PATTERN = re.compile(r" of .*|,.*| *\(.*| *\+\d.*")


@cache
def load_catalogue_rows() -> list[Row]:
    with (RESOURCE_DIRECTORY / "catalogue.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _index_rows() -> dict[str, Row]:
    rows = load_catalogue_rows()
    names = [*((alias, row) for row in rows for alias in row["also"].split("|")), *((row["name"], row) for row in rows)]
    return {key: row for name, row in names if name for key in get_name_keys(name)[:2]}


@lru_cache(maxsize=1024)
def _find_row(name: str) -> Row | None:
    words, rows = _SUFFIX_PATTERN.sub("", name).split()[-_MAX_NAME_WORDS:], _index_rows()
    candidates = [name, *(" ".join(words[start:]) for start in range(len(words)))]
    return next((rows[key] for candidate in candidates for key in get_name_keys(candidate) if key in rows), None)


def add_traits(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of an Item, with inherited values for the traits that they lack."""
    name = str(fields["name"])
    if fields.get("kind") == "weapon" and (bonus := _MAGIC_BONUS_PATTERN.search(name)):
        fields = fields | {"attack_bonus": fields.get("attack_bonus") or int(bonus[1])}
    row = _find_row(name)
    if row is None or row["kind"] != fields.get("kind", "gear"):
        return fields
    traits: dict[str, object] = {
        key: row[key] == "true" or row[key] for key in _TRAIT_FIELDS + _WEAPON_FIELDS if row[key]
    }
    if "mithral" in name.casefold():  # such armour does not hamper Stealth
        traits.pop("modifiers", None)
    if "modifiers" in traits:
        traits["modifiers"] = split_modifiers(traits["modifiers"])
    return fields | {key: value for key, value in traits.items() if key not in fields}
