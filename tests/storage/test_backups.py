import logging

import pytest

from haversack.core.file_errors import FileOperationError, ReadOnlyFileError
from haversack.storage.backups import (
    MAX_BACKUP_COUNT,
    create_backup,
    find_valid_backup,
    list_backups,
    save_with_backups,
)
from haversack.storage.sheet_file import serialise_sheet
from tests.factories import make_sheet


def read_backups(path):
    return [backup.path.read_bytes() for backup in list_backups(path)]


def test_save_to_read_only_file_raises_and_keeps_contents(tmp_path):
    path = tmp_path / "sheet"
    path.write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(FileOperationError) as caught:
        save_with_backups(path, b"new")
    assert isinstance(caught.value.cause, ReadOnlyFileError)
    assert path.read_bytes() == b"old"


def test_create_backup_past_limit_keeps_recent_oldest_and_intermediate_backups(tmp_path):
    path = tmp_path / "sheet"
    for hour in range(1, 301):
        create_backup(path, b"%d" % hour, timestamp=10**9 + hour * 3600)
    hours = list(map(int, read_backups(path)))
    assert (len(hours), hours[:5], hours[-1]) == (MAX_BACKUP_COUNT, [300, 299, 298, 297, 296], 1)
    assert any(100 < hour < 200 for hour in hours)


def test_find_valid_backup_with_corrupt_newest_returns_older_backup(tmp_path):
    path, data = tmp_path / "sheet", serialise_sheet(make_sheet("rope"))
    save_with_backups(path, data)
    create_backup(path, data[:100])
    assert find_valid_backup(path).path.read_bytes() == data


def test_create_backup_on_repeated_saves_skips_only_consecutive_duplicates(tmp_path):
    path = tmp_path / "sheet"
    for offset, data in enumerate([b"first", b"second", b"second", b"first"]):
        create_backup(path, data, timestamp=10**9 + offset)
    assert read_backups(path) == [b"first", b"second", b"first"]


@pytest.mark.usefixtures("unwritable_state_directory")
def test_save_with_failing_backup_writes_file_and_logs_error(tmp_path, caplog):
    path = tmp_path / "sheet"
    save_with_backups(path, b"new")
    assert path.read_bytes() == b"new"
    assert caplog.record_tuples == [
        ("haversack.storage.backups", logging.ERROR, f"Failed to create a backup of {path}")
    ]
