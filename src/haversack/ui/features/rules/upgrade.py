"""The offer to update a sheet's copy of a built-in rule set."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.document.file_binding import FileBinding
from haversack.model.rules.rule_set import RuleSet
from haversack.storage.paths import get_path_key
from haversack.storage.rule_files import find_newer_rules
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Banner, Notifier, Suggestion
from haversack.ui.common.settings import Setting, get_setting, set_setting
lazy from haversack.engine.upgrade import upgrade_rules
lazy from haversack.presentation.upgrade import list_upgrade_differences
lazy from haversack.ui.common.form import FormDialog
lazy from haversack.ui.common.widgets import create_column, create_label, create_scroll_area

_MAX_REMEMBERED_OFFERS = 200


@dataclass(eq=False)
class UpgradeOffer:
    parent: QWidget
    binding: FileBinding
    editor: EditController
    notifier: Notifier

    def bind_actions(self, actions: ActionManager) -> None:
        actions.bind_action(ActionId.UPGRADE_RULES, self._run_dialog, self._find_newer_rules)
        self.binding.attached.connect(self._show_banner)

    def _find_newer_rules(self) -> RuleSet | None:
        return find_newer_rules(self.editor.sheet.rules)

    def _show_banner(self) -> None:
        """The offer is made once for each file. The Rules menu keeps it."""
        self.notifier.dismiss_banner(UpgradeOffer)
        path, newer_rules = self.binding.path, self._find_newer_rules()
        if not (path and newer_rules):
            return
        key, offered_keys = (
            f"{get_path_key(path)}:{newer_rules.revision}",
            str(get_setting(Setting.OFFERED_UPGRADES)).split(),
        )
        if key not in offered_keys:
            set_setting(Setting.OFFERED_UPGRADES, " ".join([key, *offered_keys][:_MAX_REMEMBERED_OFFERS]))
            text = _(
                "This sheet has an older copy of {rules}. The current one covers the whole character, and keeps your "
                "house rules. The Rules menu has this offer too.",
                rules=newer_rules.name,
            )
            self.notifier.show_banner(
                Banner(UpgradeOffer, text, [Suggestion(_("See the differences…"), self._run_dialog)])
            )

    def _run_dialog(self) -> None:
        self.notifier.dismiss_banner(UpgradeOffer)
        if not (newer_rules := self._find_newer_rules()):
            return
        result, form = (
            upgrade_rules(self.editor.sheet, newer_rules),
            FormDialog(self.parent, _("Update the rules"), _("Update")),
        )
        labels = (create_label(line, wrap=True) for line in list_upgrade_differences(result))
        form.body.addWidget(create_scroll_area(create_column(*labels, None)), 1)
        form.resize(640, 480)
        form.run_modal(lambda: self.editor.apply_result(result._replace(events=())))
