"""Switches the middle and the right column between the gear and the other pages, which are built on first use."""

from collections.abc import Iterator
from functools import cached_property, partial

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.model.abilities import Ability, CustomAttack, CustomSkill, Feature, Spell
from haversack.model.rules.play import Rest
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.actions.manager import ActionManager, MenuChoice
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import focus_and_select
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.selection import Page, SelectionState
from haversack.ui.common.widgets import create_column, iter_tab_stops, wrap_layout
lazy from haversack.engine.play.edits import set_condition
lazy from haversack.ui.features.play.ability_dialogs import run_ability_dialog
lazy from haversack.ui.features.play.character_page import CharacterPage
lazy from haversack.ui.features.play.rest_dialog import run_rest_dialog
lazy from haversack.ui.features.play.roll_panel import RollPanel
lazy from haversack.ui.features.play.roller import Roller
lazy from haversack.ui.features.play.rows import RowBuilder
lazy from haversack.ui.features.play.spells_page import SpellsPage


class PageStack(QWidget):
    """`side_widget` shows `inspector` on the gear page, and the rolls elsewhere or when the user asks for dice."""

    def __init__(
        self,
        gear_page: QWidget,
        inspector: QWidget,
        selection: SelectionState,
        editor: EditController,
        notifier: Notifier,
        actions: ActionManager,
    ) -> None:
        super().__init__()
        self._selection, self._editor, self._notifier, self._actions = selection, editor, notifier, actions
        self.pages, self._inspector = {Page.GEAR: gear_page}, inspector
        self._column, self._side_column = create_column(gear_page), create_column(inspector)
        self.setLayout(self._column)
        self.side_widget = wrap_layout(self._side_column)
        selection.page_changed.connect(self._show_page)
        selection.selection_changed.connect(lambda: self._show_rolls(is_visible=False) if selection.entry_ids else None)
        actions.bind_action(ActionId.SHOW_PAGE, selection.select_page)
        actions.bind_action(ActionId.ROLL_DICE, self._focus_dice_field)
        actions.bind_action(ActionId.TAKE_REST, self._take_rest)
        actions.bind_action(ActionId.ADD_ABILITY, self._add_ability)
        actions.bind_menu(MenuId.CONDITIONS, self._iter_condition_choices)
        actions.bind_menu(MenuId.RESTS, self._iter_rest_choices)
        actions.bind_menu(MenuId.ABILITIES, self._iter_ability_choices)

    @cached_property
    def roller(self) -> Roller:
        roller = Roller(self._selection, self._editor)
        self._selection.sheet_replaced.connect(roller.clear_records)
        roller.rolled.connect(lambda: self._show_rolls(is_visible=True) if roller.records else None)
        return roller

    @cached_property
    def roll_panel(self) -> RollPanel:
        panel = RollPanel(self.roller, self._notifier)
        self._side_column.addWidget(panel)
        return panel

    def _show_page(self) -> None:
        page, had_focus = self._selection.page, self.isAncestorOf(self.window().focusWidget() or self.window())
        if page not in self.pages:
            builder = RowBuilder(self.window(), self._selection, self._editor, self._actions, self.roller)
            self.pages[page] = (CharacterPage if page is Page.CHARACTER else SpellsPage)(builder, self._notifier)
            self._column.addWidget(self.pages[page])
        for other_page, widget in self.pages.items():
            if other_page is not page:
                widget.hide()
        self.pages[page].show()
        self._show_rolls(is_visible=page is not Page.GEAR)
        if page is not Page.GEAR or had_focus:
            self._focus_page(self.pages[page])

    def _focus_page(self, page: QWidget) -> None:
        """Return to the list that had the focus, or else go to the first list."""
        if (previous := page.focusWidget()) and previous.isVisible() and previous.inherits("QAbstractItemView"):
            previous.setFocus()
        elif view := next((w for w in iter_tab_stops(page) if w.inherits("QAbstractItemView") and w.isVisible()), None):
            view.setFocus()

    def _show_rolls(self, *, is_visible: bool) -> None:
        if is_visible != self._inspector.isHidden():
            (self._inspector if is_visible else self.roll_panel).hide()
            (self.roll_panel if is_visible else self._inspector).show()

    def _focus_dice_field(self) -> None:
        self._selection.select_entries(())
        self._show_rolls(is_visible=True)
        focus_and_select(self.roll_panel.dice_field)

    def _take_rest(self, rest: Rest) -> None:
        run_rest_dialog(self.window(), self._editor, self._selection.report, rest, self.roller)

    def _add_ability(self, ability_type: type[Ability]) -> None:
        self._selection.select_page(Page.SPELLS if ability_type is Spell else Page.CHARACTER)
        run_ability_dialog(self.window(), self._editor, ability_type)

    def _iter_rest_choices(self) -> Iterator[MenuChoice]:
        for rest in self._selection.rules.rests:
            yield MenuChoice(f"{rest.label}…", partial(self._take_rest, rest))

    def _iter_ability_choices(self) -> Iterator[MenuChoice]:
        rules = self._selection.rules
        choices: list[tuple[type[Ability], str, object]] = [
            (CustomSkill, _("Skill…"), any(group.open for group in rules.stat_groups)),
            (Feature, _("Feature…"), True),
            (CustomAttack, _("Attack…"), rules.attacks),
            (Spell, _("Spell…"), rules.spellcasting),
        ]
        for ability_type, text, is_available in choices:
            if is_available and Page.CHARACTER in self._selection.list_pages():
                yield MenuChoice(text, partial(self._add_ability, ability_type))

    def _iter_condition_choices(self) -> Iterator[MenuChoice]:
        character = self._selection.character
        for condition in self._selection.rules.conditions if character.capabilities.carries_load else ():
            level = character.conditions.get(condition.id, 0)
            for new_level in (n for n in (level + 1, level - 1) if 0 <= n <= condition.max_level):
                text = (
                    _("{condition}: to level {level}", condition=condition.label, level=new_level)
                    if level and condition.levels
                    else condition.label
                )
                yield MenuChoice(
                    text,
                    partial(self._editor.run_edit, set_condition, condition.id, new_level),
                    bool(level) and not condition.levels,
                )
