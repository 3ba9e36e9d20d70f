"""The status bar: the current notice or hint, its buttons, and the save state."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStatusBar, QWidget
lazy from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from haversack.core.i18n import _
from haversack.document.sheet_document import SheetDocument
from haversack.presentation.text import truncate_text
from haversack.ui.common.notifier import Notice, Notifier, Suggestion
from haversack.ui.common.painting import draw_row_icon, draw_text, fill_rect
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import create_button, create_caption, escape_mnemonics, format_tooltip
lazy from haversack.ui.common.text_dialog import show_paragraphs

_MAX_INLINE_LENGTH = 150
_SHORT_TIMEOUT_MS, _LONG_TIMEOUT_MS = 12_000, 30_000


class _MessageLabel(QWidget):
    """One elided line. Unlike a QLabel, a change of its text does not invalidate the layout."""

    text, is_error = "", False

    def show_text(self, text: str, *, is_error: bool) -> None:
        if (text, is_error) != (self.text, self.is_error):
            self.text, self.is_error = text, is_error
            self.setAccessibleName(text)
            self.setToolTip(format_tooltip(text))
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, rect = theme.colours, QRect(self.rect())
        with QPainter(self) as painter:
            if self.is_error:
                draw_row_icon(painter, "alert-circle", 0, rect, 17, colours.danger)
                rect.setLeft(23)
            draw_text(painter, rect, self.text, 15, colours.danger if self.is_error else colours.text)


class StatusBar(QStatusBar):
    def __init__(self, document: SheetDocument, selection: SelectionState, notifier: Notifier) -> None:
        super().__init__(sizeGripEnabled=False)
        self._document = document
        self.notice: Notice | None = None
        self._suggestions: list[Suggestion] = []
        self.message_label, self.state_label = _MessageLabel(), create_caption()
        self._buttons = [create_button("", partial(self._run_suggestion, index)) for index in range(3)]
        self.setFixedHeight(30)
        self.setContentsMargins(10, 0, 12, 0)
        self.addWidget(self.message_label, 1)
        for widget in (*self._buttons, self.state_label):
            self.addPermanentWidget(widget)
        self._expiry_timer = QTimer(self, singleShot=True)
        self._expiry_timer.timeout.connect(self.clear_notice)
        notifier.notice_posted.connect(self._show_notice)
        notifier.hint_changed.connect(self._show_hint)
        selection.selection_changed.connect(lambda: self._show_hint("", is_error=False))
        document.changed.connect(self.clear_notice)  # its Undo button would now undo another edit
        self._update_buttons()

    def clear_notice(self) -> None:
        self._set_notice(None)
        self.message_label.show_text("", is_error=False)

    def accept_suggestion(self) -> None:
        if self.notice and self.notice.suggestion:
            self.notice.suggestion.run()

    def _show_notice(self, notice: Notice) -> None:
        self._set_notice(notice)
        self.message_label.show_text(notice.text, is_error=notice.is_error)
        self._expiry_timer.start(_LONG_TIMEOUT_MS if len(self._suggestions) > notice.can_undo else _SHORT_TIMEOUT_MS)
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, notice.text))

    def _show_hint(self, text: str, is_error: bool) -> None:
        if text or not self.notice:
            self._set_notice(None)
            self.message_label.show_text(text, is_error=is_error)

    def _set_notice(self, notice: Notice | None) -> None:
        if notice is not self.notice:
            self.notice = notice
            self._expiry_timer.stop()
            self._suggestions = self._list_suggestions(notice) if notice else []
            self._update_buttons()
            self.update()

    def _list_suggestions(self, notice: Notice) -> list[Suggestion]:
        details = notice.details or ([notice.text] if len(notice.text) > _MAX_INLINE_LENGTH else [])
        suggestions = [
            Suggestion(_("Details…"), lambda: show_paragraphs(self.window(), _("Details"), details))
            if details
            else None,
            notice.suggestion,
            Suggestion(_("Undo"), self._document.undo_stack.undo) if notice.can_undo else None,
        ]
        return list(filter(None, suggestions))

    def _update_buttons(self) -> None:
        for button, suggestion in zip_longest(self._buttons, self._suggestions):
            if suggestion:
                button.setText(escape_mnemonics(truncate_text(suggestion.text, 32)))
            button.setVisible(suggestion is not None)

    def _run_suggestion(self, index: int) -> None:
        self._suggestions[index].run()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, is_error = theme.colours, self.notice and self.notice.is_error
        with QPainter(self) as painter:
            if self.notice:
                fill_rect(painter, self.rect(), colours.card if is_error else colours.highlight)
            fill_rect(
                painter, QRect(0, 0, self.width(), 2 if is_error else 1), colours.danger if is_error else colours.line
            )
