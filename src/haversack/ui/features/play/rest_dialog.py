"""The preview of a rest."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from haversack.core.dice import RandomSource, RolledDie
from haversack.core.i18n import _
from haversack.engine.events import ValueChanged
from haversack.engine.play.rests import take_rest
from haversack.engine.result import EditResult
from haversack.engine.stats.report import CharacterReport
from haversack.model.rules.play import Rest
from haversack.presentation.events import format_event, format_events
from haversack.presentation.numbers import format_signed
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog
from haversack.ui.features.play.roller import Roller

_MAX_PREVIEW_LINES = 16


class _ExtremeDice(NamedTuple):
    """Always rolls the lowest or the highest face, so that the preview can show a range without revealing the roll."""

    choose: Callable[[int, int], int]

    def randint(self, lowest: int, highest: int, /) -> int:
        return self.choose(lowest, highest)


class _RecordingDice(NamedTuple):
    source: RandomSource
    dice: list[RolledDie]

    def randint(self, lowest: int, highest: int, /) -> int:
        self.dice.append(RolledDie(highest, self.source.randint(lowest, highest), 1))
        return self.dice[-1].face


def run_rest_dialog(
    parent: QWidget, editor: EditController, report: CharacterReport, rest: Rest, roller: Roller
) -> None:
    form, health = FormDialog(parent, rest.label, _("Rest")), report.rules.health
    count_input = None
    if rest.spends_hit_dice and health and health.hit_dice:
        hit_dice = report.stats.resources[health.hit_dice.resource]
        sides, bonus = (
            int(report.stats.build_value(text).value) for text in (health.hit_dice.sides, health.hit_dice.bonus)
        )
        count_input = form.add_input(
            _("{label} to spend", label=hit_dice.resource.label),
            "",
            _("up to {count}, each {dice}", count=hit_dice.current, dice=f"d{sides}{format_signed(bonus)}"),
        )

    def compute_result(source: RandomSource) -> EditResult:
        count = count_input.read_integer(0, hit_dice.current) if count_input else 0
        return take_rest(editor.sheet, report.character.id, rest, source, count)

    def apply_rest() -> None:
        recorder = _RecordingDice(roller.random, [])
        editor.apply_result(result := compute_result(recorder))
        if recorder.dice:
            roller.record_dice(
                rest.label, recorder.dice, sum(die.face for die in recorder.dice), format_events(result.events)
            )

    form.run_modal(
        apply_rest,
        lambda: _format_preview(compute_result(_ExtremeDice(min)), compute_result(_ExtremeDice(max))),
    )


def _format_preview(lowest: EditResult, highest: EditResult) -> str:
    lowest_values, lines = {e.label: e.after for e in lowest.events if isinstance(e, ValueChanged)}, []
    for event in highest.events:
        if isinstance(event, ValueChanged) and (low := lowest_values.get(event.label, event.before)) != event.after:
            lines.append(_("{label}: {before:,} → {low:,} to {after:,}.", low=low, **vars(event)))
        else:
            lines.append(format_event(event))
    if len(lines) > _MAX_PREVIEW_LINES:
        lines[_MAX_PREVIEW_LINES:] = [_("and {count} more", count=len(lines) - _MAX_PREVIEW_LINES)]
    return "\n".join(lines) or _("There is nothing to restore.")
