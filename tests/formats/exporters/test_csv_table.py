import codecs
import csv
import io
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from haversack.engine.inventory.edits import add_stacks
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.csv_table import format_csv
from haversack.presentation.names import format_character_name
from tests.factories import import_gear, make_sheet, make_sheet_with, make_stack
from tests.strategies import generate_sheets

AMBIGUOUS_TEXTS = [
    *("=SUM(1)", "-1 sword", "+1", "@me", "'quoted'", "1/2", "3 torches", "Total", "Item", "Worn", "-", "N/A"),
    *('a "b", c; d', "Explorer's pack", "Gold", "מגן 🛡"),
]
random_texts = st.text("a1 =-',;\"", min_size=1).map(lambda text: " ".join(text.split()) or "x")
cell_texts = st.sampled_from(AMBIGUOUS_TEXTS) | random_texts


def count_inventory(sheet):
    """Return quantities by owner, outermost place and item ancestry. A quantity of 0 keeps its key."""
    counts = Counter()
    for report in build_reports(sheet):
        for entry in report.character.entries:
            ancestry = report.index.get_ancestry(entry)
            items = (ancestor.item for ancestor in ancestry)
            counts[format_character_name(report.character), ancestry[-1].place, *items] += entry.quantity
    return dict(counts)


def round_trip_csv(sheet):
    empty_sheet = make_sheet(rules=sheet.rules, size=sheet.get_character(1).size)
    return import_gear(empty_sheet, format_csv(build_reports(sheet)), name="gear.csv")


@given(generate_sheets())
def test_csv_round_trip_of_any_sheet_preserves_inventory(sheet):
    assert count_inventory(round_trip_csv(sheet)) == count_inventory(sheet)


@given(cell_texts, cell_texts | st.just("two\nlines"))
def test_csv_export_of_ambiguous_text_has_no_formula_and_round_trips(name, notes):
    sheet = make_sheet_with(make_stack(name, notes=notes), name=name)
    cells = [*row for row in csv.reader(io.StringIO(format_csv(build_reports(sheet))))]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert count_inventory(round_trip_csv(sheet)) == count_inventory(sheet)


def test_csv_round_trip_of_party_preserves_owners():
    sheet = add_member(make_sheet("rope", name="Ann"), MemberKind.HIRELING, "Hireling").sheet
    sheet = add_member(sheet, MemberKind.PILE, "Shared pile").sheet
    sheet = add_stacks(add_stacks(sheet, 2, [make_stack("Pot")]).sheet, 3, [make_stack("Idol", 2)]).sheet
    assert count_inventory(round_trip_csv(sheet)) == count_inventory(sheet)


def test_csv_export_as_utf8_starts_with_byte_order_mark():
    assert format_csv(build_reports(make_sheet_with(make_stack("Épée")))).encode().startswith(codecs.BOM_UTF8)
