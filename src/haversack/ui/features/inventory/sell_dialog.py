"""An itemised sale."""

from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QWidget

from haversack.core.i18n import _, ngettext
from haversack.engine.economy.prices import compute_resale_price, get_unit_value, parse_price
from haversack.engine.economy.trade import Sale, sell_entries
from haversack.engine.result import Edit
from haversack.model.item import Entry
from haversack.presentation.coins import format_price
from haversack.presentation.names import format_stacks
from haversack.presentation.results import format_status_changes
from haversack.presentation.summaries import format_summary
from haversack.presentation.text import join_parts, truncate_text
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog, FormInput
from haversack.ui.common.widgets import create_caption, create_column, create_heading, create_label, create_scroll_area


class _SaleRow(NamedTuple):
    entry: Entry
    count_input: FormInput
    price_input: FormInput

    def read_count(self) -> int:
        return self.count_input.read_integer(min(1, self.entry.quantity), self.entry.quantity)


class SellDialog(FormDialog):
    def __init__(self, parent: QWidget, editor: EditController, entries: list[Entry]) -> None:
        introduction = _("Gems and coins keep their value, and the rest is offered at half its list price.")
        super().__init__(parent, _("Sell"), _("Sell"), introduction)
        self._editor, self._rules, self._grid = editor, editor.sheet.rules, QGridLayout()
        for column, title in enumerate([_("Item"), _("List price"), _("How many"), _("Sell for")]):
            self._grid.addWidget(create_heading(title), 0, column)
        self._grid.setColumnStretch(0, 1)
        self._grid.setHorizontalSpacing(12)
        self._rows = [self._add_sale_row(line, entry) for line, entry in enumerate(entries, 1)]
        scroll_area = create_scroll_area(create_column(self._grid, None))
        scroll_area.setMinimumSize(500, min(380, 34 * len(entries) + 26))
        self.body.addWidget(scroll_area, 1)
        self.initial_input = next((row for row in self._rows if row.price_input.is_blank), self._rows[0]).price_input

    def run_sale(self) -> None:
        self.run_edit(self._editor, self._build_edit, self._build_sale_preview)

    def _add_sale_row(self, line: int, entry: Entry) -> _SaleRow:
        name, value = truncate_text(entry.item.name, 30), get_unit_value(entry.item, self._rules)
        row = _SaleRow(
            entry,
            FormInput(_("How many of {item}", item=name), entry.quantity),
            FormInput(_("Price of {item}", item=name), "", _("not sold")),
        )
        list_price = _("none") if value is None else format_price(value, self._rules)
        list_price = _("{amount} each", amount=list_price) if value is not None and entry.quantity > 1 else list_price
        for column, widget in enumerate([create_label(name), create_caption(list_price), *row[1:]]):
            self._grid.addWidget(widget, line, column)
        for field, width in [(row.count_input, 80), (row.price_input, 100)]:
            field.setFixedWidth(width)
            field.textChanged.connect(self.update_preview)
        row.count_input.setEnabled(entry.quantity > 1)
        self._suggest_price(row)
        return row

    def _suggest_price(self, row: _SaleRow) -> None:
        if not row.price_input.isModified():
            price = compute_resale_price(row.entry.item, row.read_count(), self._rules)
            text = format_price(price, self._rules, lossless=True) if price else ""
            if text != row.price_input.text():
                with QSignalBlocker(row.price_input):
                    row.price_input.setText(text)

    def _read_price(self, row: _SaleRow) -> Fraction | None:
        return row.price_input.read_number(lambda text: parse_price(text, self._rules))

    def _build_edit(self) -> Edit:
        prices = ((row, self._read_price(row)) for row in self._rows)
        sales = [Sale(row.entry.id, price, row.read_count()) for row, price in prices if price is not None]
        return self._editor.bind_edit(sell_entries, sales)

    def _build_sale_preview(self) -> str:
        for row in self._rows:
            self._suggest_price(row)
        result, blank_rows = self._build_edit()(self._editor.sheet), [r for r in self._rows if r.price_input.is_blank]
        below_minimum = [row.entry for row in blank_rows if self._is_below_smallest_coin(row)]
        kept = [row.entry for row in blank_rows if get_unit_value(row.entry.item, self._rules) is None]
        below_minimum_line = below_minimum and ngettext(
            "{items} would sell for less than the smallest coin, and is kept.",
            "{items} would each sell for less than the smallest coin, and are kept.",
            len(below_minimum),
            items=format_stacks(below_minimum),
        )
        kept_line = kept and ngettext(
            "{items} has no price, and is kept.",
            "{items} have no price, and are kept.",
            len(kept),
            items=format_stacks(kept),
        )
        summary = format_summary(result.summary, is_preview=True)
        return join_parts("\n", [summary, kept_line or "", below_minimum_line or "", format_status_changes(result)])

    def _is_below_smallest_coin(self, row: _SaleRow) -> bool:
        has_list_price = get_unit_value(row.entry.item, self._rules) is not None
        return has_list_price and not compute_resale_price(row.entry.item, row.read_count(), self._rules)
