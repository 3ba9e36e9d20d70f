"""The interface of an exporter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from haversack.engine.stats.report import CharacterReport, build_reports
from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.model.sheet import Sheet


class PageRenderer(Protocol):
    """Supplied by the caller, because drawing needs Qt and this layer must not import it."""

    def render_pdf(
        self, sheets: Sequence[Sheet], paper: Paper | None, content: PageContent, parts: SheetParts
    ) -> bytes: ...

    def render_png(
        self, sheets: Sequence[Sheet], paper: Paper | None, content: PageContent, parts: SheetParts
    ) -> bytes: ...


@dataclass(frozen=True)
class ExportRequest:
    sheets: Sequence[Sheet]
    paper: Paper | None = None  # None selects it by locale
    content: PageContent = PageContent.FULL
    parts: SheetParts = SheetParts.AUTOMATIC
    page_renderer: PageRenderer = field(kw_only=True)

    def build_reports(self) -> list[CharacterReport]:
        return [*build_reports(sheet) for sheet in self.sheets]


class Exporter(NamedTuple):
    """Mark the three texts with `N_`. They are translated when displayed."""

    suffix: str  # lower case, with the dot
    name: str  # for the file filter
    menu_text: str
    render: Callable[[ExportRequest], bytes]
    help_name: str = ""  # for `--help`; the default is the suffix in upper case
    supports_blank: bool = False  # whether it accepts any PageContent, not only FULL
