"""Lock files that become stale when their process exits."""

import logging
from pathlib import Path

from PySide6.QtCore import QLockFile

from haversack.storage.paths import get_path_key, get_state_directory

_logger = logging.getLogger(__name__)


def acquire_lock(path: Path) -> QLockFile | None:
    """Return None only if a running process holds the lock. A lock that cannot be created does not block."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        _logger.exception("Failed to create the lock directory %s", path.parent)
    lock = QLockFile(str(path))
    lock.setStaleLockTime(0)
    if lock.tryLock(0):
        return lock
    if lock.error() != QLockFile.LockError.LockFailedError:
        _logger.warning("Continuing without the lock %s: %s", path, lock.error().name)
        return lock
    # Qt cannot identify a lock file that a power cut truncated as stale. Removal fails only if it is in use.
    return lock if lock.removeStaleLockFile() and lock.tryLock(0) else None


def acquire_sheet_lock(sheet_path: Path) -> QLockFile | None:
    return acquire_lock(get_state_directory() / "locks" / f"{get_path_key(sheet_path)}.lock")
