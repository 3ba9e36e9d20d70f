"""Messages for errors in the environment that Qt needs."""

from haversack.core import system_errors as errors
from haversack.core.i18n import _
from haversack.presentation.registry import error_formatters

_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon0 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libcups2 libwayland-cursor0 libwayland-egl1"
)

error_formatters.register(
    errors.MissingLibraryError,
    lambda e: _(
        "Qt needs a system library that is missing ({library}). On Debian or Ubuntu: sudo apt install {packages}",
        library=e.library_name,
        packages=_DEBIAN_PACKAGES,
    ),
)
error_formatters.register(
    errors.NoDisplayError,
    lambda e: _("There is no display to open the window on. `new`, `show` and `export` need none: see --help."),
)
error_formatters.register(
    errors.DisplayConnectionError, lambda e: _("Cannot open a window on the display {display}.", display=e.display)
)
