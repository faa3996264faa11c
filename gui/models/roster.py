"""Campaigns and their characters. A campaign's characters are read when it is unfolded."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QStandardItem

from core.games import Games
from core.model.documents import DocumentHeader, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, EditedKind
from core.model.text import excerpt, fold, join, say, tr
from core.play.roster.roster import move_character
from core.workspace import ChangeNotice
from gui.context import Context
from gui.models.dragged_rows import DraggedRowsModel
from gui.models.form import ROOT, Index

# KIND is the name of a kind of document. A character also has a SUMMARY, a COLOUR, perhaps a PICTURE,
# and IS_NPC.
KIND, ID, GAME, SUMMARY, PICTURE, COLOUR, IS_NPC = (Qt.ItemDataRole.UserRole + offset for offset in range(7))
MIME_TYPE = "application/x-cartable-character"
MOST_FOUND = 50
# The id of the group of characters who have no campaign.
LONE = ""
_LISTED_BY = {(), ("name",), ("campaign",), ("deleted",)}


class RosterModel(DraggedRowsModel):
    """Rows are in Qt's own storage, so that a view walks a thousand campaigns quickly."""

    mime_type, id_role = MIME_TYPE, ID

    def __init__(self, context: Context, parent: QObject | None = None) -> None:
        super().__init__(context, parent)
        self.searched = ""
        self.truncated = False
        # The groups whose characters a view has asked for.
        self._fetched = {LONE}
        self._changing = False
        self._shown: dict[str | None, list[DocumentHeader]] = {}

    @staticmethod
    def moved_by(notice: ChangeNotice) -> bool:
        return notice.everything or any(
            one.kind != ENTRY.name and one.path in _LISTED_BY for one in notice.patches
        )

    def refresh(self) -> None:
        lone = DocumentHeader(LONE, "", say("No campaign"), "")
        campaigns = self._workspace.campaigns()
        found = self._found(campaigns) if self.searching else {}
        if self.searching:
            groups = [header for header in (lone, *campaigns) if header.id in found]
        else:
            groups = [lone, *campaigns] if self._workspace.members(None) else campaigns
        self._follow(self.invisibleRootItem(), None, groups)
        for row, header in enumerate(groups):
            if header.id in self._fetched and not self.searching:
                self._follow(self.item(row), header.id, self._workspace.members(header.id or None))
            elif header.id in found or header.id in self._shown:
                self._follow(self.item(row), header.id, found.get(header.id, []))

    @property
    def searching(self) -> bool:
        return bool(self.searched.strip())

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return not self._changing and self._not_fetched(parent)

    def _not_fetched(self, parent: Index) -> bool:
        is_group = parent.isValid() and not parent.parent().isValid()
        return is_group and not self.searching and super().data(parent, ID) not in self._fetched

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent):
            campaign_id = parent.data(ID)
            self._fetched.add(campaign_id)
            self._follow(self.itemFromIndex(parent), campaign_id, self._workspace.members(campaign_id))

    def hasChildren(self, parent: Index = ROOT) -> bool:
        return self._not_fetched(parent) or super().hasChildren(parent)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """A character is decoded only once its row is shown."""
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            role = SUMMARY
        if role == COLOUR:
            return self._context.colour(index.data(ID)) if index.parent().isValid() else None
        if role not in (SUMMARY, PICTURE, IS_NPC) or not index.parent().isValid():
            return super().data(index, role)
        try:
            character = self._workspace.character(index.data(ID))
        except Refusal:
            return say("⚠ Cannot be read") if role == SUMMARY else None
        if role == IS_NPC:
            return character.npc and bool(character.campaign)
        if role == PICTURE:
            return self._context.picture(character.portrait)
        marks = (tr("NPC") if character.npc else "", tr("Absent") if character.absent else "")
        summary = self._workspace.game_of(character).summary(character.sheet)
        return str(join((*marks, summary)) if character.campaign else summary)

    def announce(self, notice: ChangeNotice) -> None:
        """Tells views that the summaries of the characters shown may have changed."""
        roles = [SUMMARY, PICTURE, COLOUR, IS_NPC]
        patches = [patch for patch in notice.patches if patch.kind == CHARACTER.name]
        if notice.everything or any(patch.path[:1] != ("sheet",) for patch in patches):
            for group in self.groups():
                last = self.rowCount(group) - 1
                self.dataChanged.emit(self.index(0, 0, group), self.index(last, 0, group), roles)
            return
        for character_id in {patch.id for patch in patches}:
            if (index := self.locate(CHARACTER, character_id)).isValid():
                self.dataChanged.emit(index, index, roles)

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        return data.hasFormat(MIME_TYPE) and parent.isValid()

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """A character dropped on a group, or on one of its characters, moves to that group."""
        if not self.canDropMimeData(data, action, row, column, parent):
            return False
        character_id = self._dragged_id(data)
        group_id = (parent.parent() if parent.parent().isValid() else parent).data(ID)
        return self._context.attempt(lambda: move_character(self._workspace, character_id, group_id or None))

    def _found(self, campaigns: Sequence[DocumentHeader]) -> dict[str, list[DocumentHeader]]:
        headers = self._workspace.search(self.searched, MOST_FOUND + 1)
        self.truncated = len(headers) > MOST_FOUND
        found: dict[str, list[DocumentHeader]] = {}
        for header in headers[:MOST_FOUND]:
            found.setdefault(header.owner or LONE, []).append(header)
        words = fold(self.searched).split()
        named = [header for header in campaigns if all(word in header.folded for word in words)]
        self.truncated |= len(named) > MOST_FOUND
        for position, header in enumerate(named[:MOST_FOUND]):
            if position < 5:
                found[header.id] = self._workspace.members(header.id)
            found.setdefault(header.id, [])
        return found

    def _follow(self, parent: QStandardItem, group_id: str | None, headers: list[DocumentHeader]) -> None:
        """Brings the rows into line, keeping those that have not changed."""
        shown = self._shown.pop(group_id, [])
        if headers:
            self._shown[group_id] = headers
        if shown == headers:
            return
        kept, kind = set(shown) & set(headers), CAMPAIGN if group_id is None else CHARACTER
        # No fetch may start in the middle of another change.
        self._changing = True
        try:
            for row, gone in reversed(list(_runs(shown, kept))):
                parent.removeRows(row, len(gone))
                for header in gone:
                    self._shown.pop(header.id, None)
            for row, new in _runs(headers, kept):
                parent.insertRows(row, [_item(self._workspace.games, header, kind) for header in new])
        finally:
            self._changing = False

    def groups(self, also: Collection[str] = ()) -> list[QModelIndex]:
        """Those that hold characters now, and also those of these ids."""
        listed = enumerate(self._shown.get(None, []))
        return [self.index(row, 0) for row, header in listed if header.id in self._shown or header.id in also]

    def locate(self, kind: EditedKind | None, document_id: str) -> QModelIndex:
        for group_id, headers in self._shown.items():
            if (group_id is None) == (kind is CAMPAIGN):
                for row, header in enumerate(headers):
                    if header.id == document_id:
                        return self.index(
                            row, 0, QModelIndex() if group_id is None else self.locate(CAMPAIGN, group_id)
                        )
        return QModelIndex()


def _runs(
    headers: list[DocumentHeader], kept: set[DocumentHeader]
) -> Iterator[tuple[int, list[DocumentHeader]]]:
    """Each unbroken run of the headers that are not kept, with the row at which it starts."""
    row = 0
    for is_kept, group in groupby(headers, kept.__contains__):
        run = list(group)
        if not is_kept:
            yield row, run
        row += len(run)


def _item(games: Games, header: DocumentHeader, kind: EditedKind) -> QStandardItem:
    item = QStandardItem(excerpt(shown_name(header.name), 120))
    item.setData(kind.name if header.id else "", KIND)
    item.setData(header.id, ID)
    item.setData(games.get(header.game), GAME)
    item.setColumnCount(int(kind is CAMPAIGN))
    item.setEditable(False)
    item.setSelectable(bool(header.id))
    item.setDragEnabled(kind is CHARACTER)
    return item
