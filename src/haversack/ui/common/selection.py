"""The current character of a window, its selected entries and its expanded containers."""

from collections.abc import Iterable
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from haversack.document.change_set import FULL_CHANGE, ChangeSet
from haversack.document.sheet_document import SheetDocument
from haversack.engine.stats.report import CharacterReport
from haversack.model.character import Character
from haversack.model.item import Entry
from haversack.model.rules.rule_set import RuleSet

MAX_EXPANDED_CONTAINERS = 3


class Page(Enum):
    GEAR = auto()
    CHARACTER = auto()
    SPELLS = auto()


class SelectionState(QObject):
    """Holds entry ids, not model indexes, because an entry stays selected when it moves to another region's model."""

    character_changed = Signal(object)  # CharacterChange of the current character; FULL_CHANGE on a switch
    character_switched = Signal()
    selection_changed = Signal()
    expansion_changed = Signal()
    page_changed = Signal()
    sheet_replaced = Signal()

    def __init__(self, document: SheetDocument) -> None:
        super().__init__(document)
        self._document = document
        self.character_id = document.sheet.characters[0].id
        self.entry_ids: tuple[int, ...] = ()
        self.expanded_ids: tuple[int, ...] = ()
        self.page = Page.GEAR
        document.changed.connect(self._on_document_changed)

    @property
    def report(self) -> CharacterReport:
        return self._document.get_report(self.character_id)

    @property
    def character(self) -> Character:
        return self._document.sheet.get_character(self.character_id)

    @property
    def rules(self) -> RuleSet:
        return self._document.sheet.rules

    @property
    def entries(self) -> list[Entry]:
        return list(map(self.report.index.entries.__getitem__, self.entry_ids))

    @property
    def single_entry(self) -> Entry | None:
        return self.entries[0] if len(self.entry_ids) == 1 else None

    def select_character(self, character_id: int) -> None:
        if character_id != self.character_id:
            self._switch_character(character_id)

    def list_pages(self) -> list[Page]:
        capabilities, rules = self.character.capabilities, self.rules
        has_character = capabilities.carries_load and rules.has_character_page
        return (
            [Page.GEAR]
            + [Page.CHARACTER] * has_character
            + [Page.SPELLS] * bool(capabilities.is_person and rules.spellcasting)
        )

    def select_page(self, page: Page) -> None:
        """Entries can be selected only on the gear page, so that no shortcut acts on one that is out of sight."""
        if page is not self.page and page in self.list_pages():
            if page is not Page.GEAR:
                self.select_entries(())
            self.page = page
            self.page_changed.emit()

    def select_entries(self, entry_ids: Iterable[int]) -> None:
        if unique_ids := tuple(dict.fromkeys(entry_ids)):
            self.select_page(Page.GEAR)
        if unique_ids != self.entry_ids:
            self.entry_ids = unique_ids
            self.selection_changed.emit()

    def set_expanded(self, container_id: int, *, is_expanded: bool) -> None:
        other_ids = tuple(i for i in self.expanded_ids if i != container_id)
        self.expanded_ids = (*other_ids, container_id)[-MAX_EXPANDED_CONTAINERS:] if is_expanded else other_ids
        self.expansion_changed.emit()

    def find_visible_id(self, entry_id: int) -> int:
        """Return `entry_id`, or the collapsed container that hides it."""
        index = self.report.index
        return next(e.id for e in index.get_ancestry(index.entries[entry_id]) if e.parent in (None, *self.expanded_ids))

    def _switch_character(self, character_id: int) -> None:
        self.character_id, self.entry_ids, self.expanded_ids = character_id, (), ()
        self.character_switched.emit()
        self._leave_missing_page()
        self.character_changed.emit(FULL_CHANGE)
        self.selection_changed.emit()

    def _leave_missing_page(self) -> None:
        if self.page not in self.list_pages():
            self.select_page(Page.GEAR)

    def _on_document_changed(self, changes: ChangeSet) -> None:
        characters = self._document.sheet.characters
        if changes.is_reset:
            self.sheet_replaced.emit()
        if changes.is_reset or all(character.id != self.character_id for character in characters):
            self._switch_character(characters[0].id)
        elif change := changes.characters.get(self.character_id):
            entries, old_ids = self.report.index.entries, self.entry_ids
            self.entry_ids = tuple(i for i in old_ids if i in entries)
            self.expanded_ids = tuple(i for i in self.expanded_ids if i in entries and entries[i].item.is_container)
            self._leave_missing_page()
            self.character_changed.emit(change)
            if self.entry_ids != old_ids:
                self.selection_changed.emit()
