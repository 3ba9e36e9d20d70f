"""Builds the menus from the action table, and dispatches actions to their handlers."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QUndoStack
from PySide6.QtWidgets import QMenu, QMenuBar

from haversack.core.i18n import _
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.actions.table import MENUS, ActionSpec, MenuSpec
from haversack.ui.common.fields import commit_pending_input
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.widgets import escape_mnemonics

_MENU_ROLES = {ActionId.QUIT: QAction.MenuRole.QuitRole, ActionId.SHOW_ABOUT: QAction.MenuRole.AboutRole}


class MenuChoice(NamedTuple):
    """An entry of a menu that is filled when it opens."""

    text: str
    handler: Callable[[], object]
    is_checked: bool | None = None  # None if it is not checkable


class ActionManager(QObject):
    def __init__(self, menu_bar: QMenuBar, undo_stack: QUndoStack, notifier: Notifier) -> None:
        super().__init__(menu_bar)
        self._undo_stack, self._notifier = undo_stack, notifier
        self.actions: defaultdict[ActionId, list[QAction]] = defaultdict(list)
        self.menus: dict[MenuId, QMenu] = {}
        self.handlers: dict[ActionId, Callable[..., object]] = {
            ActionId.UNDO: undo_stack.undo,
            ActionId.REDO: undo_stack.redo,
        }
        self._conditions: dict[ActionId, Callable[[], object]] = {}
        for spec in MENUS:
            self._add_menu(menu_bar, spec)

    def bind_action(
        self, action_id: ActionId, handler: Callable[..., object], is_enabled: Callable[[], object] | None = None
    ) -> None:
        self.handlers[action_id] = handler
        if is_enabled:
            self._conditions[action_id] = is_enabled

    def bind_menu(self, menu_id: MenuId, list_choices: Callable[[], Iterable[MenuChoice]]) -> None:
        self.menus[menu_id].aboutToShow.connect(partial(self._fill_menu, self.menus[menu_id], list_choices))

    def is_enabled(self, action_id: ActionId) -> bool:
        return action_id not in self._conditions or bool(self._conditions[action_id]())

    def update_enabled(self) -> None:
        for action_id, is_enabled in self._conditions.items():
            for action in self.actions[action_id]:
                action.setEnabled(bool(is_enabled()))

    def trigger_action(self, action_id: ActionId, *arguments: object) -> None:
        commit_pending_input()
        if self.is_enabled(action_id):
            self.run_handler(partial(self.handlers[action_id], *arguments))

    def create_trigger(self, action_id: ActionId) -> Callable[[], None]:
        return partial(self.trigger_action, action_id)

    def run_handler(self, handler: Callable[[], object]) -> None:
        commit_pending_input()
        with self._notifier.report_errors():
            handler()

    def _add_menu(self, parent: QMenuBar | QMenu, spec: MenuSpec) -> None:
        menu = self.menus[spec.id] = parent.addMenu(_(spec.text))
        for entry in spec.entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, MenuSpec):
                self._add_menu(menu, entry)
            else:
                menu.addAction(self._create_action(entry))

    def _create_action(self, spec: ActionSpec) -> QAction:
        if spec.id in (ActionId.UNDO, ActionId.REDO):
            create = (
                self._undo_stack.createUndoAction if spec.id is ActionId.UNDO else self._undo_stack.createRedoAction
            )
            action = create(self, _(spec.text))
            action.triggered.disconnect()  # pending input must be committed first
        else:
            action = QAction(_(spec.text), self)
        action.setMenuRole(_MENU_ROLES.get(spec.id, QAction.MenuRole.NoRole))
        action.setShortcuts(spec.list_shortcuts())
        arguments = () if spec.argument is None else (spec.argument,)
        action.triggered.connect(lambda: self.trigger_action(spec.id, *arguments))
        self.actions[spec.id].append(action)
        return action

    def _fill_menu(self, menu: QMenu, list_choices: Callable[[], Iterable[MenuChoice]]) -> None:
        menu.clear()
        for choice in list_choices():
            action = menu.addAction(escape_mnemonics(choice.text), partial(self.run_handler, choice.handler))
            action.setCheckable(choice.is_checked is not None)
            action.setChecked(bool(choice.is_checked))
        if menu.isEmpty():
            menu.addAction(_("None yet")).setEnabled(False)
