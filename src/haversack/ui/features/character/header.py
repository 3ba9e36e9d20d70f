"""The character's portrait, name, size, description and stat tiles."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.document.change_set import FULL_CHANGE, Aspect, CharacterChange
from haversack.engine.character import update_character
from haversack.engine.result import Summary
from haversack.engine.summaries import DescriptionEdited, NameEdited
from haversack.graphics.fonts import Weight, get_font
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.character import StatDisplay, StatKind, build_purse_stat, list_stats
from haversack.presentation.names import format_size
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import CommitMode, TextField, focus_and_select
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.widgets import (
    clear_layout,
    create_button,
    create_column,
    create_label,
    create_popup_menu,
    create_row,
    escape_mnemonics,
    format_tooltip,
)
from haversack.ui.features.character.health_tile import HealthTile
from haversack.ui.features.character.stat_tile import StatTile
lazy from haversack.graphics.portraits import decode_square_portrait

_PORTRAIT_SIZE = 54
_MIN_WIDTH_FOR_SCORES = 820
_TILE_WIDTHS = {StatKind.ATTRIBUTE: 86, StatKind.ARMOUR_CLASS: 66, StatKind.SPEED: 94, StatKind.PURSE: 88}


def _get_tile_width(stat: StatDisplay, rules: RuleSet) -> int:
    has_armour_suffix = stat.kind is StatKind.ATTRIBUTE and rules.get_attribute(stat.attribute_id).less_armour
    return _TILE_WIDTHS[stat.kind] + 30 * has_armour_suffix


class Header(QWidget):
    def __init__(self, selection: SelectionState, editor: EditController, actions: ActionManager) -> None:
        super().__init__()
        self._selection, self._editor, self._actions = selection, editor, actions
        self.tiles: dict[tuple[StatKind, str], StatTile] = {}  # by kind and attribute id
        self._tile_labels: list[object] = []
        self._portrait = ""
        self.health_tile: HealthTile | None = None
        self.portrait_label = create_label()
        self.portrait_label.hide()
        self.name_field = self._create_field(_("Name"), "name", NameEdited())
        self.name_field.setFont(get_font(26, Weight.BOLD))
        self.name_field.setFixedHeight(31)
        self.description_field = self._create_field(_("Description"), "description", DescriptionEdited())
        self.size_button = create_button("", self._show_size_menu)
        self.size_button.setAccessibleName(_("Size"))
        self.size_button.setFont(get_font(14))
        self._tile_row = create_row()
        identity = create_column(
            self.name_field, create_row(self.size_button, self.description_field, spacing=4), spacing=0
        )
        self.setLayout(create_row(self.portrait_label, identity, self._tile_row, spacing=8))
        selection.character_changed.connect(self._on_character_changed)
        actions.bind_action(ActionId.RENAME, partial(focus_and_select, self.name_field))
        actions.bind_action(ActionId.FOCUS_HEALTH, self._focus_health, lambda: selection.rules.health)
        self._on_character_changed(FULL_CHANGE)

    def _create_field(self, label: str, field_name: str, summary: Summary) -> TextField:
        def commit_text(text: str) -> None:
            edit = self._editor.bind_edit(update_character, summary, **{field_name: text})
            self._editor.apply_typing(edit, field_name, getattr(self._selection.character, field_name), text)

        field = TextField(label, commit_text, CommitMode.ON_EDIT, is_flat=True)
        field.setPlaceholderText(label)
        return field

    def _show_size_menu(self) -> None:
        menu, trigger = create_popup_menu(self), self._actions.trigger_action
        for size in self._selection.rules.sizes:
            action = menu.addAction(escape_mnemonics(size.name), partial(trigger, ActionId.EDIT_SIZE, size.number))
            action.setCheckable(True)
            action.setChecked(size.number == self._selection.character.size)
        menu.addAction(_("Another number…"), lambda: trigger(ActionId.EDIT_SIZE))
        menu.popup(self.size_button.mapToGlobal(self.size_button.rect().bottomLeft()))

    def _on_character_changed(self, change: CharacterChange) -> None:
        report, character = self._selection.report, self._selection.character
        if Aspect.IDENTITY in change.aspects:
            for field, text in [(self.name_field, character.name), (self.description_field, character.description)]:
                field.show_value(text)
                field.setToolTip(format_tooltip(text))
            self._show_portrait(character.portrait)
        if Aspect.LAYOUT in change.aspects:
            self.size_button.setText(escape_mnemonics(format_size(character.size, report.rules)) + " ›")
            self.size_button.setVisible(report.carries_load)
        if Aspect.STATS in change.aspects:
            self._show_stats()
        if self.health_tile and change.aspects & (Aspect.STATS | Aspect.RESOURCES | Aspect.ABILITIES):
            self.health_tile.show_report(report)

    def _focus_health(self) -> None:
        if self.health_tile:
            focus_and_select(self.health_tile.field.current_field)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._hide_repeated_tiles()

    def _hide_repeated_tiles(self) -> None:
        """In a narrow window, the scores are left to the character page."""
        is_hidden = self.width() < _MIN_WIDTH_FOR_SCORES and self._selection.rules.has_character_page
        for (kind, _attribute_id), tile in self.tiles.items():
            if kind is StatKind.ATTRIBUTE and tile.isHidden() != is_hidden:
                tile.setHidden(is_hidden)

    def _show_stats(self) -> None:
        report = self._selection.report
        stats = list_stats(report) if report.carries_load else [build_purse_stat(report)]
        health = report.rules.health if report.carries_load else None
        resource = report.rules.get_resource(health.resource) if health else None
        labels: list[object] = [resource, *((stat.kind, stat.attribute_id, stat.label) for stat in stats)]
        if labels != self._tile_labels:
            self._tile_labels = labels
            clear_layout(self._tile_row)
            self.tiles = {
                (s.kind, s.attribute_id): StatTile(s, _get_tile_width(s, report.rules), self._editor, self._actions)
                for s in stats
            }
            for tile in self.tiles.values():
                self._tile_row.addWidget(tile)
            self.health_tile = HealthTile(resource, self._editor) if resource else None
            if self.health_tile:
                self._tile_row.insertWidget(sum(stat.kind is StatKind.ATTRIBUTE for stat in stats), self.health_tile)
            self._hide_repeated_tiles()
        for stat, tile in zip(stats, self.tiles.values(), strict=True):
            tile.show_stat(stat, report.character.speed)

    def _show_portrait(self, portrait: str) -> None:
        if portrait == self._portrait:
            return
        self._portrait, image = portrait, decode_square_portrait(portrait)
        self.portrait_label.setHidden(image.isNull())
        if not image.isNull():
            side = round(_PORTRAIT_SIZE * self.devicePixelRatio())
            pixmap = QPixmap.fromImage(image.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation))
            pixmap.setDevicePixelRatio(self.devicePixelRatio())
            self.portrait_label.setPixmap(pixmap)
