"""The export formats. Menus, file filters, `--help` and error messages all read EXPORTERS."""

from importlib import import_module

from haversack.core.export_errors import UnknownExportFormatError
from haversack.formats.exporters.base import Exporter

# Modules of this package that define EXPORTER, in menu order.
_MODULE_NAMES = (
    "pdf",
    "png",
    "csv_table",
    "markdown",
    "json_report",
    "text",
)

EXPORTERS: tuple[Exporter, ...] = tuple(import_module(f".{name}", __package__).EXPORTER for name in _MODULE_NAMES)


def get_exporter(suffix: str) -> Exporter:
    for exporter in EXPORTERS:
        if exporter.suffix == suffix.casefold():
            return exporter
    raise UnknownExportFormatError(tuple(exporter.suffix for exporter in EXPORTERS))
