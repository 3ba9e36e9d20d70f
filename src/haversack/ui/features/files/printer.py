"""The printer and its dialogs."""

from functools import cache, partial

from PySide6.QtGui import QPageRanges
from PySide6.QtWidgets import QWidget
lazy from PySide6.QtPrintSupport import QPageSetupDialog, QPrintDialog, QPrinter, QPrinterInfo, QPrintPreviewDialog

from haversack.core.export_errors import EmptyPageRangeError
from haversack.core.i18n import _
from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.model.sheet import Sheet
from haversack.printing import devices
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.prompts import ask_choice
from haversack.ui.common.settings import Setting, get_setting, set_setting


def get_paper() -> Paper | None:
    """Return the paper chosen in Page Setup. None follows the locale."""
    return Paper(name) if (name := str(get_setting(Setting.PAPER))) in Paper else None


def has_printer() -> bool:
    return bool(QPrinterInfo.availablePrinterNames())


@cache
def get_printer() -> QPrinter:
    """One instance for the process, so that the page setup persists."""
    printer, layout = QPrinter(QPrinter.PrinterMode.HighResolution), devices.create_page_layout(get_paper())
    printer.setPageSize(layout.pageSize())
    printer.setPageMargins(layout.margins(), layout.units())
    return printer


def _print_pages(parent: QWidget, sheet: Sheet, parts: SheetParts, printer: QPrinter) -> None:
    paginate = partial(devices.paginate_sheets, [sheet], printer.pageLayout(), PageContent.FULL, parts)
    pages, ranges = run_with_progress(parent, _("Laying out…"), paginate), printer.pageRanges()
    selected_pages = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not selected_pages:
        raise EmptyPageRangeError(len(pages))
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        selected_pages.reverse()
    printer.setDocName(devices.format_document_title([sheet]))
    printer.setPageRanges(QPageRanges())  # otherwise the print server applies the ranges again
    devices.paint_pages(selected_pages, printer)


def run_print_dialog(parent: QWidget, sheet: Sheet, parts: SheetParts) -> bool:
    dialog = QPrintDialog(get_printer(), parent)
    is_accepted = bool(dialog.exec())
    dialog.deleteLater()
    if is_accepted:
        _print_pages(parent, sheet, parts, get_printer())
    return is_accepted


def run_print_preview(parent: QWidget, sheet: Sheet, parts: SheetParts, notifier: Notifier) -> None:
    def paint_preview(printer: QPrinter) -> None:
        with notifier.report_errors():
            _print_pages(parent, sheet, parts, printer)

    dialog = QPrintPreviewDialog(get_printer(), parent)
    dialog.paintRequested.connect(paint_preview)
    dialog.resize(900, 680)
    dialog.exec()
    dialog.deleteLater()


def run_page_setup(parent: QWidget) -> None:
    if not has_printer():  # QPageSetupDialog requires one
        question = _("No printer is set up. Which paper should PDFs use?")
        if paper := ask_choice(parent, _("Page setup"), question, {Paper.A4: _("A4"), Paper.LETTER: _("Letter")}):
            set_setting(Setting.PAPER, paper.value)
            get_printer.cache_clear()
        return
    dialog = QPageSetupDialog(get_printer(), parent)
    if dialog.exec() and (name := get_printer().pageLayout().pageSize().key().casefold()) in Paper:
        set_setting(Setting.PAPER, name)
    dialog.deleteLater()
