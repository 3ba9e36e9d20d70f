"""The contents of the wheel, and the consistency of the desktop integration files."""

import os
import shutil
import subprocess
import zipfile
from configparser import ConfigParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from haversack import __version__
from haversack.storage.sheet_file import SHEET_SUFFIX

ROOT = Path(__file__).parent.parent
LINUX = ROOT / "packaging/linux"
(DESKTOP,) = LINUX.glob("*.desktop")
(METAINFO,) = LINUX.glob("*.metainfo.xml")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The wheel's files by name. It is built from a copy, because setuptools would include stale build output."""
    source_directory = tmp_path_factory.mktemp("source")
    for directory in ("src", "resources"):
        shutil.copytree(ROOT / directory, source_directory / directory, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source_directory)
    subprocess.run([os.environ.get("UV", "uv"), "build", "--quiet", "--wheel"], cwd=source_directory, check=True)
    with zipfile.ZipFile(next(source_directory.glob("dist/*.whl"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def desktop_entry():
    parser = ConfigParser(interpolation=None)
    parser.read(DESKTOP, encoding="utf-8")
    return parser["Desktop Entry"]


def test_wheel_contains_every_module_and_resource(wheel):
    expected = {
        f"{package}/{path.relative_to(ROOT / directory).as_posix()}"
        for directory, package in {"src/haversack": "haversack", "resources": "haversack/resources"}.items()
        for path in (ROOT / directory).rglob("*")
        if path.is_file() and path.parent.name != "__pycache__" and not path.name.startswith(".")
    }
    assert {name for name in wheel if ".dist-info/" not in name} == expected


def test_wheel_contains_licence_and_desktop_entry_command(wheel, desktop_entry):
    info = f"haversack-{__version__}.dist-info"
    assert wheel[f"{info}/licenses/LICENSE"].startswith(b"MIT License")
    command, argument = desktop_entry["Exec"].split()
    assert f"{command} = haversack.cli:run" in wheel[f"{info}/entry_points.txt"].decode()
    assert argument == "%f"  # the window takes one file


def test_desktop_entry_matches_application_names(desktop_entry):
    source = (ROOT / "src/haversack/ui/application.py").read_text("utf-8")
    assert f'setDesktopFileName("{DESKTOP.stem}")' in source
    assert f'setApplicationName("{desktop_entry["StartupWMClass"]}")' in source
    assert (ROOT / f"resources/icons/{desktop_entry['Icon']}.svg").exists()


def test_mime_type_matches_sheet_suffix_and_desktop_entry(desktop_entry):
    (mime,) = ElementTree.parse(LINUX / "haversack.xml").getroot()
    assert mime.find("{*}glob").get("pattern") == f"*{SHEET_SUFFIX}"
    assert mime.find("{*}icon").get("name") == desktop_entry["Icon"]
    assert desktop_entry["MimeType"] == f"{mime.get('type')};"


def test_appstream_metadata_matches_desktop_entry_and_version(desktop_entry):
    component = ElementTree.parse(METAINFO)
    assert METAINFO.name == f"{component.findtext('id')}.metainfo.xml"
    assert component.findtext("launchable") == DESKTOP.name
    assert (component.findtext("name"), component.findtext("summary")) == (
        desktop_entry["Name"],
        desktop_entry["Comment"],
    )
    assert component.findtext("provides/binary") == desktop_entry["Exec"].split()[0]
    assert f"{component.findtext('provides/mediatype')};" == desktop_entry["MimeType"]
    assert component.find("releases/release").get("version") == __version__
