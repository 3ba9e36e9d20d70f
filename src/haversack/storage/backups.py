"""Earlier versions of each sheet file: the most recent ones, then fewer with increasing age."""

import logging
import math
import time
from pathlib import Path
from typing import NamedTuple

from haversack.core.errors import HaversackError
from haversack.core.file_errors import FileOperation
from haversack.storage.files import read_file, wrap_file_errors, write_atomic, write_private
from haversack.storage.paths import get_path_key, get_state_directory
from haversack.storage.sheet_file import SHEET_SUFFIX, load_sheet

RECENT_BACKUP_COUNT = 5
MAX_BACKUP_COUNT = 25

_logger = logging.getLogger(__name__)


class Backup(NamedTuple):
    timestamp: float
    path: Path


def _get_backup_directory(sheet_path: Path) -> Path:
    return get_state_directory() / "versions" / get_path_key(sheet_path)


def list_backups(sheet_path: Path) -> list[Backup]:
    """Return the backups, newest first."""
    paths = _get_backup_directory(sheet_path).glob(f"*{SHEET_SUFFIX}")
    return sorted((Backup(int(path.stem) / 1e6, path) for path in paths if path.stem.isdecimal()), reverse=True)


def find_valid_backup(sheet_path: Path) -> Backup | None:
    """Return the newest backup that opens."""
    for backup in list_backups(sheet_path):
        try:
            load_sheet(backup.path)
        except HaversackError:
            _logger.warning("Skipping the unreadable backup %s", backup.path, exc_info=True)
        else:
            return backup
    return None


def create_backup(sheet_path: Path, data: bytes, timestamp: float | None = None) -> None:
    """Store `data` unless it equals the newest backup. A failure is logged, and does not fail the save."""
    try:
        backups = list_backups(sheet_path)
        if not backups or read_file(backups[0].path) != data:
            name = f"{int((timestamp or time.time()) * 1e6)}{SHEET_SUFFIX}"
            write_private(_get_backup_directory(sheet_path) / name, data)
            _prune_backups(list_backups(sheet_path))
    except OSError, HaversackError:
        _logger.exception("Failed to create a backup of %s", sheet_path)


def _prune_backups(backups: list[Backup]) -> None:
    """Delete the backup whose removal leaves the smallest gap on a logarithmic age scale."""
    while len(backups) > MAX_BACKUP_COUNT:
        ages = [math.log(60 + backups[0].timestamp - backup.timestamp) for backup in backups]
        index = min(range(RECENT_BACKUP_COUNT, len(backups) - 1), key=lambda i: ages[i + 1] - ages[i - 1])
        backups.pop(index).path.unlink()


def save_with_backups(path: Path, data: bytes) -> None:
    """Write a sheet file, and back up both the replaced and the new contents."""
    try:
        if path.is_file():
            create_backup(path, read_file(path))
    except OSError, HaversackError:
        _logger.exception("Failed to read %s for a backup", path)
    with wrap_file_errors(FileOperation.SAVE, path):
        write_atomic(path, data)
    create_backup(path, data)
