"""Build-time assets: rendered icons and collected licence texts."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ROOT = Path(__file__).resolve().parent.parent
ICON_PATH = ROOT / "resources/icons/haversack.svg"
# The PySide6 and QtAwesome wheels lack the texts of Qt's and the icon font's licences.
COMMON_LICENCE_DIRECTORY = Path(os.environ.get("COMMON_LICENSES", "/usr/share/common-licenses"))


def render_icon(path: Path, size: int) -> Path:
    """Render the application icon at `size` pixels. The suffix of `path` selects .png, .ico or .icns."""
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON_PATH)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        sys.exit(f"Cannot write {path}.")
    return path


def collect_licences(output_directory: Path, sources: Iterable[str]) -> None:
    """Replace `output_directory` with the credits and the licences of the packages that own `sources`."""
    bundled_paths = {Path(source).resolve() for source in sources}
    python_licences = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")]
    licence_paths = {
        ".": [ROOT / "LICENSE", ROOT / "resources/credits.txt"],
        "Python": [next((path for path in python_licences if path.exists()), python_licences[0])],
        "Qt": [
            ROOT / "packaging/qt-notice.txt",
            COMMON_LICENCE_DIRECTORY / "LGPL-3",
            COMMON_LICENCE_DIRECTORY / "GPL-3",
        ],
        "ICU": sorted(Path("/usr/share/doc").glob("libicu[0-9]*/copyright"))[-1:],
        "Material-Design-Icons": [COMMON_LICENCE_DIRECTORY / "Apache-2.0"],
    }
    for package in metadata.distributions():
        files = [Path(file.locate()).resolve() for file in package.files or ()]
        if package.name != "haversack" and bundled_paths.intersection(files):
            licence_paths[package.name] = [file for file in files if re.match(r"LICEN[CS]E|COPYING|NOTICE", file.name)]
    for package in _find_debian_packages(bundled_paths):
        licence_paths[package] = [Path("/usr/share/doc", package, "copyright")]
    shutil.rmtree(output_directory, ignore_errors=True)
    for name, paths in licence_paths.items():
        for path in paths:
            if not path.exists():
                sys.exit(f"The licence text {path} is missing. See docs/releasing.md.")
            (output_directory / name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, output_directory / name / path.name)


def _find_debian_packages(files: set[Path]) -> set[str]:
    patterns = [f"*/{file.name}" for file in files if file.is_relative_to("/usr/lib") and ".so." in file.name]
    if not patterns or not shutil.which("dpkg-query"):
        return set()
    output = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    return {line.partition(":")[0] for line in output.splitlines()}
