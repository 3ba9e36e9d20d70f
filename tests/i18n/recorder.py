"""Collection of the text that widgets hold and painters draw, and scripted responses to dialogs."""

from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QAction, QHelpEvent, QPainter, QTextDocumentFragment
from PySide6.QtPrintSupport import QPrintPreviewDialog
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QDialog,
    QFileDialog,
    QMenu,
    QTabBar,
    QTextEdit,
    QToolTip,
    QWidget,
)

from haversack.printing import wrapping
from haversack.ui.common import painting

_TEXT_PROPERTIES = (
    *("text", "title", "windowTitle", "placeholderText", "toolTip", "statusTip", "whatsThis", "plainText"),
    *("accessibleName", "accessibleDescription", "prefix", "suffix", "specialValueText"),
)
_TEXT_ROLES = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ToolTipRole,
    Qt.ItemDataRole.StatusTipRole,
    Qt.ItemDataRole.AccessibleTextRole,
    Qt.ItemDataRole.AccessibleDescriptionRole,
)


class TextRecorder:
    def __init__(self, monkeypatch):
        self.texts = set()
        draw_text = QPainter.drawText

        def record_draw(painter, *arguments):
            self.add_texts(*arguments)
            return draw_text(painter, *arguments)

        monkeypatch.setattr(QPainter, "drawText", record_draw)
        monkeypatch.setattr(QToolTip, "showText", lambda *arguments, **_options: self.add_texts(*arguments))
        # Elision and line breaking are disabled, because a fragment of data cannot be recognised as data.
        monkeypatch.setattr(painting, "_elide_text", lambda text, *_arguments: text)
        break_text = wrapping._break_text
        monkeypatch.setattr(wrapping, "_break_text", lambda text, _width: break_text(text, float("inf")))

    def add_texts(self, *values):
        for value in values:
            if isinstance(value, str) and value:
                self.texts.add(QTextDocumentFragment.fromHtml(value).toPlainText() if "</" in value else value)

    def record_widget(self, root):
        """Record `root` and its descendants, including hidden ones, and paint it."""
        if isinstance(root, QFileDialog | QPrintPreviewDialog):  # Qt provides the text of their children
            if isinstance(root, QFileDialog):
                self.add_texts(root.windowTitle(), *(text.partition(" (*")[0] for text in root.nameFilters()))
            return
        for menu in root.findChildren(QMenu):
            menu.aboutToShow.emit()
        for action in root.findChildren(QAction):
            self.add_texts(action.text(), action.statusTip())
        for widget in [root, *root.findChildren(QWidget)]:
            if not isinstance(widget.parent(), QTabBar):  # Qt names the scroll buttons
                self.add_texts(*map(widget.property, _TEXT_PROPERTIES))
            if isinstance(widget, QTextEdit):
                self.add_texts(widget.toPlainText())
            if isinstance(widget, QAbstractItemView) and widget.model():
                self._record_model(widget.model())
        root.grab()

    def record_tooltip(self, widget, position):
        QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, position, widget.mapToGlobal(position)))

    def _record_model(self, model):
        column = 0
        while model.hasIndex(0, column):  # columnCount is private in list models
            for role in _TEXT_ROLES:
                self.add_texts(model.headerData(column, Qt.Orientation.Horizontal, role))
                self.add_texts(*(model.index(row, column).data(role) for row in range(model.rowCount(QModelIndex()))))
            column += 1


class DialogResponder:
    """Replaces `QDialog.exec`. Each dialog is passed to the observer, then to the next response, if there is one."""

    def __init__(self, monkeypatch):
        self.responses = []
        self.observer = lambda _dialog: None
        monkeypatch.setattr(QDialog, "exec", lambda dialog: self._run_dialog(dialog))

    def _run_dialog(self, dialog):
        self.observer(dialog)
        if self.responses:
            self.responses.pop(0)(dialog)
            self.observer(dialog)
        return dialog.result()
