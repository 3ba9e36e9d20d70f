"""Inputs for the modifiers of an item or a feature, and for the rest that recharges it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QWidget

from haversack.core.errors import MissingValueError
from haversack.core.i18n import N_, _
from haversack.core.numbers import ONE, ZERO
from haversack.model.modifiers import ModifierOperation, StatModifier
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.modifiers import list_target_labels
from haversack.ui.common.form import FormDialog, FormInput, create_combo_box
from haversack.ui.common.widgets import (
    ButtonStyle,
    create_button,
    create_column,
    create_row,
    create_scroll_area,
    wrap_layout,
)

_OPERATION_NAMES = {
    ModifierOperation.ADD: N_("plus"),
    ModifierOperation.SET: N_("set to"),
    ModifierOperation.ADVANTAGE: N_("advantage"),
    ModifierOperation.DISADVANTAGE: N_("disadvantage"),
    ModifierOperation.AT_LEAST: N_("at least"),
    ModifierOperation.AT_MOST: N_("at most"),
    ModifierOperation.MULTIPLY: N_("times"),
    ModifierOperation.DIE: N_("die counts as"),
}
_OPERATIONS = list(_OPERATION_NAMES)


class _ModifierRow(NamedTuple):
    widget: QWidget
    target_box: QComboBox
    operation_box: QComboBox
    amount_input: FormInput


class ModifierEditor(QWidget):
    def __init__(self, modifiers: tuple[StatModifier, ...], rules: RuleSet) -> None:
        super().__init__()
        labels = list_target_labels(rules)
        self._labels = labels | {m.target: m.target for m in modifiers if m.target not in labels}  # from other rules
        self._targets = list(self._labels)
        self.rows: list[_ModifierRow] = []
        self._column = create_column(None, spacing=3)
        scroll_area = create_scroll_area(self._column)
        scroll_area.setMinimumSize(360, 92)
        self.setLayout(
            create_column(scroll_area, create_row(create_button(_("Add a modifier"), self._append_row), None))
        )
        for modifier in modifiers:
            self.add_row(modifier)

    def read_modifiers(self) -> tuple[StatModifier, ...]:
        return tuple(map(self._read_row, self.rows))

    def add_row(self, modifier: StatModifier) -> _ModifierRow:
        target_box = create_combo_box(
            _("Modifier of"), list(self._labels.values()), self._targets.index(modifier.target)
        )
        target_box.setStyleSheet("combobox-popup: 0")  # scrolls, instead of growing past the screen
        names = [_(name) for name in _OPERATION_NAMES.values()]
        operation_box = create_combo_box(_("Operation"), names, _OPERATIONS.index(modifier.operation))
        amount_input = FormInput(_("Amount"), modifier.amount if modifier.operation.has_amount else "")
        amount_input.setFixedWidth(48)
        amount_input.setEnabled(modifier.operation.has_amount)
        operation_box.currentIndexChanged.connect(lambda index: amount_input.setEnabled(_OPERATIONS[index].has_amount))
        layout = create_row(target_box, operation_box, amount_input, spacing=4)
        row = _ModifierRow(wrap_layout(layout), target_box, operation_box, amount_input)
        remove_button = create_button("×", partial(self._remove_row, row), ButtonStyle.STEP)
        remove_button.setAccessibleName(_("Remove the modifier"))
        layout.addWidget(remove_button)
        layout.setStretch(0, 1)
        self._column.insertWidget(len(self.rows), row.widget)
        self.rows.append(row)
        return row

    def _append_row(self) -> None:
        self.add_row(StatModifier(self._targets[0], ModifierOperation.ADD, ONE)).target_box.setFocus()

    def _remove_row(self, row: _ModifierRow) -> None:
        self.rows.remove(row)
        row.widget.hide()

    def _read_row(self, row: _ModifierRow) -> StatModifier:
        operation = _OPERATIONS[row.operation_box.currentIndex()]
        with row.amount_input.attach_errors():
            if (amount := row.amount_input.read_number(is_signed=True) if operation.has_amount else ZERO) is None:
                raise MissingValueError
        return StatModifier(self._targets[row.target_box.currentIndex()], operation, amount)


def add_recharge_box(form: FormDialog, rules: RuleSet, rest_id: str | None) -> Callable[[], str | None]:
    labels: dict[str | None, str] = {None: _("never")} | ({rest_id: rest_id} if rest_id else {})
    return form.add_choice(_("Recharges"), labels | {rest.id: rest.label for rest in rules.rests}, rest_id)
