"""Recognition of outfits by name, for items that the catalogue lacks."""

import re

_WEARABLE_PATTERN = re.compile(
    r"\b(ring|cloak|cape|mantle|amulet|necklace|medallion|periapt|brooch|boots|slippers|gloves|gauntlets|bracers|belt"
    r"|robes?|hat|helm|circlet|headband|goggles|clothes|clothing|ioun)\b",
    re.IGNORECASE,
)
_EXCLUDED_PATTERN = re.compile(r"\b(mail|pouch|key)\b", re.IGNORECASE)


def is_wearable_name(name: str) -> bool:
    return bool(_WEARABLE_PATTERN.search(name)) and not _EXCLUDED_PATTERN.search(name)
