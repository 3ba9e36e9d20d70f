"""Export to a path. Rendering and writing are separate, so a failed render leaves an existing file intact."""

from pathlib import Path

from haversack.core.export_errors import BlankExportUnsupportedError
from haversack.core.file_errors import FileOperation
from haversack.formats.exporters.base import ExportRequest
from haversack.formats.exporters.page_options import PageContent
from haversack.formats.exporters.registry import EXPORTERS, get_exporter
from haversack.storage.files import wrap_file_errors, write_atomic


def render_export(request: ExportRequest, path: Path) -> bytes:
    """Render in the format that the suffix of `path` selects. Does not access `path`."""
    with wrap_file_errors(FileOperation.EXPORT, path):
        exporter = get_exporter(path.suffix)
        if request.content is not PageContent.FULL and not exporter.supports_blank:
            raise BlankExportUnsupportedError(tuple(other.suffix for other in EXPORTERS if other.supports_blank))
        return exporter.render(request)


def write_export(path: Path, data: bytes) -> None:
    with wrap_file_errors(FileOperation.EXPORT, path):
        write_atomic(path, data)
