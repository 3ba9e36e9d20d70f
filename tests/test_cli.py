import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from haversack import __version__
from haversack.cli import main
from haversack.storage.backups import list_backups
from haversack.storage.rule_files import BUILT_IN_RULE_IDS
from haversack.storage.sheet_file import serialise_sheet
from tests.factories import make_sheet
from tests.printing.characters import make_fighter
from tests.printing.poppler import extract_page_texts, requires_poppler, run_poppler
from tests.processes import run_haversack

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="requires Linux resource limits and X11")


@pytest.fixture(autouse=True)
def sheet_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "brenna.haversack"
    path.write_bytes(serialise_sheet(make_sheet("Backpack: rope, 120 gp", name="Brenna", strength=14)))
    return path


def test_show_with_json_option_prints_rules_coins_thresholds_and_items(capsys):
    assert main(["show", "brenna.haversack", "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    character = document["characters"][0]
    expected_item = {
        "name": "Rope",
        "kind": "gear",
        "quantity": 1,
        "weight": 10,
        "place": 6,
        "fetch": {"dc": 6, "rounds": 1},
    }
    assert (document["rules"], character["coins"], character["thresholds"]) == ("slots", {"gp": 120}, [3, 7, 14, 28])
    assert character["items"][0].items() >= expected_item.items()


def test_new_with_relocated_entry_prints_notice_to_stderr(capsys):
    Path("gear.csv").write_text("Item,Place\nRope,6\nLantern,6")
    assert main(["new", "a.haversack", "--from", "gear.csv"]) == 0
    assert capsys.readouterr() == ("", "Lantern went to slot 7. There was no room in slot 6.\n")


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("new brenna.haversack", "already exists. Add --force"),
        ("new a --rules gurps", "no rules called “gurps”"),
        ("new a --size enormous", "Size must be one of Tiny"),
        ("new a --speed -5", "speed must be at least 0"),
        ("new a --set luck=3", "nothing to set called “luck”"),
        ("new a --set strength=high", "strength must be a number"),
        ("new brenna.haversack --force --from missing.csv", "no such file"),
        ("show missing.haversack", "no such file"),
        ("show .", "that is a folder"),
        ("export brenna.haversack -o brenna.haversack", "must end in one of .pdf"),
        ("export brenna.haversack -o nowhere/a.csv", "folder nowhere is missing"),
        ("export brenna.haversack -o a.csv --blank", "can only be PDF or PNG"),
    ],
)
def test_command_with_error_prints_one_line_and_changes_no_file(arguments, expected_message, sheet_path, capsys):
    original_data = sheet_path.read_bytes()
    assert main(arguments.split()) == 1
    stdout, stderr = capsys.readouterr()
    assert (stdout, stderr.count("\n"), expected_message in stderr) == ("", 1, True), stderr
    assert (list(sheet_path.parent.iterdir()), sheet_path.read_bytes()) == ([sheet_path], original_data)


def test_new_with_force_backs_up_replaced_file(sheet_path):
    original_data = sheet_path.read_bytes()
    assert main(["new", sheet_path.name, "--force"]) == 0
    assert list_backups(sheet_path)[1].path.read_bytes() == original_data != sheet_path.read_bytes()


def test_command_with_invalid_arguments_exits_with_status_2():
    assert run_haversack("new").returncode == run_haversack("--frob").returncode == 2


def test_version_option_prints_version():
    assert run_haversack("--version").stdout == f"Haversack {__version__}\n"


def list_loaded_modules(*command_lines):
    """Run each command line through `main` in one new process, and return the names in its `sys.modules`."""
    script = (
        "import sys\nfrom haversack.cli import main\n"
        "assert not any(main(line.split()) for line in sys.argv[1:])\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    process = subprocess.run([sys.executable, "-c", script, *command_lines], capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    return process.stderr.splitlines()[-1].split()


def test_new_show_and_text_exports_do_not_import_qt():
    Path("gear.txt").write_text("3 torches")
    exports = [f"export a -o a.{suffix}" for suffix in ("csv", "md", "json", "txt")]
    assert "PySide6" not in list_loaded_modules("new a --from gear.txt", "show a", *exports)


def test_show_and_new_without_source_do_not_import_registries():
    modules = list_loaded_modules("new a", "show a", "show a --json")
    assert not {"haversack.formats.importers.registry", "haversack.formats.exporters.registry"} & set(modules)


@pytest.mark.parametrize("option", ["-h", "--help", "--he"])
def test_new_with_help_option_lists_rule_sets_and_importers(option, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit):
        main(["new", option])
    help_text = capsys.readouterr().out
    assert all(name in help_text for name in (*BUILT_IN_RULE_IDS, "Foundry VTT"))


@linux_only
def test_process_without_display_exports_pdf_and_reports_window_error():
    headless_environment = {
        name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name
    }
    assert run_haversack("export", "brenna.haversack", "-o", "a.pdf", env=headless_environment).stderr == ""
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
    process = run_haversack(env=headless_environment)
    assert (process.returncode, "no display" in process.stderr) == (1, True)


@linux_only
def test_window_with_unloadable_library_reports_library_name(tmp_path):
    (tmp_path / "libxcb-icccm.so.4").touch()
    process = run_haversack(
        env=os.environ | {"LD_LIBRARY_PATH": str(tmp_path), "QT_QPA_PLATFORM": "xcb", "DISPLAY": "none"}
    )
    assert process.returncode == 1
    assert "libxcb-icccm.so.4). On Debian or Ubuntu: sudo apt install" in process.stderr


@linux_only
@pytest.mark.parametrize("arguments", ["export brenna.haversack -o old.pdf", "new old.pdf --force"])
def test_write_over_file_size_limit_preserves_existing_file(arguments, tmp_path):
    Path("old.pdf").write_bytes(b"older")
    process = run_haversack(*arguments.split(), limits={"FSIZE": 2000})
    assert (process.returncode, process.stderr.splitlines()[-1].endswith("old.pdf: file too large.")) == (1, True)
    assert (Path("old.pdf").read_bytes(), len(list(tmp_path.iterdir()))) == (b"older", 2)


def serialise_with_character_field(field_json):
    return serialise_sheet(make_sheet()).replace(b'"id": 1', b'"id": 1, ' + field_json, 1)


_ENTRY = b'{"id": 1, "place": "stash", "quantity": 1, "item": {"name": "x"}}'
OVERSIZED_FILE_FACTORIES = {
    "limit of 20 MB": lambda: b" " * 20_000_001,
    "the limit is 5,000": lambda: serialise_with_character_field(b'"entries": [%s]' % b",".join([_ENTRY] * 5_001)),
    "the limit is 50": lambda: b'{"format": 1, "characters": [%s]}' % b",".join([b"{}"] * 51),
    "more than any sheet can": lambda: b"[%s{}]" % (b"{}," * 6_000_000),
    "holds more": lambda: b"[%s1]" % (b"[0.1]," * 3_000_000),
    "size must be at most": lambda: serialise_with_character_field(b'"size": 1e999999'),
    "far too large": lambda: serialise_with_character_field(b'"speed": ' + b"9" * 5_000_000),
    "portrait is longer": lambda: serialise_with_character_field(b'"portrait": "%s"' % (b"A" * 15_000_000)),
}


@linux_only
@pytest.mark.parametrize("expected_message", OVERSIZED_FILE_FACTORIES)
def test_show_of_oversized_file_reports_limit_within_1_gib_of_memory(expected_message):
    Path("huge").write_bytes(OVERSIZED_FILE_FACTORIES[expected_message]())
    process = run_haversack("show", "huge", limits={"AS": 2**30})
    assert (process.returncode, expected_message in process.stderr, process.stderr.count("\n")) == (1, True, 1), (
        process.stderr
    )


def test_show_without_json_prints_plain_text(capsys):
    assert main(["show", "brenna.haversack"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Brenna"
    assert any(line.startswith("  Slot 6: Rope") for line in lines)


def test_export_with_several_files_includes_all_in_argument_order():
    Path("pip.haversack").write_bytes(serialise_sheet(make_sheet(name="Pip")))
    assert main(["export", "pip.haversack", "brenna.haversack", "-o", "party.json"]) == 0
    characters = json.loads(Path("party.json").read_text("utf-8"))["characters"]
    assert [character["name"] for character in characters] == ["Pip", "Brenna"]


@requires_poppler
@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(("paper", "expected_size"), [("a4", "595 x 842"), ("Letter", "612 x 792")])
def test_export_with_paper_option_sets_page_size(paper, expected_size):
    assert main(["export", "brenna.haversack", "-o", "a.pdf", "--paper", paper]) == 0
    assert expected_size in run_poppler("pdfinfo", Path("a.pdf").read_bytes()).decode()


@pytest.mark.parametrize(
    ("column", "value", "expected"),
    [
        ("Weight each", "-99999999999", "cannot be negative"),
        ("Bulk", "99999999999", "at most 1,000,000,000"),
        ("Size", "99999999999", "at most 1,000,000,000"),
        ("Quantity", "99999999999", "at most 10,000,000"),
    ],
)
def test_limit_error_names_the_limit_that_applies(tmp_path, capsys, column, value, expected):
    (source := tmp_path / "gear.csv").write_text(f"Item,{column}\nRope,{value}\n")
    assert main(["new", str(tmp_path / "a.haversack"), "--from", str(source)]) == 1
    assert expected in capsys.readouterr().err


def test_oversized_rule_file_names_the_rule_file_limit(tmp_path, capsys):
    (rules := tmp_path / "rules.toml").write_bytes(b"#" * 21_000_000)
    assert main(["new", str(tmp_path / "a.haversack"), "--rules", str(rules)]) == 1
    assert "200 kB" in capsys.readouterr().err


@requires_poppler
@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(
    ("options", "expected_count"), [("", 2), ("--gear-only", 1), ("--blank", 2), ("--blank --gear-only", 1)]
)
def test_export_with_character_data_has_front_page_unless_gear_only(options, expected_count, sheet_path):
    sheet_path.write_bytes(serialise_sheet(make_fighter()))
    assert main(["export", "brenna.haversack", "-o", "a.pdf", *options.split()]) == 0
    assert len(extract_page_texts(Path("a.pdf").read_bytes())) == expected_count


def test_export_help_lists_formats_and_gear_only_option(capsys):
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    text = capsys.readouterr().out
    assert all(word in text for word in (".pdf", ".png", ".csv", ".md", ".json", ".txt", "--gear-only"))
