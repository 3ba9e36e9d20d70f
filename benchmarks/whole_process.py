"""Commands, timed from start to exit. Runs are interleaved, so that a change in system load affects all equally."""

import operator
import os
import signal
import statistics
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import CHARACTER_ID, build_foundry_actor, build_full_sheet, build_long_sheet, write_sheet
from benchmarks.reporting import print_ratio
from haversack.engine.inventory.edits import set_quantity
from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.csv_table import format_csv
from haversack.presentation.names import format_stack

HAVERSACK_COMMAND = [Path(sys.executable).with_name("haversack")]
FLOORS_COMMAND = [sys.executable, "-m", "benchmarks.floors"]
MAKESHEETS_PATH = Path("build/peers/bin/makesheets").absolute()
BAND_BYTES = 1366 * 4 * 16  # 16 rows of the framebuffer
MAX_IGNORED_BANDS = 4  # a blinking text cursor changes no more than these
STABLE_SECONDS = 1.5


class ProcessCost(NamedTuple):
    seconds: float
    peak_mebibytes: float


def measure_command(command, **options):
    """GNU time reports the peak memory, because wait4 would report at least that of this process."""
    start_time = time.perf_counter()
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, check=True, **options)
    return ProcessCost(time.perf_counter() - start_time, int(result.stderr.split()[-1]) / 1024)


def measure_interleaved(*jobs, round_count=15):
    """Return the median cost of each job, after a warm-up round. A job is a command, or returns a ProcessCost."""
    rounds = [[job() if callable(job) else measure_command(job) for job in jobs] for _ in range(round_count + 1)][1:]
    return [ProcessCost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def write_spreadsheet(sheet, directory):
    csv_path = directory / "inventory.csv"
    csv_path.write_text(format_csv(build_reports(sheet)), "utf-8")
    measure_command(["soffice", "--headless", "--convert-to", "ods", "--outdir", directory, csv_path])
    return csv_path.with_suffix(".ods")


def measure_until_painted(command, directory):
    """Time `command` to the last change of Xvfb's framebuffer file in `directory`."""

    def read_bands():
        framebuffer = (directory / "Xvfb_screen0").read_bytes()
        return [framebuffer[offset : offset + BAND_BYTES] for offset in range(0, len(framebuffer), BAND_BYTES)]

    bands, start_time, change_time = read_bands(), time.perf_counter(), None
    with subprocess.Popen(
        command, start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while change_time is None or time.perf_counter() < change_time + STABLE_SECONDS:
            time.sleep(0.02)
            previous_bands, bands = bands, read_bands()
            if sum(map(operator.ne, previous_bands, bands, strict=True)) > MAX_IGNORED_BANDS:
                change_time = time.perf_counter()
        os.killpg(process.pid, signal.SIGKILL)
    for lock_path in directory.glob(".~lock.*"):
        lock_path.unlink()
    time.sleep(0.3)
    return ProcessCost(change_time - start_time, 0)


def measure_launch(directory, seed):
    sheet = build_full_sheet(seed)
    path = write_sheet(sheet, directory / "full.haversack")
    cost, baseline = measure_interleaved([*FLOORS_COMMAND, "haversack", path], [*FLOORS_COMMAND, "window"])
    print_ratio("launch with a full sheet", cost.seconds, "bare window", baseline.seconds, 2.5)
    print_ratio("its peak memory", cost.peak_mebibytes, "bare window", baseline.peak_mebibytes, 1.8, "MiB")
    commands = [*HAVERSACK_COMMAND, path], ["soffice", "--norestore", "--nologo", write_spreadsheet(sheet, directory)]
    jobs = [partial(measure_until_painted, command, directory) for command in commands]
    cost, calc_cost = measure_interleaved(*jobs, round_count=7)
    print_ratio("launch with a full sheet", cost.seconds, "Calc", calc_cost.seconds, 0.5)


def measure_export(directory, seed):
    sheets = [build_full_sheet(seed + n) for n in range(20)]
    paths = [write_sheet(sheet, directory / f"{n}.haversack") for n, sheet in enumerate(sheets)]
    single_command, batch_command = (
        [*HAVERSACK_COMMAND, "export", *paths[:count], "-o", directory / "out.pdf"] for count in (1, 20)
    )
    cost, baseline = measure_interleaved(single_command, [*FLOORS_COMMAND, "pdf", directory / "bare.pdf"])
    print_ratio("export one PDF", cost.seconds, "bare QPdfWriter", baseline.seconds, 2.5)

    script_names = [f"hero{n}.py" for n in range(20)]
    for script_name, sheet in zip(script_names, sheets, strict=True):
        gear = ", ".join(map(format_stack, sheet.get_character(CHARACTER_ID).entries))
        fields = {"dungeonsheets_version": "0.19.0", "name": "Brenna", "classes": ["Fighter"], "equipment": gear}
        (directory / script_name).write_text("".join(f"{key} = {value!r}\n" for key, value in fields.items()), "utf-8")
    single_job, batch_job = (
        partial(measure_command, [MAKESHEETS_PATH, *script_names[:count]], cwd=directory) for count in (1, 20)
    )
    spreadsheet_path = write_spreadsheet(sheets[0], directory)
    calc_command = ["soffice", "--headless", "--convert-to", "pdf", "--outdir", directory, spreadsheet_path]
    cost, calc_cost, peer_cost = measure_interleaved(single_command, calc_command, single_job, round_count=5)
    print_ratio("export one PDF", cost.seconds, "Calc", calc_cost.seconds, 0.5)
    print_ratio("export one PDF", cost.seconds, "dungeonsheets", peer_cost.seconds, 0.5)
    cost, peer_cost = measure_interleaved(batch_command, batch_job, round_count=1)
    print_ratio("20 sheets into PDF", cost.seconds, "dungeonsheets", peer_cost.seconds, 0.1)


def measure_growth(directory, seed):
    export_command = [*HAVERSACK_COMMAND, "export", "-o", directory / "a.pdf"]
    for rules_id in ("load-points", "slots"):
        paths = [
            write_sheet(build_long_sheet(n, seed, rules_id), directory / f"{n}.haversack") for n in (50, 500, 5_000)
        ]
        for label, command in {"open": [*FLOORS_COMMAND, "haversack"], "export": export_command}.items():
            costs = measure_interleaved(*([*command, path] for path in paths), round_count=3)
            for count, (baseline, cost) in zip((500, 5_000), pairwise(costs), strict=True):
                print_ratio(
                    f"{label} {count:,} entries, {rules_id}", cost.seconds, "a tenth as many", baseline.seconds, 10
                )
                print_ratio(
                    "its peak memory", cost.peak_mebibytes, "a tenth as many", baseline.peak_mebibytes, 10, "MiB"
                )
        sheet = build_full_sheet(seed) if rules_id == "slots" else build_long_sheet(50, seed)
        entry_id = sheet.get_character(CHARACTER_ID).entries[-1].id
        paths = [
            write_sheet(set_quantity(sheet, CHARACTER_ID, entry_id, n).sheet, directory / f"{n}.haversack")
            for n in (10_000_000, 1)
        ]
        cost, baseline = measure_interleaved(*([*export_command, path] for path in paths))
        print_ratio(
            f"export a quantity of 10,000,000, {rules_id}", cost.seconds, "a quantity of 1", baseline.seconds, 1.1
        )


def measure_import(directory, seed):
    source_path = directory / "actor.json"
    source_path.write_text(build_foundry_actor(seed))
    script = f"from pydantic import BaseModel; import json, os; json.load(open({str(source_path)!r})); os._exit(0)"
    cost, baseline = measure_interleaved(
        [*HAVERSACK_COMMAND, "new", directory / "new", "--force", "--from", source_path], [sys.executable, "-c", script]
    )
    label = f"import {source_path.stat().st_size / 1e6:.1f} MB from Foundry"
    print_ratio(label, cost.seconds, "pydantic and a parse", baseline.seconds, 3)


GROUPS = {"launch": measure_launch, "export": measure_export, "growth": measure_growth, "import": measure_import}
