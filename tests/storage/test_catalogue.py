import pytest

from haversack.storage.catalogue import Catalogue
from tests.factories import get_report, load_test_rules, make_sheet_with


@pytest.fixture
def catalogue():
    return Catalogue(load_test_rules("slots"))


def test_built_in_listings_are_rated_and_found_by_name(catalogue):
    for listing in catalogue.listings:
        assert catalogue.find_exact(listing.name).name == listing.name
        assert listing.item.kind in ("coin", "gem") or None not in (listing.item.bulk, listing.item.load_points)


def test_first_pack_under_slot_rules_fills_twelve_slots(catalogue):
    assert get_report(make_sheet_with(*catalogue.packs[0].build_stacks())).load.total == 12


@pytest.mark.parametrize(
    ("query", "expected"), [("grate sword", "Greatsword"), ("torhc", "Torch"), ("bedr", "Bedroll")]
)
def test_misspelt_query_matches_in_fuzzy_search_only(catalogue, query, expected):
    assert catalogue.search_fuzzy(query)[0].name == expected
    assert catalogue.find_exact(query) is None
