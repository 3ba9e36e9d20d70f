"""The migration chain. Each `format-N` directory holds files that a release wrote; they must never change."""

import hashlib
import json
from copy import deepcopy
from pathlib import Path

import pytest

from haversack.core.file_errors import NewerFormatError
from haversack.model.sheet import FORMAT_VERSION
from haversack.presentation.load import format_load_total
from haversack.storage.migrations import MIGRATIONS, migrate_document
from haversack.storage.sheet_file import load_sheet, serialise_sheet
from tests.factories import get_report

FIXTURE_ROOT = Path(__file__).parent
FIXTURE_NAMES = sorted(path.relative_to(FIXTURE_ROOT).as_posix() for path in FIXTURE_ROOT.glob("format-*/*"))
FIXTURE_DIGESTS = {
    "format-2/load-points.haversack": "5b9884c55e50c8315312b301d98b1e6b1047d2392c9d2bbdfeb33f4e6c8f826c",
    "format-2/characters.haversack": "ff94fcd9d809e26199b6cadb6a8877003fe2962d9d9889cea315c38eebdb3400",
    "format-2/party.haversack": "2866b701028a2b3c7bf6f1e5f038a38d39e208d7e181b089ba9a51c6649fcbd3",
    "format-1/load-points.haversack": "249793d93ee088f0eb48763c0b6463b2a174c788449567aabde86b8f7a4d6001",
    "format-1/party.haversack": "16919e4fe54504f58587aaf2020153213c3e550b95347ecb80d713ee3c40e2d0",
    "format-1/slots.haversack": "38fd47ac49abf2b50e4e77dfa1c0c9275d759b2e65c94b85f4e8c29c69e323fe",
}


def collect_leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {(path, value)}
    children = value.items() if isinstance(value, dict) else enumerate(value)
    return {leaf for key, child in children for leaf in collect_leaves(child, (*path, key))}


def make_migration(name):
    """Return a stand-in migration that records its name and the format that it received."""
    return lambda document: document | {"steps": [*document["steps"], (name, document["format"])]}


STAND_IN_MIGRATIONS = (make_migration("first"), make_migration("second"))


def test_migration_chain_ends_at_current_format():
    assert len(MIGRATIONS) + 1 == FORMAT_VERSION


def test_fixtures_cover_every_format():
    expected = {f"format-{version}" for version in range(1, FORMAT_VERSION + 1)}
    assert {name.partition("/")[0] for name in FIXTURE_NAMES} == expected


def test_fixtures_match_pinned_digests():
    digests = {name: hashlib.sha256((FIXTURE_ROOT / name).read_bytes()).hexdigest() for name in FIXTURE_NAMES}
    assert digests == FIXTURE_DIGESTS


@pytest.mark.parametrize("name", FIXTURE_NAMES)
def test_released_sheet_migrates_and_opens_without_loss(name):
    path = FIXTURE_ROOT / name
    document = json.loads(path.read_bytes())
    assert path.parent.name == f"format-{document['format']}"
    migrated, loaded = migrate_document(document), load_sheet(path)
    assert document == json.loads(path.read_bytes()), "a migration mutated its argument"
    assert migrated["format"] == FORMAT_VERSION
    assert not loaded.repairs
    assert collect_leaves(migrated) <= collect_leaves(json.loads(serialise_sheet(loaded.sheet)))


@pytest.mark.parametrize(
    ("name", "load", "level"),
    [("slots", "12", "Encumbered"), ("load-points", "36.32", "No load"), ("party", "21", "Stuck")],
)
def test_format_1_sheet_keeps_its_load_and_level(name, load, level):
    report = get_report(load_sheet(FIXTURE_ROOT / "format-1" / f"{name}.haversack").sheet)
    assert (format_load_total(report), report.level.name) == (load, level)


@pytest.mark.parametrize(
    ("version", "expected_steps"), [(1, [("first", 1), ("second", 2)]), (2, [("second", 2)]), (3, [])]
)
def test_migrate_document_applies_remaining_migrations_in_order(version, expected_steps):
    migrated = migrate_document({"format": version, "steps": []}, STAND_IN_MIGRATIONS)
    assert migrated == {"format": 3, "steps": expected_steps}


@pytest.mark.parametrize("migrations", [STAND_IN_MIGRATIONS, (lambda document: document,)], ids=["copying", "identity"])
def test_migrate_document_does_not_mutate_its_argument(migrations):
    document = {"format": 1, "steps": []}
    original = deepcopy(document)
    assert migrate_document(document, migrations)["format"] == len(migrations) + 1
    assert document == original


def test_migrate_document_with_newer_format_raises():
    with pytest.raises(NewerFormatError) as caught:
        migrate_document({"format": 4, "steps": []}, STAND_IN_MIGRATIONS)
    assert caught.value.version == 4


@pytest.mark.parametrize("version", [0, -1])
def test_migrate_document_with_invalid_format_applies_no_migration(version):
    assert migrate_document({"format": version, "steps": []}, STAND_IN_MIGRATIONS) == {"format": version, "steps": []}


@pytest.mark.parametrize(
    ("name", "character_id", "check_id", "expected"),
    [
        ("characters", 1, "athletics", (6, "disadvantage")),
        ("characters", 2, "spell_attack", (6, "normal")),
        ("load-points", 1, "climbing", (50, "normal")),
    ],
)
def test_format_2_sheet_keeps_its_rolls(name, character_id, check_id, expected):
    sheet = load_sheet(FIXTURE_ROOT / "format-2" / f"{name}.haversack").sheet
    check = get_report(sheet, character_id).stats.checks[check_id]
    assert (check.total_bonus, check.mode) == expected
