"""Build the bundle in dist/haversack, or the bundle and then a .deb from it in dist."""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from xml.etree import ElementTree

from assets import ICON_PATH, ROOT, render_icon

from haversack import __version__
from haversack.cli import COMMANDS

BUILD_DIRECTORY = ROOT / "build"
DIST_DIRECTORY = ROOT / "dist"
LINUX_DIRECTORY = ROOT / "packaging/linux"
METAINFO_PATH = LINUX_DIRECTORY / "local.haversack.haversack.metainfo.xml"
MAINTAINER = os.environ.get("DEB_MAINTAINER", "The Haversack authors <haversack@haversack.invalid>")
CONTROL_TEMPLATE = """\
Package: haversack
Version: {version}
Architecture: {architecture}
Maintainer: {maintainer}
Installed-Size: {size}
Depends: {depends}
Section: misc
Priority: optional
Description: inventory sheet for tabletop games
 Haversack keeps track of what a character or a party carries, with slots,
 a live load bar and a page to print. It brings its own Python and Qt.
"""


def run_command(*command: str | Path, cwd: Path = ROOT) -> str:
    result = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(result.returncode)
    return result.stdout.strip()


def write_file(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def build_bundle() -> Path:
    run_command(
        sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", "packaging/haversack.spec"
    )
    return DIST_DIRECTORY / ("Haversack.app" if sys.platform == "darwin" else "haversack")


def build_deb() -> Path:
    build_directory = BUILD_DIRECTORY / "deb"
    shutil.rmtree(build_directory, ignore_errors=True)
    package_root = build_directory / "debian/haversack"
    bundle_directory = package_root / "usr/lib/haversack"
    # The libraries that the bundle copied from the system become package dependencies instead.
    shutil.copytree(
        build_bundle(), bundle_directory, symlinks=True, ignore=shutil.ignore_patterns("libxcb*", "libffi*")
    )
    for library in bundle_directory.rglob("*.so*"):
        # Some builds of Python have their installation directory as an absolute RPATH.
        if not library.is_symlink() and run_command("patchelf", "--print-rpath", library).startswith("/"):
            run_command("patchelf", "--remove-rpath", library)
    (package_root / "usr/bin").mkdir()
    (package_root / "usr/bin/haversack").symlink_to("../lib/haversack/haversack")
    add_desktop_files(package_root / "usr/share")
    add_documents(package_root / "usr/share/doc/haversack", bundle_directory / "licences")
    write_file(
        package_root / "usr/share/man/man1/haversack.1.gz", build_man_page(bundle_directory / "haversack").encode()
    )

    files = [path for path in package_root.rglob("*") if path.is_file() and not path.is_symlink()]
    for path in files:
        path.chmod(0o755 if path == bundle_directory / "haversack" else 0o644)
    architecture = run_command("dpkg", "--print-architecture")
    control = CONTROL_TEMPLATE.format(
        version=__version__,
        architecture=architecture,
        maintainer=MAINTAINER,
        size=sum(path.stat().st_size for path in files) // 1024,
        depends=compute_dependencies(build_directory, package_root, bundle_directory),
    )
    write_file(package_root / "DEBIAN/control", control.encode())
    write_file(
        package_root / "DEBIAN/md5sums",
        f"{run_command('md5sum', *(path.relative_to(package_root) for path in files), cwd=package_root)}\n".encode(),
    )
    package = DIST_DIRECTORY / f"haversack_{__version__}_{architecture}.deb"
    run_command("dpkg-deb", "--root-owner-group", "-Zxz", "--build", package_root, package)
    return package


def add_desktop_files(share_directory: Path) -> None:
    for source, target in {
        LINUX_DIRECTORY / "haversack.desktop": "applications/haversack.desktop",
        LINUX_DIRECTORY / "haversack.xml": "mime/packages/haversack.xml",
        LINUX_DIRECTORY / "lintian-overrides": "lintian/overrides/haversack",
        METAINFO_PATH: f"metainfo/{METAINFO_PATH.name}",
        ICON_PATH: "icons/hicolor/scalable/apps/haversack.svg",
    }.items():
        write_file(share_directory / target, source.read_bytes())
    for size in (16, 24, 32, 48, 64, 128, 256):
        render_icon(share_directory / f"icons/hicolor/{size}x{size}/apps/haversack.png", size)


def add_documents(output_directory: Path, licence_directory: Path) -> None:
    reference = (
        "The full texts are in /usr/lib/haversack/licences. See also LGPL-3, GPL-3 and Apache-2.0 in\n"
        "/usr/share/common-licenses.\n"
    )
    texts = [(licence_directory / name).read_bytes() for name in ("LICENSE", "credits.txt")]
    write_file(output_directory / "copyright", b"\n\n".join([*texts, reference.encode()]))
    release_date = datetime.fromisoformat(ElementTree.parse(METAINFO_PATH).find("releases/release").get("date"))
    signature = f"{MAINTAINER}  {format_datetime(release_date.replace(tzinfo=UTC))}"
    changelog = f"haversack ({__version__}) unstable; urgency=medium\n\n  * Release {__version__}.\n\n -- {signature}\n"
    write_file(output_directory / "changelog.gz", changelog.encode())


def build_man_page(command: Path) -> str:
    help_text = "\n\n".join(run_command(command, *name.split(), "--help") for name in ("", *COMMANDS)).replace(
        "-", r"\-"
    )
    return (
        f'.TH HAVERSACK 1 "" "Haversack {__version__}"\n'
        ".SH NAME\nhaversack \\- an inventory sheet for tabletop games\n"
        f".SH DESCRIPTION\n.nf\n{help_text}\n.fi\n"
    )


def compute_dependencies(build_directory: Path, package_root: Path, bundle_directory: Path) -> str:
    # Qt loads its GTK theme only on a desktop that already has GTK.
    libraries = [
        path for path in bundle_directory.rglob("*.so*") if not path.is_symlink() and path.name != "libqgtk3.so"
    ]
    write_file(build_directory / "debian/control", b"Source: haversack\n\nPackage: haversack\nArchitecture: any\n")
    (package_root / "DEBIAN").mkdir()  # marks the package root, so that dpkg-shlibdeps ignores the bundled libraries
    options = ["-O", "--warnings=0", f"-l{bundle_directory / '_internal'}"]
    return run_command(
        "dpkg-shlibdeps", *options, bundle_directory / "haversack", *libraries, cwd=build_directory
    ).removeprefix("shlibs:Depends=")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["bundle", "deb"])
    target = parser.parse_args().target
    if target == "deb" and not (shutil.which("dpkg-shlibdeps") and shutil.which("patchelf")):
        sys.exit("A .deb is built on Debian or Ubuntu, with dpkg-dev and patchelf installed.")
    os.umask(0o022)
    print(build_deb() if target == "deb" else build_bundle())
