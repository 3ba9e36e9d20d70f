import json

import pytest

from tests.formats.importers.characters import FOUNDRY
from tests.formats.importers.sources import MARKDOWN_NOTES, get_remarks_text


@pytest.mark.parametrize(
    ("text", "name", "expected_remark"),
    [
        (MARKDOWN_NOTES, "gear.txt", "Lantern: left out, as it is struck through"),
        (json.dumps(FOUNDRY), "gear.txt", "left out: 1 × “race”, 1 × “spell”"),
        ("Longswrod", "gear.txt", "new item (did you mean Longsword?)"),
        ("Item,Qty\nLongswrod,1", "gear.txt", "did you mean Longsword?"),
        ("Item,Colour\nRope,red", "gear.csv", "“Colour” is not one that Haversack reads"),
    ],
    ids=["skipped row", "ignored types", "typo in list", "typo in table", "ignored column"],
)
def test_list_remarks_with_skipped_or_unmatched_input_reports_it(text, name, expected_remark):
    assert expected_remark in get_remarks_text(text, name)
