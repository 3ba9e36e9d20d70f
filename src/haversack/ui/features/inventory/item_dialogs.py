"""The dialogs that edit, count, split, give and sell entries."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _, ngettext
from haversack.engine.inventory import edits
from haversack.engine.party import give_entries
from haversack.engine.result import Edit
from haversack.model.item import Entry, ItemStack
from haversack.presentation.names import format_character_name, format_stack, format_stacks
from haversack.presentation.results import format_status_changes
from haversack.presentation.text import truncate_text
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog
from haversack.ui.features.inventory.item_editor import ItemEditor


def run_new_item_dialog(parent: QWidget, editor: EditController) -> None:
    dialog = ItemEditor(parent, None, 1, editor.sheet.rules)
    dialog.run_edit(
        editor,
        lambda: editor.bind_edit(
            edits.add_stacks, [ItemStack(item=dialog.read_item(), quantity=dialog.read_quantity())]
        ),
    )


def run_edit_item_dialog(parent: QWidget, editor: EditController, entry: Entry) -> None:
    dialog = ItemEditor(parent, entry.item, entry.quantity, editor.sheet.rules)
    dialog.run_edit(
        editor, lambda: editor.bind_edit(edits.update_entry, entry.id, dialog.read_item(), dialog.read_quantity())
    )


def run_quantity_dialog(parent: QWidget, editor: EditController, entry: Entry) -> None:
    form = FormDialog(parent, _("Set quantity"), _("Set"))
    quantity = form.add_counter_input(_("Quantity"), entry.quantity)
    form.run_modal(
        lambda: editor.apply_edit(
            editor.bind_edit(edits.set_quantity, entry.id, quantity.read_integer()), is_silent=True
        )
    )


def run_split_dialog(parent: QWidget, editor: EditController, entry: Entry) -> None:
    form = FormDialog(parent, _("Split"), _("Split"), truncate_text(format_stack(entry), 80))
    count_input = form.add_input(_("Split off"), entry.quantity // 2)

    def read_count() -> int:
        return count_input.read_integer(1, entry.quantity - 1)

    form.run_edit(
        editor,
        lambda: editor.bind_edit(edits.split_stack, entry.id, read_count()),
        lambda: ngettext("{count:,} will stay.", "{count:,} will stay.", entry.quantity - read_count()),
    )


def _add_count_input(form: FormDialog, entries: list[Entry]) -> Callable[[], int | None]:
    """Add an input if `entries` is a single stack of several pieces. The reader returns None otherwise."""
    if len(entries) > 1 or entries[0].quantity < 2:
        return lambda: None
    count_input = form.add_input(_("How many"), entries[0].quantity)
    return lambda: count_input.read_integer(1, entries[0].quantity)


def run_give_dialog(parent: QWidget, editor: EditController, giver_id: int, entries: list[Entry]) -> None:
    recipients = [character for character in editor.sheet.characters if character.id != giver_id]
    form = FormDialog(parent, _("Give"), _("Give"), truncate_text(format_stacks(entries), 80))
    read_count = _add_count_input(form, entries)
    recipient_box = form.add_combo_box(_("To"), [truncate_text(format_character_name(c)) for c in recipients])

    def build_edit() -> Edit:
        recipient_id = recipients[recipient_box.currentIndex()].id
        return editor.bind_edit(give_entries, [entry.id for entry in entries], recipient_id, read_count())

    form.run_edit(editor, build_edit, lambda: format_status_changes(build_edit()(editor.sheet)))
