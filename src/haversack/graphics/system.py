"""Checks for what Qt needs from the system. Qt itself aborts the process when something is missing."""

import builtins
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
lazy import ctypes

from haversack.core.errors import HaversackError
from haversack.core.system_errors import DisplayConnectionError, MissingLibraryError, NoDisplayError

_original_import = builtins.__import__  # `cli` imports this module before PySide replaces the function


def require_qt(*, needs_display: bool) -> None:
    try:
        import_module("PySide6.QtGui")
    except ImportError as error:
        raise MissingLibraryError(str(error).partition(":")[0]) from None
    # PySide's import hook reads and caches the source of every module imported later. Only `__feature__` needs it.
    builtins.__import__ = _original_import
    uses_x11 = sys.platform == "linux" and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb"
    if needs_display and uses_x11 and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise NoDisplayError


def diagnose_platform_failure() -> HaversackError:
    """Load the xcb plugin directly, because Qt reports xcb-cursor whichever library is missing."""
    spec = find_spec("PySide6")
    try:
        if sys.platform == "linux" and spec and spec.origin:
            ctypes.CDLL(str(Path(spec.origin).parent / "Qt/plugins/platforms/libqxcb.so"))
    except OSError as error:
        return MissingLibraryError(str(error).partition(":")[0])
    return DisplayConnectionError(os.environ.get("DISPLAY", ""))
