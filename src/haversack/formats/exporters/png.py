"""The printed pages as one PNG image."""

from haversack.core.i18n import N_
from haversack.formats.exporters.base import Exporter, ExportRequest


def _render_png(request: ExportRequest) -> bytes:
    return request.page_renderer.render_png(request.sheets, request.paper, request.content, request.parts)


EXPORTER = Exporter(".png", N_("Picture"), N_("P&icture (PNG)…"), _render_png, supports_blank=True)
