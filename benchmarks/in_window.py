"""Operations in an open window, timed to the end of their repaint and interleaved with repaints of a bare list."""

import gc
import itertools
import os
import statistics
import time
from functools import partial
from pathlib import Path

lazy from PySide6.QtCore import QEvent, QTimer
lazy from PySide6.QtTest import QTest
lazy from PySide6.QtWidgets import QApplication

from benchmarks.floors import create_bare_list
from benchmarks.inputs import CHARACTER_ID, build_full_sheet, build_long_sheet
from benchmarks.reporting import print_ratio
from haversack.engine.inventory.edits import set_quantity
from haversack.engine.optimizer.lighten import LightenOptions, plan_lightening
from haversack.engine.optimizer.tidy import tidy_inventory
from haversack.engine.play.resources import change_health, set_resource_maximum
from haversack.model.location import BACKPACK, CARRIED, Area, Location
lazy from haversack.ui.common.drag_payload import DropTarget
lazy from haversack.ui.common.selection import Page
lazy from haversack.ui.common.theme import APPLICATION_ARGUMENTS, ThemeChoice, theme
lazy from haversack.ui.main_window import MainWindow


class WindowBenchmark:
    def __init__(self, sheet):
        self.application = QApplication.instance() or QApplication(APPLICATION_ARGUMENTS)
        theme.apply_choice(ThemeChoice.LIGHT)
        self.window, self.bare_list = MainWindow(sheet), create_bare_list()
        for window in (self.bare_list, self.window):
            window.show()
            QTest.qWaitForWindowExposed(window)
        gc.freeze()  # as launch_application does

    def process_events(self):
        self.application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for _ in range(2):  # a layout in the first pass may request a repaint in the second
            self.application.processEvents()

    def time_operation(self, operation):
        start_time = time.perf_counter()
        operation()
        self.process_events()
        return time.perf_counter() - start_time

    def compare_with_repaint(self, label, operation, target=None, set_up=lambda: None, round_count=60):
        times, baseline_times = [], []
        for _ in range(round_count):
            set_up()
            self.process_events()
            times.append(self.time_operation(operation))
            baseline_times.append(self.time_operation(self.bare_list.viewport().update))
        print_ratio(label, statistics.median(times), "bare repaint", statistics.median(baseline_times), target)

    def prepare_counter_click(self):
        """Select an entry, and return a function that alternately decrements and increments its quantity."""
        selection, editor = self.window.selection, self.window.editor
        entry = next(entry for entry in selection.character.entries if entry.place in (6, 7, Area.BACKPACK))
        quantities = itertools.cycle([entry.quantity - 1, entry.quantity])
        selection.select_entries([entry.id])
        return lambda: editor.apply_edit(editor.bind_edit(set_quantity, entry.id, next(quantities)), is_silent=True)


def _measure_sheet_editing(label, sheet, target):
    benchmark = WindowBenchmark(sheet)
    drag, compare = benchmark.window.drag, benchmark.compare_with_repaint
    compare(f"counter click, {label}", benchmark.prepare_counter_click(), target)
    places = (3, 9, 14, 4, 18) if sheet.rules.has_slot_capacity else (3, BACKPACK.place, 4)
    drop_targets = itertools.cycle(DropTarget(CHARACTER_ID, location) for location in [*map(Location, places), CARRIED])

    def start_drag():
        drag.start_drag(drag.build_selection_payload())

    compare(f"drag start, {label}", start_drag, set_up=drag.cancel_drag, round_count=15)
    compare(f"drag move, {label}", lambda: drag.set_target(next(drop_targets)), target)
    compare(f"drop, {label}", lambda: drag.finish_drag(next(drop_targets)), target, set_up=start_drag)
    benchmark.window.hide()


def measure_editing(_directory, seed):
    _measure_sheet_editing("full sheet", build_full_sheet(seed), 6)
    _measure_sheet_editing("500 entries", build_long_sheet(500, seed), 20)
    _measure_sheet_editing("500 entries, Slots", build_long_sheet(500, seed, "slots"), 20)


def measure_play(_directory, seed):
    sheet = set_resource_maximum(build_full_sheet(seed), CHARACTER_ID, "hit_points", 40).sheet
    benchmark = WindowBenchmark(sheet)
    window, compare = benchmark.window, benchmark.compare_with_repaint
    changes = itertools.cycle([-7, 7])

    def change_hit_points():
        window.editor.run_edit(change_health, next(changes))

    compare("hit-point change, gear page", change_hit_points, 4)
    window.selection.select_page(Page.CHARACTER)
    compare("hit-point change, character page", change_hit_points, 4)
    checks = itertools.cycle(window.selection.report.stats.checks.values())
    compare("roll", lambda: window.page_stack.roller.roll_check(next(checks)), 4)
    for previous_page, page in itertools.pairwise([*Page, Page.GEAR]):
        select_page, select_previous_page = (partial(window.selection.select_page, p) for p in (page, previous_page))
        compare(f"switch to the {page.name.lower()} page", select_page, 4, set_up=select_previous_page)


def measure_typing(_directory, seed):
    benchmark = WindowBenchmark(build_full_sheet(seed))
    search_field, text = (
        benchmark.window.catalogue_panel.search_field,
        "hooded lantrn, 3 torches, 120 gp, healing potion",
    )
    prefixes = itertools.accumulate(text)
    benchmark.compare_with_repaint(
        "keystroke in the search field", lambda: search_field.setText(next(prefixes)), round_count=len(text)
    )


def measure_optimizers(_directory, seed):
    sheets = itertools.cycle([build_full_sheet(seed + n) for n in range(15)])
    compare = WindowBenchmark(next(sheets)).compare_with_repaint
    lighten_sheet = partial(
        plan_lightening,
        character_id=CHARACTER_ID,
        level_index=1,
        options=LightenOptions(keep_essentials=False, consolidate_coins=True),
    )
    compare("Tidy, full sheet", lambda: tidy_inventory(next(sheets), CHARACTER_ID), 30, round_count=15)
    compare("Lighten, full sheet", lambda: lighten_sheet(next(sheets)), 30, round_count=15)
    for rules_id in ("slots", "load-points"):
        sheet = build_long_sheet(4_000, seed, rules_id)
        compare(f"Lighten, 4,000 entries, {rules_id}", partial(lighten_sheet, sheet), round_count=1)


def measure_long_lists(directory, seed):
    medians = []
    for entry_count in (50, 500, 5_000):
        benchmark = WindowBenchmark(build_long_sheet(entry_count, seed))
        path = directory / f"saved-{entry_count}.haversack"
        operations = benchmark.prepare_counter_click(), partial(benchmark.window.binding.save_sheet, path)
        rounds = [list(map(benchmark.time_operation, operations)) for _ in range(9)]
        medians.append([statistics.median(times) for times in zip(*rounds, strict=True)])
        benchmark.window.hide()
    for entry_count, (baselines, times) in zip((500, 5_000), itertools.pairwise(medians), strict=True):
        for label, duration, baseline in zip(("edit", "save"), times, baselines, strict=True):
            print_ratio(f"{label} {entry_count:,} entries", duration, "a tenth as many", baseline, 10)


def _read_resident_mebibytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def measure_endurance(_directory, seed):
    benchmark = WindowBenchmark(build_full_sheet(seed))
    click_counter, memory_sizes = benchmark.prepare_counter_click(), []
    for edit_count in (1_000, 9_000):
        for _ in range(edit_count):
            benchmark.time_operation(click_counter)
        memory_sizes.append(_read_resident_mebibytes())
    print_ratio("memory at the 10,000th edit", memory_sizes[1], "the 1,000th", memory_sizes[0], 1.05, "MiB")
    for seconds in (2, 10):  # the first interval lets pending timers fire
        start_time = time.process_time()
        QTimer.singleShot(seconds * 1000, lambda: benchmark.application.exit())
        benchmark.application.exec()
    print(f"  idle for 10 s: {(time.process_time() - start_time) * 1000:.1f} ms of CPU", flush=True)


GROUPS = {
    "editing": measure_editing,
    "play": measure_play,
    "typing": measure_typing,
    "optimizers": measure_optimizers,
    "lists": measure_long_lists,
    "endurance": measure_endurance,
}
