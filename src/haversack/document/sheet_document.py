"""The open sheet and its undo stack."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from haversack.core.errors import HaversackError
from haversack.document.change_set import FULL_CHANGE, ChangeSet, compare_sheets
from haversack.engine.errors import StaleEditError
from haversack.engine.invariants import validate_sheet
from haversack.engine.result import Edit, EditResult
from haversack.engine.stats.report import CharacterReport, build_report
from haversack.model.sheet import Sheet
from haversack.presentation.summaries import format_undo_label
from haversack.presentation.text import truncate_text
from haversack.storage.sheet_file import validate_file_size

MAX_UNDO_STEPS = 1000


class HistoryStep(NamedTuple):
    label: str
    changes: ChangeSet
    is_undo: bool


class SheetDocument(QObject):
    changed = Signal(object)  # ChangeSet; emitted once for each edit, undo, redo or reset
    modified_changed = Signal()
    history_stepped = Signal(object)  # HistoryStep; emitted after `changed` for an undo or a redo
    draft_changed = Signal()

    def __init__(self, sheet: Sheet, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._sheet = sheet
        self._reports: dict[int, CharacterReport] = {}
        self.draft: Sheet | None = None  # the sheet with the user's uncommitted input, for recovery
        self._is_drafting = False
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(MAX_UNDO_STEPS)
        self.undo_stack.cleanChanged.connect(self.modified_changed)

    @property
    def sheet(self) -> Sheet:
        return self._sheet

    @property
    def is_modified(self) -> bool:
        return not self.undo_stack.isClean()

    def get_report(self, character_id: int) -> CharacterReport:
        return _get_cached_report(self._reports, self._sheet, character_id)

    def apply(self, edit: Edit, merge_key: Hashable = None) -> EditResult | None:
        """Run `edit` on the current sheet as one undo step. Return None if it changes nothing.

        Consecutive edits with the same `merge_key` share an undo step.
        """
        result = edit(self._sheet)
        if result.source is not self._sheet:
            raise StaleEditError
        if result.sheet is self._sheet or result.sheet == self._sheet:
            return None
        validate_sheet(result.sheet, self._sheet)
        validate_file_size(result.sheet)
        if self._is_drafting:
            self.draft = result.sheet
            return None
        self.undo_stack.push(_EditCommand(self, result, merge_key))
        return result

    def update_draft(self, apply_input: Callable[[], object] | None) -> None:
        """Call `apply_input`, and store the result of its edit in `draft` instead of applying it."""
        old_draft, self.draft, self._is_drafting = self.draft, None, True
        try:
            with suppress(HaversackError):  # the input may be incomplete
                if apply_input:
                    apply_input()
        finally:
            self._is_drafting = False
        if self.draft is not old_draft:
            self.draft_changed.emit()

    def reset(self, sheet: Sheet, *, is_modified: bool) -> None:
        """Replace the sheet, and clear the undo stack."""
        if sheet is not self._sheet:
            self._sheet, self._reports, self.draft = sheet, {}, None
            changes = frozendict({character.id: FULL_CHANGE for character in sheet.characters})
            self.changed.emit(ChangeSet(changes, members_changed=True, rules_changed=True, is_reset=True))
        self.undo_stack.clear()
        if is_modified:
            self.undo_stack.resetClean()

    def _set_snapshot(self, sheet: Sheet) -> ChangeSet:
        old_sheet, old_reports, self.draft = self._sheet, self._reports, None
        self._sheet, self._reports = sheet, {c.id: old_reports[c.id] for c in sheet.characters if c.id in old_reports}
        get_old_report = partial(_get_cached_report, old_reports, old_sheet)
        changes = compare_sheets(old_sheet, sheet, get_old_report, self.get_report)
        self.changed.emit(changes)
        return changes


def _get_cached_report(cache: dict[int, CharacterReport], sheet: Sheet, character_id: int) -> CharacterReport:
    report = cache.get(character_id)
    if report is None or report.character is not sheet.get_character(character_id) or report.rules is not sheet.rules:
        report = cache[character_id] = build_report(sheet, character_id)
    return report


class _EditCommand(QUndoCommand):
    def __init__(self, document: SheetDocument, result: EditResult, merge_key: Hashable) -> None:
        label = truncate_text(format_undo_label(result.summary), 70)
        super().__init__(f"{label}\n{label.replace('&', '&&')}")  # the second line is the text for menus
        self._document, self._merge_key, self._was_undone = document, merge_key, False
        self._before, self._after = result.source, result.sheet

    def redo(self) -> None:
        changes = self._document._set_snapshot(self._after)
        if self._was_undone:
            self._document.history_stepped.emit(HistoryStep(self.text(), changes, is_undo=False))

    def undo(self) -> None:
        changes, self._was_undone = self._document._set_snapshot(self._before), True
        self._document.history_stepped.emit(HistoryStep(self.text(), changes, is_undo=True))

    def id(self) -> int:
        return -1 if self._merge_key is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _EditCommand) or other._merge_key != self._merge_key:
            return False
        self._after = other._after
        return True
