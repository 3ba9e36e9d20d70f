import pytest

from haversack.core.import_errors import UnresolvedAmbiguityError
from haversack.engine.import_events import NameColumnMissing, WeightColumnAmbiguous
from haversack.presentation.errors import format_error
from tests.factories import count_by_name
from tests.formats.importers.sources import CANONICAL_CSV, WORKBOOK, import_sheet, read_draft


@pytest.mark.parametrize(
    "source",
    [
        "\ufeff" + CANONICAL_CSV.replace("\n", "\r\n"),
        "ITEM;QTY;WEIGHT EACH;PRICE EACH\nTorch;3;1;1 cp\nIdol;2;1,5;1.200,00 gp",
        "Name\tCount\tUnit weight\tUnit price\nTorch\t3\t1 lb\t1 cp\nIdol\t2\t24 oz\t1,200.00 gp",
        'Party loot,,,\n,,,\nItem,Qty,Weight,Price each\nTorch,3,3 lbs,1 cp\n\nIdol,2,3,"1,200 gp"\nTotal,5,6,',
        "| Item | Qty | Weight each | Price each |\n|-|-|-|-|\n| Torch | 3 | -- | |\n| **Idol** | 2 | 1.5 | 1200 gp |",
        WORKBOOK,
        f"```csv\n{CANONICAL_CSV}```",
    ],
    ids=["Windows", "semicolons", "tabs", "title and totals", "Markdown", "xlsx", "fenced"],
)
def test_table_in_other_dialect_equals_canonical_csv(source):
    assert import_sheet(source, "gear.txt") == import_sheet(CANONICAL_CSV)


def test_table_with_repeated_headings_reads_adjacent_tables():
    sheet = import_sheet("Item,Qty,,Item,Qty\nTorch,2,,Rope,1\n,,,Oil,3", "gear.txt")
    assert count_by_name(sheet) == {"Torch": 2, "Rope": 1, "Oil": 3}


def test_table_with_unqualified_weight_column_raises_question():
    with pytest.raises(UnresolvedAmbiguityError) as raised:
        import_sheet("Item,Qty,Weight\nIdol,2,6")
    assert isinstance(raised.value.question, WeightColumnAmbiguous)
    assert "could be for each piece or for the whole row (line 2)" in format_error(raised.value)


def test_table_without_header_is_resolved_by_column_overrides():
    assert read_draft("Idol,2", "a.csv").ambiguities == [NameColumnMissing()]
    draft = read_draft("Idol,2", "a.csv", {(0, 0): "name", (0, 1): "quantity"})
    assert (draft.ambiguities, [(row.name, row.quantity) for row in draft.rows]) == ([], [("Idol", 2)])
