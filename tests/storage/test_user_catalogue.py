import pytest

from haversack.core.file_errors import FileOperationError, TruncatedJsonError
from haversack.storage.catalogue import Catalogue
from haversack.storage.paths import get_data_directory
from haversack.storage.user_catalogue import set_user_item
from tests.factories import load_test_rules, make_stack


def load_catalogue():
    return Catalogue(load_test_rules("slots"))


def test_user_item_with_built_in_name_overrides_it_until_removed():
    set_user_item("Rope", make_stack("Rope", weight=4).item)
    assert load_catalogue().find_exact("ropes").item.weight == 4
    set_user_item("rope", None)
    assert load_catalogue().find_exact("ropes").item.weight == 10


def test_corrupt_user_catalogue_is_reported_and_not_overwritten():
    path = get_data_directory() / "catalogue.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"items": [')
    assert isinstance(load_catalogue().load_error.cause, TruncatedJsonError)
    with pytest.raises(FileOperationError):
        set_user_item("Pot", make_stack("Pot").item)
    assert path.read_text() == '{"items": ['
