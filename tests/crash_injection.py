"""Kills the application at random times while it edits and saves. Long run: python -m tests.crash_injection 200"""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QTimer

from haversack.document.recovery_files import find_recovery_files
from haversack.engine.inventory.edits import set_quantity
from haversack.storage.sheet_file import load_sheet, serialise_sheet
from haversack.ui import application
from haversack.ui.actions.ids import ActionId
from tests.factories import find_entry, make_sheet_with, make_stack

MAX_LOST_SECONDS = 2


class CrashResult(NamedTuple):
    last_quantity: int
    lost_seconds: float  # from the first lost edit to the signal


def run_edit_loop(path, seed, save_probability):
    """Run the application. Repeatedly increment the Arrow quantity, print it with a timestamp, and sometimes save."""
    generator, open_first_window = random.Random(seed), application.open_first_window

    def open_and_edit(path):
        window = open_first_window(path)

        def increment_quantity():
            arrows, editor = find_entry(window.document.sheet, "Arrow"), window.editor
            editor.apply_edit(editor.bind_edit(set_quantity, arrows.id, arrows.quantity + 1), is_silent=True)
            print(arrows.quantity + 1, time.time(), flush=True)
            if generator.random() < save_probability:
                window.action_manager.trigger_action(ActionId.SAVE)
            QTimer.singleShot(generator.randint(0, 30), increment_quantity)

        QTimer.singleShot(50, increment_quantity)

    application.open_first_window = open_and_edit
    application.launch_application(path)


def inject_crash(path, seed, signal_number=signal.SIGKILL, save_probability=None):
    """Create a sheet at `path`, and signal a process that edits it. Raises if the sheet file is then corrupt."""
    generator, filler = random.Random(seed), (make_stack(f"Thing {number}") for number in range(40))
    path.write_bytes(serialise_sheet(make_sheet_with(make_stack("Arrow", 0, "stash"), *filler)))
    save_probability = generator.choice([0, 0.05, 0.9]) if save_probability is None else save_probability
    arguments = f"Path({str(path)!r}), {seed}, {save_probability}"
    command = [
        sys.executable,
        "-c",
        f"from tests.crash_injection import Path, run_edit_loop; run_edit_loop({arguments})",
    ]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        first_line = process.stdout.readline()
        time.sleep(generator.uniform(0, 2.6))
        process.send_signal(signal_number)
        signal_time = time.time()
        edits = [line.split() for line in [first_line, *process.stdout] if line.endswith("\n")]
    sheets = [load_sheet(path).sheet]
    for recovery_file in find_recovery_files():
        sheets.append(recovery_file.sheet)
        recovery_file.lock.unlock()
    stored_quantity = max(find_entry(sheet, "Arrow").quantity for sheet in sheets)
    lost_times = [float(timestamp) for quantity, timestamp in edits if int(quantity) > stored_quantity]
    return CrashResult(int(edits[-1][0]), signal_time - min(lost_times, default=signal_time))


if __name__ == "__main__":
    losses = []
    for seed in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as directory:
            os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = directory
            losses.append(inject_crash(Path(directory, "sheet.haversack"), seed).lost_seconds)
    print(f"{len(losses)} kills, no corrupt sheet, at most {max(losses):.2f} s lost")
    sys.exit(max(losses) > MAX_LOST_SECONDS)
