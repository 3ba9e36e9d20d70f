"""Settings that persist between launches."""

from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import QSettings

from haversack.storage.paths import get_state_directory

_MAX_RECENT_FILES = 10


class Setting(StrEnum):
    GEOMETRY = "geometry"
    THEME = "theme"
    PAPER = "paper"
    LAST_DIRECTORY = "folder"
    RECENT_FILES = "recent"
    OFFERED_UPGRADES = "offered_upgrades"


def _open_settings() -> QSettings:
    return QSettings(str(get_state_directory() / "window.ini"), QSettings.Format.IniFormat)


def get_setting(setting: Setting, default: object = "") -> object:
    return _open_settings().value(setting.value, default)


def set_setting(setting: Setting, value: object) -> None:
    _open_settings().setValue(setting.value, value)


def list_recent_files() -> list[Path]:
    return [Path(line) for line in str(get_setting(Setting.RECENT_FILES)).splitlines()]


def add_recent_file(path: Path) -> None:
    paths = [path, *(other for other in list_recent_files() if other != path)]
    set_setting(Setting.RECENT_FILES, "\n".join(map(str, paths[:_MAX_RECENT_FILES])))
