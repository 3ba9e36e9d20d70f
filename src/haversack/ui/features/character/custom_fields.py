"""The character's user-defined counters and text fields."""

from functools import partial

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.document.change_set import FULL_CHANGE, Aspect, CharacterChange
from haversack.engine.character import set_custom_field
from haversack.model.character import CustomField
from haversack.presentation.text import truncate_text
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.counter import Counter
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import CommitMode, TextField
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import (
    clear_layout,
    create_button,
    create_caption,
    create_column,
    create_heading,
    create_label,
    create_row,
    create_scroll_area,
    format_tooltip,
    wrap_layout,
)

_ROW_HEIGHT, _MAX_VISIBLE_ROWS = 29, 4


class CustomFieldPanel(QWidget):
    def __init__(self, selection: SelectionState, editor: EditController, actions: ActionManager) -> None:
        super().__init__()
        self._selection, self._editor = selection, editor
        self.field_widgets: list[Counter | TextField] = []
        self._structure: object = None
        self._field_column = create_column(spacing=3)
        edit_button = create_button(_("Edit…"), actions.create_trigger(ActionId.EDIT_CUSTOM_FIELDS))
        edit_button.setAccessibleName(_("Edit counters and fields"))
        self._scroll_area = create_scroll_area(self._field_column)
        header = create_row(create_heading(_("Counters")), None, edit_button)
        self.setLayout(create_column(header, self._scroll_area, spacing=4))
        selection.character_changed.connect(self._on_character_changed)
        self._on_character_changed(FULL_CHANGE)

    def _on_character_changed(self, change: CharacterChange) -> None:
        if Aspect.CUSTOM_FIELDS not in change.aspects:
            return
        fields = self._selection.character.fields
        if (structure := [(field.label, field.maximum, type(field.value)) for field in fields]) != self._structure:
            self._structure = structure
            clear_layout(self._field_column)
            self.field_widgets = [self._add_field(index, field) for index, field in enumerate(fields)]
            self._scroll_area.setFixedHeight(_ROW_HEIGHT * max(1, min(len(fields), _MAX_VISIBLE_ROWS)))
            if not fields:
                self._field_column.addWidget(create_caption(_("Anything else that you count")))
        for widget, field in zip(self.field_widgets, fields, strict=True):
            widget.show_value(int(field.value)) if isinstance(widget, Counter) else widget.show_value(str(field.value))

    def _add_field(self, index: int, field: CustomField) -> Counter | TextField:
        commit, name = partial(self._set_value, index), truncate_text(field.label, 12)
        widget = (
            Counter(field.label, commit)
            if isinstance(field.value, int)
            else TextField(field.label, commit, CommitMode.ON_EDIT)
        )
        label = create_label(
            name if field.maximum is None else _("{name} (of {maximum:,})", name=name, maximum=field.maximum)
        )
        label.setToolTip(format_tooltip(field.label))
        label.setMinimumWidth(1)
        row = create_row(label, None, widget)
        if isinstance(widget, TextField):  # with a stretch factor, the field shrinks before the label does
            widget.setMinimumWidth(48)
            widget.setMaximumWidth(widget.sizeHint().width())
            row.setStretch(2, 100)
        self._field_column.addWidget(wrap_layout(row))
        return widget

    def _set_value(self, index: int, value: int | str) -> None:
        edit = self._editor.bind_edit(set_custom_field, index, value)
        if isinstance(value, str):
            self._editor.apply_typing(
                edit, (CustomField, index), str(self._selection.character.fields[index].value), value
            )
        else:
            self._editor.apply_edit(edit, is_silent=True)
