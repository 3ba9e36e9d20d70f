"""Inventories generated at random from the catalogue."""

import json
import random
from copy import replace

from haversack.engine.character import update_character
from haversack.engine.inventory.edits import add_stacks
from haversack.engine.stats.report import build_report
from haversack.engine.summaries import DetailsEdited
from haversack.model.item import ItemKind, ItemStack
from haversack.model.location import Area
from haversack.model.sheet import create_sheet
from haversack.storage.catalogue import Catalogue, ListingMark
from haversack.storage.rule_files import resolve_rules
from haversack.storage.sheet_file import serialise_sheet

CHARACTER_ID = 1


def _create_empty_sheet(rules_id):
    sheet = create_sheet(resolve_rules(rules_id))
    return update_character(sheet, CHARACTER_ID, DetailsEdited(), name="Brenna", attributes={"strength": 14}).sheet


def _list_portable_gear(rules):
    """Return the listings, other than armour, that are added without a prompt and not to the stash."""
    return [
        listing
        for listing in Catalogue(rules).listings
        if listing.mark not in (ListingMark.STASH, ListingMark.ASKS_FOR_BULK) and listing.item.kind != ItemKind.ARMOUR
    ]


def build_full_sheet(seed):
    """Return a Slots sheet with all 20 slots occupied, and two more stacks in Carried."""
    sheet, generator = _create_empty_sheet("slots"), random.Random(seed)
    listings = _list_portable_gear(sheet.rules)
    while any(map(build_report(sheet, CHARACTER_ID).index.is_vacant, range(1, 21))):
        sheet = add_stacks(sheet, CHARACTER_ID, [generator.choice(listings).build_stack()]).sheet
    stacks = [replace(listing.build_stack(), place=Area.CARRIED) for listing in generator.sample(listings, 2)]
    return add_stacks(sheet, CHARACTER_ID, stacks).sheet


def build_long_sheet(entry_count, seed, rules_id="load-points"):
    sheet, generator = _create_empty_sheet(rules_id), random.Random(seed)
    listings = _list_portable_gear(sheet.rules)
    overflow_area = Area.CARRIED if sheet.rules.has_slot_capacity else Area.BACKPACK
    items = (generator.choice(listings).item for _ in range(entry_count))
    stacks = [
        ItemStack(item=replace(item, name=f"{item.name} {n}"), quantity=generator.randint(1, 4 if n > 11 else 1))
        for n, item in enumerate(items)
    ]
    overflow_stacks = [replace(stack, place=overflow_area) for stack in stacks[12:]]
    return add_stacks(sheet, CHARACTER_ID, stacks[:12] + overflow_stacks).sheet


def write_sheet(sheet, path):
    path.write_bytes(serialise_sheet(sheet))
    return path


def build_foundry_actor(seed):
    """Return about 5 MB of JSON. As in a real export, most of it is spells and their descriptions."""
    listings, generator = _list_portable_gear(resolve_rules("5e")), random.Random(seed)

    def build_item(name, item_type, weight):
        text = "".join(f"<p>Paragraph {n} of <em>{name}</em>, which goes on for a while.</p>" for n in range(25))
        activities = {f"a{n}": {"range": {"value": n / 2, "units": "ft"}, "damage": {"parts": []}} for n in range(20)}
        system = {"weight": {"value": weight}, "description": {"value": text}, "activities": activities}
        return {"_id": f"{generator.random()}", "name": name, "type": item_type, "system": system, "effects": []}

    sampled_listings = generator.sample(listings, 120)
    items = [build_item(listing.name, "loot", float(listing.item.weight or 0)) for listing in sampled_listings]
    items += [build_item(f"Spell {n}", "spell", 0) for n in range(1_480)]
    system = {"abilities": {"str": {"value": 14}}, "traits": {"size": "med"}}
    return json.dumps({"name": "Brenna", "system": system, "items": items})
