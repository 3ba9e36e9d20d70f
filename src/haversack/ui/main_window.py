"""The main window. It creates the features and connects them."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from haversack.core.i18n import _
from haversack.document.file_binding import FileBinding
from haversack.document.recovery_files import RecoveryWriter
from haversack.document.sheet_document import SheetDocument
from haversack.model.sheet import Sheet, create_sheet
from haversack.presentation.text import truncate_text
from haversack.storage.rule_files import RULES_SUFFIX
from haversack.storage.sheet_file import SHEET_SUFFIX
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.columns import ColumnSplitter
from haversack.ui.common.banners import BannerArea
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.drag_payload import GEAR_MIME_TYPE
from haversack.ui.common.editor import EditController
from haversack.ui.common.fields import DeferredInput, commit_pending_input, find_pending_input, input_monitor
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.settings import Setting, get_setting, set_setting
from haversack.ui.common.status_bar import StatusBar
from haversack.ui.common.theme import get_application
from haversack.ui.common.widgets import create_column, create_divider, create_scroll_area, iter_tab_stops, wrap_layout
from haversack.ui.features.appearance.actions import bind_appearance_actions
from haversack.ui.features.catalogue.panel import CataloguePanel
from haversack.ui.features.character.actions import CharacterActions
from haversack.ui.features.character.custom_fields import CustomFieldPanel
from haversack.ui.features.character.header import Header
from haversack.ui.features.character.load_bar import LoadBar
from haversack.ui.features.character.notes import NotesPanel
from haversack.ui.features.character.penalties import PenaltyPanel
from haversack.ui.features.files.export_actions import ExportActions
from haversack.ui.features.files.file_actions import FileActions
from haversack.ui.features.files.opening import OpenController
from haversack.ui.features.files.saving import SaveController
from haversack.ui.features.help.actions import bind_help_actions
from haversack.ui.features.importing.actions import ImportActions
from haversack.ui.features.inventory.board import Board
from haversack.ui.features.inventory.clipboard_actions import ClipboardActions
from haversack.ui.features.inventory.inspector_host import InspectorHost
from haversack.ui.features.inventory.item_actions import ItemActions
from haversack.ui.features.inventory.magic_actions import MagicActions
from haversack.ui.features.inventory.pack_actions import PackActions
from haversack.ui.features.party.actions import PartyActions
from haversack.ui.features.party.panel import PartyPanel
from haversack.ui.features.play.page_bar import PageBar
from haversack.ui.features.play.pages import PageStack
from haversack.ui.features.rules.actions import RulesActions
from haversack.ui.features.rules.upgrade import UpgradeOffer

_FILE_ACTIONS = {SHEET_SUFFIX: ActionId.OPEN_FILE, RULES_SUFFIX: ActionId.IMPORT_RULES}

open_windows: list[MainWindow] = []


class MainWindow(QMainWindow):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        open_windows.append(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self.document = SheetDocument(sheet, self)
        self.binding = FileBinding(self.document)
        self.recovery = RecoveryWriter(self.binding)
        self.selection, self.notifier = SelectionState(self.document), Notifier(self)
        self.status_bar = StatusBar(self.document, self.selection, self.notifier)
        self.editor = EditController(self.document, self.selection, self.notifier)
        self.drag = DragController(self, self.document, self.selection, self.editor, self.notifier)
        self.action_manager = ActionManager(self.menuBar(), self.document.undo_stack, self.notifier)
        self.saver = SaveController(self, self.binding, self.notifier)
        self.opener = OpenController(self, self.binding, self.saver, self.editor, self.notifier)
        self._create_panels()
        self._lay_out_panels()
        self._bind_actions()
        self._connect_signals()
        self._restore_geometry()
        self.catalogue_panel.search_field.setFocus()

    def _create_panels(self) -> None:
        document, selection, editor, drag = self.document, self.selection, self.editor, self.drag
        notifier, actions = self.notifier, self.action_manager
        self.catalogue_panel = CataloguePanel(document, selection, editor, drag, notifier, actions)
        self.party_panel = PartyPanel(document, selection, drag, actions)
        self.header = Header(selection, editor, actions)
        self.load_bar = LoadBar(selection, drag, notifier)
        self.board = Board(selection, editor, drag, notifier, actions)
        self.page_bar = PageBar(selection, actions)
        self.penalty_panel = PenaltyPanel(selection)
        self.inspector_host = InspectorHost(selection, editor, actions)
        self.notes_panel = NotesPanel(selection, editor)
        self.custom_field_panel = CustomFieldPanel(selection, editor, actions)

    def _lay_out_panels(self) -> None:
        left = create_column(self.catalogue_panel, create_divider(), self.party_panel, spacing=8)
        inspector_area = create_scroll_area(create_column(self.inspector_host))
        inspector_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.page_stack = PageStack(
            self.board, inspector_area, self.selection, self.editor, self.notifier, self.action_manager
        )
        middle = create_column(self.header, self.load_bar, self.page_bar, self.page_stack, spacing=3)
        right = create_column(
            self.penalty_panel,
            create_divider(),
            self.page_stack.side_widget,
            self.notes_panel,
            self.custom_field_panel,
            spacing=6,
        )
        for layout, index, stretch in [(left, 0, 1), (middle, 3, 1), (right, 2, 4), (right, 3, 1)]:
            layout.setStretch(index, stretch)
        self.splitter, self.banner_area = ColumnSplitter(left, middle, right), BannerArea(self.notifier)
        central = create_column(self.banner_area, self.splitter, spacing=0)
        central.setStretch(1, 1)
        self.setCentralWidget(wrap_layout(central))
        self.setStatusBar(self.status_bar)

    def _bind_actions(self) -> None:
        selection, editor, notifier, actions = self.selection, self.editor, self.notifier, self.action_manager
        FileActions(self.binding, self.opener, self.saver, notifier).bind_actions(actions)
        ExportActions(self, self.binding, selection, notifier).bind_actions(actions)
        ImportActions(self, selection, editor, notifier).bind_actions(actions)
        ClipboardActions(selection, editor, notifier, self.board.get_empty_cursor_location).bind_actions(actions)
        ItemActions(self, self.document, selection, editor).bind_actions(actions)
        PackActions(self, selection, editor, notifier).bind_actions(actions)
        CharacterActions(self, selection, editor).bind_actions(actions)
        PartyActions(self, self.binding, selection, editor, notifier).bind_actions(actions)
        RulesActions(self, editor, notifier).bind_actions(actions)
        UpgradeOffer(self, self.binding, editor, notifier).bind_actions(actions)
        MagicActions(self, selection, editor).bind_actions(actions)
        bind_appearance_actions(actions)
        bind_help_actions(self, actions)
        actions.bind_action(ActionId.NEW_WINDOW, self.open_empty_window)
        actions.bind_action(ActionId.CLOSE_WINDOW, self.close)
        actions.bind_action(ActionId.QUIT, QApplication.closeAllWindows)
        actions.bind_action(ActionId.ACCEPT_SUGGESTION, self.status_bar.accept_suggestion)
        actions.bind_action(
            ActionId.CANCEL, lambda: self.drag.cancel_drag() if self.drag.payload else selection.select_entries(())
        )

    def _connect_signals(self) -> None:
        for signal in (self.document.changed, self.selection.selection_changed):
            signal.connect(self.action_manager.update_enabled)
        for signal in (self.document.changed, self.document.modified_changed, self.binding.path_changed):
            signal.connect(self._update_title)
        self.recovery.write_failed.connect(self.notifier.show_recovery_failure)
        self.binding.is_user_busy = lambda: QApplication.activeModalWidget() or find_pending_input()
        input_monitor.pending_text_changed.connect(self._update_draft)
        get_application().focusChanged.connect(self._show_focus_hint)
        self.action_manager.update_enabled()
        self._update_title()

    def _restore_geometry(self) -> None:
        geometry = get_setting(Setting.GEOMETRY)
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            screen_size = self.screen().availableSize()
            self.resize(screen_size.boundedTo(QSize(1366, 768)))
            if screen_size.height() < 840:  # no room for the title bar
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def save_geometry(self) -> None:
        set_setting(Setting.GEOMETRY, self.saveGeometry())

    def _update_title(self) -> None:
        is_modified = self.document.is_modified
        self.setWindowTitle(f"{self.saver.document_name.replace('[*]', '[*][*]')}[*] – Haversack")
        if is_modified != self.isWindowModified():
            self.setWindowModified(is_modified)
        state = _("Unsaved changes") if is_modified else _("Saved") if self.binding.path else _("Not saved to a file")
        self.status_bar.state_label.setText(f"{truncate_text(self.document.sheet.rules.name, 24)} · {state}")

    def _show_focus_hint(self, _old: QWidget | None, new: QWidget | None) -> None:
        shows_own_hints = new and (self.board.isAncestorOf(new) or new.inherits("QAbstractItemView"))
        if new and new.window() is self and not shows_own_hints and not self.drag.payload:
            self.notifier.show_hint(new.accessibleDescription())

    def _update_draft(self, field: QWidget) -> None:
        if field.window() is self and isinstance(field, DeferredInput):
            self.document.update_draft(field.apply_text if field.has_pending_text() else None)

    def open_empty_window(self) -> MainWindow:
        window = MainWindow(create_sheet(self.selection.rules))
        window.show()
        return window

    def open_any_file(self, path: Path) -> None:
        """Open a sheet, apply a rule file, or import any other file."""
        self.action_manager.trigger_action(_FILE_ACTIONS.get(path.suffix.casefold(), ActionId.IMPORT_FILE), path)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Use reading order. Qt's default is creation order, and many widgets are created late."""
        parts = self.banner_area, *(column.contents for column in self.splitter.columns), self.status_bar
        for first, second in pairwise([*iter_tab_stops(part) for part in parts]):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(is_forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        mime_data = event.mimeData()
        if not mime_data.hasFormat(GEAR_MIME_TYPE) and any(url.isLocalFile() for url in mime_data.urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        for url in event.mimeData().urls():
            if url.isLocalFile():  # deferred, so that the source program can end its drag
                QTimer.singleShot(0, self, partial(self.open_any_file, Path(url.toLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        with self.notifier.report_errors():
            event.setAccepted(commit_pending_input() and self.saver.confirm_close())
        if event.isAccepted():
            for key in list(self.notifier.banners):
                self.notifier.dismiss_banner(key)
            self.save_geometry()
            self.recovery.delete_file()
            self.binding.release_file()
            self.document.undo_stack.blockSignals(True)  # its destructor emits signals after the window is deleted
            open_windows.remove(self)
