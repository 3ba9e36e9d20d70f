"""Plain text, for files, `show` and the clipboard."""

from collections.abc import Sequence

from haversack.core.i18n import N_
from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.base import Exporter, ExportRequest
from haversack.formats.exporters.outline import OutlineSyntax, format_outline, replace_control_characters
from haversack.formats.exporters.page_options import SheetParts

_SYNTAX = OutlineSyntax(
    replace_control_characters,
    title_prefix="",
    heading_prefix="",
    item_prefix="  ",
    block_separator=(),
    heading_suffix=":",
    non_item_bullet="- ",
)


def format_text(reports: Sequence[CharacterReport], parts: SheetParts = SheetParts.AUTOMATIC) -> str:
    return format_outline(reports, _SYNTAX, parts)


def _render_text(request: ExportRequest) -> bytes:
    return format_text(request.build_reports(), request.parts).encode()


EXPORTER = Exporter(".txt", N_("Text"), N_("&Text…"), _render_text, help_name=N_("text"))
