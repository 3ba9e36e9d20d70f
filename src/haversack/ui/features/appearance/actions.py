"""The Theme menu."""

from collections.abc import Iterator
from functools import partial

from haversack.core.i18n import N_, _
from haversack.ui.actions.ids import MenuId
from haversack.ui.actions.manager import ActionManager, MenuChoice
from haversack.ui.common.settings import Setting, get_setting, set_setting
from haversack.ui.common.theme import ThemeChoice, theme

_THEME_NAMES = {ThemeChoice.SYSTEM: N_("System"), ThemeChoice.LIGHT: N_("Light"), ThemeChoice.DARK: N_("Dark")}


def apply_saved_theme() -> None:
    name = str(get_setting(Setting.THEME))
    theme.apply_choice(ThemeChoice(name) if name in ThemeChoice else ThemeChoice.SYSTEM)


def bind_appearance_actions(actions: ActionManager) -> None:
    actions.bind_menu(MenuId.THEMES, _iter_theme_choices)


def _iter_theme_choices() -> Iterator[MenuChoice]:
    for choice, name in _THEME_NAMES.items():
        yield MenuChoice(_(name), partial(_save_theme, choice), choice is theme.choice)


def _save_theme(choice: ThemeChoice) -> None:
    set_setting(Setting.THEME, choice.value)
    theme.apply_choice(choice)
