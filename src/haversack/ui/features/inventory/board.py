"""The views of all regions of the current character."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from haversack.core.i18n import _
from haversack.document.change_set import Aspect, CharacterChange
from haversack.engine.stats.report import CharacterReport
from haversack.model.location import STASH, Location
from haversack.model.rules.regions import FAST_ACCESS_ROLES, NUMBERED_ROLES, Region, RegionRole
from haversack.presentation.entries import format_container_usage
from haversack.presentation.text import truncate_text
from haversack.ui.actions.ids import ActionId, MenuId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.editor import EditController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.selection import Page, SelectionState
from haversack.ui.common.widgets import (
    ButtonStyle,
    clear_layout,
    create_button,
    create_caption,
    create_column,
    create_heading,
    create_popup_menu,
    create_row,
    wrap_layout,
)
from haversack.ui.features.inventory import captions
from haversack.ui.features.inventory.area_row import AreaRow, RegionBox
from haversack.ui.features.inventory.geometry import MAX_SLOT_HEIGHT, MIN_SLOT_HEIGHT, SPACING, get_grid_size
from haversack.ui.features.inventory.grid_view import SlotGridView
from haversack.ui.features.inventory.list_views import ChipListView, EntryListView, RowListView
from haversack.ui.features.inventory.model import EntryListModel, RegionModel, SlotModel
from haversack.ui.features.inventory.navigation import CursorPosition, find_next_position
from haversack.ui.features.inventory.region_view import RegionView

type _TextGetter = Callable[[CharacterReport], str]


class Board(QWidget):
    def __init__(
        self,
        selection: SelectionState,
        editor: EditController,
        drag: DragController,
        notifier: Notifier,
        actions: ActionManager,
    ) -> None:
        super().__init__()
        self._selection, self._editor, self._drag, self._notifier = selection, editor, drag, notifier
        self._actions = actions
        self.views: list[RegionView] = []
        self._text_bindings: list[tuple[Callable[[str], None], _TextGetter]] = []
        self._structure: object = None
        self._area_rows: list[AreaRow] = []
        self._fit_timer = QTimer(self, singleShot=True, interval=0)
        self._fit_timer.timeout.connect(self._fit_area_rows)
        self._column = create_column(spacing=4)
        self.setLayout(self._column)
        selection.character_changed.connect(self._on_character_changed)
        selection.expansion_changed.connect(self._refresh_structure)
        drag.drag_changed.connect(self._sync_cursor)
        actions.bind_action(ActionId.FOCUS_INVENTORY, self.take_focus)
        actions.bind_action(ActionId.PICK_UP_ONE, self._pick_up_one, lambda: selection.single_entry)
        self._refresh_structure()

    # Focus

    def get_focused_view(self) -> RegionView | None:
        return next((view for view in self.views if view is QApplication.focusWidget()), None)

    def take_focus(self) -> None:
        self._selection.select_page(Page.GEAR)
        view, row = self._find_selection() or (self.views[0], 0)
        view.setFocus()
        view.set_cursor(row)
        if not self._selection.entry_ids or self._drag.payload:
            view.move_cursor(row)

    def get_empty_cursor_location(self) -> Location | None:
        view = self.get_focused_view()
        cell = view.region_model.rows[view.cursor_row] if view and view.currentIndex().isValid() else None
        return cell.location if cell and not cell.entry else None

    def _find_selection(self) -> CursorPosition | None:
        positions = ((v, v.region_model.find_row(i)) for i in self._selection.entry_ids[-1:] for v in self.views)
        return next(((view, row) for view, row in positions if row is not None), None)

    def _sync_cursor(self) -> None:
        """Move the keyboard cursor to the selected entry."""
        if len(self._selection.entry_ids) == 1 and not self._drag.payload and (position := self._find_selection()):
            view, row = position
            if self.get_focused_view():
                view.setFocus()
            view.set_cursor(row)
            self._set_tab_stop(view)

    def _set_tab_stop(self, tab_stop: RegionView) -> None:
        """The board is a single tab stop, so that Tab does not separate the cursor from the selection."""
        for view in self.views:
            view.setFocusPolicy(Qt.FocusPolicy.StrongFocus if view is tab_stop else Qt.FocusPolicy.ClickFocus)

    # Input

    def _move_cursor(self, view: RegionView, direction: tuple[int, int], modifiers: Qt.KeyboardModifier) -> None:
        next_view, row = find_next_position(self.views, view, direction)
        next_view.move_cursor(row, modifiers)

    def _pick_up_one(self) -> None:
        self.take_focus()
        self._drag.start_drag(self._drag.build_selection_payload(1))
        self.take_focus()  # sets the drop target

    def _activate_selection(self) -> None:
        entry = self._selection.single_entry
        entry_action = ActionId.TOGGLE_CONTAINER if entry and entry.item.is_container else ActionId.EDIT_ITEM
        self._actions.trigger_action(entry_action if entry else ActionId.FOCUS_CATALOGUE)

    def _show_context_menu(self, position: QPoint) -> None:
        menu, action_ids = create_popup_menu(self), (ActionId.FOCUS_CATALOGUE, ActionId.NEW_ITEM, ActionId.PASTE)
        if self._selection.entry_ids:
            menu.addActions([action for action in self._actions.menus[MenuId.ITEM].actions() if action.isEnabled()])
            menu.addSeparator()
            action_ids = ActionId.CUT, ActionId.COPY, ActionId.PASTE
        menu.addActions([self._actions.actions[action_id][0] for action_id in action_ids])
        if isinstance(self.get_focused_view(), EntryListView):
            menu.addMenu(self._actions.menus[MenuId.SORT])
        menu.popup(position)

    def _show_sort_menu(self, button: QWidget) -> None:
        self._actions.menus[MenuId.SORT].popup(button.mapToGlobal(button.rect().bottomLeft()))

    # Structure

    def _on_character_changed(self, change: CharacterChange) -> None:
        if change.aspects & (Aspect.ENTRIES | Aspect.LAYOUT):
            self._refresh_structure()

    def _refresh_structure(self) -> None:
        """Rebuild the views if the set of regions changed, and update the captions."""
        report = self._selection.report
        structure = (
            report.rules,
            report.layout.regions,
            report.carries_load,
            len(report.layout.slots),
            self._selection.expanded_ids,
        )
        if structure != self._structure:
            had_focus, self._structure = self.get_focused_view() is not None, structure
            self._build_views(report)
            if had_focus:
                self.take_focus()
            self._sync_cursor()
        for set_text, get_text in self._text_bindings:
            set_text(get_text(report))
        self._fit_timer.start()  # the models may not have received the change yet

    def _fit_area_rows(self) -> None:
        for row in self._area_rows:
            row.fit_contents(self.width(), self.height() * 2 // 5 // len(self._area_rows))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_area_rows()

    def _build_views(self, report: CharacterReport) -> None:
        clear_layout(self._column)
        self.views, self._text_bindings, self._area_rows = [], [], []
        if report.carries_load:
            self._add_fast_access(report)
            self._add_backpack(report.layout.backpack)
            self._add_boxes(
                [self._create_area_box(r) for r in report.layout.regions if r.role not in NUMBERED_ROLES], 86
            )
        else:
            view = self._create_list_view(RowListView, _("Shared pile"), STASH, _("Loot that nobody has taken yet"))
            self._column.addWidget(view, 300)
        if self._selection.expanded_ids:
            self._add_boxes(list(map(self._create_container_box, self._selection.expanded_ids)), 62)
        self._set_tab_stop(self.views[0])

    def _create_view[View: RegionView](self, view_type: type[View], name: str, model: RegionModel) -> View:
        view = view_type(name, model, self._selection, self._drag, self._notifier)
        view.arrow_pressed.connect(partial(self._move_cursor, view))
        view.focus_entered.connect(partial(self._set_tab_stop, view))
        view.selected_rows_changed.connect(self._sync_cursor)
        view.activation_requested.connect(self._activate_selection)
        view.context_menu_requested.connect(self._show_context_menu)
        self.views.append(view)
        return view

    def _create_list_view[View: EntryListView](
        self, view_type: type[View], name: str, location: Location, placeholder: str
    ) -> View:
        view = self._create_view(view_type, name, EntryListModel(location, self._selection, self._editor, self._drag))
        view.placeholder = placeholder
        return view

    def _create_caption(self, get_text: _TextGetter) -> QLabel:
        caption = create_caption()
        caption.setMinimumWidth(1)
        caption.setFixedHeight(17)
        self._text_bindings.append((caption.setText, get_text))
        return caption

    def _add_grid(self, name: str, roles: Sequence[RegionRole]) -> None:
        model = SlotModel(roles, self._selection, self._editor, self._drag)
        view, line_count = self._create_view(SlotGridView, name, model), get_grid_size(len(model.slot_numbers))[1]
        view.setMinimumHeight(min(line_count, 2) * (MIN_SLOT_HEIGHT + SPACING) - SPACING)
        view.setMaximumHeight(line_count * (MAX_SLOT_HEIGHT + SPACING) - SPACING)
        self._column.addWidget(view, 100 * min(line_count, 4) - 7)

    def _add_fast_access(self, report: CharacterReport) -> None:
        if any(slot.region.role in FAST_ACCESS_ROLES for slot in report.layout.slots.values()):
            caption = self._create_caption(captions.format_fast_access_caption)
            self._column.addWidget(wrap_layout(create_row(create_heading(_("Fast access")), caption, None, spacing=10)))
            self._add_grid(_("Fast access"), FAST_ACCESS_ROLES)

    def _add_backpack(self, region: Region) -> None:
        texts = {ActionId.TIDY: _("Tidy…"), ActionId.LIGHTEN: _("Lighten…"), ActionId.TOGGLE_PACK: ""}
        buttons = [create_button(text, self._actions.create_trigger(action_id)) for action_id, text in texts.items()]
        self._text_bindings.append(
            (buttons[-1].setText, lambda report: _("Pick up pack") if report.character.pack_dropped else _("Drop pack"))
        )
        if not region.is_numbered:
            buttons.insert(0, create_button(_("Sort…"), lambda: self._show_sort_menu(buttons[0])))
        caption = self._create_caption(captions.format_backpack_caption)
        self._column.addWidget(
            wrap_layout(create_row(create_heading(region.label), caption, None, *buttons, spacing=8))
        )
        if region.is_numbered:
            self._add_grid(region.label, [RegionRole.BACKPACK])
        else:
            view = self._create_list_view(RowListView, region.label, region.location, captions.get_placeholder(region))
            self._column.addWidget(view, 300)

    def _add_boxes(self, boxes: list[RegionBox], min_height: int) -> None:
        self._area_rows.append(AreaRow(boxes, min_height))
        self._column.addWidget(self._area_rows[-1], min_height + 18)

    def _create_area_box(self, region: Region) -> RegionBox:
        placeholder = captions.get_placeholder(region, has_hands=self._selection.character.capabilities.has_hands)
        view = self._create_list_view(ChipListView, region.label, region.location, placeholder)
        caption = self._create_caption(partial(captions.format_area_caption, region))
        return RegionBox([create_heading(region.label), None, caption], view)

    def _create_container_box(self, container_id: int) -> RegionBox:
        def format_title(report: CharacterReport) -> str:
            return _(
                "In {container}", container=truncate_text(report.index.entries[container_id].item.name, 24)
            ).upper()

        title, name = create_heading(), self._selection.report.index.entries[container_id].item.name
        self._text_bindings.append((title.setText, format_title))
        collapse = partial(self._selection.set_expanded, container_id, is_expanded=False)
        close_button = create_button("×", collapse, ButtonStyle.STEP)
        close_button.setAccessibleName(_("Close {container}", container=name))
        close_button.setFixedHeight(19)
        view = self._create_list_view(
            ChipListView, name, Location.from_container(container_id), _("Drag things in and out")
        )
        caption = self._create_caption(
            lambda report: format_container_usage(report.index.entries[container_id], report)
        )
        return RegionBox([title, None, caption, close_button], view)
