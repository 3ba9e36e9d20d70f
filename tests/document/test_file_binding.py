import pytest

from haversack.core.file_errors import ExternalChangeError, FileLockedError, FileOperationError, TruncatedJsonError
from haversack.document.file_binding import FileBinding
from haversack.document.file_lock import acquire_sheet_lock
from haversack.document.sheet_document import SheetDocument
from haversack.engine.character import set_speed
from haversack.storage.backups import list_backups
from haversack.storage.files import write_atomic
from haversack.storage.sheet_file import load_sheet, serialise_sheet
from tests.factories import make_sheet

EXTERNAL_SHEET = make_sheet(name="Osric")
EXTERNAL_DATA = serialise_sheet(EXTERNAL_SHEET)


def modify_document(document):
    document.apply(lambda sheet: set_speed(sheet, 1, 25))


def test_attach_loaded_with_repairs_marks_document_modified(binding, document, sheet_path):
    assert (binding.path, document.is_modified) == (sheet_path, False)
    sheet_path.write_bytes(sheet_path.read_bytes().replace(b'"place": 6', b'"place": 99'))
    binding.attach_loaded(load_sheet(sheet_path))
    assert document.is_modified


def test_attach_loaded_with_locked_file_raises_until_released(binding, sheet_path):
    other_document = SheetDocument(EXTERNAL_SHEET)
    other_binding = FileBinding(other_document)
    with pytest.raises(FileLockedError) as caught:
        other_binding.attach_loaded(load_sheet(sheet_path))
    assert (caught.value.path, other_binding.path, other_document.sheet) == (sheet_path, None, EXTERNAL_SHEET)
    binding.release_file()
    other_binding.attach_loaded(load_sheet(sheet_path))
    assert other_binding.is_bound_to(sheet_path)
    other_binding.release_file()


def test_save_sheet_writes_file_backs_up_both_versions_and_clears_modified(binding, document, sheet_path):
    old_data = sheet_path.read_bytes()
    modify_document(document)
    binding.save_sheet(sheet_path)
    assert (load_sheet(sheet_path).sheet, document.is_modified) == (document.sheet, False)
    assert [backup.path.read_bytes() for backup in list_backups(sheet_path)] == [sheet_path.read_bytes(), old_data]


def test_save_sheet_to_new_path_moves_binding_and_lock(binding, sheet_path, qtbot):
    new_path = sheet_path.with_stem("copy")
    with qtbot.waitSignal(binding.path_changed):
        binding.save_sheet(new_path)
    assert binding.path == new_path
    assert acquire_sheet_lock(new_path) is None
    assert acquire_sheet_lock(sheet_path).isLocked()


def test_save_sheet_to_missing_directory_keeps_binding_and_modified_state(binding, document, sheet_path):
    modify_document(document)
    with pytest.raises(FileOperationError) as caught:
        binding.save_sheet(sheet_path.parent / "missing" / sheet_path.name)
    assert caught.value.missing_directory == sheet_path.parent / "missing"
    assert (binding.path, document.is_modified) == (sheet_path, True)
    assert acquire_sheet_lock(sheet_path) is None


def test_save_sheet_after_external_change_raises_until_overwrite_is_allowed(binding, document, sheet_path):
    sheet_path.write_bytes(EXTERNAL_DATA)
    with pytest.raises(ExternalChangeError):
        binding.save_sheet(sheet_path)
    assert sheet_path.read_bytes() == EXTERNAL_DATA
    binding.allow_overwrite()
    binding.save_sheet(sheet_path)
    assert load_sheet(sheet_path).sheet == document.sheet != EXTERNAL_SHEET


def test_save_sheet_after_file_deletion_recreates_file(binding, document, sheet_path):
    sheet_path.unlink()
    binding.save_sheet(sheet_path)
    assert load_sheet(sheet_path).sheet == document.sheet


def test_external_change_with_unmodified_document_reloads_as_undo_step(binding, document, sheet_path, qtbot):
    before = document.sheet
    with qtbot.waitSignal(binding.reloaded):
        write_atomic(sheet_path, EXTERNAL_DATA)
    assert (document.sheet, document.is_modified) == (EXTERNAL_SHEET, False)
    document.undo_stack.undo()
    assert (document.sheet, document.is_modified) == (before, True)


def test_external_change_with_modified_document_reports_conflict(binding, document, sheet_path, qtbot):
    modify_document(document)
    before = document.sheet
    with qtbot.waitSignal(binding.conflict_detected):
        write_atomic(sheet_path, EXTERNAL_DATA)
    assert document.sheet is before


def test_external_corruption_reports_error_and_marks_document_modified(binding, document, sheet_path, qtbot):
    before = document.sheet
    with qtbot.waitSignal(binding.reload_failed) as signal:
        write_atomic(sheet_path, EXTERNAL_DATA[:100])
    assert isinstance(signal.args[0].cause, TruncatedJsonError)
    assert (document.sheet, document.is_modified) == (before, True)


def test_opening_a_file_keeps_an_earlier_version(binding, sheet_path):
    assert [backup.path.read_bytes() for backup in list_backups(sheet_path)] == [sheet_path.read_bytes()]
