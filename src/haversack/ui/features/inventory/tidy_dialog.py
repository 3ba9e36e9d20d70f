"""The preview of Tidy."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from haversack.core.i18n import _
from haversack.engine.optimizer.tidy import tidy_inventory
from haversack.engine.stats.report import CharacterReport, build_report
from haversack.model.location import BACKPACK, Location
from haversack.presentation.entries import format_location
from haversack.presentation.events import format_events
from haversack.presentation.names import format_stack
from haversack.presentation.results import format_status_changes
from haversack.presentation.text import truncate_text
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.selection import SelectionState

type _Position = tuple[Location, int]  # the number is a line of an unnumbered backpack, or else 0


def run_tidy_dialog(parent: QWidget, editor: EditController, selection: SelectionState, notifier: Notifier) -> None:
    result = run_with_progress(parent, _("Tidying…"), partial(tidy_inventory, editor.sheet, selection.character_id))
    if result.sheet is result.source:
        notifier.show_message(_("It is already tidy."))
        return
    form = FormDialog(
        parent, _("Tidy"), _("Tidy"), _("Stacks merge, gaps close and urgent things go on top. Hands and Belt stay.")
    )
    form.body.addWidget(
        _create_table(*(build_report(s, selection.character_id) for s in (result.source, result.sheet))), 1
    )
    form.resize(900, 460)
    preview = "\n".join([format_status_changes(result), *format_events(result.events[:3])])
    form.run_modal(lambda: editor.apply_result(result), lambda: preview)


def _create_table(before: CharacterReport, after: CharacterReport) -> QTreeWidget:
    table = QTreeWidget()
    table.setRootIsDecorated(False)
    table.setAlternatingRowColors(True)
    table.setAccessibleName(_("What would move"))
    table.setHeaderLabels([_("Place"), _("Now"), _("After")])
    old_contents, new_contents = _list_contents(before), _list_contents(after)
    for position in old_contents | new_contents:
        if (old := old_contents.get(position, Counter())) != (new := new_contents.get(position, Counter())):
            name = _format_position(position, before if position in old_contents else after)
            table.addTopLevelItem(QTreeWidgetItem([name, _format_contents(old, new), _format_contents(new, old)]))
    table.setColumnWidth(1, 380)
    return table


def _list_contents(report: CharacterReport) -> dict[_Position, Counter[str]]:
    contents: dict[_Position, Counter[str]] = {}
    areas = dict.fromkeys(entry.location for entry in report.character.entries if isinstance(entry.place, str))
    for location in [*map(Location, report.layout.slots), *areas]:
        names = list(map(format_stack, report.index.get_entries_at(location)))
        if location == BACKPACK:
            contents |= {(location, line): Counter([name]) for line, name in enumerate(names, 1)}
        else:
            contents[location, 0] = Counter(names)
    return contents


def _format_position(position: _Position, report: CharacterReport) -> str:
    location, line = position
    if isinstance(location.place, int):
        return _("Slot {number}", number=location.place)
    return _("Line {number}", number=line) if line else format_location(location, report)


def _format_contents(names: Counter[str], other_names: Counter[str]) -> str:
    """List first the names that `other_names` lacks."""
    return truncate_text(
        ", ".join([*(names - other_names).elements(), *(names & other_names).elements()]) or _("empty"), 200
    )
