"""Long computations on a thread pool, behind a progress dialog."""

from collections.abc import Callable
from functools import cache
lazy from concurrent.futures import Future, wait

from PySide6.QtCore import QEventLoop, QObject, Qt, QThreadPool, Signal
from PySide6.QtWidgets import QWidget
lazy from PySide6.QtWidgets import QProgressDialog

from haversack.core.errors import HaversackError
from haversack.core.i18n import _
from haversack.presentation.registry import error_formatters

_DIALOG_DELAY_SECONDS = 0.35


class CancelledError(HaversackError):
    """The user cancelled a progress dialog."""


error_formatters.register(CancelledError, lambda _error: _("That was cancelled."))


class _CompletionSignal(QObject):
    finished = Signal()


@cache
def _get_pool() -> QThreadPool:
    return QThreadPool(maxThreadCount=16)  # a cancelled task keeps its thread until it finishes


def run_with_progress[Result](parent: QWidget, label: str, task: Callable[[], Result]) -> Result:
    """Return the result of `task`, which must have no side effects. Raises CancelledError if the user cancels."""
    future: Future[Result] = Future()

    def run_task() -> None:
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)

    _get_pool().start(run_task)
    if wait([future], _DIALOG_DELAY_SECONDS).not_done:
        _wait_with_dialog(parent, label, future)
    return future.result()


def _wait_with_dialog[Result](parent: QWidget, label: str, future: Future[Result]) -> None:
    dialog, loop, completion = QProgressDialog(label, _("Cancel"), 0, 0, parent), QEventLoop(), _CompletionSignal()
    dialog.setWindowTitle("Haversack")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.canceled.connect(loop.quit)
    completion.finished.connect(loop.quit, Qt.ConnectionType.QueuedConnection)
    future.add_done_callback(lambda _future: completion.finished.emit())
    dialog.show()
    loop.exec()
    is_cancelled = dialog.wasCanceled() or not future.done()
    dialog.hide()
    dialog.deleteLater()
    if is_cancelled:
        raise CancelledError
