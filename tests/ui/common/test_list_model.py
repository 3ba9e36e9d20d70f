"""The item models of the window, and the signals that an edit causes."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

import pytest
from PySide6.QtCore import QAbstractItemModel, QObject
from PySide6.QtGui import QPaintEvent, QRegion
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication

from haversack.engine.character import set_size, toggle_pack, update_character
from haversack.engine.inventory.edits import add_stacks, delete_entries, move_entries, set_quantity
from haversack.engine.party import give_entries, remove_member, switch_rules
from haversack.engine.summaries import NameEdited, NotesEdited
from haversack.model.location import STASH, Location
from haversack.storage.rule_files import BUILT_IN_RULE_IDS
from haversack.ui.actions.ids import ActionId
from haversack.ui.features.inventory.geometry import SPACING
from tests.factories import add_members, find_entry, load_test_rules, make_sheet_with, make_stack
from tests.strategies import GEAR


def list_models(window):
    return [m for m in window.findChildren(QAbstractItemModel) if type(m).__module__.startswith("haversack")]


@pytest.mark.parametrize("rules", BUILT_IN_RULE_IDS)
def test_every_model_passes_model_tester(open_window, rules):
    driver = open_window(add_members(make_sheet_with(*GEAR, rules=rules), "mule"))
    mode = QAbstractItemModelTester.FailureReportingMode.Warning  # a Qt warning fails the test
    testers = [QAbstractItemModelTester(model, mode, model) for model in list_models(driver.window)]
    driver.type_text("3 torches, rope\r")
    for name, action_id in [
        ("Maul", ActionId.STASH_ITEMS),
        ("Potion", ActionId.DRAW_ITEM),
        ("Key", ActionId.DELETE_ITEMS),
        ("Shield", ActionId.DUPLICATE_ITEMS),
    ]:
        driver.select_items(name)
        driver.run_action(action_id)
    driver.choose_menu("Party", "Add a Pony")
    driver.press_keys(*["Ctrl+Z"] * 6)
    assert len(testers) >= 7
    assert driver.undo_count == 0


@pytest.mark.parametrize("rules", BUILT_IN_RULE_IDS)
def test_models_through_container_party_and_rule_edits_pass_model_tester(open_window, rules):
    driver = open_window(sheet := add_members(make_sheet_with(*GEAR, rules=rules), "pile"))
    editor, sack_id, tested_models = driver.window.editor, find_entry(sheet, "Sack").id, []
    key_id, other_rules = find_entry(sheet, "Key").id, load_test_rules("knave" if rules == "slots" else "slots")
    steps = [
        lambda: driver.selection.set_expanded(sack_id, is_expanded=True),
        lambda: editor.run_edit(move_entries, [key_id], Location.from_container(sack_id)),
        lambda: editor.run_edit(add_stacks, [make_stack(f"Pin {n}", bulk="minor") for n in range(50)]),
        lambda: editor.run_edit(delete_entries, [e.id for e in driver.selection.character.entries[-50::2]]),
        lambda: editor.run_edit(give_entries, [sack_id], 2),
        lambda: editor.run_edit(toggle_pack),
        lambda: editor.run_edit(set_size, Fraction(7, 10)),
        lambda: driver.selection.select_character(2),
        lambda: editor.apply_edit(lambda sheet: switch_rules(sheet, other_rules)),
        lambda: editor.run_edit(remove_member),
    ]
    for step in [*steps, *[driver.document.undo_stack.undo] * 8]:
        for model in list_models(driver.window):  # some steps create views
            if model not in tested_models:
                tested_models.append(model)
                QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
        step()
        assert not (driver.window.status_bar.notice and driver.window.status_bar.notice.is_error), driver.notice
        QApplication.processEvents()
        displayed_entries = {c.entry for view in driver.window.board.views for c in view.region_model.rows if c.entry}
        visible_parents = None, *driver.selection.expanded_ids
        assert displayed_entries == {e for e in driver.selection.character.entries if e.parent in visible_parents}
    assert driver.sheet == sheet


def record_model_signals(window):
    """Return a list that receives (view name, signal name, first row, last row) for the models of all views."""
    records = []

    def record_signal(view_name, signal_name, *arguments):
        rows = [index.row() for index in arguments[:2]] if signal_name == "dataChanged" else arguments[1:3]
        records.append((view_name, signal_name, *rows))

    for view in [*window.board.views, window.party_panel.view, window.catalogue_panel.view]:
        for signal_name in ("dataChanged", "rowsInserted", "rowsRemoved", "rowsMoved", "layoutChanged", "modelReset"):
            getattr(view.model(), signal_name).connect(partial(record_signal, view.accessibleName(), signal_name))
    return records


ROPE_ID, ARROW_ID, TENT_ID = 1, 2, 4
# The backpack starts at slot 6, so its row is the slot number minus 6.
SIGNAL_CASES = {
    "quantity": (lambda s: set_quantity(s, 1, ARROW_ID, 13), [("Backpack", "dataChanged", 2, 2)]),
    "move between slots": (
        lambda s: move_entries(s, 1, [ROPE_ID], Location(12)),
        [("Backpack", "dataChanged", 0, 0), ("Backpack", "dataChanged", 6, 6)],
    ),
    "move to area": (
        lambda s: move_entries(s, 1, [ROPE_ID], STASH),
        [("Backpack", "dataChanged", 0, 0), ("Party", "dataChanged", 0, 0), ("Stash", "rowsInserted", 3, 3)],
    ),
    "delete from area": (lambda s: delete_entries(s, 1, [TENT_ID]), [("Stash", "rowsRemoved", 1, 1)]),
    "notes": (lambda s: update_character(s, 1, NotesEdited(), notes="Day 2"), []),
    "name": (lambda s: update_character(s, 1, NameEdited(), name="Ann"), [("Party", "dataChanged", 0, 0)]),
    "other member": (lambda s: add_stacks(s, 2, [make_stack("Oats", bulk="normal")]), [("Party", "dataChanged", 1, 1)]),
}


@pytest.mark.parametrize(("edit", "expected_signals"), SIGNAL_CASES.values(), ids=SIGNAL_CASES)
def test_edit_causes_one_refresh_of_affected_rows_only(open_window, edit, expected_signals):
    stacks = [make_stack("Rope", 1, 6, bulk="normal"), make_stack("Arrow", 14, 8, bulk="normal", stack=20)]
    stacks += [make_stack(name, place="stash") for name in ("Anvil", "Tent", "Oar")]
    driver = open_window(add_members(make_sheet_with(*stacks), "mule"))
    views, records, change_sets = list(driver.window.board.views), record_model_signals(driver.window), []
    driver.document.changed.connect(change_sets.append)
    driver.window.editor.apply_edit(edit)
    QApplication.processEvents()
    assert sorted(records) == expected_signals
    assert (len(change_sets), driver.window.board.views) == (1, views)


class PaintRecorder(QObject):
    def __init__(self, views):
        super().__init__()
        self.regions = defaultdict(QRegion)  # by view name
        for view in views:
            view.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if isinstance(event, QPaintEvent):
            self.regions[watched.parent().accessibleName()] |= event.region()
        return False


def test_quantity_edit_repaints_only_its_slot(open_window, qtbot):
    driver = open_window(make_sheet_with(make_stack("Arrow", 14, 8, bulk="normal", stack=20)))
    view, row = driver.find_cell("Arrow")
    qtbot.wait(100)  # for the initial paint events
    recorder = PaintRecorder(driver.window.board.views)
    driver.document.apply(lambda sheet: set_quantity(sheet, 1, 1, 13))
    qtbot.waitUntil(lambda: bool(recorder.regions))
    qtbot.wait(50)
    assert list(recorder.regions) == ["Backpack"]
    slot_rect, painted_rect = view.visualRect(view.model().index(row)), recorder.regions["Backpack"].boundingRect()
    assert painted_rect.contains(slot_rect)
    assert slot_rect.adjusted(-SPACING, -1, SPACING, 1).contains(painted_rect)
