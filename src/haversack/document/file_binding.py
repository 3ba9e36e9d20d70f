"""The binding of a document to its file: saving, locking, and detection of external changes."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

from haversack.core.errors import HaversackError
from haversack.core.file_errors import ExternalChangeError, FileLockedError
from haversack.document.file_lock import acquire_sheet_lock
from haversack.document.sheet_document import SheetDocument
from haversack.engine.result import EditResult
from haversack.engine.summaries import FileReloaded
from haversack.model.sheet import Sheet
from haversack.storage.backups import create_backup, save_with_backups
from haversack.storage.files import read_file
from haversack.storage.sheet_file import LoadedSheet, load_sheet, serialise_sheet

_DEBOUNCE_MS = 200  # a sync client may write a file in several steps
_MISSING, _UNREADABLE = "missing", "unreadable"  # in place of a digest


def compute_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class FileBinding(QObject):
    path_changed = Signal()
    attached = Signal()  # the document has another sheet
    reloaded = Signal(object)  # LoadedSheet
    conflict_detected = Signal()
    reload_failed = Signal(object)  # HaversackError

    def __init__(self, document: SheetDocument) -> None:
        super().__init__(document)
        self.document = document
        self.path: Path | None = None
        self.backup_source: Path | None = None  # the file whose backups are offered; it may be corrupt
        self.base_digest = ""  # of the file contents that the document derives from
        self.is_user_busy: Callable[[], object] = lambda: False  # a reload waits while this is true
        self._reported_digest = ""
        self._file_status: object = None
        self._lock: QLockFile | None = None
        self._watcher = QFileSystemWatcher(self)
        self._debounce_timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._watcher.fileChanged.connect(self._schedule_check)
        self._watcher.directoryChanged.connect(self._schedule_check)
        self._debounce_timer.timeout.connect(self._check_file)

    def attach_loaded(self, loaded: LoadedSheet) -> None:
        self.attach_sheet(loaded.sheet, loaded.path, compute_digest(loaded.data), is_modified=bool(loaded.repairs))
        create_backup(loaded.path, loaded.data)  # an external overwrite may come before the first save

    def attach_sheet(
        self, sheet: Sheet, path: Path | None = None, digest: str = "", *, is_modified: bool = False
    ) -> None:
        self._bind_path(path, self._acquire_lock(path), digest)
        self.document.reset(sheet, is_modified=is_modified)
        if path:
            self._schedule_check()  # the file may have changed since `digest` was computed
        self.attached.emit()

    def save_sheet(self, path: Path, data: bytes | None = None) -> None:
        """`data` is the serialised current sheet, if the caller already has it."""
        path = path.absolute()
        data = data or serialise_sheet(self.document.sheet)
        if self.is_bound_to(path) and self._read_digest() not in (_MISSING, self.base_digest):
            raise ExternalChangeError(path)
        lock = self._acquire_lock(path)
        save_with_backups(path, data)
        self._bind_path(path, lock, compute_digest(data))
        self.document.undo_stack.setClean()

    def reload_file(self) -> None:
        """Load the current file contents as one undo step."""
        assert self.path
        loaded, summary = load_sheet(self.path), FileReloaded(self.path.name)
        create_backup(self.path, loaded.data)
        self.document.apply(lambda sheet: EditResult(sheet, loaded.sheet, summary))
        self.base_digest = compute_digest(loaded.data)
        self.document.undo_stack.setClean()
        self.reloaded.emit(loaded)

    def allow_overwrite(self) -> None:
        """Let the next save replace the current file contents."""
        self.base_digest = self._read_digest()
        self.document.undo_stack.resetClean()

    def release_file(self) -> None:
        self._debounce_timer.stop()
        self._bind_path(None, None, "")

    def is_bound_to(self, path: Path) -> bool:
        return self.path is not None and path.resolve() == self.path.resolve()

    def _acquire_lock(self, path: Path | None) -> QLockFile | None:
        if path is None:
            return None
        lock = self._lock if self.is_bound_to(path) else acquire_sheet_lock(path)
        if lock is None:
            raise FileLockedError(path)
        return lock

    def _bind_path(self, path: Path | None, lock: QLockFile | None, digest: str) -> None:
        if self._lock and self._lock is not lock:
            self._lock.unlock()
        self.path = self.backup_source = path
        self.base_digest = self._reported_digest = digest
        self._lock, self._file_status = lock, None
        self._update_watcher()
        self.path_changed.emit()

    def _update_watcher(self) -> None:
        """Watch the directory too, because the watcher drops a file that is replaced."""
        if watched_paths := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched_paths)
        if self.path:
            real_path = self.path.resolve()
            for path in {real_path, real_path.parent, self.path.parent}:
                if path.exists():
                    self._watcher.addPath(str(path))

    def _schedule_check(self) -> None:
        if not self._debounce_timer.isActive():
            self._debounce_timer.start()

    def _read_digest(self) -> str:
        try:
            return compute_digest(read_file(self.path)) if self.path else _MISSING
        except FileNotFoundError, NotADirectoryError, IsADirectoryError:
            return _MISSING
        except OSError, HaversackError:
            return _UNREADABLE

    def _check_file(self) -> None:
        if self.path is None:
            return
        self._update_watcher()
        file_status = _get_file_status(self.path)
        if file_status == self._file_status:
            return
        if self.is_user_busy():  # an open dialog or half-typed text derives from the current sheet
            self._debounce_timer.start()
            return
        self._file_status, digest = file_status, self._read_digest()
        is_new_change = digest not in (self.base_digest, self._reported_digest)
        self._reported_digest = digest
        if is_new_change:
            self._handle_external_change(self.path)

    def _handle_external_change(self, path: Path) -> None:
        try:
            if not self.document.is_modified:
                self.reload_file()
                return
            load_sheet(path)
        except HaversackError as error:
            self.document.undo_stack.resetClean()  # the document may now be the only valid copy
            self.reload_failed.emit(error)
        else:
            self.conflict_detected.emit()


def _get_file_status(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return _MISSING
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino
