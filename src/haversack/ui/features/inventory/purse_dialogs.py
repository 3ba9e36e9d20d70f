"""The dialogs that gain, pay and exchange coins."""

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from haversack.core.i18n import _
from haversack.engine.economy import trade
from haversack.engine.economy.prices import parse_coin_amounts
from haversack.engine.result import Edit, EditResult
from haversack.engine.stats.report import build_report
from haversack.presentation.coins import format_coins
from haversack.presentation.results import format_status_changes
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog
from haversack.ui.common.selection import SelectionState

_MINUS_SIGNS = "-−"


def _format_purse_preview(result: EditResult, character_id: int) -> str:
    coins = format_coins(build_report(result.sheet, character_id).coins)
    return _("The purse will hold {coins}.", coins=coins) + "\n" + format_status_changes(result)


def run_purse_dialog(parent: QWidget, editor: EditController, selection: SelectionState) -> None:
    form = FormDialog(parent, _("Purse"), "", _("Within reach: {coins}.", coins=format_coins(selection.report.coins)))
    amount_input = form.add_input(_("Amount"), "", _("such as 12 gp 5 sp; a minus pays"))
    pay_button = form.buttons.addButton(_("&Pay"), QDialogButtonBox.ButtonRole.ActionRole)
    exchange_button = form.buttons.addButton(_("E&xchange…"), QDialogButtonBox.ButtonRole.ResetRole)

    def is_payment() -> bool:
        return amount_input.text().strip().startswith(tuple(_MINUS_SIGNS))

    def get_unsigned_text() -> str:
        return amount_input.text().strip().lstrip(_MINUS_SIGNS)

    def build_edit() -> Edit:
        with amount_input.attach_errors():
            amounts = parse_coin_amounts(get_unsigned_text(), selection.rules)
        return editor.bind_edit(trade.pay_coins if is_payment() else trade.gain_coins, amounts)

    def build_preview() -> str:
        form.accept_button.setText(_("Pay") if is_payment() else _("&Gain"))
        pay_button.setHidden(is_payment())
        return _format_purse_preview(build_edit()(editor.sheet), selection.character_id) if get_unsigned_text() else ""

    def submit_payment() -> None:
        amount_input.setText("-" + get_unsigned_text())
        form.accept_button.click()

    def exchange_coins() -> None:
        if _run_exchange_dialog(parent, editor, selection):
            form.reject() if amount_input.is_blank else form.update_preview()

    pay_button.clicked.connect(submit_payment)
    exchange_button.clicked.connect(exchange_coins)
    form.run_edit(editor, build_edit, build_preview)


def _run_exchange_dialog(parent: QWidget, editor: EditController, selection: SelectionState) -> bool:
    coins = selection.rules.coins.denominations
    counts = [selection.report.coins.get(coin, 0) for coin in coins]
    names, most_common = (
        [f"{coin.name} ({count:,})" for coin, count in zip(coins, counts, strict=True)],
        counts.index(max(counts)),
    )
    form = FormDialog(parent, _("Exchange coins"), _("Exchange"))
    count_input = form.add_input(_("How many"), counts[most_common])
    given_box = form.add_combo_box(_("Of"), names, most_common)
    received_box = form.add_combo_box(_("For"), names, max(0, most_common - 2))
    given_box.currentIndexChanged.connect(lambda index: count_input.setText(str(counts[index])))
    consolidate_box = form.add_check_box(_("Instead, change everything up to the fewest coins"))
    for widget in (count_input, given_box, received_box):
        consolidate_box.toggled.connect(widget.setDisabled)

    def build_edit() -> Edit:
        if consolidate_box.isChecked():
            return editor.bind_edit(trade.consolidate_coins)
        given, received = coins[given_box.currentIndex()], coins[received_box.currentIndex()]
        return editor.bind_edit(trade.exchange_coins, count_input.read_integer(), given, received)

    return form.run_edit(
        editor, build_edit, lambda: _format_purse_preview(build_edit()(editor.sheet), selection.character_id)
    )
