from pathlib import Path

import pytest

from haversack.cli import main
from haversack.core.errors import HaversackError
from haversack.formats.exporters import registry
from haversack.formats.exporters.base import Exporter, ExportRequest
from haversack.formats.exporters.export import render_export
from haversack.presentation.errors import format_error
from haversack.printing.renderer import QtPageRenderer
from tests.factories import make_sheet


def test_exporter_registry_lists_suffixes_in_menu_order():
    assert [exporter.suffix for exporter in registry.EXPORTERS][:6] == [".pdf", ".png", ".csv", ".md", ".json", ".txt"]


def test_exporter_added_to_registry_is_used_by_export_help_and_errors(monkeypatch, capsys):
    exporter = Exporter(".xyz", "Example", "E&xample…", lambda _request: b"example")
    monkeypatch.setattr(registry, "EXPORTERS", (*registry.EXPORTERS, exporter))
    request = ExportRequest([make_sheet()], page_renderer=QtPageRenderer())
    assert render_export(request, Path("a.XYZ")) == b"example"
    with pytest.raises(HaversackError) as error_info:
        render_export(request, Path("a.unknown"))
    assert ", .xyz" in format_error(error_info.value)
    with pytest.raises(SystemExit):
        main(["--help"])
    assert " or XYZ" in " ".join(capsys.readouterr().out.split())
