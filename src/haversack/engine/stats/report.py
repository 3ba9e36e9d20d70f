"""Everything that is derived from one character. The window, the page and the exports read only this."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from haversack.core.numbers import ONE, ZERO
from haversack.engine.economy.coins import count_coins
from haversack.engine.economy.prices import get_unit_value
from haversack.engine.inventory.index import get_index
from haversack.engine.stats import encumbrance
from haversack.engine.stats.checks import RollMode
from haversack.engine.stats.equipment import find_equipment
from haversack.engine.stats.fetch import FetchCheck, FetchCost, get_fetch_cost
from haversack.engine.stats.load import compute_load
from haversack.engine.stats.modifiers import collect_level_modifiers, collect_modifiers
from haversack.engine.stats.stat_block import StatBlock
from haversack.engine.stats.value import StatValue
from haversack.engine.stats.warnings import InventoryWarning, iter_warnings
from haversack.model.character import Character
from haversack.model.item import Entry
from haversack.model.rules.coins import Denomination
from haversack.model.rules.levels import Level
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.model.sheet import Sheet


class CharacterReport:
    def __init__(self, character: Character, rules: RuleSet) -> None:
        self.character, self.rules = character, rules
        self.index = get_index(character, rules)
        self.layout = self.index.layout
        self.carries_load = self.layout.carries_load
        self.equipment = find_equipment(self.index)
        self.load = compute_load(self.index)
        self.modifiers = collect_modifiers(character, rules, self.equipment)
        self.scores = encumbrance.compute_scores(self.layout, self.modifiers)
        self._inputs = encumbrance.Inputs(self.layout, self.equipment, self.scores, self.modifiers)
        self.thresholds = encumbrance.compute_thresholds(self._inputs)
        self.level_index = encumbrance.get_level_index(self.load.total, self.thresholds, rules)
        self.level = rules.levels[self.level_index]
        self.base_speed = encumbrance.compute_base_speed(self._inputs)
        self.speed = self.compute_speed(self.level)

    @cached_property
    def stats(self) -> StatBlock:
        level_modifiers = collect_level_modifiers(self.level, self.rules)
        return StatBlock(self.character, self.rules, self.scores, self.modifiers, level_modifiers)

    @property
    def total_value(self) -> Fraction:
        """The value of all that the character owns, in the base coin."""
        values = ((get_unit_value(e.item, self.rules) or ZERO) * e.quantity for e in self.character.entries)
        return sum(values, ZERO) / self.rules.coins.base_coin.value

    @property
    def has_character_data(self) -> bool:
        """Whether the player has filled in more than gear and the scores that load uses."""
        character, rules = self.character, self.rules
        load_attributes = rules.list_load_attributes()
        other_scores = (
            a for a in rules.attributes if a not in load_attributes and self.layout.get_score(a.id) != a.default
        )
        inputs = (
            character.stats,
            character.details,
            character.resources,
            character.conditions,
            character.casting_attribute,
        )
        abilities = character.skills, character.features, character.spells, character.attacks
        return self.carries_load and rules.has_character_page and any((*inputs, *abilities, *other_scores))

    @cached_property
    def armour_class(self) -> StatValue | None:
        return self.compute_armour_class(self.level)

    @cached_property
    def coins(self) -> dict[Denomination, int]:
        return count_coins(self.index)

    @cached_property
    def warnings(self) -> list[InventoryWarning]:
        return list(iter_warnings(self.index, self.equipment))

    @cached_property
    def rounded_load(self) -> Fraction:
        """The load to at least two decimal places, in the same level: 29.996 is 29.99 if a level begins at 30."""
        total = self.load.total
        for scale in (10**places for places in range(2, 12)):
            for rounded in (math.floor(total * scale + Fraction(1, 2)), int(total * scale), math.ceil(total * scale)):
                if (
                    encumbrance.get_level_index(Fraction(rounded, scale), self.thresholds, self.rules)
                    == self.level_index
                ):
                    return Fraction(rounded, scale)
        return total

    @property
    def headroom(self) -> Fraction:
        """The load that can be added before the next threshold. At the last level, minus the excess."""
        is_last_level = self.level_index == len(self.thresholds)
        headroom = self.thresholds[self.level_index - is_last_level].value - self.load.total
        is_whole = self.rules.measure == Measure.SLOTS and not (is_last_level or self.rules.levels_begin_at_threshold)
        return Fraction(math.floor(headroom)) if is_whole else headroom

    def compute_speed(self, level: Level) -> StatValue:
        return encumbrance.compute_speed(self._inputs, self.base_speed, level)

    def compute_armour_class(self, level: Level) -> StatValue | None:
        return encumbrance.compute_armour_class(self._inputs, level)

    def compute_effective_score(self, attribute_id: str) -> StatValue:
        return encumbrance.compute_effective_score(self._inputs, attribute_id)

    def get_slot_range(self, level_index: int) -> range:
        """Return the integer loads of a level. The last level's range is empty; only its start is meaningful."""
        is_inclusive = self.rules.levels_begin_at_threshold
        starts = [0, *(math.ceil(t.value) if is_inclusive else math.floor(t.value) + 1 for t in self.thresholds)]
        return range(starts[level_index], starts[min(level_index + 1, len(starts) - 1)])

    def get_scale_position(self, load: Fraction | int) -> Fraction:
        """Map `load` to 0..1 on a scale that ends 10% past the last threshold."""
        return min(ONE, load / (self.thresholds[-1].value * Fraction(11, 10) or ONE))

    def get_fetch_cost(self, entry: Entry) -> FetchCost | None:
        is_on_character = self.layout.is_on_character(self.index.get_outermost(entry))
        return get_fetch_cost(self.layout, entry.place) if is_on_character else None

    def get_fetch_check(self, entry: Entry) -> FetchCheck | None:
        cost, rule = self.get_fetch_cost(entry), self.rules.fetch
        if not (cost and rule):
            return None
        attribute = self.rules.get_attribute(rule.attribute)
        if not (check := attribute.modifier and self.stats.checks[attribute.id]):
            return FetchCheck(cost, attribute, self.get_score_modifier(attribute.id), self.level.fetch_disadvantage)
        mode = (check.add_mode(RollMode.DISADVANTAGE) if self.level.fetch_disadvantage else check).mode
        return FetchCheck(cost, attribute, check.total_bonus, mode is RollMode.DISADVANTAGE, mode is RollMode.ADVANTAGE)

    def get_score_modifier(self, attribute_id: str) -> int:
        return encumbrance.get_score_modifier(self._inputs, attribute_id)


def build_report(sheet: Sheet, character_id: int) -> CharacterReport:
    return CharacterReport(sheet.get_character(character_id), sheet.rules)


def build_reports(sheet: Sheet) -> list[CharacterReport]:
    return [CharacterReport(character, sheet.rules) for character in sheet.characters]


def compute_party_speed(reports: Iterable[CharacterReport]) -> int | None:
    """Return the speed of the slowest carrier."""
    return min((int(report.speed.value) for report in reports if report.carries_load), default=None)
