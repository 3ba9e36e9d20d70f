"""Searches the entries of all characters."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QWidget

from haversack.core.errors import HaversackError
from haversack.core.i18n import _, ngettext
from haversack.document.sheet_document import SheetDocument
from haversack.model.item import Entry
from haversack.presentation.entries import format_entry_location
from haversack.presentation.names import format_character_name, format_stack
from haversack.presentation.registry import error_formatters
from haversack.presentation.text import truncate_text
from haversack.storage.item_names import get_name_keys
from haversack.ui.common.form import FormDialog
from haversack.ui.common.selection import SelectionState

_MAX_RESULTS = 200


class NoMatchError(HaversackError): ...


error_formatters.register(NoMatchError, lambda _error: _("Nobody has that."))


class FindDialog(FormDialog):
    def __init__(self, parent: QWidget, document: SheetDocument, selection: SelectionState) -> None:
        super().__init__(parent, _("Find"), _("Go to it"))
        self._document, self._selection = document, selection
        self._matches: list[tuple[int, Entry]] = []  # with the character's id
        self._query_input = self.add_input(_("Find"), "", _("a name, or a word in the notes"))
        self._result_list = QListWidget()
        self._result_list.setAccessibleName(_("Found"))
        self._result_list.itemDoubleClicked.connect(self.accept_button.click)
        self.body.addWidget(self._result_list, 1)
        self.resize(520, 380)

    def run_search(self) -> bool:
        return self.run_modal(self._select_match, self._update_matches)

    def _update_matches(self) -> str:
        query = self._query_input.text().casefold().strip()
        stems = [stem[:-1] if len(stem) > 3 else stem for key in get_name_keys(query)[:1] for stem in key.split()]

        def is_match(entry: Entry) -> bool:
            name = entry.item.name.casefold()
            return (
                query in name or query in entry.item.notes.casefold() or bool(stems and all(s in name for s in stems))
            )

        matches = [
            (character.id, entry)
            for character in self._document.sheet.characters
            for entry in sorted(filter(is_match, character.entries if query else ()), key=lambda e: f"{e.place:>9}")
        ]
        self._matches = sorted(matches, key=lambda match: query not in match[1].item.name.casefold())[:_MAX_RESULTS]
        self._result_list.clear()
        for character_id, entry in self._matches:
            report = self._document.get_report(character_id)
            parts = format_stack(entry), format_character_name(report.character), format_entry_location(entry, report)
            self._result_list.addItem("{}: {}, {}".format(*map(truncate_text, parts)))
        self._result_list.setCurrentRow(0)
        return ngettext("{count:,} found", "{count:,} found", len(matches)) if query else ""

    def _select_match(self) -> None:
        if not self._matches:
            raise NoMatchError
        character_id, entry = self._matches[max(0, self._result_list.currentRow())]
        self._selection.select_character(character_id)
        if entry.parent:
            self._selection.set_expanded(entry.parent, is_expanded=True)
        self._selection.select_entries([entry.id])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._query_input.hasFocus():
            row = self._result_list.currentRow() + (1 if event.key() == Qt.Key.Key_Down else -1)
            self._result_list.setCurrentRow(max(0, min(self._result_list.count() - 1, row)))
        else:
            super().keyPressEvent(event)
