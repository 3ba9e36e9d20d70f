"""The dialogs for a character's size, bonuses, role and custom fields."""

import re
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from haversack.core.errors import EmptyValueError
from haversack.core.i18n import N_, _
from haversack.core.limits import MAX_AMOUNT
from haversack.core.numbers import ZERO
from haversack.engine.character import update_character
from haversack.engine.result import Edit
from haversack.engine.summaries import CustomFieldsEdited, DetailsEdited
from haversack.model.character import Character, CustomField, Role
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.names import format_size
from haversack.presentation.results import format_status_changes
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog, FormInput
from haversack.ui.common.widgets import create_heading

_ROLE_NAMES = {Role.CHARACTER: N_("Player character"), Role.HIRELING: N_("Hireling"), Role.ANIMAL: N_("Pack animal")}
_INTEGER = r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)"
_NEW_COUNTER_PATTERN = re.compile(rf"(?:=?[-−+]?{_INTEGER}(?: *\+ *{_INTEGER})*)?")
_ARITHMETIC_PATTERN = re.compile(r"[-−–+*×/÷=(),.\d\s]*")


def ask_size(parent: QWidget, character: Character, rules: RuleSet) -> Fraction | None:
    form = FormDialog(parent, _("Size"), _("Change"))
    size_input = form.add_input(_("Size"), format_size(character.size, rules), _("a name, or any positive number"))

    def read_size() -> Fraction:
        return rules.parse_size(size_input.text())

    return read_size() if form.run_modal(read_size) else None


def run_details_dialog(parent: QWidget, editor: EditController, character: Character) -> None:
    rules, roles, form = editor.sheet.rules, list(_ROLE_NAMES), FormDialog(parent, _("Character details"), _("Save"))
    ac_bonus = form.add_input(_("Other AC bonus"), character.ac_bonus)
    speed_bonus = form.add_input(_("Speed adjustment (ft)"), character.speed_bonus)
    load_bonus = form.add_input(_("Max load bonus"), character.max_load_bonus)
    raises_all = form.add_check_box(_("The load bonus raises every threshold"), character.bonus_raises_all)
    powerful_build = form.add_check_box(_("Carries as if one size larger"), character.powerful_build)
    role_box = form.add_combo_box(_("Role"), [_(name) for name in _ROLE_NAMES.values()], roles.index(character.role))
    form.current_column.setRowVisible(ac_bonus, rules.armour_class is not None)
    form.current_column.setRowVisible(load_bonus, rules.has_load_bonus)
    form.current_column.setRowVisible(raises_all, rules.has_load_bonus)
    form.current_column.setRowVisible(powerful_build, any(size.carries != 1 for size in rules.sizes))

    def build_edit() -> Edit:
        return editor.bind_edit(
            update_character,
            DetailsEdited(),
            ac_bonus=ac_bonus.read_integer(-999, 999),
            speed_bonus=speed_bonus.read_integer(-999, 999),
            max_load_bonus=load_bonus.read_number() or ZERO,
            bonus_raises_all=raises_all.isChecked(),
            powerful_build=powerful_build.isChecked(),
            role=roles[role_box.currentIndex()],
        )

    form.run_edit(editor, build_edit, lambda: format_status_changes(build_edit()(editor.sheet)))


class _FieldRow(NamedTuple):
    label: FormInput
    value: FormInput
    maximum: FormInput
    is_stored: bool
    stored_value: int | str | None

    def read_field(self) -> CustomField | None:
        """Return None for an empty row, or a stored field whose name was cleared."""
        if self.label.is_blank and (self.is_stored or (self.value.is_blank and self.maximum.is_blank)):
            return None
        with self.label.attach_errors():
            if not (label := self.label.text().strip() or self.label.placeholderText()):
                raise EmptyValueError
        text = self.value.text()
        pattern = _ARITHMETIC_PATTERN if isinstance(self.stored_value, int) else _NEW_COUNTER_PATTERN
        is_unchanged_text = text == self.stored_value and not text.isdecimal()
        is_integer = not is_unchanged_text and pattern.fullmatch(text.strip())
        value = self.value.read_integer(-MAX_AMOUNT, MAX_AMOUNT) if is_integer else text
        return CustomField.parse_data({"label": label, "value": value, "maximum": self.maximum.read_optional_integer()})


def run_custom_fields_dialog(parent: QWidget, editor: EditController, character: Character) -> None:
    introduction = _("A whole number makes a counter, and anything else a line of text. Clear a name to remove it.")
    form, grid = FormDialog(parent, _("Counters and fields"), _("Save"), introduction), QGridLayout()
    rows: list[_FieldRow] = []
    suggested_label = _("Inspiration") if editor.sheet.rules.health else _("Hit points")
    for column, title in enumerate([_("Name"), _("Value"), _("Out of")]):
        grid.addWidget(create_heading(title), 0, column)

    def add_row(field: CustomField | None) -> FormInput:
        label = FormInput(_("Name"), field and field.label, "" if rows or field else suggested_label)
        inputs = label, FormInput(_("Value"), field and field.value), FormInput(_("Out of"), field and field.maximum)
        rows.append(_FieldRow(*inputs, is_stored=field is not None, stored_value=field.value if field else None))
        if field and isinstance(field.value, int):
            rows[-1].value.counter_value = field.value
            if field.value < 0:  # without "=", the sign would be parsed as a change
                rows[-1].value.setText(f"={field.value}")
        for column, field_input in enumerate(inputs):
            grid.addWidget(field_input, len(rows), column)
        return label

    def build_edit() -> Edit:
        fields = tuple(filter(None, (row.read_field() for row in rows)))
        return editor.bind_edit(update_character, CustomFieldsEdited(), fields=fields)

    for field in [*character.fields, None, None, None]:
        add_row(field)
    form.add_row_list(grid, min(380, 34 * len(rows) + 30), lambda: add_row(None))
    form.run_edit(editor, build_edit)
