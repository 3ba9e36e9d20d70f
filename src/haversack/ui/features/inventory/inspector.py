"""The derived values and the actions of the selected entries."""

from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLabel, QLayout, QSizePolicy, QWidget

from haversack.core.i18n import N_, _
from haversack.document.change_set import Aspect, CharacterChange
from haversack.engine.economy.prices import get_unit_value
from haversack.engine.inventory.edits import set_quantity, update_entry
from haversack.engine.inventory.rates import get_weight
from haversack.engine.stats.equipment import find_size_mismatch, is_effective
from haversack.engine.stats.report import CharacterReport
from haversack.graphics.fonts import Weight
from haversack.graphics.icons import get_icon_pixmap, get_item_icon
from haversack.model.item import WEARABLE_KINDS, Entry, ItemKind
from haversack.model.location import WORN
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.presentation.coins import format_price
from haversack.presentation.entries import format_container_usage, format_cost_derivation, format_rating
from haversack.presentation.modifiers import format_modifiers
from haversack.presentation.names import format_size, format_size_mismatch, format_stack, format_stacks
from haversack.presentation.numbers import format_pounds
from haversack.presentation.text import join_parts, truncate_text
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.counter import Counter
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import NotesField
from haversack.ui.common.painting import ElidedLabel
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import (
    TextRole,
    create_button,
    create_column,
    create_label,
    create_row,
    format_tooltip,
    set_derivation,
    wrap_layout,
)
from haversack.ui.features.inventory.fetch_panel import FetchPanel

# The first button has one of these actions, depending on the item.
_PRIMARY_TEXTS = {
    ActionId.USE_ITEM: N_("Use one"),
    ActionId.TOGGLE_CONTAINER: N_("Open"),
    ActionId.WEAR_ITEMS: N_("Put on"),
    ActionId.PACK_ITEMS: N_("Take off"),
    ActionId.DRAW_ITEM: N_("To hand"),
    ActionId.TOGGLE_ATTUNEMENT: N_("Attune"),
}
_BUTTON_TEXTS = {
    ActionId.SPLIT_STACK: N_("Split…"),
    ActionId.GIVE_ITEMS: N_("Give…"),
    ActionId.STASH_ITEMS: N_("Stash"),
    ActionId.SELL_ITEMS: N_("Sell…"),
    ActionId.DELETE_ITEMS: N_("Delete"),
}
_BUTTONS_PER_LINE = 3


class DetailRow(Enum):
    RATING = N_("Rating")
    COST = N_("Cost")
    SIZE = N_("Size")
    CONTENTS = N_("Holds")
    DAMAGE = N_("Damage")
    MODIFIERS = N_("Grants")
    WEIGHT = N_("Weight")
    PRICE = N_("Price")


class Inspector(QWidget):
    """Parts of constant height come first, so that no button moves when the selection changes."""

    def __init__(self, selection: SelectionState, editor: EditController, actions: ActionManager) -> None:
        super().__init__()
        self._selection, self._editor, self._actions = selection, editor, actions
        self._primary_action = ActionId.USE_ITEM
        self.icon_label, self.title_label = create_label(), ElidedLabel(19, Weight.BOLD)
        self.icon_label.setFixedSize(26, 26)
        self.edit_button = create_button(_("Edit…"), actions.create_trigger(ActionId.EDIT_ITEM))
        self.primary_button = create_button("", lambda: actions.trigger_action(self._primary_action))
        self.buttons = {key: create_button(_(text), actions.create_trigger(key)) for key, text in _BUTTON_TEXTS.items()}
        button_grid = QGridLayout()
        button_grid.setSpacing(4)
        for number, button in enumerate([self.primary_button, *self.buttons.values()]):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button_grid.addWidget(button, *divmod(number, _BUTTONS_PER_LINE))
        self.fetch_panel = FetchPanel(actions)
        self._entry_section = self._create_entry_section()
        header = create_row(self.icon_label, self.title_label, self.edit_button)
        header.setStretch(1, 1)
        self.setLayout(create_column(header, button_grid, self._entry_section, None, spacing=5))
        selection.character_changed.connect(self._on_character_changed)
        for signal in (selection.selection_changed, selection.expansion_changed, theme.changed):
            signal.connect(self.refresh_contents)
        self.refresh_contents()

    def _create_entry_section(self) -> QWidget:
        self.quantity_counter = Counter(_("Quantity"), self._set_quantity)
        self.charges_counter = Counter(_("Charges"), self._set_charges)
        self._form = QFormLayout(verticalSpacing=2, horizontalSpacing=8)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._charges_row = create_row(None, self.charges_counter)
        self._form.addRow(create_label(_("Charges"), role=TextRole.MUTED), self._charges_row)
        self.detail_labels = {detail: self._add_detail_row(detail) for detail in DetailRow}
        self.notes_field = NotesField(_("Item notes"), self._set_notes)
        self.notes_field.setFixedHeight(48)
        quantity_row = create_row(create_label(_("Quantity"), role=TextRole.MUTED), None, self.quantity_counter)
        return wrap_layout(create_column(quantity_row, self.fetch_panel, self._form, self.notes_field, None, spacing=4))

    def _add_detail_row(self, detail: DetailRow) -> QLabel:
        label = create_label(weight=Weight.MEDIUM, wrap=True)
        label.setAlignment(Qt.AlignmentFlag.AlignRight)
        label.setAccessibleName(_(detail.value))
        label.setFocusPolicy(Qt.FocusPolicy.TabFocus if detail is DetailRow.COST else Qt.FocusPolicy.NoFocus)
        self._form.addRow(create_label(_(detail.value), role=TextRole.MUTED), label)
        return label

    def _set_quantity(self, quantity: int) -> None:
        if entry := self._selection.single_entry:
            self._editor.apply_edit(self._editor.bind_edit(set_quantity, entry.id, quantity), is_silent=True)

    def _set_charges(self, charges: int) -> None:
        if entry := self._selection.single_entry:
            edit = self._editor.bind_edit(update_entry, entry.id, entry.item.update_validated(charges=charges))
            self._editor.apply_edit(edit, is_silent=True)

    def _set_notes(self, text: str) -> None:
        if entry := self._selection.single_entry:
            edit = self._editor.bind_edit(update_entry, entry.id, entry.item.update_validated(notes=text))
            self._editor.apply_typing(edit, entry.id, entry.item.notes, text)

    def _on_character_changed(self, change: CharacterChange) -> None:
        if change.aspects & (Aspect.ENTRIES | Aspect.LAYOUT | Aspect.STATS):
            self.refresh_contents()

    def refresh_contents(self) -> None:
        entries, entry = self._selection.entries, self._selection.single_entry
        self.fetch_panel.show_entry(entry, self._selection.report)
        if not entries:
            return
        icon, colour = (
            get_item_icon(entry.item) if entry else "select-multiple",
            theme.colours.get_item_colour(entries[0].item),
        )
        self.icon_label.setPixmap(get_icon_pixmap(icon, 26, colour, self.devicePixelRatio()))
        self.title_label.setText(truncate_text(format_stacks(entries), 44))
        self.title_label.setToolTip(format_tooltip(", ".join(map(format_stack, entries[:40]))))
        self._entry_section.setVisible(entry is not None)
        self._primary_action = _choose_primary_action(entry, self._selection.rules)
        is_closing = entry and entry.id in self._selection.expanded_ids
        self.primary_button.setText(_("Close") if is_closing else _(_PRIMARY_TEXTS[self._primary_action]))
        buttons = self.buttons | {self._primary_action: self.primary_button, ActionId.EDIT_ITEM: self.edit_button}
        for action_id, button in buttons.items():
            button.setEnabled(self._actions.is_enabled(action_id))
        if entry:
            self._show_entry(entry)

    def _show_entry(self, entry: Entry) -> None:
        for detail, text in _format_details(entry, self._selection.report).items():
            self.detail_labels[detail].setText(text)
            self._set_row_visible(self.detail_labels[detail], is_visible=bool(text))
        set_derivation(self.detail_labels[DetailRow.COST], self.detail_labels[DetailRow.COST].text())
        self._set_row_visible(self._charges_row, is_visible=bool(entry.item.max_charges))
        self.quantity_counter.show_value(entry.quantity)
        self.charges_counter.show_value(entry.item.charges)
        self.notes_field.show_value(entry.item.notes)

    def _set_row_visible(self, field: QWidget | QLayout, *, is_visible: bool) -> None:
        if self._form.isRowVisible(field) != is_visible:  # setRowVisible always invalidates the layout
            self._form.setRowVisible(field, is_visible)


def _choose_primary_action(entry: Entry | None, rules: RuleSet) -> ActionId:
    if entry is None:
        return ActionId.USE_ITEM
    if not is_effective(entry.item, rules):
        return ActionId.TOGGLE_ATTUNEMENT
    if entry.item.kind in WEARABLE_KINDS:
        return ActionId.PACK_ITEMS if entry.location == WORN else ActionId.WEAR_ITEMS
    if entry.item.is_container:
        return ActionId.TOGGLE_CONTAINER
    is_usable = (entry.item.is_expendable or entry.quantity > 1) and entry.item.kind != ItemKind.COIN
    return ActionId.USE_ITEM if is_usable else ActionId.DRAW_ITEM


def _format_details(entry: Entry, report: CharacterReport) -> dict[DetailRow, str]:
    """An empty string hides the detail."""

    def format_per_piece(text: str) -> str:
        return text if entry.quantity == 1 else _("{amount} each", amount=text)

    item, rules = entry.item, report.rules
    weight, value, mismatch = (
        get_weight(item, rules),
        get_unit_value(item, rules),
        find_size_mismatch(report.layout, item),
    )
    size = (
        join_parts(", ", [format_size(item.size, rules), mismatch and format_size_mismatch(mismatch)])
        if item.size
        else ""
    )
    return {
        DetailRow.RATING: format_rating(item, rules) if rules.measure != Measure.WEIGHT else "",
        DetailRow.COST: format_cost_derivation(entry, report),
        DetailRow.SIZE: size if rules.size_power or rules.fit else "",
        DetailRow.CONTENTS: format_container_usage(entry, report) if item.is_container else "",
        DetailRow.DAMAGE: join_parts(" ", [item.damage, item.damage_type]) if rules.attacks else "",
        DetailRow.MODIFIERS: "" if item.identity else format_modifiers(item.modifiers, rules),
        DetailRow.WEIGHT: _("unknown") if weight is None else format_per_piece(format_pounds(weight)),
        DetailRow.PRICE: "" if value is None else format_per_piece(format_price(value, rules)),
    }
