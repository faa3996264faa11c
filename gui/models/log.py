"""The log of a campaign or of a lone character, newest first, read a page at a time."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt, QTimer

from core.entry import Entry
from core.library.store import LogScope
from core.play.journal import Account, account, lines_of, matches
from core.workspace import Notice, Workspace
from gui.models.form import ROOT, Index

_PAGE = 12
# While filtering: how many entries are read before the window gets a turn.
_SCAN = 60
# Past this many changed entries, reading afresh is quicker than following each.
_FOLLOWED = 20


class LogModel(QAbstractListModel):
    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.scope = LogScope()
        self.character: str | None = None
        self.searched = ""
        self.entries: list[Entry[Any, Any]] = []
        self._accounts: dict[str, Account] = {}
        self._last_read: Entry[Any, Any] | None = None
        self._more = False
        self._scanning = QTimer(self, singleShot=True, interval=0)
        self._scanning.timeout.connect(self.fetchMore)

    def show(self, scope: LogScope, character: str | None = None, searched: str = "") -> None:
        self.beginResetModel()
        self.scope, self.character, self.searched = scope, character, searched
        self.entries, self._accounts, self._last_read, self._more = [], {}, None, True
        self.entries = self._read()
        self.endResetModel()

    def _wanted(self, entry: Entry[Any, Any]) -> bool:
        about = self.character is None or self.character == entry.character or self.character in entry.names
        return self.scope.holds(entry) and about and matches(entry, self.searched)

    def _read(self) -> list[Entry[Any, Any]]:
        size = _SCAN if self.character or self.searched else _PAGE
        page = self._workspace.log(self.scope, self._last_read, size)
        self._more = len(page) == size
        self._last_read = page[-1] if page else self._last_read
        found = list(filter(self._wanted, page))
        if self._more and (not found or len(self.entries) + len(found) < _PAGE):
            self._scanning.start()
        return found

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent) and (found := self._read()):
            self.beginInsertRows(ROOT, len(self.entries), len(self.entries) + len(found) - 1)
            self.entries += found
            self.endInsertRows()

    def follow(self, notice: Notice) -> None:
        changed = dict.fromkeys(patch.id for patch in notice.patches if patch.kind == "entry")
        if notice.everything or len(changed) > _FOLLOWED:
            self.show(self.scope, self.character, self.searched)
            return
        for entry_id in changed:
            entry = self._workspace.find("entry", entry_id)
            self._accounts.pop(entry_id, None)
            row = next((row for row, one in enumerate(self.entries) if one.id == entry_id), None)
            if row is None:
                if entry and self._wanted(entry):
                    self._insert(entry)
            elif entry and self._wanted(entry):
                self.entries[row] = entry
                self.dataChanged.emit(self.index(row), self.index(row))
            else:
                self.beginRemoveRows(ROOT, row, row)
                del self.entries[row]
                self.endRemoveRows()

    def _insert(self, entry: Entry[Any, Any]) -> None:
        # One that is older than all those read will come with its page.
        if not (self._more and self._last_read and entry.at < self._last_read.at):
            row = sum(one.at > entry.at for one in self.entries)
            self.beginInsertRows(ROOT, row, row)
            self.entries.insert(row, entry)
            self.endInsertRows()

    def account_of(self, row: int) -> Account:
        entry = self.entries[row]
        if entry.id not in self._accounts:
            self._accounts[entry.id] = account(entry)
        return self._accounts[entry.id]

    def opens_session(self, row: int) -> bool:
        return row == 0 or self.entries[row - 1].session != self.entries[row].session

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return str(self.account_of(index.row()).heading)
        if index.isValid() and role == Qt.ItemDataRole.AccessibleTextRole:
            return "\n".join(lines_of(self.entries[index.row()]))
        return None
