"""Sheets with character data, for the tests of printing and exporting."""

from copy import replace
from fractions import Fraction

from haversack.engine.inventory.edits import add_stacks
from haversack.engine.play.edits import set_input
from haversack.model.abilities import CustomAttack, CustomSkill, Feature, Spell
from tests.factories import make_sheet, make_stack

SPELL_NAMES_BY_LEVEL = (
    ("Fire Bolt", "Light", "Mage Hand", "Prestidigitation"),
    ("Detect Magic", "Feather Fall", "Find Familiar", "Mage Armor", "Magic Missile", "Shield", "Sleep"),
    ("Hold Person", "Invisibility", "Mirror Image", "Misty Step", "Web"),
    ("Counterspell", "Fireball", "Fly", "Protection from Energy"),
)


def fill_character(sheet, inputs=None, **fields):
    """Return `sheet` with the `--set` values in `inputs`, and with `fields` replaced in its first character."""
    for input_id, value in (inputs or {}).items():
        sheet = set_input(sheet, 1, input_id, Fraction(value)).sheet
    return sheet.replace_character(sheet.get_character(1).update_validated(**fields))


def make_fighter(name="Brenna"):
    """Return a level 3 fighter who is heavily encumbered."""
    gear = "Worn: chain mail\nHands: longsword, shield\nBelt: handaxe\nBackpack: light crossbow, 20 crossbow bolts"
    sheet = make_sheet(gear, "5e-variant", name=name, strength=16, dexterity=12, constitution=15, charisma=8)
    ring = make_stack("Ring of warmth", place="worn", kind="outfit", weight=0, needs_attunement=True, attuned=True)
    ranks = dict.fromkeys(["strength_save", "constitution_save", "athletics", "perception", "survival"], 1)
    return fill_character(
        add_stacks(sheet, 1, [ring, make_stack("Stone idol", weight=100)]).sheet,
        {"level": 3, "hit_die": 10, "hit_points": 28, "xp": 1150, "intimidation": 2, "history": "1/2", **ranks},
        details={"class": "Fighter (Champion)", "ancestry": "Human", "background": "Soldier"},
        features=(
            Feature(name="Second Wind", uses=0, max_uses=1, recharge="short", notes="Regain 1d10+3 hit points."),
            Feature(name="Action Surge", uses=1, max_uses=1, recharge="short", notes="One more action on your turn."),
            Feature(name="Defense", modifiers=["armour_class +1"]),
        ),
    )


def make_wizard(name="Ilvane"):
    """Return a poisoned level 5 wizard with 20 spells."""
    sheet = make_sheet("Hands: quarterstaff\nBelt: dagger", "5e", name=name, strength=8, dexterity=14, intelligence=18)
    spells = [
        Spell(name=spell_name, level=level, prepared=not level or index % 3 > 0)
        for level, names in enumerate(SPELL_NAMES_BY_LEVEL)
        for index, spell_name in enumerate(names)
    ]
    spells[-3] = replace(spells[-3], dice="8d6", notes="150 ft, 20 ft radius. DEX save for half.")
    slots = {"spell_slots_1": 4, "spell_slots_2": 3, "spell_slots_3": 2}
    return fill_character(
        sheet,
        {"level": 5, "hit_die": 6, "hit_points": 27, "arcana": 1, "intelligence_save": 1, **slots},
        details={"class": "Wizard", "ancestry": "High elf", "background": "Sage"},
        casting_attribute="intelligence",
        conditions={"poisoned": 1},
        spells=tuple(spells),
        attacks=(CustomAttack(name="Fire Bolt", attribute="intelligence", damage="2d10", adds_modifier=False),),
        features=(Feature(name="Arcane Recovery", uses=1, max_uses=1, recharge="long"),),
    )


def make_overloaded_adventurer():
    """Return a Load-Points character at the last level."""
    sheet = make_sheet(rules="load-points", name="Pip", agility=3)
    sheet = add_stacks(sheet, 1, [make_stack("Anvil", load_points=120)]).sheet
    skills = (CustomSkill(name="Climbing", rating=45, tag="athletics"), CustomSkill(name="Haggling", rating=30))
    return fill_character(sheet, {"health": 14, "stealth": 55}, skills=skills)
