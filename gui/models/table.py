"""A campaign's party and its clocks, as lists that follow the workspace."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from core.model.documents import AnyCharacter, Clock, shown_name
from core.workspace import Workspace
from gui.models.form import ROOT, Index

ITEM = Qt.ItemDataRole.UserRole
V = TypeVar("V", AnyCharacter, Clock)


class CampaignListModel(QAbstractListModel, Generic[V]):
    """Never reset: rows are inserted, moved, changed and removed by id, so that their widgets stay."""

    def __init__(self, workspace: Workspace, campaign_id: str, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._campaign_id = campaign_id
        self._items: list[V] = []

    def _read(self) -> Sequence[V]:
        raise NotImplementedError

    def refresh(self) -> None:
        wanted, items = self._read(), self._items
        ids = {item.id for item in wanted}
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
        return 0 if parent.isValid() else len(self._items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> V | str | None:
        if index.isValid() and role == ITEM:
            return self._items[index.row()]
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return str(shown_name(self._items[index.row()].name))
        return None


class PartyModel(CampaignListModel[AnyCharacter]):
    """Players first, then NPCs, then the absent."""

    def _read(self) -> Sequence[AnyCharacter]:
        return sorted(
            self._workspace.table(self._campaign_id).characters, key=lambda one: (one.absent, one.npc)
        )


class ClocksModel(CampaignListModel[Clock]):
    def _read(self) -> Sequence[Clock]:
        return self._workspace.campaign(self._campaign_id).clocks
