"""Shows how a source was read, and the effect of importing it, before the sheet changes."""

from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QGridLayout, QTableView, QWidget

from haversack.core.i18n import _
from haversack.engine.events import UserRulesSaved
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member, switch_rules
from haversack.engine.result import EditResult
from haversack.formats.importers.apply import apply_items, apply_profile
from haversack.formats.importers.columns import COLUMNS
from haversack.formats.importers.corrections import Corrections, apply_corrections
from haversack.formats.importers.draft import ColumnOverrides, ImportDraft
from haversack.formats.importers.matching import RowMatch, match_rows
from haversack.formats.importers.registry import read_source
from haversack.model.rules.rule_set import RuleSet
from haversack.model.sheet import Sheet
from haversack.presentation.events import format_events
from haversack.presentation.importing import format_column_heading
from haversack.presentation.names import format_character_name
from haversack.presentation.results import format_status_changes
from haversack.presentation.text import truncate_text
from haversack.storage.catalogue import Catalogue
from haversack.storage.rule_files import load_all_rules, save_user_rules
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog, create_combo_box
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import create_caption, create_row, create_scroll_area
from haversack.ui.features.importing.row_model import ImportRowModel

_COLUMN_FIELDS = [None, *COLUMNS]
_MAX_PREVIEW_REMARKS = 4


class ImportPreviewDialog(FormDialog):
    def __init__(
        self, parent: QWidget, selection: SelectionState, editor: EditController, data: bytes, name: str
    ) -> None:
        """Raises a HaversackError, before the dialog exists, if `data` cannot be read."""
        read = partial(_read_rows, data, name)
        draft, _matches = run_with_progress(parent, _("Reading…"), partial(read, selection.rules, {}, {}))
        super().__init__(parent, _("Import: {format}", format=draft.format_name), _("Import"))
        self._selection, self._editor, self._read = selection, editor, read
        self._column_overrides: dict[tuple[int, int], str | None] = {}
        self._rule_sets = [selection.rules, *(rules for rules in load_all_rules() if rules != selection.rules)]
        owner = truncate_text(format_character_name(selection.character))
        modes = [_("Add the gear to {name}", name=owner), _("A new character")]
        self.mode_box = self.add_combo_box(_("Import as"), modes, bool(draft.profile))
        self.add_column()
        self.rules_box = self.add_combo_box(_("Rules for the sheet"), [rules.name for rules in self._rule_sets])
        if draft.tables:
            self._add_column_boxes(draft)
        self.row_model = ImportRowModel(draft, self)
        self.row_model.corrected.connect(self.update_preview, Qt.ConnectionType.QueuedConnection)
        self.table = _create_table(self.row_model)
        hint = _("Double-click an item, quantity, place or weight to correct it. Untick a row to leave it out.")
        self.body.addWidget(create_caption(hint))
        self.body.addWidget(self.table, 1)
        self.resize(1120, 640)

    def run_import(self) -> None:
        self.run_modal(self._apply_import, self._compute_preview)

    def _add_column_boxes(self, draft: ImportDraft) -> None:
        grid, options = QGridLayout(), list(map(_format_column_field, _COLUMN_FIELDS))
        grid.setVerticalSpacing(1)
        grid.setContentsMargins(0, 0, 0, 0)
        keys = [(t, c) for t, table in enumerate(draft.tables) for c in range(len(table.headings))]
        for position, (table_index, column_index) in enumerate(keys):
            table = draft.tables[table_index]
            heading = format_column_heading(table.headings[column_index], column_index)
            box = create_combo_box(
                _("Column {heading}", heading=heading), options, _COLUMN_FIELDS.index(table.column_fields[column_index])
            )
            box.setMinimumContentsLength(11)
            box.currentIndexChanged.connect(partial(self._set_column_field, (table_index, column_index)))
            grid.addWidget(create_caption(_("“{heading}” is", heading=truncate_text(heading, 16))), 0, position)
            grid.addWidget(box, 1, position)
        scroll_area = create_scroll_area(create_row(grid, None))
        scroll_area.setFixedHeight(60)
        self.body.addWidget(scroll_area)

    def _set_column_field(self, key: tuple[int, int], index: int) -> None:
        self._column_overrides[key] = _COLUMN_FIELDS[index]
        self.update_preview()

    def _compute_preview(self) -> str:
        rules = self._rule_sets[self.rules_box.currentIndex()]
        corrections = {row_id: dict(fields) for row_id, fields in self.row_model.corrections.items()}
        read = partial(self._read, rules, dict(self._column_overrides), corrections)
        draft, matches = run_with_progress(self, _("Reading…"), read)
        self.row_model.set_matches(draft, matches)
        compute = partial(
            _compute_import,
            self._editor.sheet,
            self._selection.character_id,
            draft,
            matches,
            bool(self.mode_box.currentIndex()),
        )
        self._result, self._owner_id = run_with_progress(self, _("Packing…"), compute)
        self._previewed_corrections = corrections
        events = [*draft.remarks, *self._result.events]
        lines = [truncate_text(line, 170) for line in format_events(events[:_MAX_PREVIEW_REMARKS])]
        if len(events) > _MAX_PREVIEW_REMARKS:
            lines.append(_("and {count:,} more, shown after the import", count=len(events) - _MAX_PREVIEW_REMARKS))
        return "\n".join([format_status_changes(self._result, max_lines=3), *lines])

    def _apply_import(self) -> None:
        self.table.setCurrentIndex(QModelIndex())  # commits an open cell editor
        if self._previewed_corrections != self.row_model.corrections:
            self._compute_preview()
        result, old_rules = self._result, self._result.source.rules
        if result.sheet.rules is not old_rules and save_user_rules(old_rules):
            result = result._replace(events=(UserRulesSaved(old_rules), *result.events))
        self._editor.apply_result(result)
        self._selection.select_character(self._owner_id)


def _format_column_field(column_field: str | None) -> str:
    if column_field is None:
        return _("(not read)")
    return (
        _("{heading} (each or total)", heading=COLUMNS[column_field][0])
        if column_field.startswith("some_")
        else COLUMNS[column_field][0]
    )


def _create_table(model: ImportRowModel) -> QTableView:
    table = QTableView(wordWrap=False)
    table.setAlternatingRowColors(True)
    table.setTabKeyNavigation(False)
    table.setAccessibleName(_("Rows as they were read"))
    table.setModel(model)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(24)
    table.horizontalHeader().setStretchLastSection(True)
    for column, width in enumerate([230, 170, 70, 100, 66, 140]):
        table.setColumnWidth(column, width)
    return table


def _read_rows(
    data: bytes, name: str, rules: RuleSet, column_overrides: ColumnOverrides, corrections: Corrections
) -> tuple[ImportDraft, list[RowMatch]]:
    draft = read_source(data, name, Catalogue(rules), column_overrides)
    apply_corrections(draft, corrections)
    return draft, match_rows(draft)


def _compute_import(
    sheet: Sheet, character_id: int, draft: ImportDraft, matches: list[RowMatch], is_new_character: bool
) -> tuple[EditResult, int]:
    """Return the result, and the id of the character who receives the items."""
    steps = [] if draft.catalogue.rules is sheet.rules else [switch_rules(sheet, draft.catalogue.rules)]

    def get_latest() -> Sheet:
        return steps[-1].sheet if steps else sheet

    if is_new_character:
        first = sheet.characters[0]
        if len(sheet.characters) > 1 or first.name or first.entries or first.notes or first.fields:
            steps.append(add_member(get_latest(), MemberKind.CHARACTER))
            character_id = get_latest().characters[-1].id
        steps.append(apply_profile(get_latest(), character_id, draft))
    steps.append(apply_items(get_latest(), character_id, draft, matches))
    return steps[-1]._replace(source=sheet, events=(*(*step.events for step in steps),), placed_ids=()), character_id
