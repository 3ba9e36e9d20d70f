"""The items that Lighten keeps by default."""

from haversack.engine.inventory.index import InventoryIndex
from haversack.model.item import WIELDED_KINDS, Item, ItemKind
from haversack.model.rules.regions import FAST_ACCESS_ROLES


def find_essential_items(index: InventoryIndex) -> set[Item]:
    """Return light, food, water, the weapons and shields in use, and their ammunition."""
    layout, entries = index.layout, index.entries.values()
    has_fast_access = any(region.role in FAST_ACCESS_ROLES for region in layout.regions)
    wielded = [entry for entry in entries if entry.item.kind in WIELDED_KINDS]
    in_use = {e.item for e in wielded if not has_fast_access or layout.get_role(e.place) in FAST_ACCESS_ROLES}

    def is_essential(item: Item) -> bool:
        if item.kind != ItemKind.AMMUNITION:
            return item.supply is not None or item in in_use
        weapons = {entry.item for entry in wielded if entry.item.shoots(item)}
        return not weapons or not weapons.isdisjoint(in_use)  # its weapon may be one that names no ammunition

    return {entry.item for entry in entries if is_essential(entry.item)}
