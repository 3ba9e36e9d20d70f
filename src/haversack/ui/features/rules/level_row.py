"""The inputs for one level in the rules editor."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from haversack.core.i18n import N_, _
from haversack.core.numbers import ONE, ZERO
from haversack.model.modifiers import join_modifiers
from haversack.model.rules.attributes import Formula
from haversack.model.rules.levels import Level
from haversack.ui.common.form import FormInput

LEVEL_HEADINGS = (
    N_("Level"),
    N_("× attribute"),
    N_("plus"),
    N_("Speed −"),
    N_("Speed ×"),
    N_("At most"),
    N_("Skills"),
    N_("No DEX"),
    N_("On the dice (; between)"),
    N_("Other penalties (; between)"),
)


class LevelRow:
    def __init__(self, level: Level, on_change: Callable[[], None]) -> None:
        self._level, self._formula = level, level.threshold or Formula()
        speed_values = level.speed_minus, level.speed_times, level.speed_at_most
        values = level.name, self._formula.times, self._formula.plus, *speed_values, level.skill_modifier
        inputs = [
            FormInput(f"{level.name}: {_(title)}", value) for title, value in zip(LEVEL_HEADINGS, values, strict=False)
        ]
        self._name, self._times, self._plus, self._speed_minus, self._speed_times, self._max_speed, self._skills = (
            inputs
        )
        self._loses_dex = QCheckBox()
        self._loses_dex.setChecked(level.loses_dex_bonus)
        self._loses_dex.setAccessibleName(_("{level}: no DEX bonus to AC", level=level.name))
        self._loses_dex.toggled.connect(on_change)
        self._penalties = FormInput(_("{level}: other penalties", level=level.name), "; ".join(level.penalties))
        self._modifiers = FormInput(_("{level}: modifiers", level=level.name), join_modifiers(level.modifiers))
        self._modifiers.setMinimumWidth(190)
        self.widgets: list[QWidget] = [*inputs, self._loses_dex, self._modifiers, self._penalties]
        for field in [*inputs, self._modifiers, self._penalties]:
            field.textChanged.connect(on_change)
        for field in inputs:
            field.setFixedWidth(160 if field is self._name else 66)
        if not level.threshold:
            self._times.hide()
            self._plus.hide()

    def read_table(self) -> dict[str, object]:
        """Return the level's table, for validation as part of the rule set."""
        plus, speed_times = self._plus.read_number(is_signed=True) or ZERO, self._speed_times.read_number()
        threshold = self._formula.model_dump() | {"times": self._times.read_number() or ZERO, "plus": plus}
        if self._formula.at_least == self._formula.plus != 0:  # this minimum only makes negative scores count as 0
            threshold["at_least"] = max(ZERO, plus)
        penalties = [text for text in self._penalties.text().split(";") if text.strip()]
        return self._level.model_dump() | {
            "name": self._name.text(),
            "threshold": threshold if self._level.threshold else None,
            "speed_minus": self._speed_minus.read_integer(0, 999),
            "speed_times": ONE if speed_times is None else speed_times,
            "speed_at_most": self._max_speed.read_optional_integer(0, 999),
            "skill_modifier": self._skills.read_integer(-999, 999),
            "loses_dex_bonus": self._loses_dex.isChecked(),
            "modifiers": self._modifiers.text(),
            "penalties": penalties if self._penalties.isModified() else self._level.penalties,
        }
