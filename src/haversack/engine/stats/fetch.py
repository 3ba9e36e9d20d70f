"""The cost of fetching an item from the backpack."""

from fractions import Fraction
from typing import NamedTuple

from haversack.engine.inventory.layout import CharacterLayout
from haversack.model.location import Area
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.regions import RegionRole


class FetchCost(NamedTuple):
    dc: int
    rounds: int


class FetchCheck(NamedTuple):
    """A d20 check against `cost.dc`. A natural 1 or 20 has no special effect."""

    cost: FetchCost
    attribute: Attribute
    modifier: int
    has_disadvantage: bool
    has_advantage: bool = False

    @property
    def success_probability(self) -> Fraction:
        probability = Fraction(max(0, min(20, 21 - self.cost.dc + self.modifier)), 20)
        if self.has_advantage:
            return 1 - (1 - probability) ** 2
        return probability**2 if self.has_disadvantage else probability

    def compute_total(self, dice: tuple[int, int]) -> int:
        return (min(dice) if self.has_disadvantage else max(dice) if self.has_advantage else dice[0]) + self.modifier


def get_fetch_cost(layout: CharacterLayout, place: int | Area) -> FetchCost | None:
    """Return None where no fetch is needed."""
    rule = layout.fetch_rules
    if rule is None or (
        place != Area.INSIDE and layout.get_role(place) not in (RegionRole.BACKPACK, RegionRole.CARRIED)
    ):
        return None
    position = place if isinstance(place, int) else rule.carried_position or len(layout.slots) + 1
    return FetchCost(position, max(1, (position - rule.counted_from) // rule.slots_to_a_round + 1))
