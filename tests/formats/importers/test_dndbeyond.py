import pytest

from tests.factories import count_by_name
from tests.formats.importers.characters import DNDBEYOND
from tests.formats.importers.sources import import_sheet, summarise_character


@pytest.mark.parametrize("document", [DNDBEYOND, DNDBEYOND["data"]], ids=["wrapped", "unwrapped"])
def test_dndbeyond_import_with_modifiers_computes_profile(document):
    assert summarise_character(document) == ("Ivo", 16, 13, "Medium", 35, 64, 16)


def test_dndbeyond_import_with_renamed_and_custom_items_reads_all():
    assert count_by_name(import_sheet(DNDBEYOND)) == {"Chain Mail": 1, "Good arrows": 40, "Idol": 2, "Gold": 50}


@pytest.mark.parametrize("override", [8, 19])
def test_dndbeyond_import_with_score_override_ignores_base_and_bonuses(override):
    character = DNDBEYOND["data"] | {"overrideStats": [{"id": 1, "value": override}]}
    assert import_sheet(character, "a.json").get_character(1).attributes["strength"] == override
