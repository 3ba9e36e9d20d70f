"""Minimal Foundry VTT and D&D Beyond characters."""


def _make_item(item_id, name, item_type, **system):
    return {"_id": item_id, "name": name, "type": item_type, "system": {"quantity": 1, **system}}


FOUNDRY = {
    "name": "Odo",
    "_stats": {"systemId": "dnd5e"},
    "system": {
        "abilities": {"str": {"value": 15}, "dex": {"value": 14}},
        "traits": {"size": "sm"},
        "attributes": {"movement": {"walk": None}},
        "currency": {"gp": 12, "sp": 0},
    },
    "items": [
        _make_item("r", "Gnome", "race", movement={"walk": "7.5", "units": "m"}),
        _make_item("a", "Schuppenpanzer", "equipment", equipped=True, weight={"value": 18, "units": "kg"})
        | {"effects": []},
        _make_item("b", "Deep bag", "container", weight=15, properties=["weightlessContents"], currency={"pp": 3}),
        _make_item(
            "c", "Anvil", "loot", weight=60, container="b", description={"value": "<p>Iron &amp; <b>old</b></p>"}
        ),
        _make_item("d", "Backpack", "container", weight=5),
        _make_item("e", "Torch", "consumable", quantity=4, weight=1, container="d"),
        _make_item("f", "Unarmed Strike", "weapon"),
        _make_item("g", "Light", "spell"),
    ],
}
FOUNDRY["items"][1]["system"] |= {"type": {"value": "medium", "baseItem": "scalemail"}, "armor": {"value": 14}}

FOUNDRY_V9 = {
    "name": "Una",
    "data": {
        "abilities": {"str": {"value": 9}, "dex": {"value": 16}},
        "traits": {"size": "med"},
        "attributes": {"movement": {"walk": 35}},
    },
    "items": [
        {
            "name": "Charm",
            "type": "equipment",
            "data": {"weight": 1, "equipped": True, "armor": {"type": "trinket", "value": 10}},
        },
        {"name": "Big axe", "type": "weapon", "data": {"weight": 7, "properties": {"hvy": True}}},
    ],
}

DNDBEYOND = {
    "data": {
        "id": 7,
        "name": "Ivo",
        "stats": [{"id": 1, "value": 14}, {"id": 2, "value": 12}],
        "bonusStats": [{"id": 2, "value": 1}],
        "overrideStats": [{"id": 1, "value": None}],
        "race": {"sizeId": 4, "weightSpeeds": {"normal": {"walk": 25}}},
        "modifiers": {
            "race": [{"type": "bonus", "subType": "strength-score", "value": 2}],
            "feat": [{"type": "bonus", "subType": "speed", "value": 10}],
        },
        "currencies": {"gp": 50},
        "characterValues": [{"valueId": "2", "typeId": 8, "value": "Good arrows"}],
        "customItems": [{"id": 9, "name": "Idol", "weight": 3, "quantity": 2}],
        "inventory": [
            {
                "id": 1,
                "quantity": 1,
                "equipped": True,
                "definition": {"name": "Chain Mail", "weight": 55, "armorTypeId": 3, "armorClass": 16},
            },
            {
                "id": 2,
                "quantity": 40,
                "containerEntityId": 7,
                "definition": {"name": "Arrows", "weight": 1, "bundleSize": 20, "subType": "Ammunition"},
            },
        ],
    }
}
