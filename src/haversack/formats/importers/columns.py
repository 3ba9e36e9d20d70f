"""The columns of an item table. The headings and owner names are a file contract, and are not translated."""

import re

SHARED_PILE_OWNER = "Shared pile"
UNNAMED_OWNER = "Unnamed"

# The accepted headings of each field, in order of precedence; exports use the first. A field is the name of an
# Item field where one exists. The `some_` columns do not state whether they are per piece or per row.
COLUMNS: dict[str, tuple[str, ...]] = {
    "name": ("Item", "name", "item name", "gear", "equipment", "object", "thing", "loot", "what", "treasure"),
    "quantity": ("Quantity", "qty", "count", "amount", "number", "no", "num", "#", "amt", "how many", "pcs", "qnt"),
    "place": ("Place", "location", "slot", "where", "stored in", "container", "position", "stored"),
    "kind": ("Kind", "type", "category", "item type"),
    "stack": ("Stack", "stack size", "stack limit", "bundle"),
    "bulk": ("Bulk", "slots"),
    "load_points": ("Load points", "lp"),
    "size": ("Size",),
    "armour_bonus": ("Armour bonus",),
    "max_load_bonus": ("Max load bonus",),
    "weight": ("Weight each", "unit weight", "weight per", "weight per item", "weight per unit", "each", "weight item"),
    "price": ("Price each", "unit price", "price per", "price per item", "price per unit", "price item"),
    "notes": ("Notes", "description", "comment", "detail", "desc", "remark"),
    "owner": ("Owner", "character", "who", "carried by", "held by", "carrier", "holder"),
    "dex_cap": ("DEX cap",),
    "strength_needed": ("Strength needed",),
    "ac_bonus": ("Other AC bonus",),
    "speed_bonus": ("Speed adjustment",),
    "bonus_raises_all": ("Bonus raises all",),
    "consumable": ("Consumable",),
    "restock": ("Restock",),
    "supply": ("Supply",),
    "urgent": ("Urgent",),
    "two_handed": ("Two-handed",),
    "ammunition": ("Shoots",),
    "damage": ("Damage dice",),
    "versatile_damage": ("Two-handed dice",),
    "damage_type": ("Damage type",),
    "range": ("Weapon range",),
    "finesse": ("Finesse",),
    "ranged": ("Ranged",),
    "properties": ("Weapon properties",),
    "proficient": ("Proficient",),
    "attack_bonus": ("Magic bonus",),
    "modifiers": ("Grants",),
    "needs_attunement": ("Needs attunement",),
    "attuned": ("Attuned",),
    "recharge": ("Recharges on",),
    "recharge_dice": ("Recharge dice",),
    "stows_in": ("Stows in",),
    "hand_only": ("Hand only",),
    "bearers": ("Bearers",),
    "charges": ("Charges",),
    "max_charges": ("Max charges",),
    "capacity": ("Capacity",),
    "weightless": ("Weightless",),
    "contents_weight": ("Contents weight",),
    "icon": ("Icon",),
    "key": ("Container id",),
    "parent": ("Inside",),
    "look_up": ("Look up",),
    "equipped": ("Equipped", "worn", "equip"),
    "total_weight": ("Total weight", "weight total"),
    "total_price": ("Total price", "price total"),
    "some_weight": ("Weight",),
    "some_price": ("Price", "gp"),
}
_SYNONYMS = {"wt": "weight", "lb": "weight", "pound": "weight", "mass": "weight", "ea": "each", "armor": "armour"}
_SYNONYMS |= {"cost": "price", "value": "price", "worth": "price", "tot": "total"}
_MAX_HEADING_LENGTH = 80
_UNIT_PATTERN = re.compile(r"[(\[] *(?:in )?(\w+)\.? *[)\]]|(?<=\w)[ _](?:in )?(lbs?|kg|oz|[cgsep]p)\.?$")
# Text that a spreadsheet would evaluate as a formula or convert to a date or a number.
_NEEDS_ESCAPE_PATTERN = re.compile(r"\s*[=+\-@'–—]|[\t\r]|[\d\s.,/:%e-]+$|(?:true|false|n/a|none|\?)$", re.IGNORECASE)


def _normalise_heading(heading: str) -> str:
    words = (word if word == "slots" else word.removesuffix("s") for word in re.findall(r"[^\W_]+|#", heading))
    return "".join(_SYNONYMS.get(word, word) for word in words)


_HEADING_KEYS = {
    column_field: [_normalise_heading(h.casefold()) for h in headings] for column_field, headings in COLUMNS.items()
}
_COLUMN_FIELDS_BY_KEY = {key: column_field for column_field, keys in _HEADING_KEYS.items() for key in keys}


def parse_heading_unit(heading: str) -> str:
    match = _UNIT_PATTERN.search(heading.casefold()[:_MAX_HEADING_LENGTH])
    return (match[1] or match[2]) if match else ""


def _find_column_field(heading: str) -> str | None:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:_MAX_HEADING_LENGTH]).casefold()
    column_field = _COLUMN_FIELDS_BY_KEY.get(_normalise_heading(text))
    return column_field or _COLUMN_FIELDS_BY_KEY.get(_normalise_heading(_UNIT_PATTERN.sub("", text)))


def assign_column_fields(headings: list[str]) -> list[str | None]:
    """Assign each field to at most one column: that whose heading has the highest precedence."""
    column_fields = [_find_column_field(heading) for heading in headings]
    keys = [_normalise_heading(heading.casefold()[:_MAX_HEADING_LENGTH]) for heading in headings]
    if "name" not in column_fields and "description" in keys:
        column_fields[keys.index("description")] = "name"
    for column_field in set(filter(None, column_fields)):
        ranked_keys = _HEADING_KEYS[column_field]
        candidates = [index for index, other in enumerate(column_fields) if other == column_field]
        for index in sorted(candidates, key=lambda i: ranked_keys.index(keys[i]) if keys[i] in ranked_keys else 0)[1:]:
            column_fields[index] = None
    return column_fields


def escape_cell(text: str) -> str:
    return f"'{text}" if _NEEDS_ESCAPE_PATTERN.match(text) else text


def unescape_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_ESCAPE_PATTERN.match(text[1:]) else text
