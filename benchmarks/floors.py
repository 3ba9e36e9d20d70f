"""Minimal Qt programs that serve as baselines, and a launch of Haversack with the same exit condition.

Run as `python -m benchmarks.floors window|haversack|pdf [FILE]`. Imports are lazy, so each loads only what it uses.
"""

import os
import sys

lazy from PySide6.QtCore import QAbstractEventDispatcher, QSize, QStringListModel, Qt
lazy from PySide6.QtGui import QGuiApplication, QPainter, QPdfWriter, QPixmap
lazy from PySide6.QtWidgets import QApplication, QLabel, QListView, QStyledItemDelegate

lazy from haversack import cli


def install_exit_hook():
    """Patch QApplication.exec to exit the process when a window is exposed and the event loop is idle."""
    original_exec = QApplication.exec

    def exit_if_exposed():
        if any(window.isExposed() for window in QApplication.topLevelWindows()):
            QApplication.processEvents()
            QApplication.sync()
            os._exit(0)

    def exec_until_painted(_application):
        QAbstractEventDispatcher.instance().aboutToBlock.connect(exit_if_exposed)
        original_exec()

    QApplication.exec = exec_until_painted


def launch_bare_window():
    install_exit_hook()
    application, label = QApplication([]), QLabel("Brenna")
    label.resize(1366, 768)
    label.show()
    application.exec()


def launch_haversack():
    run_cli = cli.run  # import the entry point before Qt, as the installed command does
    install_exit_hook()
    del sys.argv[1]
    run_cli()


def write_bare_pdf():
    _application, writer = QGuiApplication(["bare", "-platform", "offscreen"]), QPdfWriter(sys.argv[2])
    with QPainter(writer) as painter:
        for line_index in range(20):
            painter.drawText(200, 300 * (line_index + 1), f"Slot {line_index}")
    os._exit(0)  # Haversack also skips interpreter shutdown


def create_bare_list():
    icon = QPixmap(28, 28)
    icon.fill(Qt.GlobalColor.gray)

    class Delegate(QStyledItemDelegate):
        def sizeHint(self, _option, _index):
            return QSize(160, 90)

        def paint(self, painter, option, index):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawRoundedRect(option.rect.adjusted(3, 3, -3, -3), 7, 7)
            painter.drawPixmap(option.rect.left() + 9, option.rect.top() + 30, icon)
            painter.drawText(option.rect, Qt.AlignmentFlag.AlignCenter, index.data())

    view = QListView(viewMode=QListView.ViewMode.IconMode)
    view.setModel(QStringListModel([f"Thing {n}" for n in range(20)], view))
    view.setItemDelegate(Delegate(view))
    view.resize(840, 380)
    return view


if __name__ == "__main__":
    {"window": launch_bare_window, "haversack": launch_haversack, "pdf": write_bare_pdf}[sys.argv[1]]()
