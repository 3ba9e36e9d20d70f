"""Sorting of the lists of an inventory. Slots are not sorted, because their positions are part of the rules."""

from enum import Enum, auto
from fractions import Fraction

from haversack.core.numbers import ZERO
from haversack.engine.economy.prices import get_unit_value
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.transaction import begin_transaction
from haversack.engine.result import EditResult, Summary
from haversack.model.item import Entry, ItemKind
from haversack.model.sheet import Sheet


class SortKey(Enum):
    NAME = auto()
    LOAD = auto()  # descending, as is VALUE
    VALUE = auto()
    KIND = auto()


class ListsSorted(Summary):
    key: SortKey


def sort_lists(sheet: Sheet, character_id: int, key: SortKey) -> EditResult:
    inventory = begin_transaction(sheet, character_id)
    listed = [entry for entry in inventory.entries.values() if isinstance(entry.place, str)]
    for entry in sorted(listed, key=lambda entry: (_get_rank(inventory, entry, key), entry.item.name.casefold())):
        inventory.move_to_end(entry.id)
    return inventory.commit(sheet, ListsSorted(key))


def _get_rank(index: InventoryIndex, entry: Entry, key: SortKey) -> Fraction | int:
    match key:
        case SortKey.NAME:
            return 0
        case SortKey.KIND:
            return list(ItemKind).index(entry.item.kind)
        case SortKey.VALUE:
            own_amount, has_contents = (get_unit_value(entry.item, index.rules) or ZERO) * entry.quantity, True
        case SortKey.LOAD:
            rate = index.get_rate(entry.item)
            own_amount, has_contents = (
                rate.cost * rate.count_stacks(entry.quantity),
                not entry.item.has_fixed_contents_load,
            )
    return sum((_get_rank(index, inner, key) for inner in index.get_contents(entry) if has_contents), -own_amount)
