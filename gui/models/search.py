"""What the search finds in the texts. Names alone are for the roster to show."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from core.model.documents import EditedDocument
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, KINDS, PAGE, RULEBOOK, EditedKind, is_edited, kind_of
from core.model.log.entry import AnyEntry, LogEntry
from core.model.text import excerpt, fold, join
from core.play.notebook.contents import PAGE_ICONS
from core.play.search import Excerpt, excerpt_of, is_long_enough, name_of, place_of, search
from core.workspace import Workspace
from gui.models.form import ROOT, Index

# What it is and whose, an Excerpt, and the name of its icon.
PLACE, EXCERPT, SIGN = (Qt.ItemDataRole.UserRole + offset for offset in range(3))
_ICONS = {CAMPAIGN.name: "layout-dashboard", CHARACTER.name: "user", RULEBOOK.name: "scale"}
MOST_OF_A_KIND = 30


class SearchModel(QAbstractListModel):
    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._typed = ""
        self.found: list[EditedDocument | AnyEntry] = []
        self.truncated = False
        # By row, once it has been shown.
        self._told: dict[int, tuple[str, str, Excerpt]] = {}

    def show(self, typed: str, campaign_id: str) -> None:
        found = search(self._workspace, typed, MOST_OF_A_KIND) if is_long_enough(typed) else []
        kinds, words = [one.kind for one in found], fold(typed).split()
        self.truncated = any(kinds.count(kind) == MOST_OF_A_KIND for kind in set(kinds))
        found = [
            one
            for one in found
            if not is_edited(one)
            or PAGE.holds(one)
            or RULEBOOK.holds(one)
            or not all(word in fold(one.name) for word in words)
        ]
        # The open campaign comes first, and its pages before the rest.
        found.sort(
            key=lambda one: (campaign_id not in (one.id, KINDS[one.kind].owner_of(one)), not PAGE.holds(one))
        )
        if (typed, found) != (self._typed, self.found):
            self.beginResetModel()
            self._typed, self.found, self._told = typed, found, {}
            self.endResetModel()

    def target(self, row: int) -> tuple[tuple[EditedKind, str] | None, AnyEntry | None]:
        """The document to show for that row, and the log entry to open there."""
        one = self.found[row]
        if not isinstance(one, LogEntry):
            return (kind_of(one), one.id), None
        if one.campaign:
            return (CAMPAIGN, one.campaign), one
        return (CHARACTER, one.character) if one.character else None, one

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.found)

    def _telling(self, row: int) -> tuple[str, str, Excerpt]:
        if row not in self._told:
            one, place = self.found[row], ""
            with suppress(Refusal):
                place = str(place_of(self._workspace, one))
            self._told[row] = (
                excerpt(name_of(self._workspace.games, one), 120),
                place,
                excerpt_of(self._workspace.games, one, self._typed),
            )
        return self._told[row]

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = (Qt.ItemDataRole.DisplayRole, PLACE, EXCERPT)
        if index.isValid() and role in roles:
            return self._telling(index.row())[roles.index(role)]
        if index.isValid() and role == SIGN:
            one = self.found[index.row()]
            return PAGE_ICONS[one.category] if PAGE.holds(one) else _ICONS.get(one.kind, "scroll-text")
        if index.isValid() and role == Qt.ItemDataRole.AccessibleTextRole:
            return str(join(map(str, self._telling(index.row()))))
        return None
