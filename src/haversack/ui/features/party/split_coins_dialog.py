"""The dialog that divides one member's coins."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from haversack.core.i18n import _
from haversack.engine.party import split_coins
from haversack.engine.result import EditResult
from haversack.engine.stats.report import build_reports
from haversack.model.sheet import Sheet
from haversack.presentation.coins import format_coins
from haversack.presentation.events import format_events
from haversack.presentation.names import format_character_name
from haversack.presentation.results import format_status_changes
from haversack.presentation.summaries import format_summary
from haversack.presentation.text import truncate_text
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog


def run_split_coins_dialog(parent: QWidget, editor: EditController, giver_id: int) -> None:
    reports, carriers = build_reports(editor.sheet), editor.sheet.carriers
    giver_ids, form = (
        [report.character.id for report in reports],
        FormDialog(parent, _("Split coins evenly"), _("Split")),
    )
    purses = [f"{truncate_text(format_character_name(r.character))}: {format_coins(r.coins)}" for r in reports]
    giver_box = form.add_combo_box(_("The coins of"), purses, giver_ids.index(giver_id))
    recipient_list = QListWidget()
    recipient_list.setAccessibleName(_("Among"))
    for carrier in carriers:
        list_item = QListWidgetItem(truncate_text(format_character_name(carrier)), recipient_list)
        list_item.setCheckState(Qt.CheckState.Checked if carrier.capabilities.is_person else Qt.CheckState.Unchecked)
    recipient_list.itemChanged.connect(form.update_preview)
    recipient_list.setFixedHeight(min(8, len(carriers)) * 23 + 8)
    form.add_row(_("Among"), recipient_list)
    form.setMinimumWidth(600)

    def split_selected_coins(sheet: Sheet) -> EditResult:
        ids = [c.id for row, c in enumerate(carriers) if recipient_list.item(row).checkState() == Qt.CheckState.Checked]
        return split_coins(sheet, giver_ids[giver_box.currentIndex()], ids)

    def build_preview() -> str:
        result = split_selected_coins(editor.sheet)
        summary = format_summary(result.summary, is_preview=True)
        return "\n".join([summary, *format_events(result.events), format_status_changes(result, max_lines=6)])

    form.run_edit(editor, lambda: split_selected_coins, build_preview)
