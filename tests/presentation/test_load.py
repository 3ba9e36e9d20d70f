import pytest

from haversack.formats.exporters.base import ExportRequest
from haversack.formats.exporters.registry import get_exporter
from haversack.presentation.load import format_load_total
from tests.factories import get_report, make_sheet_with, make_stack


@pytest.mark.parametrize(
    ("points", "expected_total", "expected_level"),
    [(["0.1"] * 3, "0.3", "No load"), (["100.25"], "100.25", "Overloaded"), (["29.996"], "29.99", "No load")],
)
def test_load_total_near_threshold_is_exact_and_consistent_with_level(points, expected_total, expected_level):
    stacks = [make_stack(f"{number}", load_points=amount) for number, amount in enumerate(points)]
    sheet = make_sheet_with(*stacks, rules="load-points")
    report = get_report(sheet)
    assert (format_load_total(report), report.level.name) == (expected_total, expected_level)
    for suffix in (".md", ".txt", ".json"):
        text = get_exporter(suffix).render(ExportRequest([sheet], page_renderer=None)).decode()
        assert f"{expected_total} LP" in text
        assert expected_level in text
