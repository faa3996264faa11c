"""Brings a model's rows to a new order with no reset, so that their widgets stay."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from PySide6.QtCore import QAbstractItemModel, QModelIndex

R = TypeVar("R")


def rearrange(
    model: QAbstractItemModel,
    parent: QModelIndex,
    rows: list[R],
    key_of: Callable[[R], Hashable],
    keys: Sequence[Hashable],
    make: Callable[[int], R],
) -> None:
    """Removes, moves and inserts `rows` until they have these `keys`. `make` gives the row for a place."""

    def remove(row: int) -> None:
        model.beginRemoveRows(parent, row, row)
        # Indexes may point at it without owning it, until Qt has dropped them.
        removed = rows.pop(row)
        model.endRemoveRows()
        del removed

    wanted = set(keys)
    for row in reversed(range(len(rows))):
        if key_of(rows[row]) not in wanted:
            remove(row)
    for row, key in enumerate(keys):
        found = next((at for at in range(row, len(rows)) if key_of(rows[at]) == key), None)
        if found is None:
            model.beginInsertRows(parent, row, row)
            rows.insert(row, make(row))
            model.endInsertRows()
        elif found != row:
            model.beginMoveRows(parent, found, found, parent, row)
            rows.insert(row, rows.pop(found))
            model.endMoveRows()
    # Keys can repeat.
    while len(rows) > len(keys):
        remove(len(keys))
