"""Printing, through a private CUPS server whose only printer writes its job to a file."""

import os
import subprocess
from pathlib import Path

import pytest
from PySide6.QtGui import QPageLayout
from PySide6.QtWidgets import QRadioButton, QSpinBox

from haversack.ui.actions.ids import ActionId
from haversack.ui.features.files.printer import get_printer
from tests.factories import add_members, make_sheet
from tests.printing.characters import make_fighter
from tests.printing.poppler import extract_page_texts, requires_poppler, run_poppler

CUPSD = Path("/usr/sbin/cupsd")
ALLOW_ALL_POLICY = "<Policy default>\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>"
PPD = """*PPD-Adobe: "4.3"
*LanguageEncoding: ISOLatin1
*ModelName: "Capture"
*cupsFilter2: "application/pdf application/pdf 0 -"
*OpenUI *PageSize: PickOne
*DefaultPageSize: A4
*PageSize A4: ""
*CloseUI: *PageSize
*DefaultImageableArea: A4
*ImageableArea A4: "18 18 577 824"
*DefaultPaperDimension: A4
*PaperDimension A4: "595 842"
"""


@pytest.fixture
def print_job_path(qapp, qtbot):
    """Start the server. The path exists once a job has been printed."""
    socket = Path(os.environ["CUPS_SERVER"])
    root = socket.parent
    directories = "\n".join(f"{key} {root}" for key in ("ServerRoot", "ServerBin", "CacheDir", "StateDir", "DataDir"))
    logs = "\n".join(f"{key} {root}/{key}" for key in ("AccessLog", "PageLog", "Printcap"))
    files = {
        "cupsd.conf": f"Listen {socket}\nBrowsing No\n{ALLOW_ALL_POLICY}",
        "cups-files.conf": f"{directories}\nRequestRoot {root}/spool\nErrorLog stderr\n{logs}",
        "printers.conf": "<DefaultPrinter capture>\nDeviceURI capture:/\nState Idle\nAccepting Yes\n</DefaultPrinter>",
        "mime.types": "application/pdf pdf string(0,%PDF)",
        "ppd/capture.ppd": PPD,
        "backend/capture": f'#!/bin/sh\ncat "$6" > {root}/part && mv {root}/part {root}/job.pdf',
    }
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text + "\n")
    (root / "backend/capture").chmod(0o700)
    (root / "daemon").symlink_to("/usr/lib/cups/daemon")
    get_printer.cache_clear()
    with subprocess.Popen([CUPSD, "-f", "-c", root / "cupsd.conf", "-s", root / "cups-files.conf"]) as server:
        try:
            qtbot.waitUntil(socket.exists)
            yield root / "job.pdf"
        finally:
            server.terminate()
            get_printer.cache_clear()


def test_print_without_printer_offers_pdf_export(open_window, tmp_path):
    driver = open_window(make_sheet("rope"))
    driver.queue_responses("Export a PDF", tmp_path / "sheet").press_keys("Ctrl+P")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


@requires_poppler
@pytest.mark.skipif(not CUPSD.exists(), reason="CUPS is not installed")
def test_print_job_uses_page_range_and_orientation(open_window, print_job_path, qtbot):
    def select_page_3(dialog):
        dialog.findChild(QRadioButton, "printRange").setChecked(True)
        for name in ("to", "from"):
            dialog.findChild(QSpinBox, name).setValue(3)
        dialog.accept()

    driver = open_window(add_members(make_sheet("rope", name="Ann"), "mule"))
    get_printer().setPageOrientation(QPageLayout.Orientation.Landscape)
    driver.queue_responses("Everybody", select_page_3).press_keys("Ctrl+P")
    qtbot.waitUntil(print_job_path.exists, timeout=20_000)
    (page_text,) = extract_page_texts(print_job_path.read_bytes())
    assert page_text.startswith("Mule")
    assert b"842 x 595" in run_poppler("pdfinfo", print_job_path.read_bytes())


@requires_poppler
@pytest.mark.parametrize(
    ("members", "response", "expected_count"),
    [
        ((), "Character and gear", 2),
        ((), "Gear alone", 1),
        (("mule",), "Everybody", 4),
        (("mule",), "Only Brenna", 2),
        (("mule",), "All gear alone", 3),
        (("mule",), "Brenna's gear alone", 1),
    ],
)
def test_pdf_action_with_front_page_asks_one_question(members, response, expected_count, open_window, tmp_path):
    driver = open_window(add_members(make_fighter(), *members))
    driver.queue_responses(response, tmp_path / "sheet").run_action(ActionId.EXPORT)
    assert len(extract_page_texts((tmp_path / "sheet.pdf").read_bytes())) == expected_count


@requires_poppler
@pytest.mark.parametrize(("response", "expected_count"), [("Wholly blank", 2), ("Gear alone, blank", 1)])
def test_blank_sheet_action_has_front_page_unless_gear_alone(response, expected_count, open_window, tmp_path):
    open_window(make_sheet()).queue_responses(response, tmp_path / "sheet").run_action(ActionId.EXPORT_BLANK)
    assert len(extract_page_texts((tmp_path / "sheet.pdf").read_bytes())) == expected_count
