"""A mutable copy of an inventory, which an edit changes and then commits to a new sheet."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import replace

from haversack.core.limits import MAX_ENTRIES, MAX_QUANTITY
from haversack.engine import errors
from haversack.engine.events import DepletedEntryStashed
from haversack.engine.inventory.index import InventoryIndex, get_index
from haversack.engine.inventory.rates import Rate
from haversack.engine.result import EditResult, Event, Summary
from haversack.model.character import Character
from haversack.model.ids import find_free_id
from haversack.model.item import SIZED_KINDS, Entry, ItemStack
from haversack.model.location import STASH, TRINKETS, Area, Location
from haversack.model.sheet import Sheet


class InventoryTransaction(InventoryIndex):
    """An entry that has been removed and not yet reinserted is *detached*. It keeps its previous location."""

    def __init__(self, index: InventoryIndex) -> None:
        self.layout, self.rules = index.layout, index.rules
        self.entries, self._ranks = index.entries.copy(), index._ranks.copy()
        self._by_merge_key, self._usage_cache = index._by_merge_key.copy(), index._usage_cache.copy()
        self._by_location = defaultdict(dict, {key: value.copy() for key, value in index._by_location.copy().items()})
        self.events: list[Event] = []
        self.placed_ids: list[int] = []
        self._last_id = max(self._ranks, default=0)
        self._last_rank: int = index._last_rank if isinstance(index, InventoryTransaction) else len(self._ranks)

    def build_character(self) -> Character:
        entry_ids = sorted(self.entries, key=self._ranks.__getitem__)  # faster than sort_entries, in each drop preview
        return replace(self.layout.character, entries=tuple(map(self.entries.__getitem__, entry_ids)))

    def commit(self, sheet: Sheet, summary: Summary) -> EditResult:
        if len(self.entries) > MAX_ENTRIES:
            raise errors.EntryLimitError
        placed_ids = tuple(i for i in dict.fromkeys(self.placed_ids) if i in self.entries)
        return EditResult(
            sheet, sheet.replace_character(self.build_character()), summary, tuple(self.events), placed_ids
        )

    @contextmanager
    def suspend_tracking(self) -> Iterator[None]:
        """Exclude the entries that the block places from `placed_ids`."""
        placed_ids = list(self.placed_ids)
        yield
        self.placed_ids = placed_ids

    # Ids and order

    def allocate_id(self) -> int:
        self._last_id = find_free_id(self._last_id, self._ranks)
        self.move_to_end(self._last_id)
        return self._last_id

    def move_to_end(self, entry_id: int) -> None:
        self._last_rank += 1
        self._ranks[entry_id] = self._last_rank

    def move_next_to(self, entry_id: int, other_id: int, *, after: bool) -> None:
        self._last_rank += 1  # breaks ties between several entries that move next to the same one
        self._ranks[entry_id] = self._ranks[other_id] + (0.25 if after else -0.5) + self._last_rank * 1e-7

    # Detaching

    def detach(self, entry: Entry) -> Entry:
        """Remove `entry` from its location. Its contents keep their parent."""
        return self._remove(entry.id)

    def detach_pieces(self, entry: Entry, count: int | None) -> Entry:
        """Detach `count` pieces as a new entry, or the whole entry if `count` is None or covers it."""
        entry = self.detach(entry)
        if count is None or count >= entry.quantity:
            return entry
        if count < 1:
            raise errors.ZeroCountError
        self.insert(replace(entry, quantity=entry.quantity - count))
        return replace(entry, id=self.allocate_id(), quantity=count)

    def delete_tree(self, entry: Entry) -> None:
        for descendant in [*self.iter_descendants(entry), entry]:
            if descendant.id in self.entries:
                self.detach(descendant)

    def create_entry(self, stack: ItemStack) -> Entry:
        """Return a detached entry for `stack`, and insert its contents."""
        item = stack.item
        if item.size is None and item.kind in SIZED_KINDS and self.layout.carries_load:
            item = replace(item, size=self.layout.character.size)
        entry = Entry(id=self.allocate_id(), place=Area.STASH, quantity=stack.quantity, item=item)
        if stack.contents and (not item.is_container or stack.quantity != 1):
            raise errors.NotAContainerError(entry)
        for content in stack.contents:
            self.put_entry(self.create_entry(content), Location.from_container(entry.id))
            self.placed_ids.pop()
        return entry

    # Inserting

    def insert(self, entry: Entry) -> None:
        """Add a detached entry at its own location, without checks."""
        self._add(entry)

    def put_entry(self, entry: Entry, location: Location, *, merge: bool = True) -> Entry:
        """Add a detached entry at a location that has room for it."""
        if merge and (mergeable := self.find_mergeable_at(entry, location)):
            return self.merge_into(entry, mergeable)
        if entry.location != location:
            entry = replace(entry, place=location.place, parent=location.parent)
        self.insert(entry)
        self.placed_ids.append(entry.id)
        if isinstance(location.place, int) or location == TRINKETS:
            self._evict_depleted(entry)
        return entry

    def merge_into(self, entry: Entry, target: Entry) -> Entry:
        if target.quantity + entry.quantity <= MAX_QUANTITY:
            entry = replace(self.detach(target), quantity=target.quantity + entry.quantity)
        return self.put_entry(entry, target.location, merge=False)

    def put_fitting_pieces(
        self, entry: Entry, location: Location, rate: Rate | None = None, *, merge: bool = True
    ) -> Entry | None:
        """Put the pieces that fit at `location`, and return the detached remainder."""
        fitting_count = self.count_fitting_pieces(entry, location, rate)
        if not fitting_count:
            return entry
        if fitting_count >= entry.quantity:
            self.put_entry(entry, location, merge=merge)
            return None
        self.put_entry(replace(entry, quantity=fitting_count), location, merge=merge)
        return replace(entry, id=self.allocate_id(), quantity=entry.quantity - fitting_count)

    def _evict_depleted(self, inserted: Entry) -> None:
        for location in self.get_covered_locations(inserted):
            for other in self.get_entries_at(location):
                if other.quantity or other.id == inserted.id:
                    continue
                if not self.rules.has_slot_capacity or not self.count_fitting_pieces(other, location):
                    self.insert(replace(self.detach(other), place=Area.STASH))
                    self.events.append(DepletedEntryStashed(other.item, self.resolve_location(STASH)))


def begin_transaction(sheet: Sheet, character_id: int) -> InventoryTransaction:
    return InventoryTransaction(get_index(sheet.get_character(character_id), sheet.rules))
