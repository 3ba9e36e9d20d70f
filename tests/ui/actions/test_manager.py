"""Properties of all actions."""

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from haversack.engine.inventory.edits import add_stacks
from haversack.engine.party import give_entries, switch_rules
from haversack.storage.paths import RESOURCE_DIRECTORY
from haversack.ui.actions.ids import ActionId
from haversack.ui.features.files.opening import load_sample
from haversack.ui.main_window import open_windows
from tests.factories import add_members, find_entry, load_test_rules, make_sheet, make_sheet_with, make_stack
from tests.strategies import GEAR
from tests.ui.driver import accept_dialog, cancel_dialog, choose_file

# These replace the sheet or the window, or move through the undo stack.
SESSION_ACTION_IDS = {
    ActionId.NEW_SHEET,
    ActionId.NEW_WINDOW,
    ActionId.OPEN_SAMPLE,
    ActionId.CLOSE_WINDOW,
    ActionId.QUIT,
    ActionId.UNDO,
    ActionId.REDO,
}


def list_actions(driver, excluded_ids=()):
    actions = driver.window.action_manager.actions
    return [*actions[action_id] for action_id in actions if action_id not in excluded_ids]


def load_party_sample(rules):
    """Return a sample with a Mule, a Shared pile, and an entry for every item action. 5e converts the slots sample."""
    sheet = switch_rules(load_sample("slots" if rules == "5e" else rules), load_test_rules(rules)).sheet
    stacks = [
        make_stack("Tonic", 3, "backpack", bulk="minor", stack=5, weight=1, price=5, consumable=True),
        make_stack("Tub", 1, "carried", [make_stack("Soap")], kind="container", weight=300, bulk=4, price=1),
        make_stack("Cape", 1, "stash", kind="outfit", bulk="minor", weight=1),
    ]
    return add_members(add_stacks(sheet, 1, stacks).sheet, "mule", "pile")


def select_until_enabled(driver, action):
    """Select the first entry that enables `action`. Return whether there is one."""
    driver.selection.select_character(1)
    for name in ("Tonic", "Tub", "Cape"):
        driver.select_items(name)
        if action.isEnabled():
            return True
    return False


def test_every_action_id_has_handler(open_window):
    manager = open_window(make_sheet()).window.action_manager
    assert set(manager.handlers) == set(ActionId)
    assert set(ActionId) - set(manager.actions) == {ActionId.IMPORT_CLIPBOARD, ActionId.TAKE_REST, ActionId.ADD_ABILITY}


def test_shortcuts_are_unique(open_window):
    keys = [key.toString() for action in list_actions(open_window(make_sheet())) for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 40


@pytest.mark.parametrize("rules", ["slots", "load-points"])
@pytest.mark.parametrize("character_id", [1, 2])
def test_every_action_with_dialogs_cancelled_is_at_most_one_undo_step(open_window, rules, character_id):
    sheet = add_members(make_sheet_with(*GEAR, rules=rules), "pile")
    sheet = give_entries(sheet, 1, [find_entry(sheet, name).id for name in ("Torch", "Sack")], 2).sheet
    driver = open_window(sheet)
    driver.dialogs.default_response = cancel_dialog
    for action in list_actions(driver, SESSION_ACTION_IDS):
        driver.selection.select_character(character_id)
        driver.selection.select_entries([driver.selection.character.entries[0].id])
        action.trigger()
        driver.window.repaint()
        driver.document.undo_stack.undo()
        assert driver.sheet == sheet, action.text()


@pytest.mark.parametrize("rules", ["slots", "load-points", "5e"])
@pytest.mark.parametrize("is_accepted", [True, False], ids=["accept", "cancel"])
def test_every_action_and_dialog_on_sample_raises_nothing(open_window, tmp_path, sheet_path, rules, is_accepted):
    driver = open_window(sheet := load_party_sample(rules))
    driver.window.grab().save(str(tmp_path / "portrait.png"))
    (tmp_path / "gear.csv").write_text("Item,Quantity\nTorch,2\n")
    input_paths = {
        ActionId.OPEN_FILE: sheet_path,
        ActionId.IMPORT_MEMBERS: sheet_path,
        ActionId.IMPORT_FILE: tmp_path / "gear.csv",
        ActionId.IMPORT_RULES: RESOURCE_DIRECTORY / "rules" / "knave.toml",
        ActionId.SET_PORTRAIT: tmp_path / "portrait.png",
    }

    def accept_any_dialog(dialog):
        if isinstance(dialog, QFileDialog):
            choose_file(dialog, input_paths.get(action_id, tmp_path / f"output-{len(driver.dialogs.texts)}"))
        else:
            accept_dialog(dialog)

    driver.dialogs.default_response = accept_any_dialog if is_accepted else cancel_dialog
    disabled_ids = set()
    for action_id, actions in driver.window.action_manager.actions.items():
        for action in actions if action_id not in (ActionId.CLOSE_WINDOW, ActionId.QUIT) else ():
            driver.window.binding.attach_sheet(sheet)
            if not select_until_enabled(driver, action):
                disabled_ids.add(action_id)
            action.trigger()
            QApplication.processEvents()
    fetch_ids = {ActionId.ROLL_FETCH, ActionId.SEARCH_PACK, ActionId.MARK_FOUND}
    slot_rule_ids = {ActionId.BUY_SLOT, ActionId.RELEASE_SLOT, *(() if rules == "slots" else fetch_ids)}
    conditional_ids = {ActionId.UPGRADE_RULES, ActionId.TOGGLE_ATTUNEMENT, ActionId.REVEAL_ITEM}  # in test_play.py
    assert disabled_ids - slot_rule_ids - conditional_ids == {ActionId.UNDO, ActionId.REDO, ActionId.REMOVE_PORTRAIT}
    assert len(driver.dialogs.texts) > 30
    assert len(list(tmp_path.glob("output-*"))) >= 10 if is_accepted else not any(tmp_path.glob("output-*"))
    driver.run_action(ActionId.QUIT)
    assert open_windows == []
