"""The effects of the current level, and the warnings."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.document.change_set import Aspect, CharacterChange
from haversack.graphics.icons import get_icon_pixmap
from haversack.presentation.events import format_events
from haversack.presentation.load import EffectTopic, format_level_derivation, list_effects
from haversack.presentation.text import truncate_text
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import (
    clear_layout,
    create_caption,
    create_column,
    create_heading,
    create_label,
    create_row,
    wrap_layout,
)

_MAX_WARNINGS = 4
_TOPIC_ICONS = {
    EffectTopic.SPEED: "run",
    EffectTopic.ARMOUR: "shield-off-outline",
    EffectTopic.SKILLS: "dice-multiple",
    EffectTopic.OTHER: "dice-d20-outline",
}


class _Line(NamedTuple):
    icon: str
    text: str
    colour: str


class PenaltyPanel(QWidget):
    def __init__(self, selection: SelectionState) -> None:
        super().__init__()
        self._selection = selection
        self._lines: list[_Line] = []
        self._title_label, self._derivation_label = create_heading(), create_caption(wrap=True)
        self._title_label.setMinimumWidth(1)
        self._line_column = create_column(spacing=2)
        self.setLayout(create_column(self._title_label, self._line_column, self._derivation_label, spacing=4))
        selection.character_changed.connect(self._on_character_changed)
        theme.changed.connect(self._refresh_contents)
        self._refresh_contents()

    def _on_character_changed(self, change: CharacterChange) -> None:
        if Aspect.STATS in change.aspects:
            self._refresh_contents()

    def _refresh_contents(self) -> None:
        report, colours = self._selection.report, theme.colours
        if report.carries_load:
            title, derivation, no_effects = report.level.name, format_level_derivation(report), _("No penalties")
        else:
            title, derivation, no_effects = (
                _("The pile"),
                _("Drag things onto a member to hand them out."),
                _("Weighs on nobody"),
            )
        self._title_label.setText(title.upper())
        self._derivation_label.setText(truncate_text(derivation, 200))
        colour = theme.get_level_colour(report, is_text=True)
        lines = [_Line(_TOPIC_ICONS[e.topic], e.text, colour) for e in list_effects(report.level, report.rules)]
        lines = lines or [_Line("check", no_effects, colours.level_text[0])]
        lines += [_Line("alert", text, colours.danger) for text in format_events(report.warnings[:_MAX_WARNINGS])]
        if lines != self._lines:
            self._lines = lines
            clear_layout(self._line_column)
            for line in lines:
                self._add_line(line)

    def _add_line(self, line: _Line) -> None:
        icon_label = create_label()
        icon_label.setPixmap(get_icon_pixmap(line.icon, 16, line.colour, self.devicePixelRatio()))
        icon_label.setFixedWidth(16)
        icon_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._line_column.addWidget(
            wrap_layout(create_row(icon_label, create_label(truncate_text(line.text, 120), wrap=True)))
        )
