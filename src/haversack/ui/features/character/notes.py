"""The character's notes."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from haversack.core.i18n import _
from haversack.document.change_set import FULL_CHANGE, Aspect, CharacterChange
from haversack.engine.character import update_character
from haversack.engine.summaries import NotesEdited
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import NotesField
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import create_column, create_heading


class NotesPanel(QWidget):
    def __init__(self, selection: SelectionState, editor: EditController) -> None:
        super().__init__()
        self._selection, self._editor = selection, editor
        self.notes_field = NotesField(_("Notes"), self._set_notes)
        self.notes_field.setMinimumHeight(48)
        self.notes_field.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        layout = create_column(create_heading(_("Notes")), self.notes_field, spacing=3)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        selection.character_changed.connect(self._on_character_changed)
        self._on_character_changed(FULL_CHANGE)

    def _on_character_changed(self, change: CharacterChange) -> None:
        if Aspect.NOTES in change.aspects:
            self.notes_field.show_value(self._selection.character.notes)

    def _set_notes(self, text: str) -> None:
        edit = self._editor.bind_edit(update_character, NotesEdited(), notes=text)
        self._editor.apply_typing(edit, "notes", self._selection.character.notes, text)
