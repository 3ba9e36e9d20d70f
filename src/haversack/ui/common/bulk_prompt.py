"""The prompt for the bulk of unrated items."""

from copy import replace
from fractions import Fraction

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.model.item import Item
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.ui.common.drag_payload import DragPayload
lazy from haversack.ui.common.form import FormDialog


def rate_payload(parent: QWidget, payload: DragPayload, rules: RuleSet) -> DragPayload | None:
    """Return `payload` with its unrated items rated, or None if the user cancels."""
    if not payload.unrated_items or rules.measure != Measure.SLOTS:
        return payload
    rated_items = {}
    for item in payload.unrated_items:
        if (rated_item := _ask_bulk(parent, item)) is None:
            return None
        rated_items[item] = rated_item
    return DragPayload([replace(stack, item=rated_items.get(stack.item, stack.item)) for stack in payload.stacks])


def _ask_bulk(parent: QWidget, item: Item) -> Item | None:
    introduction = _("The referee says how many slots {item} takes.", item=item.name)
    form = FormDialog(parent, _("How bulky is it?"), _("Add"), introduction)
    slots = form.add_input(_("Slots"), item.bulk if isinstance(item.bulk, Fraction) else 2)
    bearers = form.add_input(_("Bearers who share it"), item.bearers)

    def read_item() -> Item:
        return item.update_validated(bulk=slots.read_positive_number(), bearers=bearers.read_integer(1, 999))

    return read_item() if form.run_modal(read_item) else None
