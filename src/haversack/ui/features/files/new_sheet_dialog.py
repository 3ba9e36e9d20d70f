"""The ambiguities for a new sheet."""

from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QWidget

from haversack.core.i18n import _
from haversack.core.numbers import ONE
from haversack.engine.character import set_attribute, set_size, update_character
from haversack.engine.inventory.edits import add_stacks
from haversack.engine.stats.report import build_report
from haversack.engine.summaries import NameEdited
from haversack.model.rules.rule_set import RuleSet
from haversack.model.sheet import Sheet, create_sheet
from haversack.presentation.results import format_status
from haversack.storage.catalogue import Catalogue
from haversack.storage.rule_files import BUILT_IN_RULE_IDS, load_all_rules, resolve_rules
from haversack.ui.common.form import FormDialog, FormInput
from haversack.ui.common.widgets import clear_layout, create_caption

_CHARACTER_ID = 1
_SCORES_PER_LINE = 3


class NewSheetDialog(FormDialog):
    def __init__(self, parent: QWidget, current_rules: RuleSet) -> None:
        super().__init__(parent, _("New sheet"), _("Create"))
        known_rules = load_all_rules()
        if current_rules.id in BUILT_IN_RULE_IDS:  # the sheet may have an older copy
            current_rules = resolve_rules(current_rules.id)
        self._rule_sets = known_rules if current_rules in known_rules else [current_rules, *known_rules]
        self._packs = Catalogue(current_rules).packs
        self.score_inputs: dict[str, FormInput] = {}
        self._name_input = self.add_input(_("Name"))
        self._rules_box = self.add_combo_box(
            _("Game"), [r.name for r in self._rule_sets], self._rule_sets.index(current_rules)
        )
        self._size_box = self.add_combo_box(_("Size"), [])
        self._score_grid = QGridLayout()
        self._score_grid.setVerticalSpacing(1)
        self._score_grid.setHorizontalSpacing(8)
        self.add_row(_("Scores"), self._score_grid)
        self._pack_box = self.add_combo_box(_("Starting pack"), [_("None"), *(pack.name for pack in self._packs)])
        self._rules_box.currentIndexChanged.connect(self._show_rule_inputs)
        self._show_rule_inputs()

    @property
    def _rules(self) -> RuleSet:
        return self._rule_sets[self._rules_box.currentIndex()]

    def ask_sheet(self) -> Sheet | None:
        def build_preview() -> str:
            return format_status(build_report(self._build_sheet(), _CHARACTER_ID))

        return self._build_sheet() if self.run_modal(self._build_sheet, build_preview) else None

    def _show_rule_inputs(self) -> None:
        rules, old_size = self._rules, self._size_box.currentText()
        typed_scores = {key: field.text() for key, field in self.score_inputs.items() if field.isModified()}
        clear_layout(self._score_grid)
        self.score_inputs = {}
        for number, attribute in enumerate(rules.attributes):
            field = self.score_inputs[attribute.id] = FormInput(
                attribute.label, typed_scores.get(attribute.id, attribute.default)
            )
            field.setModified(attribute.id in typed_scores)
            field.textChanged.connect(self.update_preview)
            line, column = divmod(number, _SCORES_PER_LINE)
            self._score_grid.addWidget(create_caption(attribute.label), 2 * line, column)
            self._score_grid.addWidget(field, 2 * line + 1, column)
        for first, second in pairwise([self._size_box, *self.score_inputs.values(), self._pack_box]):
            QWidget.setTabOrder(first, second)
        names = [size.name for size in rules.sizes]
        self._size_box.clear()
        self._size_box.addItems(names)
        self._size_box.setCurrentText(old_size if old_size in names else rules.get_nearest_size(ONE).name)
        self.update_preview()

    def _build_sheet(self) -> Sheet:
        rules = self._rules
        sheet = update_character(create_sheet(rules), _CHARACTER_ID, NameEdited(), name=self._name_input.text()).sheet
        if size := next((size for size in rules.sizes if size.name == self._size_box.currentText()), None):
            sheet = set_size(sheet, _CHARACTER_ID, size.number).sheet
        for attribute in rules.attributes:
            field = self.score_inputs.get(attribute.id)
            score = field.read_optional_integer(attribute.least, attribute.most) if field else None
            if score not in (None, attribute.default):
                sheet = set_attribute(sheet, _CHARACTER_ID, attribute.id, score or 0).sheet
        if pack_number := self._pack_box.currentIndex():
            sheet = add_stacks(sheet, _CHARACTER_ID, self._packs[pack_number - 1].build_stacks()).sheet
        return sheet
