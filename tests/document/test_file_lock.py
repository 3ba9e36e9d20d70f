import logging

import pytest

from haversack.document.file_lock import acquire_lock, acquire_sheet_lock


def test_acquire_sheet_lock_while_held_returns_none_until_released(tmp_path):
    lock = acquire_sheet_lock(tmp_path / "sheet")
    assert acquire_sheet_lock(tmp_path / "sheet") is None
    assert acquire_sheet_lock(tmp_path / "other").isLocked()
    lock.unlock()
    assert acquire_sheet_lock(tmp_path / "sheet").isLocked()


def test_acquire_lock_with_truncated_lock_file_succeeds(tmp_path):
    (tmp_path / "sheet.lock").touch()
    assert acquire_lock(tmp_path / "sheet.lock").isLocked()


@pytest.mark.usefixtures("unwritable_state_directory")
def test_acquire_sheet_lock_with_unwritable_directory_logs_and_does_not_block(tmp_path, caplog):
    assert acquire_sheet_lock(tmp_path / "sheet") is not None
    records = [(record.name, record.levelno) for record in caplog.records]
    assert records == [("haversack.document.file_lock", level) for level in (logging.ERROR, logging.WARNING)]
