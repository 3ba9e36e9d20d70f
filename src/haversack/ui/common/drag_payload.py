"""Drag payloads and drop targets, and their MIME encoding."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QMimeData

from haversack.core.limits import MAX_FILE_BYTES
from haversack.engine.inventory.edits import add_stacks, drop_stacks, move_entries
from haversack.engine.party import give_entries
from haversack.engine.result import EditResult
from haversack.model.base import FrozenModel
from haversack.model.item import Item, ItemStack
from haversack.model.location import Location
from haversack.model.sheet import Sheet
from haversack.presentation.names import format_stacks
from haversack.storage.files import decode_text
from haversack.storage.json_parser import parse_json

GEAR_MIME_TYPE = "application/x-haversack-gear"


class DropTarget(NamedTuple):
    character_id: int
    location: Location | None = None  # None places the items automatically
    entry_id: int | None = None  # in a list, the entry under the pointer


class PartialStack(NamedTuple):
    """Entries of a character, or `count` pieces of a single one."""

    character_id: int
    entry_ids: tuple[int, ...]
    piece_count: int | None = None


class DragPayload(NamedTuple):
    stacks: Sequence[ItemStack]
    source: PartialStack | None = None  # None for items that are new to the sheet
    unrated_items: tuple[Item, ...] = ()  # the user is asked for their bulk before the drop

    def format_label(self) -> str:
        has_quantity = len(self.stacks) == 1 and self.stacks[0].quantity != 1
        return format_stacks(self.stacks) + (f" ×{self.stacks[0].quantity:,}" if has_quantity else "")

    def compute_drop(self, sheet: Sheet, target: DropTarget) -> EditResult:
        (character_id, location, target_id), source = target, self.source
        if source and location:
            return move_entries(
                sheet, character_id, source.entry_ids, location, target_id=target_id, count=source.piece_count
            )
        if source:
            return give_entries(sheet, source.character_id, source.entry_ids, character_id, source.piece_count)
        if location:
            return drop_stacks(sheet, character_id, self.stacks, location, target_id=target_id)
        return add_stacks(sheet, character_id, self.stacks)


class _MimeContents(FrozenModel):
    stacks: tuple[ItemStack, ...]


def encode_stacks(stacks: Sequence[ItemStack]) -> QMimeData:
    mime_data = QMimeData()
    mime_data.setData(
        GEAR_MIME_TYPE, _MimeContents(stacks=tuple(stacks)).model_dump_json(exclude_defaults=True).encode()
    )
    mime_data.setText("\n".join(f"{stack.quantity} × {stack.item.name}" for stack in stacks))
    return mime_data


def decode_stacks(mime_data: QMimeData) -> tuple[ItemStack, ...]:
    """Validate the data like a file, because any program can provide it."""
    data = bytes(mime_data.data(GEAR_MIME_TYPE).data())[:MAX_FILE_BYTES]
    return _MimeContents.parse_data(parse_json(decode_text(data))).stacks
