# The PyInstaller spec for Linux, Windows and macOS. packaging/build.py runs it.
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

sys.path.insert(0, SPECPATH)
from assets import ROOT, collect_licences, render_icon

from haversack import __version__

IS_LINUX, IS_WINDOWS, IS_MACOS = (sys.platform == name for name in ("linux", "win32", "darwin"))
BUILD_DIRECTORY = Path(workpath)
FONT_PACKAGES = ["fontpkg_alegreya_sans", "fontpkg_fira_sans"]
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "qtawesome", "qtpy", "haversack.resources"),
    *("ssl", "_ssl", "_hashlib", "_uuid", "bz2", "_bz2", "lzma", "_lzma", "readline", "tkinter", "unittest", "pydoc"),
    # Optional imports of our dependencies, which a development environment would satisfy.
    *("hypothesis", "mypy", "pydantic.mypy", "pytest", "rich", "setuptools"),
    *("PIL", "lxml", "numpy", "pandas"),
]
UNUSED_QT_PATTERN = re.compile(
    r"Qt6?(Qml|Quick|VirtualKeyboard|Network|Pdf|EglF|WlShell)|opengl32sw|/translations/"
    r"|/plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)"
    r"|/imageformats/(lib)?q(icns|pdf|tga|tiff|wbmp)|virtualkeyboard"
    r"|/wayland-shell-integration/(?!libxdg-shell)|/wayland-graphics-integration-client/.*-server"
)


def collect_package_data(package, *patterns):
    directory = Path(find_spec(package).origin).parent
    paths = [
        path for pattern in patterns for path in directory.glob(pattern) if path.is_file() and path.suffix != ".pyc"
    ]
    if not paths:
        sys.exit(f"{package} has no file that matches {patterns}.")
    return [(str(path), str(Path(*package.split("."), path.parent.relative_to(directory)))) for path in paths]


analysis = Analysis(
    [str(ROOT / "src/haversack/__main__.py")],
    pathex=[str(ROOT / "src")],
    # Static analysis cannot follow import_module, which loads the exporters, and may miss lazy imports.
    hiddenimports=[*collect_submodules("haversack", filter=lambda name: name not in UNUSED_MODULES), *FONT_PACKAGES],
    datas=[
        *collect_package_data("haversack.resources", "**/*"),
        *collect_package_data("qtawesome", "fonts/materialdesignicons6-*"),
        *(
            file
            for font in FONT_PACKAGES
            for file in collect_package_data(font, "files/*-Regular.*", "files/*-Medium.*", "files/*-Bold.*")
        ),
    ],
    excludes=UNUSED_MODULES,
)
if IS_LINUX:
    # Graphics, font and printing libraries must match the desktop that they run on. These few are often absent.
    xcb_libraries = ["cursor", "icccm", "image", "keysyms", "render-util", "shape", "util", "xkb"]
    analysis.exclude_system_libraries(["libffi.*", *(f"libxcb-{name}.*" for name in xcb_libraries)])
binaries, datas = (
    [entry for entry in entries if not UNUSED_QT_PATTERN.search(Path(entry[0]).as_posix())]
    for entries in (analysis.binaries, analysis.datas)
)
sources = [source for _, source, _ in (*analysis.scripts, *analysis.pure, *binaries, *datas) if source]
collect_licences(BUILD_DIRECTORY / "licences", sources)

icon = None
if not IS_LINUX:
    icon = str(
        render_icon(BUILD_DIRECTORY / "haversack.ico", 256)
        if IS_WINDOWS
        else render_icon(BUILD_DIRECTORY / "haversack.icns", 1024)
    )
archive = PYZ(analysis.pure)
# A Windows program without a console cannot print, so the commands get a second executable.
console_flags = {"haversack": False, "haversack-cli": True} if IS_WINDOWS else {"haversack": False}
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in console_flags.items()
]
if IS_MACOS:
    datas += Tree(str(BUILD_DIRECTORY / "licences"), prefix="licences")  # inside the app, before it is signed
collection = COLLECT(*executables, binaries, datas, name="haversack", strip=IS_LINUX, upx=False)

if IS_MACOS:
    SHEET_TYPE_ID = "local.haversack.sheet"
    BUNDLE(
        collection,
        name="Haversack.app",
        icon=icon,
        bundle_identifier="local.haversack.haversack",
        version=__version__,
        info_plist={
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Haversack inventory sheet",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [SHEET_TYPE_ID],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": SHEET_TYPE_ID,
                    "UTTypeDescription": "Haversack inventory sheet",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": ["haversack"],
                        "public.mime-type": ["application/x-haversack"],
                    },
                }
            ],
        },
    )
else:
    shutil.copytree(BUILD_DIRECTORY / "licences", Path(collection.name, "licences"))
if IS_WINDOWS:
    shutil.copy(ROOT / "packaging/windows/associate.cmd", collection.name)
