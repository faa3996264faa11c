"""A campaign's party, or its clocks, as a list."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from core.model.documents import AnyCharacter, Clock, shown_name
from gui.models.form import ROOT, Index
from gui.models.rearranging import rearrange

V = TypeVar("V", AnyCharacter, Clock)


class ListByIdModel(QAbstractListModel, Generic[V]):
    """Never reset: rows are inserted, moved, changed and removed by id, so that their widgets stay."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.items: list[V] = []

    def show_items(self, wanted: Sequence[V]) -> None:
        rearrange(self, ROOT, self.items, lambda one: one.id, [one.id for one in wanted], wanted.__getitem__)
        for row, item in enumerate(wanted):
            if self.items[row] != item:
                self.items[row] = item
                self.dataChanged.emit(self.index(row), self.index(row))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        shown = index.isValid() and role == Qt.ItemDataRole.DisplayRole
        return str(shown_name(self.items[index.row()].name)) if shown else None
