"""What the trees of characters and of pages share: rows that are dragged by their document's id."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtCore import QMimeData, QModelIndex, QObject
from PySide6.QtGui import QStandardItemModel

from gui.context import Context
from gui.models.form import ROOT, Index


class DraggedRowsModel(QStandardItemModel):
    """A subclass says what a drop does, by changing the workspace."""

    mime_type: ClassVar[str]
    id_role: ClassVar[int]

    def __init__(self, context: Context, parent: QObject | None = None) -> None:
        super().__init__(0, 1, parent)
        self._context = context
        self._workspace = context.workspace

    def mimeTypes(self) -> list[str]:
        return [self.mime_type]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        dragged = QMimeData()
        dragged.setData(self.mime_type, indexes[0].data(self.id_role).encode())
        return dragged

    def _dragged_id(self, data: QMimeData) -> str:
        return bytes(data.data(self.mime_type).data()).decode(errors="replace")

    def removeRows(self, row: int, count: int, parent: Index = ROOT) -> bool:
        """A view asks this after a drag. Rows follow the workspace alone."""
        return False
