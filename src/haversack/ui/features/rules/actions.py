"""Handlers of the Rules menu."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from haversack.core.errors import HaversackError
from haversack.core.file_errors import FileOperation
from haversack.core.i18n import _
from haversack.engine.events import UserRulesSaved
from haversack.engine.party import switch_rules
from haversack.model.rules.rule_set import RuleSet
from haversack.storage.files import wrap_file_errors, write_atomic
from haversack.storage.rule_files import RULES_SUFFIX, list_rule_paths, load_rules, save_user_rules, serialise_rules
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.actions.manager import ActionManager, MenuChoice
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.prompts import ask_open_path, ask_save_path
lazy from haversack.presentation.rulebook import build_rulebook
lazy from haversack.ui.common.text_dialog import show_sections
lazy from haversack.ui.features.rules.editor import RulesEditor


@dataclass
class RulesActions:
    parent: QWidget
    editor: EditController
    notifier: Notifier

    def bind_actions(self, actions: ActionManager) -> None:
        actions.bind_menu(MenuId.RULE_SETS, self._iter_rule_choices)
        actions.bind_action(ActionId.EDIT_RULES, lambda: RulesEditor(self.parent, self._rules).run_editor(self.editor))
        actions.bind_action(ActionId.IMPORT_RULES, self._import_rules)
        actions.bind_action(ActionId.EXPORT_RULES, self._export_rules)
        actions.bind_action(
            ActionId.SHOW_RULES, lambda: show_sections(self.parent, self._rules.name, build_rulebook(self._rules))
        )

    @property
    def _rules(self) -> RuleSet:
        return self.editor.sheet.rules

    def _iter_rule_choices(self) -> Iterator[MenuChoice]:
        is_current_listed = False
        for key, path in list_rule_paths().items():
            try:
                rules = load_rules(path)
            except HaversackError:
                yield MenuChoice(_("{file} (cannot be read)", file=path.name), partial(load_rules, path))
                continue
            is_current_listed |= rules == self._rules
            has_copy_number = key[-1].isdigit() and not rules.name[-1].isdigit()
            name = f"{rules.name} ({key.rpartition('-')[2]})" if has_copy_number else rules.name
            yield MenuChoice(name, partial(self._switch_rules, rules), rules == self._rules)
        if not is_current_listed:
            yield MenuChoice(_("{rules} (this sheet's)", rules=self._rules.name), lambda: None, True)

    def _switch_rules(self, rules: RuleSet) -> None:
        """Rules that only this sheet has are first saved as a user rule file."""
        if rules != self._rules:
            result = switch_rules(self.editor.sheet, rules)
            saved_events = (UserRulesSaved(self._rules),) if save_user_rules(self._rules) else ()
            self.editor.apply_result(result._replace(events=saved_events + result.events))

    def _import_rules(self, path: Path | None = None) -> None:
        if path := path or ask_open_path(self.parent, _("Import rules"), _("Rule files"), [RULES_SUFFIX]):
            rules = load_rules(path)
            save_user_rules(rules)
            if rules == self._rules:
                self.notifier.show_message(_("This sheet already uses {rules}.", rules=rules.name))
            self._switch_rules(rules)

    def _export_rules(self) -> None:
        if path := ask_save_path(self.parent, _("Export rules"), self._rules.id, _("Rule file"), RULES_SUFFIX):
            with wrap_file_errors(FileOperation.EXPORT, path):
                write_atomic(path, serialise_rules(self._rules))
            self.notifier.show_message(_("Exported the rules to {file}.", file=path.name))
