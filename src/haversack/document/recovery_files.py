"""Recovery files: copies of unsaved sheets. Each is one JSON line of [path, digest], then the sheet."""

import contextlib
import json
import logging
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QThreadPool, QTimer, Signal

from haversack.core.errors import HaversackError
from haversack.core.file_errors import FileOperation
from haversack.document.file_binding import FileBinding
from haversack.document.file_lock import acquire_lock
from haversack.model.sheet import Sheet
from haversack.storage.files import read_file, wrap_file_errors, write_private
from haversack.storage.paths import get_state_directory
from haversack.storage.sheet_file import parse_sheet, serialise_sheet

_WRITE_DELAY_MS = 400

_logger = logging.getLogger(__name__)


class RecoveryFile(NamedTuple):
    """The recovery file of a process that has exited. The caller must release `lock`."""

    path: Path
    lock: QLockFile
    sheet: Sheet
    sheet_path: Path | None
    base_digest: str
    timestamp: float

    def delete_file(self) -> None:
        self.path.unlink(missing_ok=True)
        self.lock.unlock()


def get_recovery_directory() -> Path:
    return get_state_directory() / "recovery"


def find_recovery_files() -> Iterator[RecoveryFile | Path]:
    """Yield the unlocked recovery files, newest first. Deletes those that equal their sheet file.

    An unreadable file is renamed, so that it is reported once, and its new path is yielded.
    """
    timestamps = {}
    for path in get_recovery_directory().glob("*.recovery"):
        with contextlib.suppress(FileNotFoundError):  # its window has just saved
            timestamps[path] = path.stat().st_mtime
    for path in sorted(timestamps, key=timestamps.__getitem__, reverse=True):
        if not (lock := acquire_lock(path.with_suffix(".lock"))):
            continue
        try:
            header, _separator, data = path.read_bytes().partition(b"\n")
            sheet_path, digest = json.loads(header)
            sheet_path = Path(sheet_path) if sheet_path else None
            recovery_file = RecoveryFile(path, lock, parse_sheet(data).sheet, sheet_path, digest, timestamps[path])
        except OSError, ValueError, TypeError:
            _logger.exception("Keeping the unreadable recovery file %s", path)
            with contextlib.suppress(OSError):
                path = path.rename(path.with_suffix(".unreadable"))
            lock.unlock()
            yield path
            continue
        if _has_contents(sheet_path, data):
            recovery_file.delete_file()
        else:
            yield recovery_file


def _has_contents(path: Path | None, data: bytes) -> bool:
    try:
        return path is not None and read_file(path) == data
    except OSError, HaversackError:
        return False


class RecoveryWriter(QObject):
    """Keeps a recovery file up to date while its document is modified."""

    write_failed = Signal(object)  # HaversackError

    def __init__(self, binding: FileBinding) -> None:
        super().__init__(binding)
        self.binding, self._document = binding, binding.document
        self._path = get_recovery_directory() / f"{os.urandom(8).hex()}.recovery"
        self._lock: QLockFile | None = None
        self._pool = QThreadPool(self, maxThreadCount=1)
        self._timer = QTimer(self, singleShot=True, interval=_WRITE_DELAY_MS)
        self._timer.timeout.connect(self._start_write)
        self._document.changed.connect(self._schedule_write)
        self._document.draft_changed.connect(self._on_modified_changed)
        self._document.modified_changed.connect(self._on_modified_changed)

    @property
    def _has_unsaved_work(self) -> bool:
        return self._document.is_modified or self._document.draft is not None

    def write_synchronously(self) -> bool:
        """Write synchronously. Return False if unsaved changes could not be written."""
        self._cancel_write()
        return not self._has_unsaved_work or self._write_snapshot(*self._take_snapshot())

    def delete_file(self) -> None:
        self._cancel_write()
        if self._lock:
            try:
                self._path.unlink(missing_ok=True)
            except OSError:
                _logger.exception("Failed to delete the recovery file %s", self._path)
            self._lock.unlock()
            self._lock = None

    def _on_modified_changed(self) -> None:
        if self._has_unsaved_work:
            self._schedule_write()
        else:
            self.delete_file()

    def _schedule_write(self) -> None:
        if not self._timer.isActive():  # restarting it would postpone the write during continuous editing
            self._timer.start()

    def _cancel_write(self) -> None:
        self._timer.stop()
        self._pool.waitForDone()

    def _take_snapshot(self) -> tuple[Sheet, str]:
        self._lock = self._lock or acquire_lock(self._path.with_suffix(".lock"))
        header = json.dumps([str(self.binding.path or ""), self.binding.base_digest])
        return self._document.draft or self._document.sheet, header

    def _start_write(self) -> None:
        # A sheet is immutable, so another thread can serialise it.
        if self._has_unsaved_work and not self._pool.tryStart(partial(self._write_snapshot, *self._take_snapshot())):
            self._timer.start()

    def _write_snapshot(self, sheet: Sheet, header: str) -> bool:
        try:
            with wrap_file_errors(FileOperation.SAVE_RECOVERY, str(self._path.parent)):
                write_private(self._path, header.encode() + b"\n" + serialise_sheet(sheet))
        except HaversackError as error:
            _logger.exception("Failed to write the recovery file %s", self._path)
            self.write_failed.emit(error)
            return False
        return True
