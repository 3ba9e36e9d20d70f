"""The current value and the maximum of a resource, edited in place."""

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.engine.stats.stat_block import ResourceValue
from haversack.graphics.fonts import Weight, get_font
from haversack.model.rules.stats import Resource
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import NumberField, parse_field_integer
from haversack.ui.common.painting import get_text_width
from haversack.ui.common.widgets import create_caption, create_row, set_derivation
lazy from haversack.engine.play.resources import change_health, set_resource, set_resource_maximum
lazy from haversack.presentation.derivations import format_value_derivation


class ResourceField(QWidget):
    def __init__(self, resource: Resource, editor: EditController, *, is_health: bool = False) -> None:
        super().__init__()
        self.resource, self._editor, self._is_health = resource, editor, is_health
        self._value = ResourceValue(resource, 0, None)
        self.current_field = NumberField(resource.label, self._commit_current)
        self.current_field.setFont(get_font(20, Weight.BOLD))
        self.current_field.setFixedSize(32, 25)
        self.maximum_field = NumberField(_("{label}: maximum", label=resource.label), self._commit_maximum)
        self.maximum_field.setFixedSize(30, 22)
        for field in (self.current_field, self.maximum_field):
            field.setPlaceholderText("–")
        self.setLayout(create_row(self.current_field, create_caption("/"), self.maximum_field, None, spacing=1))
        self.maximum_field.setReadOnly(not resource.has_input_maximum)
        if is_health:
            set_derivation(self.current_field, _("Type −7 for damage, +4 for healing, or a number to set it."))

    def show_value(self, value: ResourceValue) -> None:
        self._value, is_set = value, bool(value.limit or (value.maximum and value.maximum.modifiers[0].amount))
        self.current_field.show_value(str(value.current) if is_set else "")
        self.maximum_field.show_value(str(value.limit) if is_set else "")
        self.current_field.setFixedWidth(max(32, get_text_width("0" * len(str(value.limit)), 20, Weight.BOLD) + 8))
        self.maximum_field.setFixedWidth(max(30, get_text_width(str(value.limit), 15) + 8))
        is_derived = value.maximum and len(value.maximum.modifiers) > 1
        set_derivation(
            self.maximum_field, format_value_derivation(value.maximum) if value.maximum and is_derived else ""
        )

    def _commit_current(self, text: str) -> None:
        current, bind_edit = self._value.current, self._editor.bind_edit
        number = parse_field_integer(text or "0", self.resource.label, current)
        if self._is_health and text.lstrip().startswith(("-", "−", "+")):
            self._editor.apply_edit(bind_edit(change_health, number - current))
        else:
            self._editor.apply_edit(bind_edit(set_resource, self.resource.id, number), is_silent=True)

    def _commit_maximum(self, text: str) -> None:
        entered = int(self._value.maximum.modifiers[0].amount) if self._value.maximum else 0
        maximum = parse_field_integer(text or "0", self.resource.label, entered)
        self._editor.apply_edit(self._editor.bind_edit(set_resource_maximum, self.resource.id, maximum), is_silent=True)
