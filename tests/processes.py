"""Running the program in a subprocess."""

import subprocess
import sys
from functools import partial
lazy import resource  # not available on Windows


def build_command(*arguments):
    return [sys.executable, "-m", "haversack", *map(str, arguments)]


def run_haversack(*arguments, limits=None, **options):
    """`limits` maps RLIMIT suffixes to values, such as {"FSIZE": 100}. `options` go to `subprocess.run`."""
    preexec_fn = partial(_set_resource_limits, limits) if limits else None
    command = build_command(*arguments)
    return subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=preexec_fn, **options)


def _set_resource_limits(limits):
    for name, limit in limits.items():
        resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))
