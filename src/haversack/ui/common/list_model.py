"""A list model that signals only the rows that differ."""

from collections.abc import Hashable, Iterable
from itertools import groupby

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex

type ModelIndex = QModelIndex | QPersistentModelIndex

ROOT_INDEX = QModelIndex()

_MAX_STRUCTURAL_CHANGES = 20  # beyond this, one reset is cheaper than the individual signals


def group_ranges(rows: Iterable[int]) -> list[range]:
    """Group ascending row numbers into ranges of consecutive rows."""
    runs = ([row for _position, row in run] for _key, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]))
    return [range(run[0], run[-1] + 1) for run in runs]


class ListModel[Row](QAbstractListModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.is_updating = False
        self._keys: list[Hashable] = []

    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def reset_rows(self, rows: list[Row], keys: Iterable[Hashable] = ()) -> None:
        self.beginResetModel()
        self.rows, self._keys = rows, list(keys)
        self.endResetModel()

    def update_rows(self, rows: list[Row], keys: list[Hashable]) -> None:
        """Remove the rows whose keys are gone, insert those with new keys, and signal those that differ."""
        self.is_updating = True
        try:
            if keys == self._keys or self._update_structure(rows, keys):
                pairs = enumerate(zip(self.rows, rows, strict=True))
                changed = group_ranges(row for row, (old, new) in pairs if old is not new and old != new)
                self.rows, self._keys = rows, keys
                for span in changed:
                    self.dataChanged.emit(self.index(span[0]), self.index(span[-1]))
            else:
                self.reset_rows(rows, keys)
        finally:
            self.is_updating = False

    def _update_structure(self, rows: list[Row], keys: list[Hashable]) -> bool:
        old_keys, new_keys = set(self._keys), set(keys)
        removed = group_ranges(row for row, key in enumerate(self._keys) if key not in new_keys)
        inserted = group_ranges(row for row, key in enumerate(keys) if key not in old_keys)
        if len(removed) + len(inserted) > _MAX_STRUCTURAL_CHANGES:
            return False
        for span in reversed(removed):
            self.beginRemoveRows(ROOT_INDEX, span[0], span[-1])
            del self.rows[span.start : span.stop]
            self.endRemoveRows()
        for span in inserted:
            self.beginInsertRows(ROOT_INDEX, span[0], span[-1])
            self.rows[span.start : span.start] = rows[span.start : span.stop]
            self.endInsertRows()
        return True
