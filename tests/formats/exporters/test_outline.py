from copy import replace

import pytest
from hypothesis import given

from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.markdown import format_markdown
from haversack.formats.exporters.text import format_text
from haversack.presentation.names import format_stack
from tests.factories import make_sheet, make_sheet_with, make_stack
from tests.strategies import generate_sheets


def test_markdown_export_of_text_with_markup_escapes_markup():
    sheet = make_sheet_with(make_stack("<b>*Axe*</b> [x](y)", notes="a | b\n# c"), name="_Al_")
    text = format_markdown(build_reports(sheet))
    assert "# \\_Al\\_" in text
    assert "\\<b\\>\\*Axe\\*\\</b\\> \\[x\\](y)" in text
    assert "a \\| b \\# c" in text


@pytest.mark.parametrize(
    ("format_reports", "expected_line"),
    [(format_markdown, "\n  - Ruby ×2"), (format_text, "\n    Ruby ×2")],
    ids=["markdown", "text"],
)
def test_text_export_of_container_indents_contents(format_reports, expected_line):
    sheet = make_sheet_with(make_stack("Sack", kind="container", contents=[make_stack("Ruby", 2)]))
    assert expected_line in format_reports(build_reports(sheet))


@given(generate_sheets())
def test_text_export_of_any_sheet_contains_every_entry(sheet):
    text = format_text(build_reports(sheet))
    assert all(format_stack(entry) in text for entry in sheet.get_character(1).entries)


@pytest.mark.parametrize(
    ("format_reports", "expected_ending"),
    [(format_text, "\nNotes\nOwes Bo\nFears rats\n"), (format_markdown, "\n## Notes\n\nOwes Bo\n\nFears rats\n")],
    ids=["text", "markdown"],
)
def test_text_export_with_character_notes_ends_with_notes_section(format_reports, expected_ending):
    sheet = make_sheet()
    annotated = sheet.replace_character(replace(sheet.get_character(1), notes="Owes Bo\nFears rats"))
    assert format_reports(build_reports(annotated)).endswith(expected_ending)
    assert "Notes" not in format_reports(build_reports(sheet))
