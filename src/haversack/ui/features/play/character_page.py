"""The page of details, scores, saves, skills, attacks and features."""

from functools import partial

from PySide6.QtWidgets import QLayout

from haversack.core.i18n import _
from haversack.document.change_set import Aspect
from haversack.engine.play.edits import set_detail, set_stat
from haversack.engine.play.resources import set_resource
from haversack.model.abilities import CustomAttack, CustomSkill, Feature
from haversack.model.rules.rule_set import RuleSet
from haversack.model.rules.stats import GroupLayout, Labelled, Resource, Stat, StatGroup
from haversack.presentation.derivations import format_value_derivation
from haversack.presentation.numbers import format_fraction
from haversack.ui.actions.ids import ActionId
from haversack.ui.common.counter import Counter
from haversack.ui.common.fields import CommitMode, NumberField, TextField, parse_field_integer
from haversack.ui.common.painting import ElidedLabel
from haversack.ui.common.resource_field import ResourceField
from haversack.ui.common.widgets import (
    ButtonStyle,
    create_button,
    create_column,
    create_row,
    escape_mnemonics,
    set_derivation,
)
from haversack.ui.features.play.page import STAT_ASPECTS, RulePage, create_labelled
from haversack.ui.features.play.row_list import TALL_ROW_HEIGHT
from haversack.ui.features.play.score_tile import ScoreTile

_MAX_SHORT_GROUP_LENGTH = 8  # a longer group gets a column of its own
_SCORES_PER_LINE = 6
_RESOURCE_ASPECTS = STAT_ASPECTS | Aspect.RESOURCES


class CharacterPage(RulePage):
    def _build_layout(self, rules: RuleSet) -> QLayout:
        groups = [group for group in rules.stat_groups if group.layout in (GroupLayout.TILES, GroupLayout.LIST)]
        long_groups = [group for group in groups if group.open or len(group.stats) > _MAX_SHORT_GROUP_LENGTH]
        short_sections = [self._create_group(group) for group in groups if group not in long_groups]
        columns = create_row(spacing=14)
        for sections, stretch in [
            ([*short_sections, self._create_recovery_section(rules)], 26),
            (list(map(self._create_group, long_groups)), 30),
            (self._create_ability_sections(rules), 38),
        ]:
            if sections:
                columns.addLayout(create_column(*sections, None, spacing=8), stretch)
        layout = create_column(self._create_identity_row(rules), *self._create_score_rows(rules), columns, spacing=9)
        layout.setStretchFactor(columns, 1)
        return layout

    def _create_identity_row(self, rules: RuleSet) -> QLayout:
        row = create_row(spacing=8)
        for detail in rules.details:
            row.addLayout(create_labelled(detail.label, self._create_detail_field(detail)), 3)
        for stat in (*group.stats for group in rules.stat_groups if group.layout is GroupLayout.FIELDS):
            row.addLayout(create_labelled(stat.label, self._create_stat_field(stat)), 1)
        for resource in _list_other_resources(rules):
            if resource.unlimited:
                row.addLayout(create_labelled(resource.label, self._create_total_field(resource)), 1)
        return row

    def _create_detail_field(self, detail: Labelled) -> TextField:
        def get_text() -> str:
            return self._selection.character.details.get(detail.id, "")

        def commit_text(text: str) -> None:
            self._editor.apply_typing(
                self._editor.bind_edit(set_detail, detail, text), (Labelled, detail.id), get_text(), text
            )

        field = TextField(detail.label, commit_text, CommitMode.ON_EDIT)
        self._bind_refresher(Aspect.ABILITIES, lambda: field.show_value(get_text()))
        return field

    def _create_stat_field(self, stat: Stat) -> TextField:
        def commit_text(text: str) -> None:
            current = int(self._selection.report.stats.get_input(stat))
            value = parse_field_integer(text.casefold().removeprefix("d"), stat.label, current)  # a die is typed as d10
            self._editor.apply_edit(self._editor.bind_edit(set_stat, stat, value), is_silent=True)

        def refresh_field() -> None:
            stats = self._selection.report.stats
            field.show_value(format_fraction(stats.values[stat.id].value if stat.value else stats.get_input(stat)))
            set_derivation(field, format_value_derivation(stats.values[stat.id]))

        field = NumberField(stat.label, commit_text, is_flat=False)
        field.setReadOnly(stat.value is not None)
        self._bind_refresher(STAT_ASPECTS, refresh_field)
        return field

    def _create_total_field(self, resource: Resource) -> TextField:
        def commit_text(text: str) -> None:
            self._set_resource(resource, parse_field_integer(text or "0", resource.label, self._get_current(resource)))

        field = NumberField(resource.label, commit_text, is_flat=False)
        self._bind_refresher(_RESOURCE_ASPECTS, lambda: field.show_value(f"{self._get_current(resource):,}"))
        return field

    def _create_score_rows(self, rules: RuleSet) -> list[QLayout]:
        tiles = [ScoreTile(attribute, self._builder) for attribute in rules.attributes]
        for tile in tiles:
            self._bind_refresher(STAT_ASPECTS, tile.refresh_contents)
        return [
            create_row(*tiles[start : start + _SCORES_PER_LINE]) for start in range(0, len(tiles), _SCORES_PER_LINE)
        ]

    def _create_group(self, group: StatGroup) -> QLayout:
        view = self._create_list(group.label, STAT_ASPECTS, partial(self._builder.build_stat_rows, group))
        return self._create_section(view, CustomSkill if group.open else None)

    def _create_recovery_section(self, rules: RuleSet) -> QLayout:
        health, builder = rules.health, self._builder
        section = self._create_section(
            self._create_list(
                _("Health and rest"), _RESOURCE_ASPECTS, lambda: list(filter(None, [builder.build_death_save_row()]))
            )
        )
        resource_ids = [health.temporary, health.hit_dice.resource if health.hit_dice else None] if health else []
        resources = [
            *map(rules.get_resource, filter(None, resource_ids)),
            *(r for r in _list_other_resources(rules) if not r.unlimited),
        ]
        for resource in resources:
            section.addLayout(self._create_resource_row(resource))
        buttons = [
            create_button(
                escape_mnemonics(r.label),
                partial(builder.actions.trigger_action, ActionId.TAKE_REST, r),
                ButtonStyle.COMPACT,
            )
            for r in rules.rests
        ]
        section.addSpacing(4)
        section.addLayout(create_row(*buttons, spacing=4))
        return section

    def _create_resource_row(self, resource: Resource) -> QLayout:
        label = ElidedLabel(15)
        widget = (
            ResourceField(resource, self._editor)
            if resource.has_input_maximum
            else Counter(resource.label, partial(self._set_resource, resource))
        )

        def refresh_row() -> None:
            value = self._selection.report.stats.get_resource(resource.id)
            widget.show_value(value.current) if isinstance(widget, Counter) else widget.show_value(value)
            label.setText(
                _("{name} (of {maximum:,})", name=resource.label, maximum=value.limit)
                if resource.maximum
                else resource.label
            )

        self._bind_refresher(_RESOURCE_ASPECTS, refresh_row)
        row = create_row(label, widget, spacing=2)
        row.setContentsMargins(4, 0, 3, 0)
        row.setStretch(0, 1)
        return row

    def _create_ability_sections(self, rules: RuleSet) -> list[QLayout]:
        builder, sections = self._builder, []
        if rules.attacks:
            aspects = STAT_ASPECTS | Aspect.ENTRIES | Aspect.LAYOUT
            view = self._create_list(_("Attacks"), aspects, builder.build_attack_rows, TALL_ROW_HEIGHT, can_scroll=True)
            sections.append(self._create_section(view, CustomAttack, _("Weapons in Hands and Belt are listed here.")))
        view = self._create_list(
            _("Features"), Aspect.ABILITIES, builder.build_feature_rows, TALL_ROW_HEIGHT, can_scroll=True
        )
        return [
            *sections,
            self._create_section(view, Feature, _("Type each once from your book, with its uses and modifiers.")),
        ]

    def _get_current(self, resource: Resource) -> int:
        return self._selection.report.stats.get_resource(resource.id).current

    def _set_resource(self, resource: Resource, current: int) -> None:
        self._editor.apply_edit(self._editor.bind_edit(set_resource, resource.id, current), is_silent=True)


def _list_other_resources(rules: RuleSet) -> list[Resource]:
    """Return the resources that belong to neither health nor spellcasting."""
    used_ids: list[str | None] = list(rules.spellcasting.slots) if rules.spellcasting else []
    if health := rules.health:
        used_ids += health.resource, health.temporary, health.hit_dice.resource if health.hit_dice else None
        used_ids += (health.death_saves.successes, health.death_saves.failures) if health.death_saves else ()
    return [resource for resource in rules.resources if resource.id not in used_ids]
