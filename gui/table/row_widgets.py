"""A widget for each row of a list model, kept in step with the model's signals."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QObject
from PySide6.QtWidgets import QLayout, QWidget

from gui.models.table import ListByIdModel, V
from gui.widgets.layouts import discard, place

W = TypeVar("W", bound=QWidget)


class RowWidgets(QObject, Generic[V, W]):
    def __init__(
        self, parent: QObject, layout: QLayout, make: Callable[[V], W], show: Callable[[W, V], object]
    ) -> None:
        """Fills `layout` with what `model` is given. `show` is called for a new row, and one that changes."""
        super().__init__(parent)
        self.by_id: dict[str, W] = {}
        self.model: ListByIdModel[V] = ListByIdModel(self)
        self._layout = layout
        self._make: Callable[[V], W] = make
        self._show: Callable[[W, V], object] = show
        for signal in (self.model.rowsInserted, self.model.rowsRemoved, self.model.rowsMoved):
            signal.connect(self._arrange)
        self.model.dataChanged.connect(self._changed)

    def _arrange(self) -> None:
        before, self.by_id = self.by_id, {}
        for item in self.model.items:
            if item.id not in before:
                before[item.id] = self._make(item)
                self._show(before[item.id], item)
            self.by_id[item.id] = before.pop(item.id)
        for removed in before.values():
            discard(removed)
        place(self._layout, self.by_id.values())

    def _changed(self, index: QModelIndex) -> None:
        item = self.model.items[index.row()]
        self._show(self.by_id[item.id], item)
