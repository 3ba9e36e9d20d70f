"""The Qt implementation of the exporters' PageRenderer. Qt is loaded on the first render, not on import."""

import sys
from collections.abc import Sequence
from functools import cache

lazy from PySide6.QtGui import QGuiApplication

from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.graphics.system import require_qt
from haversack.model.sheet import Sheet
lazy from haversack.printing.devices import create_page_layout, render_pdf, render_png


class QtPageRenderer:
    def render_pdf(
        self, sheets: Sequence[Sheet], paper: Paper | None, content: PageContent, parts: SheetParts
    ) -> bytes:
        _ensure_application()
        return render_pdf(sheets, create_page_layout(paper), content, parts)

    def render_png(
        self, sheets: Sequence[Sheet], paper: Paper | None, content: PageContent, parts: SheetParts
    ) -> bytes:
        _ensure_application()
        return render_png(sheets, create_page_layout(paper), content, parts)


@cache
def _ensure_application() -> object:
    """Fonts need a QGuiApplication, but no display. The cache keeps the instance alive."""
    require_qt(needs_display=False)
    platform_arguments = ["-platform", "offscreen"] if sys.platform == "linux" else []
    return QGuiApplication.instance() or QGuiApplication(["haversack", *platform_arguments])
