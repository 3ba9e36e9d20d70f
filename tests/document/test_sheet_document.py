import pytest

from haversack.core.file_errors import SheetTooLargeError
from haversack.document.change_set import FULL_CHANGE, Aspect, CharacterChange
from haversack.engine.character import buy_slot, set_speed
from haversack.engine.errors import NoLockedSlotError, StaleEditError
from haversack.engine.inventory.edits import add_stacks
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from tests.factories import make_sheet, make_stack


@pytest.fixture
def change_sets(document):
    """The payloads of `document.changed`."""
    payloads = []
    document.changed.connect(payloads.append)
    return payloads


def apply_speed(document, speed, merge_key=None):
    return document.apply(lambda sheet: set_speed(sheet, 1, speed), merge_key)


def get_speed(document):
    return document.sheet.get_character(1).speed


def test_apply_with_changing_edit_adds_one_labelled_undo_step(document):
    result = apply_speed(document, 25)
    assert document.sheet is result.sheet
    assert document.is_modified
    assert (document.undo_stack.count(), document.undo_stack.text(0)) == (1, "Set speed to 25 ft")


def test_apply_undo_and_redo_each_emit_changed_once(document, change_sets):
    steps = [lambda: apply_speed(document, 25), document.undo_stack.undo, document.undo_stack.redo]
    for step, expected_speed in zip(steps, [25, 30, 25], strict=True):
        change_sets.clear()
        step()
        assert [dict(change_set.characters) for change_set in change_sets] == [{1: CharacterChange(Aspect.STATS)}]
        assert get_speed(document) == expected_speed


def test_apply_with_no_op_edit_returns_none_and_emits_nothing(document, change_sets):
    assert apply_speed(document, 30) is None
    assert (change_sets, document.undo_stack.count(), document.is_modified) == ([], 0, False)


def test_apply_with_result_of_older_snapshot_raises_stale_edit_error(document, change_sets):
    stale_result = set_speed(document.sheet, 1, 10)
    apply_speed(document, 25)
    with pytest.raises(StaleEditError):
        document.apply(lambda _sheet: stale_result)
    assert (get_speed(document), document.undo_stack.count(), len(change_sets)) == (25, 1, 1)


@pytest.mark.parametrize(
    ("edit", "error_type"),
    [
        (lambda sheet: buy_slot(sheet, 1), NoLockedSlotError),
        (
            lambda sheet: add_stacks(
                sheet, 1, [make_stack(f"{n}", place="stash", notes="x" * 20_000) for n in range(1_000)]
            ),
            SheetTooLargeError,
        ),
    ],
    ids=["edit error", "file size limit"],
)
def test_apply_with_rejected_edit_leaves_document_unchanged(document, change_sets, edit, error_type):
    before = document.sheet
    with pytest.raises(error_type):
        document.apply(edit)
    assert document.sheet is before
    assert (change_sets, document.undo_stack.count()) == ([], 0)


@pytest.mark.parametrize(
    ("merge_keys", "expected_steps"),
    [(["a", "a", "a"], 1), (["a", "a", "b"], 2), (["a", "b", "a"], 3), (["a", None, "a"], 3), ([None] * 3, 3)],
)
def test_apply_merges_only_consecutive_edits_with_equal_merge_key(document, change_sets, merge_keys, expected_steps):
    for speed, merge_key in enumerate(merge_keys, 1):
        apply_speed(document, speed, merge_key)
    assert (document.undo_stack.count(), len(change_sets)) == (expected_steps, 3)
    document.undo_stack.setIndex(0)
    assert get_speed(document) == 30
    document.undo_stack.setIndex(expected_steps)
    assert get_speed(document) == 3


def test_apply_with_equal_merge_key_after_save_marks_document_modified(document):
    apply_speed(document, 1, "speed")
    document.undo_stack.setClean()
    apply_speed(document, 2, "speed")
    assert (document.is_modified, document.undo_stack.count()) == (True, 2)


def test_undo_label_with_ampersand_is_escaped_for_menus_only(document):
    document.apply(lambda sheet: add_stacks(sheet, 1, [make_stack("Flint & steel")]))
    assert (document.undo_stack.text(0), document.undo_stack.undoText()) == ("Add Flint & steel", "Add Flint && steel")


def test_get_report_after_edit_rebuilds_only_edited_character(document):
    document.apply(lambda sheet: add_member(sheet, MemberKind.MULE))
    mule_report = document.get_report(2)
    assert document.get_report(1).speed.value == 30
    apply_speed(document, 25)
    assert document.get_report(1).speed.value == 25
    assert document.get_report(2) is mule_report


@pytest.mark.parametrize("is_modified", [False, True])
def test_reset_clears_undo_stack_and_emits_one_full_change(document, change_sets, is_modified):
    apply_speed(document, 25)
    change_sets.clear()
    document.reset(make_sheet(name="Osric"), is_modified=is_modified)
    assert [(change_set.is_reset, dict(change_set.characters)) for change_set in change_sets] == [
        (True, {1: FULL_CHANGE})
    ]
    assert (document.undo_stack.count(), document.is_modified) == (0, is_modified)
    assert document.get_report(1).character.name == "Osric"
