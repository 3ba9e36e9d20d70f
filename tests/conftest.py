import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

from haversack.storage.paths import get_state_directory
from haversack.ui.common.theme import APPLICATION_ARGUMENTS

_COMMON_SETTINGS = {"database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_COMMON_SETTINGS)
# Select with: ./run test --hypothesis-profile deep --timeout 0
settings.register_profile("deep", max_examples=1500, **_COMMON_SETTINGS)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated_user_directories(tmp_path_factory, monkeypatch):
    """Give each test empty directories for settings, the user catalogue and recovery files."""
    home = tmp_path_factory.mktemp("home")
    for name in ("XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(home / name))
    for kind in ("data", "state"):  # Windows and macOS ignore the XDG variables
        directory = home / f"XDG_{kind.upper()}_HOME" / "haversack"
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda *_, directory=directory, **__: directory)


@pytest.fixture
def unwritable_state_directory(isolated_user_directories):
    """Put a regular file at the state directory's path. Unlike a mode change, this also blocks root."""
    get_state_directory().parent.mkdir(parents=True)
    get_state_directory().touch()


@pytest.fixture(scope="session")
def qapp_args(tmp_path_factory):
    """Start a private Xvfb server, which drag and drop requires. It exits when its last client disconnects."""
    os.environ["CUPS_SERVER"] = str(tmp_path_factory.mktemp("cups") / "socket")  # hides real printers
    os.environ.pop("WAYLAND_DISPLAY", None)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if shutil.which("Xvfb"):
        command = "Xvfb -displayfd 1 -screen 0 1366x768x24 -nolisten tcp -terminate 2>/dev/null &"
        with subprocess.Popen(command, shell=True, stdout=subprocess.PIPE, text=True) as shell:
            os.environ |= {"DISPLAY": f":{shell.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
    return APPLICATION_ARGUMENTS
