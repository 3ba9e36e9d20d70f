import logging
from pathlib import Path

import pytest

from haversack.core.file_errors import FileOperation
from haversack.document.recovery_files import RecoveryWriter, find_recovery_files, get_recovery_directory
from haversack.engine.character import set_speed
from haversack.storage.sheet_file import load_sheet, serialise_sheet


@pytest.fixture
def writer(binding):
    writer = RecoveryWriter(binding)
    yield writer
    writer.delete_file()


def modify_document(document, speed=25):
    document.apply(lambda sheet: set_speed(sheet, 1, speed))


def list_recovery_paths():
    return list(get_recovery_directory().glob("*.recovery"))


def simulate_crash(writer):
    """Leave the current recovery file without a lock, as a killed process does. Return its path."""
    assert writer.write_synchronously()
    (path,) = list_recovery_paths()
    data = path.read_bytes()
    writer.delete_file()
    orphan_path = path.with_stem("orphan")
    orphan_path.write_bytes(data)
    return orphan_path


def test_write_synchronously_with_unmodified_document_writes_nothing(writer):
    assert writer.write_synchronously()
    assert list_recovery_paths() == []


@pytest.mark.usefixtures("writer")
def test_writer_after_each_edit_writes_current_sheet(document, qtbot):
    for speed in (25, 20):
        modify_document(document, speed)
        qtbot.waitUntil(
            lambda: any(path.read_bytes().endswith(serialise_sheet(document.sheet)) for path in list_recovery_paths())
        )
    assert len(list_recovery_paths()) == 1


@pytest.mark.parametrize("operation", ["save", "undo"])
def test_writer_when_document_becomes_unmodified_deletes_file_and_lock(writer, binding, document, operation):
    modify_document(document)
    writer.write_synchronously()
    assert len(list_recovery_paths()) == 1
    binding.save_sheet(binding.path) if operation == "save" else document.undo_stack.undo()
    assert list(get_recovery_directory().iterdir()) == []


def test_find_recovery_files_with_running_writer_skips_its_file(writer, document):
    modify_document(document)
    writer.write_synchronously()
    assert (list(find_recovery_files()), len(list_recovery_paths())) == ([], 1)


def test_find_recovery_files_after_crash_returns_sheet_path_and_digest(writer, binding, document):
    modify_document(document)
    simulate_crash(writer)
    (found,) = find_recovery_files()
    assert (found.sheet, found.sheet_path, found.base_digest) == (document.sheet, binding.path, binding.base_digest)
    found.delete_file()
    assert list(get_recovery_directory().iterdir()) == []


def test_find_recovery_files_with_contents_already_saved_deletes_file(writer, document, sheet_path):
    modify_document(document)
    orphan_path = simulate_crash(writer)
    sheet_path.write_bytes(serialise_sheet(document.sheet))
    assert (list(find_recovery_files()), orphan_path.exists()) == ([], False)


def test_find_recovery_files_with_corrupt_file_logs_and_keeps_it(writer, document, caplog):
    modify_document(document)
    orphan_path = simulate_crash(writer)
    orphan_path.write_bytes(orphan_path.read_bytes()[:-100])
    (kept_path,) = find_recovery_files()
    assert (kept_path.exists(), list(find_recovery_files())) == (True, [])
    assert caplog.messages == [f"Keeping the unreadable recovery file {orphan_path}"]


@pytest.mark.usefixtures("unwritable_state_directory")
def test_write_synchronously_with_unwritable_directory_logs_and_emits_error(writer, document, caplog, qtbot):
    modify_document(document)
    with qtbot.waitSignal(writer.write_failed) as signal:
        assert not writer.write_synchronously()
    assert signal.args[0].operation is FileOperation.SAVE_RECOVERY
    record = caplog.records[-1]
    assert (record.name, record.levelno) == ("haversack.document.recovery_files", logging.ERROR)
    assert record.getMessage().startswith("Failed to write the recovery file")


@pytest.mark.parametrize("name", ["slots", "load-points", "party"])
def test_find_recovery_files_with_format_1_file_returns_migrated_sheet(name):
    fixture_path = Path(__file__).parents[1] / "storage" / "format-1" / f"{name}.haversack"
    get_recovery_directory().mkdir(parents=True, exist_ok=True)
    (get_recovery_directory() / "old.recovery").write_bytes(b'["", ""]\n' + fixture_path.read_bytes())
    (found,) = find_recovery_files()
    found.delete_file()
    assert found.sheet == load_sheet(fixture_path).sheet
