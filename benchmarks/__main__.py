"""Time Haversack against bare Qt and comparable programs. docs/speed.md describes the method."""

import argparse
import compileall
import os
import subprocess
import tempfile
from multiprocessing import get_context
from pathlib import Path

import haversack
from benchmarks import in_window, whole_process

GROUPS = {**whole_process.GROUPS, **in_window.GROUPS}
XVFB_COMMAND = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (default: all)")
    parser.add_argument("--seed", type=int, default=1, help="random seed for the generated inventories")
    arguments = parser.parse_args()
    if unknown_groups := set(arguments.groups) - set(GROUPS):
        parser.error(f"unknown group: {unknown_groups.pop()}")
    # With PYTHONDONTWRITEBYTECODE set, every timed process would otherwise compile the source.
    for package_directory in (Path(haversack.__file__).parent, Path(__file__).parent):
        compileall.compile_dir(package_directory, quiet=1)
    with (
        tempfile.TemporaryDirectory() as directory,
        subprocess.Popen([*XVFB_COMMAND, "-fbdir", directory], stdout=subprocess.PIPE, text=True) as server,
    ):
        os.environ |= {f"XDG_{kind}_HOME": f"{directory}/{kind}" for kind in ("STATE", "DATA", "CONFIG")}
        os.environ |= {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        os.environ.pop("WAYLAND_DISPLAY", None)
        try:
            for name in arguments.groups or GROUPS:
                print(f"\n{name}", flush=True)
                # One process for each group, so that no group inherits another's memory or windows.
                process = get_context("fork").Process(target=GROUPS[name], args=(Path(directory), arguments.seed))
                process.start()
                process.join()
                if process.exitcode:
                    raise SystemExit(1)
        finally:
            server.terminate()


main()
