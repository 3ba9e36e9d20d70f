"""The attacks that follow from a character's weapons, and those that the player added."""

from collections.abc import Iterator
from typing import NamedTuple

from haversack.core.dice import Dice, parse_dice
from haversack.engine.errors import NoAmmunitionError
from haversack.engine.inventory.edits import use_item
from haversack.engine.result import EditResult
from haversack.engine.stats.checks import Check
from haversack.engine.stats.equipment import has_both_hands_for_one_item, is_effective
from haversack.engine.stats.modifiers import apply_modifiers
from haversack.engine.stats.report import CharacterReport, build_report
from haversack.engine.stats.value import StatValue
from haversack.model.abilities import CustomAttack
from haversack.model.item import Entry, Item, ItemKind
from haversack.model.modifiers import DAMAGE_TARGET
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.play import AttackRules
from haversack.model.rules.regions import FAST_ACCESS_ROLES, RegionRole
from haversack.model.sheet import Sheet


class Attack(NamedTuple):
    source: Item | CustomAttack
    check: Check
    damage: Dice | None
    damage_bonus: StatValue
    entry: Entry | None = None  # None for a custom attack
    is_ready: bool = True  # false for a weapon that must be fetched first
    is_two_handed: bool = False  # true for a versatile weapon that has both hands
    ammunition_count: int | None = None


def list_attacks(report: CharacterReport) -> list[Attack]:
    """Return the ready weapons, the custom attacks, and then the packed weapons. Equal weapons are listed once."""
    if not (rules := report.rules.attacks):
        return []
    weapons: dict[Item, Attack] = {}
    for entry in _iter_weapons(report):
        if entry.item not in weapons:
            weapons[entry.item] = _build_weapon_attack(report, rules, entry)
    custom = [_build_custom_attack(report, rules, attack) for attack in report.character.attacks]
    return sorted([*weapons.values(), *custom], key=lambda attack: not attack.is_ready)


def _iter_weapons(report: CharacterReport) -> Iterator[Entry]:
    if report.character.capabilities.has_hands:
        weapons = (e for e in report.character.entries if e.item.kind == ItemKind.WEAPON and e.quantity)
        yield from _sort_reachable(report, weapons)


def _sort_reachable(report: CharacterReport, entries: Iterator[Entry]) -> list[Entry]:
    reachable = (entry for entry in entries if report.layout.is_on_character(report.index.get_outermost(entry)))
    return sorted(reachable, key=lambda entry: (0, entry.place) if isinstance(entry.place, int) else (1, 0))


def _list_ammunition(report: CharacterReport, weapon: Item) -> list[Entry]:
    return _sort_reachable(report, (e for e in report.character.entries if e.quantity and weapon.shoots(e.item)))


def _build_weapon_attack(report: CharacterReport, rules: AttackRules, entry: Entry) -> Attack:
    item, layout, stats = entry.item, report.layout, report.stats
    attribute_ids = [rules.melee, rules.ranged] if item.finesse else [rules.ranged if item.ranged else rules.melee]
    attribute = max(map(report.rules.get_attribute, attribute_ids), key=lambda a: stats.get_attribute_bonus(a).value)
    magic_bonus, role = item.attack_bonus * is_effective(item, report.rules), layout.get_role(entry.place)
    is_two_handed = (
        bool(item.versatile_damage)
        and role == RegionRole.HANDS
        and has_both_hands_for_one_item(layout, report.equipment)
    )
    damage = item.versatile_damage if is_two_handed else item.damage
    return Attack(
        item,
        _build_attack_check(report, rules, item, attribute, magic_bonus),
        parse_dice(damage) if damage else None,
        apply_modifiers(
            stats.get_attribute_bonus(attribute).add_bonus(magic_bonus, item), stats.modifiers, [DAMAGE_TARGET]
        ),
        entry,
        role in FAST_ACCESS_ROLES or not any(region.role in FAST_ACCESS_ROLES for region in layout.regions),
        is_two_handed,
        sum(stock.quantity for stock in _list_ammunition(report, item)) if item.ammunition else None,
    )


def _build_custom_attack(report: CharacterReport, rules: AttackRules, attack: CustomAttack) -> Attack:
    attribute = next((a for a in report.rules.attributes if a.id == attack.attribute), None)
    bonus = (
        report.stats.get_attribute_bonus(attribute)
        if attribute and attack.adds_modifier
        else StatValue.from_base(0, None)
    )
    return Attack(
        attack,
        _build_attack_check(report, rules, attack, attribute, attack.attack_bonus),
        parse_dice(attack.damage) if attack.damage else None,
        apply_modifiers(bonus, report.stats.modifiers, [DAMAGE_TARGET]),
    )


def _build_attack_check(
    report: CharacterReport,
    rules: AttackRules,
    source: Item | CustomAttack,
    attribute: Attribute | None,
    own_bonus: int,
) -> Check:
    stats = report.stats
    bonus = stats.get_attribute_bonus(attribute) if attribute else StatValue.from_base(0, None)
    if source.proficient and rules.proficiency:
        bonus = bonus.add_bonus(stats.values[rules.proficiency].value, stats.definitions[rules.proficiency])
    is_weapon_attack = attribute is None or attribute.id in (rules.melee, rules.ranged)
    tags = rules.tags + rules.weapon_tags * is_weapon_attack
    bonus = apply_modifiers(bonus.add_bonus(own_bonus, source), stats.modifiers, tags)
    return stats.build_check(source.name, bonus, tags)._replace(critical_from=rules.critical_from)


def spend_ammunition(sheet: Sheet, character_id: int, weapon: Item) -> EditResult:
    """Use one piece of the ammunition that is nearest to hand."""
    if not (stocks := _list_ammunition(build_report(sheet, character_id), weapon)):
        raise NoAmmunitionError(weapon)
    return use_item(sheet, character_id, stocks[0].id)._replace(placed_ids=())
