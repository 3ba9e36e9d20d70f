"""Markdown, with all user text escaped."""

import re
from collections.abc import Sequence

from haversack.core.i18n import N_
from haversack.engine.stats.report import CharacterReport
from haversack.formats.exporters.base import Exporter, ExportRequest
from haversack.formats.exporters.outline import OutlineSyntax, format_outline, replace_control_characters
from haversack.formats.exporters.page_options import SheetParts

_INLINE_MARKUP = re.compile(r"([\\`*_\[\]<>|~#&!$])")
_BLOCK_MARKUP = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")  # a list marker or a heading underline


def _escape_markdown(text: str) -> str:
    return _BLOCK_MARKUP.sub(r"\1\\\2", _INLINE_MARKUP.sub(r"\\\1", replace_control_characters(text).strip()))


_SYNTAX = OutlineSyntax(
    _escape_markdown, title_prefix="# ", heading_prefix="## ", item_prefix="- ", block_separator=("",)
)


def format_markdown(reports: Sequence[CharacterReport], parts: SheetParts = SheetParts.AUTOMATIC) -> str:
    return format_outline(reports, _SYNTAX, parts)


def _render_markdown(request: ExportRequest) -> bytes:
    return format_markdown(request.build_reports(), request.parts).encode()


EXPORTER = Exporter(".md", N_("Markdown"), N_("&Markdown…"), _render_markdown, help_name=N_("Markdown"))
