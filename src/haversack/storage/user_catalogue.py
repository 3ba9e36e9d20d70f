"""The items that the user saved to their catalogue."""

from pathlib import Path

from haversack.core.file_errors import FileOperation
from haversack.model.base import FrozenModel
from haversack.model.item import Item
from haversack.storage.files import decode_text, read_file, wrap_file_errors, write_private
from haversack.storage.item_traits import add_traits
from haversack.storage.json_parser import parse_json
from haversack.storage.paths import get_data_directory


class _UserCatalogue(FrozenModel):
    format: int = 1
    items: tuple[Item, ...] = ()


def _get_catalogue_path() -> Path:
    return get_data_directory() / "catalogue.json"


def load_user_items() -> tuple[Item, ...]:
    path = _get_catalogue_path()
    with wrap_file_errors(FileOperation.READ_CATALOGUE, str(path)):
        if not path.exists():
            return ()
        catalogue = _UserCatalogue.parse_data(parse_json(decode_text(read_file(path))))
    if catalogue.format == 1:
        return tuple(Item.parse_data(add_traits(item.model_dump(exclude_defaults=True))) for item in catalogue.items)
    return catalogue.items


def set_user_item(name: str, item: Item | None) -> None:
    """Add or replace the item called `name`, or remove it if `item` is None."""
    other_items = [other for other in load_user_items() if other.name.casefold() != name.casefold()]
    catalogue, path = _UserCatalogue(format=2, items=(*other_items, *([item] if item else []))), _get_catalogue_path()
    with wrap_file_errors(FileOperation.SAVE_CATALOGUE, str(path)):
        write_private(path, catalogue.model_dump_json(indent=2, exclude_none=True).encode())
