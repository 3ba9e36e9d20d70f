"""The tabs of the pages, and the character's conditions."""

from functools import partial

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import N_, _
from haversack.document.change_set import FULL_CHANGE, Aspect, CharacterChange
from haversack.engine.stats.stat_block import HealthState
from haversack.graphics.fonts import Weight
from haversack.presentation.modifiers import format_condition, format_condition_effects, list_conditions
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.painting import ElidedLabel
from haversack.ui.common.selection import Page, SelectionState
from haversack.ui.common.widgets import ButtonStyle, create_button, create_row, set_derivation

_STATE_NAMES = {
    HealthState.DOWN: N_("Down"),
    HealthState.DYING: N_("Dying"),
    HealthState.STABLE: N_("Stable"),
    HealthState.DEAD: N_("Dead"),
}
_PAGE_NAMES = {Page.GEAR: N_("Gear"), Page.CHARACTER: N_("Character"), Page.SPELLS: N_("Spells")}


class PageBar(QWidget):
    def __init__(self, selection: SelectionState, actions: ActionManager) -> None:
        super().__init__()
        self._selection, self._menu = selection, actions.menus[MenuId.CONDITIONS]
        self.tabs = {
            page: create_button(_(name), partial(actions.trigger_action, ActionId.SHOW_PAGE, page), ButtonStyle.TAB)
            for page, name in _PAGE_NAMES.items()
        }
        for tab in self.tabs.values():
            tab.setCheckable(True)
            tab.clicked.connect(self._show_page)
        self.conditions_label = ElidedLabel(15, Weight.BOLD, is_warning=True)
        self.conditions_button = create_button(_("Conditions…"), self._show_menu)
        layout = create_row(*self.tabs.values(), self.conditions_label, self.conditions_button, spacing=4)
        layout.setStretch(len(self.tabs), 1)
        self.setLayout(layout)
        selection.character_changed.connect(self._on_character_changed)
        selection.page_changed.connect(self._show_page)
        self._on_character_changed(FULL_CHANGE)

    def _show_menu(self) -> None:
        self._menu.popup(self.conditions_button.mapToGlobal(self.conditions_button.rect().bottomLeft()))

    def _show_page(self) -> None:
        for page, tab in self.tabs.items():
            tab.setChecked(page is self._selection.page)

    def _on_character_changed(self, change: CharacterChange) -> None:
        character, rules = self._selection.character, self._selection.rules
        if Aspect.LAYOUT in change.aspects:
            pages = self._selection.list_pages()
            has_conditions = bool(rules.conditions) and character.capabilities.carries_load
            for page, tab in self.tabs.items():
                tab.setHidden(page not in pages)
            self.conditions_button.setHidden(not has_conditions)
            self.setMaximumHeight(26 if len(pages) > 1 or has_conditions else 0)
            self._show_page()
        if change.aspects & (Aspect.ABILITIES | Aspect.RESOURCES):
            state = self._selection.report.stats.get_health_state()
            conditions = list_conditions(character, rules)
            names = [_(_STATE_NAMES[state])] if state else []
            self.conditions_label.setText(" · ".join([*names, *(format_condition(*pair) for pair in conditions)]))
            lines = (f"{format_condition(*pair)}: {format_condition_effects(*pair, rules)}" for pair in conditions)
            set_derivation(self.conditions_label, "\n".join(lines))
            set_derivation(self.conditions_button, self.conditions_label.accessibleDescription())
