"""Applies edits on behalf of the user: selects what they place, and posts their notice."""

from collections.abc import Callable, Hashable
from typing import Concatenate

from haversack.core.i18n import N_, _
from haversack.document.sheet_document import HistoryStep, SheetDocument
from haversack.engine.inventory.constraints import can_hold
from haversack.engine.inventory.edits import move_entries
from haversack.engine.result import Edit, EditResult
from haversack.engine.stats.report import CharacterReport
from haversack.model.item import WEARABLE_KINDS
from haversack.model.location import WORN
from haversack.model.sheet import Sheet
from haversack.presentation.events import format_events
from haversack.presentation.names import format_character_name
from haversack.presentation.results import format_result, format_speed_change
from haversack.presentation.text import join_parts
from haversack.ui.common.notifier import Notice, Notifier, Suggestion
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.typing_history import TypingHistory

type CharacterEdit[**P] = Callable[Concatenate[Sheet, int, P], EditResult]

_MAX_AUTO_SELECTED = 3


class EditController:
    def __init__(self, document: SheetDocument, selection: SelectionState, notifier: Notifier) -> None:
        self._document, self._selection, self._notifier = document, selection, notifier
        self._typing_history = TypingHistory()
        document.history_stepped.connect(self._report_history_step)

    @property
    def sheet(self) -> Sheet:
        return self._document.sheet

    def bind_edit[**P](self, edit: CharacterEdit[P], /, *args: P.args, **kwargs: P.kwargs) -> Edit:
        """Bind the current character's id and the arguments to an engine function."""
        character_id = self._selection.character_id
        return lambda sheet: edit(sheet, character_id, *args, **kwargs)

    def run_edit[**P](self, edit: CharacterEdit[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply an engine function to the current character, and report any error."""
        with self._notifier.report_errors():
            self.apply_edit(self.bind_edit(edit, *args, **kwargs))

    def apply_result(self, result: EditResult) -> EditResult | None:
        """Apply a precomputed result. Raises StaleEditError if the sheet has changed since."""
        return self.apply_edit(lambda _sheet: result)

    def apply_typing(self, edit: Edit, field_key: Hashable, old_text: str, new_text: str) -> None:
        """Apply a keystroke in a text field of the current character."""
        merge_key = self._typing_history.get_merge_key((self._selection.character_id, field_key), old_text, new_text)
        self.apply_edit(edit, is_silent=True, merge_key=merge_key)

    def apply_edit(self, edit: Edit, *, is_silent: bool = False, merge_key: Hashable = None) -> EditResult | None:
        """A silent edit posts a notice only if it has side effects."""
        selection, before = self._selection, self._selection.report
        if not (result := self._document.apply(edit, merge_key)):
            return None
        report = selection.report
        is_same_character = report.character.id == before.character.id
        placed_ids = [i for i in result.placed_ids if i in report.index.entries and is_same_character]
        if placed_ids:
            select_all = (
                len(placed_ids) <= _MAX_AUTO_SELECTED and selection.entry_ids != (placed_ids[0],) and not is_silent
            )
            selection.select_entries(map(selection.find_visible_id, placed_ids if select_all else placed_ids[:1]))
        status_change = format_speed_change(before, report) if is_same_character else ""
        if result.events or status_change or not is_silent:
            details = format_events(result.events) if len(result.events) > 1 else []
            suggestion = self._suggest_wearing(report, [i for i in placed_ids if i not in before.index.entries])
            text = join_parts(" ", [format_result(result, report), status_change])
            self._notifier.show_notice(Notice(text, False, details, suggestion, can_undo=True))
        return result

    def _report_history_step(self, step: HistoryStep) -> None:
        changed_ids, values = list(step.changes.characters), {"edit": step.label}
        if changed_ids and self._selection.character_id not in changed_ids:
            self._selection.select_character(changed_ids[0])
        if len(changed_ids) == 1 and len(self.sheet.characters) > 1 and not step.changes.members_changed:
            values["name"] = format_character_name(self._selection.character)
            message = N_("Undone for {name}: {edit}.") if step.is_undo else N_("Redone for {name}: {edit}.")
        else:
            message = N_("Undone: {edit}.") if step.is_undo else N_("Redone: {edit}.")
        self._notifier.show_message(_(message, **values))

    def _suggest_wearing(self, report: CharacterReport, new_ids: list[int]) -> Suggestion | None:
        index = report.index
        wearable = (index.entries[i] for i in new_ids if index.entries[i].item.kind in WEARABLE_KINDS)
        entry = min((e for e in wearable if can_hold(index, e, WORN)), key=lambda e: e.item.kind, default=None)
        if entry is None:
            return None
        return Suggestion(
            _("Put on {item}", item=entry.item.name), lambda: self.run_edit(move_entries, [entry.id], WORN)
        )
