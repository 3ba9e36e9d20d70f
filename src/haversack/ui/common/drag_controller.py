"""The state of a drag by mouse or keyboard, and the preview of its drop."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from haversack.core.errors import HaversackError
from haversack.core.i18n import _
from haversack.document.change_set import Aspect, ChangeSet
from haversack.document.sheet_document import SheetDocument
from haversack.engine.inventory.edits import copy_entries
from haversack.engine.result import EditResult
from haversack.engine.stats.report import CharacterReport
from haversack.model.location import Location
from haversack.presentation.errors import format_error
from haversack.presentation.results import format_preview
from haversack.presentation.text import join_parts
from haversack.ui.common.bulk_prompt import rate_payload
from haversack.ui.common.drag_payload import DragPayload, DropTarget, PartialStack
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.selection import Page, SelectionState
lazy from haversack.presentation.rolls import format_hampered_rolls


class DropPreview(NamedTuple):
    """The result of a drop that has not been applied."""

    target: DropTarget
    result: EditResult | None
    error: HaversackError | None
    reports: dict[int, CharacterReport]  # of the characters that the drop changes, by id


class DragController(QObject):
    drag_changed = Signal()  # the payload, or the set of valid targets
    preview_changed = Signal()

    def __init__(
        self,
        window: QWidget,
        document: SheetDocument,
        selection: SelectionState,
        editor: EditController,
        notifier: Notifier,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._selection = window, document, selection
        self._editor, self._notifier = editor, notifier
        self.payload: DragPayload | None = None
        self.preview: DropPreview | None = None
        self._valid_targets: dict[Location, bool] = {}
        document.changed.connect(self._on_document_changed)
        selection.character_switched.connect(self.cancel_drag)
        selection.selection_changed.connect(self._on_selection_changed)

    def build_selection_payload(self, piece_count: int | None = None) -> DragPayload:
        source = PartialStack(self._selection.character_id, self._selection.entry_ids, piece_count)
        return DragPayload(copy_entries(self._document.sheet, *source), source)

    def get_previewed_report(self) -> CharacterReport | None:
        """Return the current character's report after the previewed drop, if the drop changes that character."""
        return self.preview.reports.get(self._selection.character_id) if self.preview else None

    def is_dragged(self, entry_id: int) -> bool:
        return bool(self.payload and self.payload.source and entry_id in self.payload.source.entry_ids)

    def start_drag(self, payload: DragPayload) -> None:
        self._selection.select_page(Page.GEAR)
        self.payload, self.preview, self._valid_targets = payload, None, {}
        self.drag_changed.emit()

    def cancel_drag(self) -> None:
        had_payload, had_preview = self.payload is not None, self.preview is not None
        self.payload = self.preview = None
        if had_payload:
            self.drag_changed.emit()
            self._notifier.show_hint("")
        if had_preview:
            self.preview_changed.emit()

    def can_drop(self, location: Location) -> bool:
        """Whether the payload can be dropped at `location` on the current character."""
        if self.payload is None:
            return False
        if location not in self._valid_targets:
            try:
                self.payload.compute_drop(self._document.sheet, DropTarget(self._selection.character_id, location))
            except HaversackError:
                self._valid_targets[location] = False
            else:
                self._valid_targets[location] = True
        return self._valid_targets[location]

    def set_target(self, target: DropTarget | None) -> None:
        if target != (self.preview and self.preview.target):
            self.preview_drop(self.payload, target)

    def preview_drop(self, payload: DragPayload | None, target: DropTarget | None) -> None:
        """Also used without a drag, for the highlighted catalogue row."""
        self.preview = self._build_preview(payload, target) if payload and target else None
        self.preview_changed.emit()
        if self.payload:
            self._show_hint(self.payload)

    def finish_drag(self, target: DropTarget | None) -> None:
        payload = self.payload
        self.cancel_drag()
        if not (payload and target):
            return

        def apply_drop() -> None:
            with self._notifier.report_errors():
                self.apply_drop(payload, target)

        if payload.unrated_items:  # a dialog cannot open inside the drag's event loop
            QTimer.singleShot(0, self, apply_drop)
        else:
            apply_drop()

    def apply_drop(self, payload: DragPayload, target: DropTarget) -> bool:
        """Return whether the sheet changed."""
        rated = rate_payload(self._window, payload, self._document.sheet.rules)
        return rated is not None and bool(self._editor.apply_edit(lambda sheet: rated.compute_drop(sheet, target)))

    def _build_preview(self, payload: DragPayload, target: DropTarget) -> DropPreview:
        sheet = self._document.sheet
        try:
            result = payload.compute_drop(sheet, target)
        except HaversackError as error:
            return DropPreview(target, None, error, {})
        changed = (c for c in result.sheet.characters if c is not sheet.get_character(c.id))
        return DropPreview(target, result, None, {c.id: CharacterReport(c, sheet.rules) for c in changed})

    def _show_hint(self, payload: DragPayload) -> None:
        preview = self.preview
        if preview and preview.error:
            self._notifier.show_hint(format_error(preview.error), is_error=True)
        elif preview and preview.result and preview.reports:
            reports = preview.reports.values()
            hampered = (
                format_hampered_rolls(self._document.get_report(after.character.id), after) for after in reports
            )
            text = join_parts(" ", [format_preview(preview.result, list(reports)), *hampered])
            self._notifier.show_hint(_("{preview} Esc cancels.", preview=text))
        else:
            self._notifier.show_hint(_("Holding {items}. Esc cancels.", items=payload.format_label()))

    def _on_selection_changed(self) -> None:
        if self.payload and self.payload.source and self.payload.source.entry_ids != self._selection.entry_ids:
            self.cancel_drag()

    def _on_document_changed(self, changes: ChangeSet) -> None:
        """Keep the drag unless its entries or the layout changed."""
        change = changes.characters.get(self._selection.character_id)
        if not self.payload or (
            change and (Aspect.LAYOUT in change.aspects or any(map(self.is_dragged, change.entry_ids)))
        ):
            self.cancel_drag()
            return
        if change and Aspect.ENTRIES in change.aspects:
            self._valid_targets = {}
            self.drag_changed.emit()
        self.preview_drop(self.payload, self.preview.target if self.preview else None)
