"""The slots and regions of a character under a rule set."""

from copy import replace
from typing import NamedTuple

from haversack.core.limits import MAX_SLOTS
from haversack.engine.result import Destination
from haversack.model.character import Character
from haversack.model.item import Entry
from haversack.model.location import Area
from haversack.model.rules.regions import FAST_ACCESS_ROLES, NUMBERED_ROLES, Region, RegionRole
from haversack.model.rules.rule_set import RuleSet


class Slot(NamedTuple):
    number: int
    region: Region
    is_locked: bool


class CharacterLayout:
    def __init__(self, character: Character, rules: RuleSet) -> None:
        self.character, self.rules = character, rules
        self.carries_load = character.capabilities.carries_load
        self.size = rules.get_nearest_size(character.size)
        is_animal = self.carries_load and not character.capabilities.has_hands
        self.animal_kind = rules.animals.find_kind(character.animal_kind) if is_animal else None
        self.regions = self._build_animal_regions() if is_animal else rules.regions
        self.fetch_rules = None if is_animal else rules.fetch
        self.regions_by_role: dict[str, Region] = {region.role: region for region in self.regions}
        self.backpack = self.regions_by_role[RegionRole.BACKPACK]
        self.has_trinkets = RegionRole.TRINKETS in self.regions_by_role
        self.slots: dict[int, Slot] = {}
        self.unlocked_slots: dict[str, range] = {}  # by region id
        numbered_regions = (region for region in self.regions if region.is_numbered and self.carries_load)
        for region in sorted(numbered_regions, key=lambda region: NUMBERED_ROLES.index(region.role)):
            first, count = len(self.slots) + 1, self._count_slots(region)
            unlocked = self.unlocked_slots[region.id] = range(first, first + count - self._count_locked(region, count))
            self.slots |= {n: Slot(n, region, n not in unlocked) for n in range(first, first + count)}

    def _build_animal_regions(self) -> tuple[Region, ...]:
        regions, kind = [], self.animal_kind
        for region in (region for region in self.rules.regions if region.role not in FAST_ACCESS_ROLES):
            if region.is_numbered:
                stowing_regions = (r for r in self.rules.regions if r.role in (RegionRole.FAST, RegionRole.BACKPACK))
                slot_count = (kind and kind.slots) or sum(map(self._count_slots, stowing_regions))
                region = replace(region, slots=slot_count, slots_from=None, slots_by_size=frozendict())
            regions.append(replace(region, label=self.rules.animals.labels.get(region.role, region.label)))
        return tuple(regions)

    def _count_slots(self, region: Region) -> int:
        formula = region.slots_from
        default_count = int(formula.evaluate(self.get_score(formula.attribute))) if formula else region.slots or 0
        return max(1, min(MAX_SLOTS, region.slots_by_size.get(self.size.name, default_count)))

    def _count_locked(self, region: Region, slot_count: int) -> int:
        if region.role == RegionRole.BACKPACK and region.slot_price is not None:
            return min(slot_count, self.character.locked_slots)
        return 0

    def get_score(self, attribute_id: str | None) -> int:
        if attribute_id is None:
            return 0
        attribute = self.rules.get_attribute(attribute_id)
        return self.character.attributes.get(attribute.storage_key, attribute.default)

    def get_slots(self, role: RegionRole) -> list[int]:
        """Return the unlocked slot numbers of the regions with `role`."""
        return [slot.number for slot in self.slots.values() if slot.region.role == role and not slot.is_locked]

    def get_region_slots(self, slot: int) -> range:
        """Return the unlocked slot numbers of the region that contains `slot`."""
        return self.unlocked_slots[self.slots[slot].region.id]

    def get_region(self, place: int | Area) -> Region | None:
        if isinstance(place, int):
            return self.slots[place].region if place in self.slots else None
        return self.regions_by_role.get(place)

    def get_role(self, place: int | Area) -> RegionRole | None:
        region = self.get_region(place)
        return region.role if region else None

    def is_in_dropped_pack(self, place: int | Area) -> bool:
        return self.character.pack_dropped and self.get_role(place) == RegionRole.BACKPACK

    def is_on_character(self, outermost: Entry) -> bool:
        return outermost.place != Area.STASH and not self.is_in_dropped_pack(outermost.place)

    def resolve_place(self, place: int | Area) -> Destination:
        if not self.carries_load:
            return self.character.role
        return place if isinstance(place, int) else self.get_region(place) or place
