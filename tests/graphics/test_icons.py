from haversack.graphics.icons import has_icon
from haversack.storage.catalogue import Catalogue
from tests.factories import load_test_rules


def test_has_icon_with_every_catalogue_icon_is_true(qapp):
    names = {listing.item.icon for listing in Catalogue(load_test_rules("slots")).listings} - {""}
    assert [name for name in names if not has_icon(name)] == []
