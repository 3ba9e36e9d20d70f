"""Sample sources, and helpers that import them."""

import io
import json
import zipfile

import openpyxl
import pytest

from haversack.core.import_errors import InvalidRowError
from haversack.formats.importers.matching import match_rows
from haversack.formats.importers.registry import read_source
from haversack.formats.importers.remarks import list_remarks
from haversack.storage.catalogue import Catalogue
from tests.factories import get_report, import_gear, load_test_rules, make_sheet

CANONICAL_CSV = "Item,Quantity,Weight each,Price each\nTorch,3,1,1 cp\nIdol,2,1.5,1200 gp\n"
MARKDOWN_NOTES = "# Worn\n- **Leather armor**\n## Backpack\n- 3 torches, [[Rope]]\n"
MARKDOWN_NOTES += "- ~~Lantern~~\n- Sack\n  - Ruby (30 gp)\n532 GP | 2 SP"


def import_sheet(source, name="gear.csv"):
    """`source` is bytes, text or a JSON document."""
    return import_gear(make_sheet(rules="5e"), json.dumps(source) if isinstance(source, dict) else source, name=name)


def read_draft(text, name="gear.txt", column_overrides=None):
    return read_source(text.encode(), name, Catalogue(load_test_rules("slots")), column_overrides)


def get_remarks_text(text, name="gear.txt"):
    draft = read_draft(text, name)
    return " ".join(list_remarks(draft, match_rows(draft)))


def get_row_error(source, name="gear.csv"):
    with pytest.raises(InvalidRowError) as raised:
        import_sheet(source, name)
    return raised.value


def summarise_character(document):
    """Return the imported name, Strength, Dexterity, size, speed, load and armour class."""
    report = get_report(import_sheet(document))
    character, layout = report.character, report.index.layout
    scores = [character.attributes[ability] for ability in ("strength", "dexterity")]
    return character.name, *scores, layout.size.name, character.speed, report.load.total, report.armour_class.value


def make_workbook(*rows):
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(buffer)
    return buffer.getvalue()


def make_zip(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


WORKBOOK = make_workbook(
    ["Loot"], [], ["Name", "Qty", "Weight each", "Price each"], ["Torch", 3, 1, 0.01], ["Idol", 2.0, 1.5, 1200]
)
