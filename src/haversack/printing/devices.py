"""Pages for a paper size, and their output to a PDF, an image or a printer."""

import os
from collections.abc import Iterator, Sequence
from copy import replace

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, Qt
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from haversack.core.export_errors import PrintAreaTooSmallError, PrintJobError, TooManyImagePagesError
from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.graphics.portraits import encode_png
from haversack.model.sheet import Sheet
from haversack.presentation.names import format_character_name
from haversack.presentation.text import truncate_text
from haversack.printing.character_document import build_character_document
from haversack.printing.pagination import Page, paginate_document
from haversack.printing.party_document import build_party_document
from haversack.printing.sections import PrintDocument
lazy from haversack.printing.front_document import build_front_document

_DPI = 96
_MARGIN_MM = 11
_MIN_AREA_SIDE = 200
_MIN_UNSCALED_AREA_SIDE = 680
_MAX_IMAGE_PAGES = 16
_IMAGE_SCALE = 1.5
_RENDER_HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_PAGE_SIZE_IDS = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
_LETTER_TERRITORIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "PR", "CR", "GT", "PA", "DO", "SV", "NI", "BZ")


def create_page_layout(paper: Paper | None) -> QPageLayout:
    """If `paper` is None, the locale selects it."""
    size = QPageSize(_PAGE_SIZE_IDS[paper or _get_locale_paper()])
    margins = QMarginsF(_MARGIN_MM, _MARGIN_MM, _MARGIN_MM, _MARGIN_MM)
    return QPageLayout(size, QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter)


def _get_locale_paper() -> Paper:
    locale_name = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    locale = QLocale(locale_name) if locale_name else QLocale.system()
    return Paper.LETTER if QLocale.territoryToCode(locale.territory()) in _LETTER_TERRITORIES else Paper.A4


def paginate_sheets(
    sheets: Sequence[Sheet], layout: QPageLayout, content: PageContent, parts: SheetParts
) -> list[Page]:
    area = layout.paintRect(QPageLayout.Unit.Inch).size() * _DPI
    shorter_side = min(area.width(), area.height())
    if shorter_side < _MIN_AREA_SIDE:
        raise PrintAreaTooSmallError
    # Small or landscape paper scales the whole page, so that the columns keep their proportions.
    scale = min(1, shorter_side / _MIN_UNSCALED_AREA_SIDE)
    page_groups = [
        (has_front, [*paginate_document(d, area.width() / scale, area.height() / scale) for d in documents])
        for sheet in sheets
        for has_front, documents in _iter_document_groups(sheet, content, parts)
    ]
    # Characters with a front page and an even page count go first, so that each starts a leaf without a blank page.
    page_groups.sort(key=lambda group: len(group[1]) % 2 if group[0] else 2)
    return [page._replace(scale=page.scale * scale) for _has_front, pages in page_groups for page in pages]


def _iter_document_groups(
    sheet: Sheet, content: PageContent, parts: SheetParts
) -> Iterator[tuple[bool, list[PrintDocument]]]:
    """Yield the documents of the party summary and of each member, and whether they start with a front page."""
    stocked = (replace(c, entries=tuple(entry for entry in c.entries if entry.quantity)) for c in sheet.characters)
    reports = build_reports(replace(sheet, characters=tuple(stocked)))
    if len(sheet.carriers) > 1 and content.shows_inventory:
        yield False, [build_party_document(reports)]
    printable_reports = [r for r in reports if r.carries_load or (r.character.entries and content.shows_inventory)]
    for report in printable_reports or reports:
        front = [build_front_document(report, content)] if parts.includes_character(report) else []
        yield bool(front), [*front, build_character_document(report, content)]


def format_document_title(sheets: Sequence[Sheet]) -> str:
    names = (format_character_name(character) for sheet in sheets for character in sheet.carriers)
    return truncate_text(", ".join(names), 120)


def paint_pages(pages: Sequence[Page], device: QPagedPaintDevice) -> None:
    with QPainter() as painter:
        if not painter.begin(device):
            raise PrintJobError
        painter.setRenderHints(_RENDER_HINTS)
        painter.scale(device.logicalDpiX() / _DPI, device.logicalDpiY() / _DPI)
        for index, page in enumerate(pages):
            if index:
                device.newPage()
            page.paint(painter)


def render_pdf(sheets: Sequence[Sheet], layout: QPageLayout, content: PageContent, parts: SheetParts) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DPI)
    writer.setPageLayout(layout)
    writer.setTitle(format_document_title(sheets))
    writer.setCreator("Haversack")
    paint_pages(paginate_sheets(sheets, layout, content, parts), writer)
    return bytes(buffer.data().data())


def render_png(sheets: Sequence[Sheet], layout: QPageLayout, content: PageContent, parts: SheetParts) -> bytes:
    """Stack all pages vertically in one image."""
    pages = paginate_sheets(sheets, layout, content, parts)
    if len(pages) > _MAX_IMAGE_PAGES:
        raise TooManyImagePagesError(len(pages), _MAX_IMAGE_PAGES)
    paper_rect = layout.fullRectPixels(_DPI)
    width, height = round(paper_rect.width() * _IMAGE_SCALE), round(paper_rect.height() * _IMAGE_SCALE * len(pages))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHints(_RENDER_HINTS)
        painter.scale(_IMAGE_SCALE, _IMAGE_SCALE)
        painter.translate(layout.paintRectPixels(_DPI).topLeft())
        for page in pages:
            page.paint(painter)
            painter.translate(0, paper_rect.height())
    return encode_png(image)
