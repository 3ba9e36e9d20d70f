"""Recognition of place names in headings and cells."""

import re

from haversack.model.location import Area
from haversack.model.rules.regions import RegionRole
from haversack.model.rules.rule_set import RuleSet

_PLACE_ALIASES: dict[str, str] = {
    **dict.fromkeys(["equipped", "wearing", "worn items", "worn gear", "armour worn", "armor worn"], Area.WORN),
    **dict.fromkeys(["on body", "body", "torso", "head", "neck", "finger", "feet", "shoulders"], Area.WORN),
    **dict.fromkeys(["hand", "in hand", "in hands", "held", "wielded", "both hands"], RegionRole.HANDS),
    **dict.fromkeys(["left hand", "right hand", "main hand", "off hand", "off-hand"], RegionRole.HANDS),
    **dict.fromkeys(["pack", "back pack", "in backpack", "in pack", "rucksack", "packed"], Area.BACKPACK),
    **dict.fromkeys(["stashed", "stored", "storage", "home", "at home", "left behind"], Area.STASH),
    **dict.fromkeys(["on belt", "belt pouch"], "belt"),
    **dict.fromkeys(["trinket", "trinkets"], Area.TRINKETS),
}
_STASH_PATTERN = re.compile(r"(left|stashed) (at|in|on|with) [^,;:]+")


def find_place(text: str, rules: RuleSet) -> str | None:
    """Return a value for `ItemStack.place`, or None if `text` is not a place name."""
    name = " ".join(text.casefold().split()).strip(":")
    if rules.find_region_by_name(name):
        return name
    return Area.STASH if _STASH_PATTERN.fullmatch(name) else _PLACE_ALIASES.get(name)
