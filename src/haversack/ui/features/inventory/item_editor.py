"""The dialog for all fields of an item, including the ratings of other rule sets."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtWidgets import QCheckBox, QFormLayout, QTabWidget, QWidget

from haversack.core.errors import EmptyValueError
from haversack.core.i18n import _
from haversack.core.limits import MAX_QUANTITY
from haversack.core.numbers import ZERO
from haversack.engine.economy.prices import parse_price
from haversack.model.item import Bulk, Item, ItemKind, StowRole, Supply
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.coins import format_price
from haversack.presentation.names import format_bulk, format_kind, format_size
from haversack.ui.common.form import FormDialog
from haversack.ui.common.modifier_editor import ModifierEditor, add_recharge_box
from haversack.ui.common.widgets import create_label, create_row, wrap_layout

_KINDS = tuple(ItemKind)
_NAMED_BULKS = (None, *Bulk)  # the combo box has one more entry, for a number of slots
_INITIAL_TABS = {ItemKind.ARMOUR: 1, ItemKind.SHIELD: 1, ItemKind.OUTFIT: 1, ItemKind.CONTAINER: 2, ItemKind.WEAPON: 3}


class ItemEditor(FormDialog):
    def __init__(self, parent: QWidget, item: Item | None, quantity: int, rules: RuleSet) -> None:
        super().__init__(parent, _("Edit item") if item else _("New item"), _("Save") if item else _("Add"))
        self._readers: dict[str, Callable[[], object]] = {}  # by Item field
        self._name_input = self.add_input(_("Name"), item.name if item else "")
        self._item = item = item or Item(name="?")
        self._quantity_input = self.add_counter_input(_("Quantity"), quantity)
        self._kind_box = self.add_combo_box(_("Kind"), list(map(format_kind, _KINDS)), _KINDS.index(item.kind))
        self._add_integer("stack", _("Stack"), 1, MAX_QUANTITY)
        self._add_bulk()
        self._add_amount("load_points", _("Load-Points"), _("from weight"))
        self._add_amount("weight", _("Weight each (lb)"), _("unknown"))
        price = self.add_input(
            _("Price each"), item.price and format_price(item.price, rules, lossless=True), _("such as 5 sp")
        )
        size = self.add_input(_("Size"), item.size and format_size(item.size, rules), _("a name or a number"))
        self._readers["price"] = lambda: price.read_number(lambda text: parse_price(text, rules))
        self._readers["size"] = lambda: size.read_number(rules.parse_size)
        self.add_column()
        self._rules = rules
        self._add_tabs()
        self._readers["notes"] = self.add_notes(item.notes)
        self._columns.setStretch(0, 3)
        self._columns.setStretch(1, 4)
        self.setMinimumWidth(800)

    def read_item(self) -> Item:
        if self._name_input.is_blank:
            with self._name_input.attach_errors():
                raise EmptyValueError
        kind, values = _KINDS[self._kind_box.currentIndex()], {field: read() for field, read in self._readers.items()}
        icon = self._item.icon if kind == self._item.kind else ""
        return self._item.update_validated(name=self._name_input.text(), kind=kind, icon=icon, **values)

    def read_quantity(self) -> int:
        return self._quantity_input.read_integer()

    def _add_bulk(self) -> None:
        bulk, numeric_index = self._item.bulk, len(_NAMED_BULKS)
        names = [_("from weight"), *map(format_bulk, Bulk), _("a number of slots")]
        box = self.add_combo_box(
            _("Bulk"), names, numeric_index if isinstance(bulk, Fraction) else _NAMED_BULKS.index(bulk)
        )
        slots = self.add_input(_("Slots"), bulk if isinstance(bulk, Fraction) else "", _("for each stack"))
        slots.textEdited.connect(lambda: box.setCurrentIndex(numeric_index))
        self._readers["bulk"] = lambda: (
            slots.read_positive_number() if box.currentIndex() == numeric_index else _NAMED_BULKS[box.currentIndex()]
        )

    def _add_tabs(self) -> None:
        column, tabs = self.current_column, QTabWidget()
        pages = {
            _("Use"): self._add_use_fields,
            _("Worn or held"): self._add_worn_fields,
            _("Container"): self._add_container_fields,
            _("Weapon"): self._add_weapon_fields,
            _("Magic"): self._add_magic_fields,
        }
        for title, add_fields in pages.items():
            self.current_column = QFormLayout(verticalSpacing=5)
            self.current_column.setContentsMargins(10, 10, 10, 10)
            add_fields()
            tabs.addTab(wrap_layout(self.current_column), title)
        tabs.setCurrentIndex(_INITIAL_TABS.get(self._item.kind, 0))
        column.addRow(tabs)

    def _add_use_fields(self) -> None:
        self._add_flag("consumable", _("Consumable (rations, oil)"))
        self._add_flag("restock", _("Restock (stays listed when used up)"))
        self._add_flag("urgent", _("Urgent (Tidy puts it on top)"))
        supplies = {None: _("none"), Supply.LIGHT: _("light"), Supply.FOOD: _("food"), Supply.WATER: _("water")}
        self._add_choice("supply", _("Supply of"), supplies)
        self._readers["charges"] = self.add_counter_input(_("Charges left"), self._item.charges).read_integer
        self._add_integer("max_charges", _("Charges when full"), 0, MAX_QUANTITY)
        self._add_flag("hand_only", _("Hand-only (a body, a chest)"))
        self._add_integer("bearers", _("Bearers"), 1, max(999, self._item.bearers))

    def _add_worn_fields(self) -> None:
        self._add_integer("armour_bonus", _("Armour bonus"), 0, 999)
        dex_cap = self.add_input(_("DEX cap"), self._item.dex_cap, _("none"))
        self._readers["dex_cap"] = lambda: dex_cap.read_optional_integer(0, 999)
        self._add_integer("strength_needed", _("Strength needed"), 0, 999)
        self._add_integer("ac_bonus", _("Other AC bonus"), -999, 999)
        self._add_integer("speed_bonus", _("Speed adjustment"), -999, 999)
        load_bonus = self.add_input(_("Max load bonus"), self._item.max_load_bonus)
        self._readers["max_load_bonus"] = lambda: load_bonus.read_number() or ZERO
        self._add_flag("bonus_raises_all", _("It raises every threshold"))

    def _add_weapon_fields(self) -> None:
        item = self._item
        self._readers["damage"] = self.add_input(_("Damage"), item.damage, _("such as 1d8")).read_dice
        self._readers["versatile_damage"] = self.add_input(
            _("In both hands"), item.versatile_damage, _("if versatile")
        ).read_dice
        self._readers["damage_type"] = self.add_input(_("Damage type"), item.damage_type).text
        self._add_integer("attack_bonus", _("Magic bonus"), -999, 999)
        self._readers["range"] = self.add_input(_("Range"), item.range).text
        self._readers["ammunition"] = self.add_input(_("Shoots"), item.ammunition, _("such as Arrow")).text
        self._readers["properties"] = self.add_input(_("Other properties"), item.properties).text
        labels = {
            "proficient": _("Proficient"),
            "finesse": _("Finesse"),
            "ranged": _("Ranged"),
            "two_handed": _("Two-handed"),
        }
        boxes = {field: QCheckBox(label) for field, label in labels.items()}
        for field, box in boxes.items():
            box.setChecked(getattr(item, field))
            self._readers[field] = box.isChecked
        self.current_column.addRow(create_row(*boxes.values(), None))

    def _add_magic_fields(self) -> None:
        modifiers = ModifierEditor(self._item.modifiers, self._rules)
        self._readers["modifiers"] = modifiers.read_modifiers
        self.current_column.addRow(create_label(_("While it is worn or held:")))
        self.current_column.addRow(modifiers)
        self._add_flag("needs_attunement", _("Needs attunement"))
        self._readers["recharge"] = add_recharge_box(self, self._rules, self._item.recharge)
        self._readers["recharge_dice"] = self.add_input(
            _("Charges regained"), self._item.recharge_dice, _("all, or such as 1d6+1")
        ).read_dice

    def _add_container_fields(self) -> None:
        self._add_amount("capacity", _("Capacity (lb)"), _("no limit"))
        self._add_flag("weightless", _("Its contents weigh nothing"))
        self._add_amount("contents_weight", _("Contents count as (lb)"), _("what they weigh"))
        regions = {None: _("nowhere"), StowRole.FAST: _("the belt"), StowRole.BACKPACK: _("the backpack")}
        self._add_choice("stows_in", _("If worn, a drop on it goes to"), regions)

    def _add_choice[Value](self, field: str, label: str, choices: dict[Value, str]) -> None:
        self._readers[field] = self.add_choice(label, choices, getattr(self._item, field))

    def _add_integer(self, field: str, label: str, minimum: int, maximum: int) -> None:
        field_input = self.add_input(label, getattr(self._item, field))
        self._readers[field] = lambda: field_input.read_integer(minimum, maximum)

    def _add_amount(self, field: str, label: str, placeholder: str) -> None:
        self._readers[field] = self.add_input(label, getattr(self._item, field), placeholder).read_number

    def _add_flag(self, field: str, label: str) -> None:
        self._readers[field] = self.add_check_box(label, getattr(self._item, field)).isChecked
