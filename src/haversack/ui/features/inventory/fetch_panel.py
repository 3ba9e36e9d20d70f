"""The fetch check of the selected entry."""

import random

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from haversack.core.i18n import _
from haversack.engine.stats.fetch import FetchCheck
from haversack.engine.stats.report import CharacterReport
from haversack.graphics.fonts import Weight
from haversack.model.item import Entry
from haversack.presentation.entries import format_entry_location
from haversack.presentation.fetch import (
    format_fetch_check,
    format_fetch_derivation,
    format_fetch_odds,
    format_fetch_roll,
)
from haversack.presentation.numbers import format_decimal, format_rounds
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import (
    ButtonStyle,
    TextRole,
    create_button,
    create_caption,
    create_column,
    create_divider,
    create_heading,
    create_label,
    create_row,
    set_derivation,
    wrap_layout,
)


class FetchPanel(QWidget):
    def __init__(self, actions: ActionManager) -> None:
        super().__init__()
        self._actions = actions
        self._check: FetchCheck | None = None
        self._entry_key: object = None
        self.random = random.Random()
        self.title_label, self.check_label = create_heading(), create_label(role=TextRole.MUTED)
        self.odds_label, self.rounds_label = create_label(weight=Weight.MEDIUM), create_label(weight=Weight.MEDIUM)
        self.title_label.setMinimumWidth(1)
        self.odds_label.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.total_label, self.result_label = create_label("", 32, Weight.BOLD), create_caption(wrap=True)
        self.result_label.setFixedHeight(36)
        self.total_label.setFixedHeight(36)
        self.use_button = create_button(
            _("Use now"), lambda: self._finish_fetch(ActionId.USE_ITEM), ButtonStyle.PRIMARY
        )
        self.draw_button = create_button(_("To hand"), lambda: self._finish_fetch(ActionId.DRAW_ITEM))
        attempt_buttons = (
            create_button(_("Roll"), self.roll_check, ButtonStyle.PRIMARY),
            create_button(_("Search"), self.search_pack),
            create_button(_("Found it"), self.mark_found),
        )
        self._attempt_row = wrap_layout(create_row(*attempt_buttons, None))
        self._found_row = wrap_layout(create_row(self.use_button, self.draw_button, None))
        check_row = create_row(self.check_label, None, self.odds_label)
        search_row = create_row(create_label(_("Sure search"), role=TextRole.MUTED), None, self.rounds_label)
        result_row = create_row(self.total_label, self.result_label, spacing=8)
        result_row.setStretch(1, 1)
        parts = self.title_label, check_row, search_row, self._attempt_row, self._found_row, result_row
        self.setLayout(create_column(create_divider(), *parts, create_divider(), spacing=2))

    def show_entry(self, entry: Entry | None, report: CharacterReport) -> None:
        self._check = check = report.get_fetch_check(entry) if entry and entry.quantity else None
        self.setVisible(check is not None)
        if not (entry and check and report.rules.fetch):
            self._entry_key = None
            return
        self.title_label.setText(_("Fetch from {place}", place=format_entry_location(entry, report)[:30]).upper())
        self.check_label.setText(format_fetch_check(check))
        self.odds_label.setText(format_fetch_odds(check))
        set_derivation(self.odds_label, format_fetch_derivation(check))
        self.use_button.setVisible(entry.item.is_expendable)
        self.rounds_label.setText(format_rounds(check.cost.rounds))
        if (entry_key := (entry.id, entry.place, entry.quantity)) != self._entry_key:
            self._entry_key = entry_key
            self._show_result(report.rules.fetch.note, is_found=False)

    def roll_check(self) -> None:
        if check := self._check:
            dice = self.random.randint(1, 20), self.random.randint(1, 20)
            total = check.compute_total(dice)
            self._show_result(format_fetch_roll(check, dice), total, is_found=total >= check.cost.dc)

    def search_pack(self) -> None:
        if self._check:
            self._show_result(_("Found after {rounds}.", rounds=format_rounds(self._check.cost.rounds)), is_found=True)

    def mark_found(self) -> None:
        self._show_result(_("Found it."), is_found=True)

    def _show_result(self, text: str, total: int | None = None, *, is_found: bool) -> None:
        self.total_label.setText(format_decimal(total or 0))
        self.total_label.setVisible(total is not None)
        self.total_label.setStyleSheet(f"color: {theme.colours.level_text[0] if is_found else theme.colours.danger}")
        has_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.result_label.setText(text)
        self._found_row.setVisible(is_found)
        if is_found and has_focus:
            (self.draw_button if self.use_button.isHidden() else self.use_button).setFocus()
        self._attempt_row.setVisible(not is_found)
        if is_found or total is not None:
            QTimer.singleShot(0, self, self._scroll_to_result)  # after the layout update

    def _scroll_to_result(self) -> None:
        ancestor = self.parentWidget()
        while ancestor and not isinstance(ancestor, QScrollArea):
            ancestor = ancestor.parentWidget()
        if isinstance(ancestor, QScrollArea):
            ancestor.ensureWidgetVisible(self.result_label, 0, 2)

    def _finish_fetch(self, action_id: ActionId) -> None:
        self._entry_key = None
        self._actions.trigger_action(action_id)
        self._actions.trigger_action(ActionId.FOCUS_INVENTORY)
