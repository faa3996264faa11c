"""A widget for each row of a list model, kept in step with the model's signals."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Signal
from PySide6.QtWidgets import QWidget

from gui.widgets.layouts import discard

W = TypeVar("W", bound=QWidget)


class RowWidgets(QObject, Generic[W]):
    # Widgets came, went or changed places: the view lays them out again.
    rearranged = Signal()

    def __init__(
        self,
        model: QAbstractListModel,
        make: Callable[[QModelIndex], W],
        show: Callable[[W, QModelIndex], object],
    ) -> None:
        """The model must still be empty."""
        super().__init__(model)
        self.widgets: list[W] = []
        self._model, self._make, self._show = model, make, show
        model.rowsInserted.connect(self._inserted)
        model.rowsRemoved.connect(self._removed)
        model.rowsMoved.connect(self._moved)
        model.dataChanged.connect(self._changed)

    def _inserted(self, parent: QModelIndex, first: int, last: int) -> None:
        for row in range(first, last + 1):
            self.widgets.insert(row, self._make(self._model.index(row)))
            self._show(self.widgets[row], self._model.index(row))
        self.rearranged.emit()

    def _removed(self, parent: QModelIndex, first: int, last: int) -> None:
        for row in reversed(range(first, last + 1)):
            discard(self.widgets.pop(row))
        self.rearranged.emit()

    def _moved(self, parent: QModelIndex, first: int, last: int, target: QModelIndex, before: int) -> None:
        moved = self.widgets[first : last + 1]
        del self.widgets[first : last + 1]
        place = before if before < first else before - len(moved)
        self.widgets[place:place] = moved
        self.rearranged.emit()

    def _changed(self, first: QModelIndex, last: QModelIndex) -> None:
        for row in range(first.row(), last.row() + 1):
            self._show(self.widgets[row], self._model.index(row))
