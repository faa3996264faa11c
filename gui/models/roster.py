"""Campaigns and their characters. A campaign's characters are read when it is unfolded."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from core.documents import Head, shown_name
from core.text import excerpt, fold, say
from core.workspace import Notice, Workspace

KIND, ID, GAME = (Qt.ItemDataRole.UserRole + offset for offset in range(3))
MOST_FOUND = 100
# The id of the group of characters who have no campaign.
LONE = ""
_LISTED_BY = {(), ("name",), ("campaign",), ("deleted",)}
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class RosterModel(QStandardItemModel):
    """Qt's own storage, so that a view walks a thousand campaigns without calling Python."""

    def __init__(self, workspace: Workspace, unfolded: set[str], parent: QObject | None = None) -> None:
        super().__init__(0, 1, parent)
        self._workspace = workspace
        self.unfolded = unfolded
        self.searched = ""
        self.truncated = False
        self._shown: dict[str | None, list[Head]] = {}

    @staticmethod
    def moved_by(notice: Notice) -> bool:
        return notice.everything or any(
            one.kind != "entry" and one.path in _LISTED_BY for one in notice.patches
        )

    def refresh(self) -> None:
        lone = Head(LONE, "", say("No campaign"), "")
        campaigns = self._workspace.campaigns()
        if self.searched.strip():
            members = self._found(campaigns)
            groups = [head for head in (lone, *campaigns) if head.id in members]
        else:
            groups = [lone, *campaigns] if self._workspace.members(None) else campaigns
            members = {
                head.id: self._workspace.members(head.id or None) for head in groups if self.is_open(head.id)
            }
        self._follow(self.invisibleRootItem(), None, groups)
        for row, head in enumerate(groups):
            if head.id in members or head.id in self._shown:
                self._follow(self.item(row), head.id, members.get(head.id, []))

    def is_open(self, group_id: str) -> bool:
        return group_id == LONE or group_id in self.unfolded or bool(self.searched.strip())

    def _found(self, campaigns: Sequence[Head]) -> dict[str, list[Head]]:
        heads = self._workspace.search(self.searched, MOST_FOUND + 1)
        self.truncated = len(heads) > MOST_FOUND
        found: dict[str, list[Head]] = {}
        for head in heads[:MOST_FOUND]:
            found.setdefault(head.campaign or LONE, []).append(head)
        words = fold(self.searched).split()
        named = [head for head in campaigns if all(word in head.folded for word in words)]
        self.truncated |= len(named) > MOST_FOUND
        for position, head in enumerate(named[:MOST_FOUND]):
            if position < 5:
                found[head.id] = self._workspace.members(head.id)
            found.setdefault(head.id, [])
        return found

    def _follow(self, parent: QStandardItem, group_id: str | None, heads: list[Head]) -> None:
        """Brings the rows into line, keeping those that have not changed."""
        shown = self._shown.pop(group_id, [])
        if heads:
            self._shown[group_id] = heads
        if shown == heads:
            return
        kept = set(shown) & set(heads)
        end = len(shown)
        for row in reversed(range(-1, len(shown))):
            if row < 0 or shown[row] in kept:
                if end > row + 1:
                    parent.removeRows(row + 1, end - row - 1)
                end = row
            elif group_id is None:
                self._shown.pop(shown[row].id, None)
        run: list[QStandardItem] = []
        for row, head in enumerate([*heads, None]):
            if head is not None and head not in kept:
                run.append(_item(head, "campaign" if group_id is None else "character"))
            elif run:
                parent.insertRows(row - len(run), run)
                run = []

    def filled_groups(self) -> list[QModelIndex]:
        groups = self._shown.get(None, [])
        return [self.index(row, 0) for row, head in enumerate(groups) if head.id in self._shown]

    def locate(self, kind: str, document_id: str) -> QModelIndex:
        for group_id, heads in self._shown.items():
            if (group_id is None) == (kind == "campaign"):
                for row, head in enumerate(heads):
                    if head.id == document_id:
                        return self.index(
                            row, 0, QModelIndex() if group_id is None else self.locate("campaign", group_id)
                        )
        return QModelIndex()


def _item(head: Head, kind: str) -> QStandardItem:
    item = QStandardItem(excerpt(shown_name(head.name), 120))
    values: tuple[tuple[Any, int], ...] = (
        (kind if head.id else "group", KIND),
        (head.id, ID),
        (head.game, GAME),
    )
    for value, role in values:
        item.setData(value, role)
    item.setColumnCount(int(kind == "campaign"))
    item.setFlags(_SELECTABLE if head.id else Qt.ItemFlag.ItemIsEnabled)
    return item
