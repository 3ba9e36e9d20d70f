"""The printed pages as a PDF."""

from haversack.core.i18n import N_
from haversack.formats.exporters.base import Exporter, ExportRequest


def _render_pdf(request: ExportRequest) -> bytes:
    return request.page_renderer.render_pdf(request.sheets, request.paper, request.content, request.parts)


EXPORTER = Exporter(".pdf", N_("PDF"), N_("&PDF…"), _render_pdf, supports_blank=True)
