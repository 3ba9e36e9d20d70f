"""The locations of resources and per-user data."""

from pathlib import Path
lazy import hashlib

lazy import platformdirs

import haversack.resources as resources

RESOURCE_DIRECTORY = Path(resources.__file__).parent


def get_data_directory() -> Path:
    """Return the directory of the user's catalogue and rule sets."""
    return platformdirs.user_data_path("haversack", appauthor=False)


def get_state_directory() -> Path:
    """Return the directory of recovery files, backups, locks, settings and the log."""
    return platformdirs.user_state_path("haversack", appauthor=False)


def get_path_key(sheet_path: Path) -> str:
    """Return a file name that identifies the resolved `sheet_path`."""
    return hashlib.sha256(bytes(sheet_path.resolve())).hexdigest()[:24]
