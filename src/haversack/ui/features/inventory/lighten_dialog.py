"""The options and the preview of Lighten."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from haversack.core.i18n import N_, _
from haversack.engine.economy.prices import get_unit_value
from haversack.engine.errors import LevelUnreachableError
from haversack.engine.optimizer.lighten import LightenOptions, LightenPlan, Preparation, plan_lightening
from haversack.engine.stats.report import CharacterReport
from haversack.model.item import Item
from haversack.presentation.coins import format_price
from haversack.presentation.results import format_status_changes
from haversack.presentation.text import join_parts, truncate_text
from haversack.ui.common.editor import EditController
from haversack.ui.common.form import FormDialog
from haversack.ui.common.progress import run_with_progress

_PREPARATION_MESSAGES: dict[tuple[Preparation, ...], str] = {
    (Preparation.TIDY,): N_("First: tidy the pack."),
    (Preparation.CONSOLIDATE_COINS,): N_("First: change coins up."),
    (Preparation.TIDY, Preparation.CONSOLIDATE_COINS): N_("First: tidy the pack, then change coins up."),
}


class LightenDialog(FormDialog):
    def __init__(self, parent: QWidget, editor: EditController, report: CharacterReport) -> None:
        introduction = _("The least value to leave. Untick a thing to keep it, and get another answer.")
        super().__init__(parent, _("Lighten"), _("Do it"), introduction)
        self._editor, self._character_id, self._rules = editor, report.character.id, report.rules
        self._kept_items: list[Item] = []
        self._listed_items: list[Item] = []
        self._plans: list[LightenPlan] = []
        self._planned_inputs: object = None
        level_names = [level.name for level in report.rules.levels[: report.level_index]]
        self._level_box = self.add_combo_box(_("Get back to"), level_names, len(level_names) - 1)
        self._plan_box = self.add_combo_box(_("Armour"), [])
        self._essentials_box = self.add_check_box(
            _("Keep light, food, water, and weapons in use with their ammunition"), True
        )
        self._coins_box = self.add_check_box(_("Coins may be changed up (there is a money changer)"))
        self._unpriced_box = self.add_check_box(_("Things with no price are left last, as they may be priceless"), True)
        self._item_list = QListWidget()
        self._item_list.setAccessibleName(_("What to leave"))
        self._item_list.itemChanged.connect(self._update_kept_items, Qt.ConnectionType.QueuedConnection)
        self.body.addWidget(self._item_list, 1)
        self.resize(540, 470)

    def run_planner(self) -> None:
        self.run_modal(lambda: self._editor.apply_result(self._get_plan().result), self._build_plan_preview)

    def _get_plan(self) -> LightenPlan:
        if not self._plans:
            raise LevelUnreachableError
        return self._plans[self._plan_box.currentIndex()]

    def _update_kept_items(self) -> None:
        items, unchecked = enumerate(self._listed_items), Qt.CheckState.Unchecked
        self._kept_items = [item for row, item in items if self._item_list.item(row).checkState() == unchecked]
        self.update_preview()

    def _update_plans(self) -> None:
        options = LightenOptions(
            frozenset(self._kept_items),
            self._essentials_box.isChecked(),
            self._coins_box.isChecked(),
            self._unpriced_box.isChecked(),
        )
        inputs = self._editor.sheet, self._character_id, self._level_box.currentIndex(), options
        if inputs == self._planned_inputs:
            return
        self._planned_inputs, self._plans = inputs, []
        self._plans = run_with_progress(self, _("Weighing things up…"), partial(plan_lightening, *inputs))
        with QSignalBlocker(self._plan_box):
            self._plan_box.clear()
            for plan in self._plans:
                message = (
                    N_("Take it off and leave it: lose {loss}")
                    if plan.removes_armour
                    else N_("Keep it on: lose {loss}")
                )
                self._plan_box.addItem(_(message, loss=self._format_loss(plan)))
        self.current_column.setRowVisible(self._plan_box, any(plan.removes_armour for plan in self._plans))

    def _format_loss(self, plan: LightenPlan) -> str:
        price = format_price(plan.lost_value, self._rules)
        has_unpriced = any(get_unit_value(item, self._rules) is None for item in plan.stashed)
        return _("{price}, and things with no price", price=price) if has_unpriced else price

    def _build_plan_preview(self) -> str:
        self._update_plans()
        self._list_items(self._get_plan().stashed if self._plans else {})
        plan = self._get_plan()
        lines = [
            _(_PREPARATION_MESSAGES[plan.preparations]) if plan.preparations else "",
            _("Left in the Stash: {loss}.", loss=self._format_loss(plan))
            if plan.stashed
            else _("Nothing need be left."),
            "" if plan.is_optimal else _("Not every choice could be tried, so a better answer may exist."),
            format_status_changes(plan.result),
        ]
        return join_parts("\n", lines)

    def _list_items(self, stashed: dict[Item, int]) -> None:
        current_row, self._listed_items = self._item_list.currentRow(), [*stashed, *self._kept_items]
        self._item_list.clear()
        for item in self._listed_items:
            name, value, count = truncate_text(item.name), get_unit_value(item, self._rules), stashed.get(item, 0)
            price = _("no price") if value is None else format_price(value * count, self._rules)
            text = (
                _("Leave {count:,} × {item} ({price})", count=count, item=name, price=price)
                if count
                else _("Keep {item}", item=name)
            )
            list_item = QListWidgetItem(text)
            list_item.setCheckState(Qt.CheckState.Checked if count else Qt.CheckState.Unchecked)
            self._item_list.addItem(list_item)
        self._item_list.setCurrentRow(min(current_row, len(self._listed_items) - 1))
