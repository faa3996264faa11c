"""A campaign's party, or its clocks, as a list."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from core.model.documents import AnyCharacter, Clock, shown_name
from gui.models.form import ROOT, Index

V = TypeVar("V", AnyCharacter, Clock)


class ListByIdModel(QAbstractListModel, Generic[V]):
    """Never reset: rows are inserted, moved, changed and removed by id, so that their widgets stay."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.items: list[V] = []

    def show_items(self, wanted: Sequence[V]) -> None:
        items, ids = self.items, {item.id for item in wanted}
        for row in reversed(range(len(items))):
            if items[row].id not in ids:
                self.beginRemoveRows(ROOT, row, row)
                del items[row]
                self.endRemoveRows()
        for row, item in enumerate(wanted):
            found = next((at for at in range(row, len(items)) if items[at].id == item.id), None)
            if found is None:
                self.beginInsertRows(ROOT, row, row)
                items.insert(row, item)
                self.endInsertRows()
            elif found != row:
                self.beginMoveRows(ROOT, found, found, ROOT, row)
                items.insert(row, items.pop(found))
                self.endMoveRows()
            if items[row] != item:
                items[row] = item
                self.dataChanged.emit(self.index(row), self.index(row))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        shown = index.isValid() and role == Qt.ItemDataRole.DisplayRole
        return str(shown_name(self.items[index.row()].name)) if shown else None
