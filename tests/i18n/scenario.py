"""The sample sheets, and a series of edits that selects widgets by role and index, never by text."""

from PySide6.QtWidgets import QApplication, QComboBox, QDialogButtonBox

from haversack.engine.members import MemberKind
from haversack.engine.party import switch_rules
from haversack.model.location import STASH
from haversack.ui.actions.ids import ActionId
from haversack.ui.common.drag_payload import DropTarget
from haversack.ui.common.form import FormInput
from haversack.ui.features.files.opening import load_sample
from tests.factories import find_entry, load_test_rules

RULE_IDS = ("slots", "load-points", "5e")
PASTED_LIST = "Sack\n3 torches\nZorkmid\nTotal"


def load_rules_sample(rules_id):
    """There is no 5e sample file, so the slots sample is converted."""
    return (
        switch_rules(load_sample("slots"), load_test_rules("5e")).sheet if rules_id == "5e" else load_sample(rules_id)
    )


def submit_form(*values):
    """Return a response that types `values` into the first inputs of a FormDialog, and accepts it."""

    def respond(dialog):
        for field, value in zip(dialog.findChildren(FormInput), values, strict=False):
            field.setText(value)
        dialog.accept_button.click()

    return respond


def choose_button(index):
    """Return a response that clicks a choice of a message box."""
    accept_role = QDialogButtonBox.ButtonRole.AcceptRole.value
    return lambda box: [b for b in box.buttons() if box.buttonRole(b).value == accept_role][index].click()


def choose_path(path):
    def respond(dialog):
        dialog.selectedFiles = lambda: [str(path)]
        dialog.setResult(1)

    return respond


def iter_edits(window, dialogs):
    """Perform one step for each iteration, and yield a name for it."""

    def run_action(action_id, *arguments, item=None, response=None):
        if item:
            window.selection.select_entries([find_entry(window.document.sheet, item).id])
        dialogs.responses += [response] if response else []
        window.action_manager.trigger_action(action_id, *arguments)
        return action_id.name

    QApplication.clipboard().setText(PASTED_LIST)
    yield run_action(ActionId.PASTE, response=submit_form())
    yield run_action(ActionId.USE_ITEM, item="Waterskin")
    yield run_action(ActionId.STEP_QUANTITY, 1, item="Rations")
    yield run_action(ActionId.SET_QUANTITY, item="Rations", response=submit_form("9"))
    yield run_action(ActionId.SPLIT_STACK, item="Rations", response=submit_form("2"))
    yield run_action(ActionId.EDIT_ITEM, item="Dagger", response=submit_form("Quux"))
    yield run_action(ActionId.DUPLICATE_ITEMS, item="Quux")
    yield run_action(ActionId.SELL_ITEMS, item="Quux", response=submit_form())
    yield run_action(ActionId.NEW_ITEM, response=submit_form("Xyzzy"))
    yield run_action(ActionId.CUT, item="Xyzzy")
    yield run_action(ActionId.PASTE)
    yield run_action(ActionId.STASH_ITEMS, item="Leather armour")
    yield run_action(ActionId.WEAR_ITEMS, item="Leather armour")
    yield run_action(ActionId.EDIT_PURSE, response=submit_form("-3 gp"))
    yield run_action(ActionId.EDIT_PURSE, response=submit_form("12 sp"))
    yield run_action(ActionId.EDIT_DETAILS, response=submit_form("0", "5"))
    yield run_action(ActionId.EDIT_CUSTOM_FIELDS, response=submit_form("Plugh", "3"))
    yield run_action(ActionId.TOGGLE_PACK)
    yield run_action(ActionId.UNDO)
    for kind in (MemberKind.MULE, MemberKind.PILE):
        yield run_action(ActionId.ADD_MEMBER, kind)
    window.selection.select_character(1)
    for name, recipient_index in [("Map", 0), ("Waterskin", 1)]:
        yield run_action(ActionId.GIVE_ITEMS, item=name, response=_give_to(recipient_index))
    window.selection.select_entries([find_entry(window.document.sheet, "Potion of healing").id])
    window.drag.start_drag(window.drag.build_selection_payload())
    window.drag.finish_drag(DropTarget(1, STASH))
    yield "drop"
    yield run_action(ActionId.DELETE_ITEMS, item="Xyzzy")


def _give_to(recipient_index):
    def respond(dialog):
        dialog.findChild(QComboBox).setCurrentIndex(recipient_index)
        dialog.accept_button.click()

    return respond
