"""Rolls for the current character, and the list of recent ones. Only what a roll spends is an undo step."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from haversack.core.dice import RandomSource, RolledDie, parse_dice
from haversack.core.errors import attach_field_name
from haversack.core.i18n import _
from haversack.engine.play.attacks import Attack, spend_ammunition
from haversack.engine.play.resources import is_death_save_success, record_death_save
from haversack.engine.play.rolls import FreeRoll, Roll, roll_check, roll_damage
from haversack.engine.stats.checks import Check, RollMode
from haversack.presentation.names import format_character_name
from haversack.presentation.numbers import format_decimal
from haversack.presentation.rolls import RollDisplay, build_roll_display
from haversack.ui.common.editor import EditController
from haversack.ui.common.selection import SelectionState

_MAX_RECENT_ROLLS = 100


class RollRecord(NamedTuple):
    number: int
    display: RollDisplay
    roller_name: str  # empty if the sheet has one character
    roll_damage: Callable[[], None] | None = None  # set for an attack that has damage


class Roller(QObject):
    rolled = Signal()

    def __init__(self, selection: SelectionState, editor: EditController) -> None:
        super().__init__(selection)
        self._selection, self._editor = selection, editor
        self.random: RandomSource = Random()
        self.records: deque[RollRecord] = deque(maxlen=_MAX_RECENT_ROLLS)  # the newest is first
        self._critical_source: object = None

    def roll_check(self, check: Check, mode: RollMode = RollMode.NORMAL) -> None:
        self._record_roll(roll_check(check.add_mode(mode), self.random))

    def roll_attack(self, attack: Attack, mode: RollMode = RollMode.NORMAL) -> None:
        if attack.entry and attack.ammunition_count is not None:
            self._editor.apply_edit(self._editor.bind_edit(spend_ammunition, attack.entry.item))
        roll = roll_check(attack.check.add_mode(mode), self.random)
        self._record_roll(roll, partial(self.roll_damage, attack) if attack.damage and not roll.is_fumble else None)
        self._critical_source = attack.source if roll.is_critical else None

    def roll_damage(self, attack: Attack, mode: RollMode = RollMode.NORMAL) -> None:
        """It is critical right after a critical hit, or if `mode` is ADVANTAGE."""
        assert attack.damage
        source, is_critical = attack.source, self._critical_source == attack.source or mode is RollMode.ADVANTAGE
        roll = roll_damage(
            source.name, attack.damage, attack.damage_bonus, source.damage_type, self.random, is_critical=is_critical
        )
        self._record_roll(roll)

    def roll_death_save(self, check: Check, mode: RollMode = RollMode.NORMAL) -> None:
        roll = roll_check(check.add_mode(mode), self.random)
        self._editor.apply_edit(self._editor.bind_edit(record_death_save, roll))
        health = self._selection.rules.health
        is_success = health and health.death_saves and is_death_save_success(roll, health.death_saves)
        self._record_roll(roll, remark=_("Success") if is_success else _("Failure"))

    def record_dice(self, label: str, dice: Sequence[RolledDie], total: int, lines: list[str]) -> None:
        """List dice that an edit has rolled."""
        self._add_record(RollDisplay(label, format_decimal(total), tuple(dice), lines))

    def clear_records(self) -> None:
        self.records.clear()
        self._critical_source = None
        self.rolled.emit()

    def roll_expression(self, text: str, label: str = "") -> None:
        with attach_field_name(_("A roll")):
            dice = parse_dice(text)
        self._record_roll(FreeRoll(label, dice, dice.roll_dice(self.random)))

    def _record_roll(self, roll: Roll, follow_up: Callable[[], None] | None = None, remark: str = "") -> None:
        display = build_roll_display(roll)
        self._add_record(display._replace(remark=remark or display.remark), follow_up)

    def _add_record(self, display: RollDisplay, follow_up: Callable[[], None] | None = None) -> None:
        name = format_character_name(self._selection.character) if len(self._editor.sheet.characters) > 1 else ""
        number, self._critical_source = self.records[0].number + 1 if self.records else 1, None
        self.records.appendleft(RollRecord(number, display, name, follow_up))
        self.rolled.emit()
