"""The log of a campaign or of a lone character, newest first, read a page at a time."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractListModel, QObject, Qt, QTimer

from core.model.kinds import ENTRY
from core.model.log.entry import AnyEntry
from core.model.titles import titled
from core.play.log.remembering import titles_of
from core.play.log.waiting import as_of_now
from core.play.words.log_text import EntrySummary, matches, summarise
from core.public.log import is_marked_secret
from core.storage.library import LogScope
from core.workspace import ChangeNotice
from gui.context import Context
from gui.models.form import ROOT, Index

# The log entry, its EntrySummary, the names of the game session and the scene that start above it,
# its character's colour, and whether it is kept from the players.
LOG_ENTRY, SUMMARY, DIVIDERS, COLOUR, SECRET = (Qt.ItemDataRole.UserRole + offset for offset in range(5))
# While filtering: how many entries are read before the window gets a turn.
_SCAN = 60
# Past this many changed entries, reading afresh is quicker than following each.
_FOLLOWED = 20


class LogModel(QAbstractListModel):
    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context, self._workspace = context, context.workspace
        self.page_size = 12
        self.scope = LogScope()
        self.character: str | None = None
        self.searched = ""
        self.entries: list[AnyEntry] = []
        # By entry id: whether it was marked as secret, and its summary.
        self._summaries: dict[str, tuple[bool, EntrySummary]] = {}
        self._titles: Mapping[str, str] = {}
        self._last_read: AnyEntry | None = None
        self._more = False
        self._scanning = QTimer(self, singleShot=True, interval=0)
        self._scanning.timeout.connect(self.fetchMore)

    def show(self, scope: LogScope, character: str | None = None, searched: str = "") -> None:
        self.beginResetModel()
        self.scope, self.character, self.searched = scope, character, searched
        self.entries, self._summaries, self._last_read, self._more = [], {}, None, True
        self._titles = titles_of(self._workspace, scope)
        self.entries = self._read()
        # No fetch may start while views are still being told of the reset.
        more, self._more = self._more, False
        self.endResetModel()
        self._more = more

    def _wanted(self, entry: AnyEntry) -> bool:
        about = self.character is None or self.character == entry.character or self.character in entry.names
        return self.scope.holds(entry) and about and matches(self._workspace.games, entry, self.searched)

    def _match(self) -> str:
        if not self.searched:
            return ""
        from core.storage.search_words import query

        return query(self.searched)

    def _read(self) -> list[AnyEntry]:
        size = _SCAN if self.character or self.searched else self.page_size
        page = self._workspace.log(self.scope, self._last_read, size, self._match())
        # Measuring cards is what takes time, so no more are taken than when nothing is filtered.
        found = list(islice(filter(self._wanted, page), self.page_size))
        read = page[: page.index(found[-1]) + 1] if len(found) == self.page_size else page
        self._more = len(page) == size or len(read) < len(page)
        self._last_read = read[-1] if read else self._last_read
        if self._more and (not found or len(self.entries) + len(found) < self.page_size):
            self._scanning.start()
        return found

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self.canFetchMore(parent) and (found := self._read()):
            self.beginInsertRows(ROOT, len(self.entries), len(self.entries) + len(found) - 1)
            self.entries += found
            self.endInsertRows()

    def follow(self, notice: ChangeNotice) -> None:
        changed = dict.fromkeys(patch.id for patch in notice.patches if patch.kind == ENTRY.name)
        if notice.everything or len(changed) > _FOLLOWED:
            self.show(self.scope, self.character, self.searched)
            return
        if (titles := titles_of(self._workspace, self.scope)) != self._titles:
            self._titles = titles
            if self.entries:
                self.dataChanged.emit(self.index(0), self.index(len(self.entries) - 1))
        for entry_id in changed:
            entry = self._workspace.find(ENTRY, entry_id)
            self._summaries.pop(entry_id, None)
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
        if notice.patches and self._summaries:
            self._drop_stale_summaries()

    def _drop_stale_summaries(self) -> None:
        """A change elsewhere can hide an entry from players or show it, and alter what Apply would do."""
        stale = [
            (row, entry.id)
            for row, entry in enumerate(self.entries)
            if (known := self._summaries.get(entry.id))
            and (entry.waiting or known[0] != is_marked_secret(self._workspace, entry))
        ]
        for _, entry_id in stale:
            del self._summaries[entry_id]
        if stale:
            self.dataChanged.emit(self.index(stale[0][0]), self.index(stale[-1][0]))

    def _insert(self, entry: AnyEntry) -> None:
        # One that is older than all those read will come with its page.
        if not (self._more and self._last_read and entry.at < self._last_read.at):
            row = sum(one.at > entry.at for one in self.entries)
            self.beginInsertRows(ROOT, row, row)
            self.entries.insert(row, entry)
            self.endInsertRows()

    def _summary_of(self, row: int) -> tuple[bool, EntrySummary]:
        entry = self.entries[row]
        if entry.id not in self._summaries:
            secret = is_marked_secret(self._workspace, entry)
            shown = replace(as_of_now(self._workspace, entry), secret=secret)
            self._summaries[entry.id] = secret, summarise(self._workspace.games, shown)
        return self._summaries[entry.id]

    def _dividers(self, row: int) -> list[str]:
        """Outside a campaign, scenes have no title and no divider."""
        entry, above = self.entries[row], self.entries[row - 1] if row else None
        opens_session = above is None or above.session != entry.session
        opens_scene = opens_session or (above is not None and above.scene != entry.scene)
        scenes = [None] * opens_session + [entry.scene] * (opens_scene and bool(self.scope.campaign))
        return [str(titled(self._titles, entry.session, scene)) for scene in scenes]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = index.row()
        if role == LOG_ENTRY:
            return self.entries[row]
        if role == COLOUR:
            return self._context.colour(self.entries[row].character)
        if role == SUMMARY:
            return self._summary_of(row)[1]
        if role == SECRET:
            return self._summary_of(row)[0]
        if role == DIVIDERS:
            return self._dividers(row)
        if role == Qt.ItemDataRole.DisplayRole:
            return str(self._summary_of(row)[1].heading)
        return (
            "\n".join(self._summary_of(row)[1].lines())
            if role == Qt.ItemDataRole.AccessibleTextRole
            else None
        )
