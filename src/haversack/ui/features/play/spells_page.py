"""The page of spell slots and the player's own list of spells."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QLayout, QSizePolicy

from haversack.core.i18n import _
from haversack.document.change_set import Aspect
from haversack.engine.play.edits import set_casting_attribute
from haversack.model.abilities import Spell
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import GroupLayout, Resource
from haversack.ui.common.form import create_combo_box
from haversack.ui.common.resource_field import ResourceField
from haversack.ui.common.widgets import create_column, create_row
from haversack.ui.features.play.page import STAT_ASPECTS, RulePage, create_labelled
from haversack.ui.features.play.row_list import RULED_ROW_HEIGHT

_SLOTS_PER_LINE = 5


class SpellsPage(RulePage):
    def _build_layout(self, rules: RuleSet) -> QLayout:
        casting = create_column(
            create_labelled(_("Spellcasting ability"), self._create_attribute_box(rules)), spacing=4
        )
        for group in rules.stat_groups:
            if group.layout is GroupLayout.SPELLCASTING:
                casting.addWidget(
                    self._create_list(group.label, STAT_ASPECTS, partial(self._builder.build_stat_rows, group))
                )
        casting.addStretch()
        slot_ids = rules.spellcasting.slots if rules.spellcasting else ()
        slots = QGridLayout()
        slots.setSpacing(6)
        for number, slot_id in enumerate(slot_ids):
            slots.addWidget(self._create_slot_tile(rules.get_resource(slot_id)), *divmod(number, _SLOTS_PER_LINE))
        top = create_row(casting, slots, spacing=14)
        top.setStretch(0, 1)
        top.setStretch(1, 3)
        view = self._create_list(
            _("Spells"),
            Aspect.ABILITIES | Aspect.RESOURCES,
            self._builder.build_spell_rows,
            RULED_ROW_HEIGHT,
            can_scroll=True,
        )
        placeholder = _(
            "Type the slots that you have after each /, and add the spells from your book. A filled dot is prepared."
        )
        layout = create_column(top, self._create_section(view, Spell, placeholder), spacing=10)
        layout.addStretch(1)
        return layout

    def _create_attribute_box(self, rules: RuleSet) -> QComboBox:
        labels = {None: _("none")} | {
            attribute.id: attribute.label for attribute in rules.attributes if attribute.modifier
        }
        ids, box = list(labels), create_combo_box(_("Spellcasting ability"), list(labels.values()))
        box.currentIndexChanged.connect(lambda index: self._editor.run_edit(set_casting_attribute, ids[index]))

        def refresh_box() -> None:
            attribute_id = self._selection.character.casting_attribute
            with QSignalBlocker(box):
                box.setCurrentIndex(ids.index(attribute_id) if attribute_id in ids else 0)

        self._bind_refresher(Aspect.ABILITIES, refresh_box)
        return box

    def _create_slot_tile(self, resource: Resource) -> QFrame:
        tile, field = QFrame(), ResourceField(resource, self._editor)
        tile.setObjectName("tile")
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = create_labelled(resource.label, field)
        layout.setContentsMargins(8, 4, 2, 2)
        tile.setLayout(layout)
        self._bind_refresher(
            STAT_ASPECTS | Aspect.RESOURCES,
            lambda: field.show_value(self._selection.report.stats.get_resource(resource.id)),
        )
        return tile
