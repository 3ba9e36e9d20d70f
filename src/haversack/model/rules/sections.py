"""The rule file's tables for slot costs, derived ratings, speed, armour, fetching and fit."""

from fractions import Fraction

from haversack.core.numbers import ONE
from haversack.model.base import FrozenModel
from haversack.model.fields import Amount, Bonus, Key, Line, PositiveAmount, PositiveCount, Score


class RoomRules(FrozenModel):
    """The slots that one stack of each bulk takes."""

    minor: PositiveAmount = Fraction(1, 3)
    normal: PositiveAmount = ONE
    heavy: PositiveAmount = Fraction(2)
    letters_to_a_slot: Score = 200  # 0 makes insignificant items free
    letters_extra: Score = 2


class DerivationRules(FrozenModel):
    """How a missing rating is derived from weight."""

    insignificant_under: Amount = Fraction(1, 4)
    minor_to: Amount = Fraction(2)
    normal_to: Amount = Fraction(10)
    heavy_to: Amount = Fraction(20)
    pounds_to_a_slot: PositiveAmount = Fraction(10)
    pounds_to_a_point: PositiveAmount = Fraction(2)
    point_step: PositiveAmount = Fraction(1, 4)
    unknown_points: Amount = ONE


class SpeedRules(FrozenModel):
    """How a multiplied speed is rounded."""

    step: PositiveCount = 5
    least_loss: Score = 5
    floor: Score = 5


class ArmourClassRules(FrozenModel):
    base: Bonus = 10
    attribute: Key | None = None


class HeavyArmourRules(FrozenModel):
    attribute: Key
    speed_minus: Score = 10


class FetchRules(FrozenModel):
    attribute: Key
    slots_to_a_round: PositiveCount = 5
    counted_from: Score = 4
    carried_position: PositiveCount | None = None  # default: the slot count + 1
    note: Line = ""


class FitRules(FrozenModel):
    unusable_at: PositiveAmount = Fraction(4)
