"""The dialog for common changes to a rule set. Other changes are made in a rule file."""

from collections.abc import Callable
from copy import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from haversack.core.errors import HaversackError
from haversack.core.i18n import _, ngettext
from haversack.core.limits import MAX_SLOTS
from haversack.core.numbers import ONE, ZERO
from haversack.engine.party import switch_rules
from haversack.engine.result import EditResult
from haversack.engine.summaries import RulesEdited
from haversack.graphics.fonts import Weight
from haversack.model.modifiers import ModifierOperation, StatModifier, join_modifiers
from haversack.model.rules.attributes import Formula
from haversack.model.rules.levels import Level
from haversack.model.rules.regions import Region
from haversack.model.rules.rule_set import LevelStart, Measure, RuleSet
from haversack.model.sheet import Sheet
from haversack.presentation.events import format_events
from haversack.presentation.results import format_status_changes
from haversack.storage.rule_files import HOUSE_SUFFIX
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog
from haversack.ui.common.widgets import TextRole, create_button, create_caption, create_label, create_row
from haversack.ui.features.rules.level_row import LEVEL_HEADINGS, LevelRow

type _TableReader = Callable[[], dict[str, object]]


class RulesEditor(FormDialog):
    def __init__(self, parent: QWidget, rules: RuleSet) -> None:
        super().__init__(parent, _("Edit the rules"), _("Apply"))
        self._rules = rules
        self._name_input = self.add_input(_("Name"), rules.name)
        start_names = [_("above its threshold"), _("at its threshold")]
        self._start_box = self.add_combo_box(_("A level begins"), start_names, rules.levels_begin_at_threshold)
        self._read_coins = self._add_coin_input()
        self.add_column()
        self._region_readers = list(map(self._add_region_inputs, rules.regions))
        self._grid, self._level_rows = QGridLayout(), list[LevelRow]()
        headings = [_(heading) for heading in LEVEL_HEADINGS]
        if len(attribute_ids := {formula.attribute for formula in rules.thresholds if formula.attribute}) == 1:
            headings[1] = f"× {rules.get_attribute(attribute_ids.pop()).label}"
        for column, heading in enumerate(headings):
            self._grid.addWidget(create_label(heading, 13, Weight.BOLD, role=TextRole.MUTED), 0, column)
        self._grid.setColumnStretch(len(headings) - 1, 1)
        for level in rules.levels:
            self._add_level_row(level)
        self.body.addLayout(self._grid)
        if rules.tags:
            example = join_modifiers((StatModifier(next(iter(rules.tags)), ModifierOperation.ADD, -ONE),))
            hint = _(
                "On the dice: a stat or a group, then its change, as in “{example}”. The groups are {tags}.",
                example=example,
                tags=", ".join(rules.tags),
            )
            self.body.addWidget(create_caption(hint, wrap=True))
        buttons = (
            create_button(_("Add a level"), self._append_level),
            create_button(_("Remove the last"), self._remove_level),
        )
        self.body.addLayout(create_row(*buttons, None))
        self.body.addStretch()
        self.setMinimumWidth(1140)

    def run_editor(self, editor: EditController) -> None:
        self.run_edit(editor, lambda: self._apply_rules, lambda: _format_rules_preview(self._apply_rules(editor.sheet)))

    def _add_coin_input(self) -> _TableReader:
        coins, measure = self._rules.coins, self._rules.measure
        if measure == Measure.WEIGHT:
            pound_input = self.add_input(_("Coins to a pound"), coins.to_a_pound)
            return lambda: {"to_a_pound": pound_input.read_positive_number()}
        if measure == Measure.POINTS:
            stack_input = self.add_input(_("Coins to a stack"), coins.stack)
            return lambda: {"stack": stack_input.read_integer(1)}
        old_count = coins.stack / coins.room if coins.room else ZERO
        slot_input = self.add_input(_("Coins to a slot"), old_count)

        def read_table() -> dict[str, object]:
            if not (count := slot_input.read_number()):
                return {"room": 0}
            stack_size = coins.stack if count == old_count or count % coins.stack == 0 else slot_input.read_integer(1)
            return {"stack": stack_size, "room": stack_size / count}

        return read_table

    def _add_region_inputs(self, region: Region) -> _TableReader:
        if region.slots is None or region.slots_from:
            return region.model_dump
        slots_input = self.add_input(_("{region} slots", region=region.label), region.slots)
        size_inputs = {
            size: self.add_input(_("{region} slots if {size}", region=region.label, size=size), count)
            for size, count in region.slots_by_size.items()
        }

        def read_table() -> dict[str, object]:
            slots_by_size = {size: field.read_integer(1, MAX_SLOTS) for size, field in size_inputs.items()}
            return region.model_dump() | {
                "slots": slots_input.read_integer(1, MAX_SLOTS),
                "slots_by_size": slots_by_size,
            }

        return read_table

    def _add_level_row(self, level: Level) -> None:
        self._level_rows.append(LevelRow(level, self.update_preview))
        for column, widget in enumerate(self._level_rows[-1].widgets):
            self._grid.addWidget(widget, len(self._level_rows), column)

    def _append_level(self) -> None:
        try:
            last_level = Level.parse_data(self._level_rows[-1].read_table())
        except HaversackError as error:
            self.show_error(error)
            return
        formula, name = last_level.threshold or Formula(), _("Level {number}", number=len(self._level_rows) + 1)
        self._add_level_row(replace(last_level, name=name, threshold=replace(formula, plus=formula.plus + 5)))
        self.update_preview()

    def _remove_level(self) -> None:
        if len(self._level_rows) > 2:
            for widget in self._level_rows.pop().widgets:
                widget.hide()
            self.update_preview()

    def _apply_rules(self, sheet: Sheet) -> EditResult:
        old = self._rules
        table = old.model_dump() | {
            "name": self._name_input.text(),
            "levels_begin": LevelStart.AT if self._start_box.currentIndex() else LevelStart.ABOVE,
            "coins": old.coins.model_dump() | self._read_coins(),
            "regions": [read_table() for read_table in self._region_readers],
            "levels": [row.read_table() for row in self._level_rows],
        }
        if (rules := RuleSet.parse_data(table)) == old:
            return EditResult(sheet, sheet, RulesEdited())
        if not old.id.endswith(HOUSE_SUFFIX):  # edited rules must not be mistaken for the published ones
            name = _("{rules} (house)", rules=old.name[:50])[:60] if rules.name == old.name else rules.name
            rules = replace(rules, id=old.id[:50] + HOUSE_SUFFIX, name=name)
        return switch_rules(sheet, rules)._replace(summary=RulesEdited())


def _format_rules_preview(result: EditResult) -> str:
    lines = [
        format_status_changes(result, max_lines=5) or _("Nothing is changed yet."),
        *format_events(result.events[:2]),
    ]
    if len(result.events) > 2:
        lines.append(ngettext("and {count} more move", "and {count} more moves", len(result.events) - 2))
    return "\n".join(lines)
