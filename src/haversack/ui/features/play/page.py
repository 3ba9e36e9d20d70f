"""The base of the pages that are laid out from a rule set."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QWidget

from haversack.core.i18n import _
from haversack.document.change_set import ALL_ASPECTS, NO_ASPECTS, Aspect, CharacterChange
from haversack.model.abilities import Ability
from haversack.model.rules.rule_set import RuleSet
from haversack.ui.actions.ids import ActionId
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.widgets import (
    create_button,
    create_caption,
    create_column,
    create_heading,
    create_row,
    wrap_layout,
)
from haversack.ui.features.play.row_list import SHORT_ROW_HEIGHT, Row, RowList
from haversack.ui.features.play.rows import RowBuilder

STAT_ASPECTS = Aspect.STATS | Aspect.ABILITIES

_HEADER_HEIGHT = 22  # that of a button, so that headings align across columns


class RulePage(QScrollArea):
    """Builds its widgets when it is shown, and refreshes them only while it is visible."""

    def __init__(self, builder: RowBuilder, notifier: Notifier) -> None:
        super().__init__(widgetResizable=True)
        self._builder, self._notifier = builder, notifier
        self._selection, self._editor = builder.selection, builder.editor
        self.lists: dict[str, RowList] = {}  # by accessible name
        self._rules: RuleSet | None = None
        self._refreshers: list[tuple[Aspect, Callable[[], object]]] = []
        self._stale_aspects = ALL_ASPECTS
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._selection.character_changed.connect(self._on_character_changed)

    def _build_layout(self, rules: RuleSet) -> QLayout:
        raise NotImplementedError

    def _bind_refresher(self, aspects: Aspect, refresh: Callable[[], object]) -> None:
        self._refreshers.append((aspects, refresh))

    def _create_list(
        self,
        name: str,
        aspects: Aspect,
        build_rows: Callable[[], list[Row]],
        row_height: int = SHORT_ROW_HEIGHT,
        *,
        can_scroll: bool = False,
    ) -> RowList:
        view = self.lists[name] = RowList(name, self._notifier, row_height, can_scroll=can_scroll)
        self._bind_refresher(aspects, lambda: view.show_rows(build_rows()))
        return view

    def _create_section(
        self, view: RowList, ability_type: type[Ability] | None = None, placeholder: str = ""
    ) -> QBoxLayout:
        """Add a heading to `view`, and a button that adds an `ability_type`."""
        heading = create_heading(view.accessibleName())
        heading.setFixedHeight(_HEADER_HEIGHT)
        header = create_row(heading, None)
        header.setContentsMargins(4, 0, 3, 0)
        section = create_column(header, view, spacing=2)
        if ability_type:
            button = create_button(
                _("Add…"), lambda: self._builder.actions.trigger_action(ActionId.ADD_ABILITY, ability_type)
            )
            button.setAccessibleName(_("Add to {list}", list=view.accessibleName()))
            header.addWidget(button)
        if placeholder:
            label = create_caption(placeholder, wrap=True)
            label.setIndent(4)
            section.addWidget(label)
            self._bind_refresher(ALL_ASPECTS, lambda: label.setVisible(not view.row_model.rows))
        return section

    def _on_character_changed(self, change: CharacterChange) -> None:
        self._stale_aspects |= change.aspects
        if self.isVisible():
            self._refresh_contents()

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh_contents()

    def _refresh_contents(self) -> None:
        if (rules := self._selection.rules) is not self._rules:
            self._rules, self._refreshers, self.lists, self._stale_aspects = rules, [], {}, ALL_ASPECTS
            if old_contents := self.takeWidget():
                old_contents.deleteLater()  # one of its widgets may be handling an event
            layout = self._build_layout(rules)
            layout.setContentsMargins(0, 6, 0, 0)
            self.setWidget(wrap_layout(layout))
        stale_aspects, self._stale_aspects = self._stale_aspects, NO_ASPECTS
        for aspects, refresh in self._refreshers:
            if aspects & stale_aspects:
                refresh()


def create_labelled(label: str, widget: QWidget) -> QLayout:
    heading = create_heading(label)
    heading.setMinimumWidth(1)
    return create_column(heading, widget, spacing=1)
