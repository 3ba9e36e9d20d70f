"""Changes of the sheet during a drag."""

from functools import partial

import pytest

from haversack.engine.character import set_attribute, toggle_pack, update_character
from haversack.engine.inventory.edits import add_stacks, delete_entries, set_quantity
from haversack.engine.summaries import NotesEdited
from tests.factories import add_members, count_by_place, make_sheet_with, make_stack
from tests.ui.driver import requires_pointer

ROPE_ID, ARROW_ID = 1, 2
UNRELATED_EDITS = {
    "notes": lambda sheet: update_character(sheet, 1, NotesEdited(), notes="Day 2"),
    "attribute": lambda sheet: set_attribute(sheet, 1, "strength", 16),
    "other entry": lambda sheet: set_quantity(sheet, 1, ARROW_ID, 5),
    "other member": partial(add_stacks, character_id=2, stacks=[make_stack("Oats")]),  # its entry id is ROPE_ID too
}
CONFLICTING_EDITS = {
    "quantity": lambda sheet: set_quantity(sheet, 1, ROPE_ID, 0),
    "deletion": lambda sheet: delete_entries(sheet, 1, [ROPE_ID]),
    "layout": lambda sheet: toggle_pack(sheet, 1),
}


@pytest.fixture
def driver(open_window):
    stacks = make_stack("Rope", 1, 6, bulk="normal"), make_stack("Arrow", 14, 8, bulk="normal", stack=20)
    return open_window(add_members(make_sheet_with(*stacks), "mule"))


def drag_by_keyboard(driver, edit):
    """Drag the Rope to slot 11, and apply `edit` before the drop. Return whether the drag outlived the edit."""
    driver.select_items("Rope")
    driver.press_keys("Ctrl+J", "Space", "Down")
    assert driver.window.drag.preview
    assert driver.document.apply(edit)
    if is_active := driver.window.drag.payload is not None:
        assert driver.window.drag.preview.result.source is driver.sheet
        assert driver.notice.startswith("Move Rope to slot 11")
        driver.press_keys("Space")
    return is_active


def drag_by_pointer(driver, edit):
    """Like `drag_by_keyboard`, but always releases the button over slot 11."""
    drag, states = driver.window.drag, []

    def apply_edit_once():
        if not states and drag.preview and drag.preview.target.location.place == 11:
            assert driver.document.apply(edit)
            states.append(drag.payload is not None)

    driver.drag_to("Rope", 11, before_drop="sleep 0.3", on_tick=apply_edit_once)
    return states[0]


DRAG_FUNCTIONS = [drag_by_keyboard, pytest.param(drag_by_pointer, marks=requires_pointer)]


@pytest.mark.parametrize("run_drag", DRAG_FUNCTIONS)
@pytest.mark.parametrize("edit", UNRELATED_EDITS.values(), ids=UNRELATED_EDITS)
def test_drag_after_unrelated_change_completes(driver, run_drag, edit):
    expected_sheet = edit(driver.sheet).sheet
    assert run_drag(driver, edit)
    assert (count_by_place(driver.sheet, "Rope"), driver.undo_count) == ({11: 1}, 2)
    driver.document.undo_stack.undo()
    assert driver.sheet == expected_sheet


@pytest.mark.parametrize("run_drag", DRAG_FUNCTIONS)
@pytest.mark.parametrize("edit", CONFLICTING_EDITS.values(), ids=CONFLICTING_EDITS)
def test_drag_after_change_of_dragged_entry_is_cancelled(driver, run_drag, edit):
    expected_sheet = edit(driver.sheet).sheet
    assert not run_drag(driver, edit)
    assert (driver.sheet, driver.undo_count, driver.window.drag.preview) == (expected_sheet, 1, None)


def test_keyboard_drag_is_cancelled_when_the_user_adds_another_item(driver):
    driver.select_items("Rope")
    driver.press_keys("Ctrl+J", "Space", "Down", "Ctrl+K")
    driver.type_text("sack\r")
    assert driver.window.drag.payload is None
