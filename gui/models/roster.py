"""The left pane's list: one campaign's table, characters and pages, or else the names that a search finds."""

from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel

from core.model.documents import DocumentHeader, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE, RULEBOOK, EditedKind
from core.model.text import agreed, excerpt, fold, join, say, tr
from core.play.notebook.contents import chapters_around
from core.play.roster.roster import move_character, other_game_at
from core.play.rulebooks import rules_title
from core.rules.game import AnyGame
from core.workspace import ChangeNotice
from gui.context import Context
from gui.models.form import ROOT, Index
from gui.models.notebook import HEADING, MEMBER, RULES, STATE_WORDS, TABLE, TALLY, ListedNotebook, Row

# The first four are a Row's. A MARK is words. A character also has a SUMMARY, a COLOUR and perhaps a PICTURE.
ID, CATEGORY, STATE, GAME, MARK, SUMMARY, PICTURE, COLOUR = (Qt.ItemDataRole.UserRole + n for n in range(8))
# The ids of the headings.
CHARACTERS, NOTEBOOK, DIARY = "heading:characters", "heading:notebook", "heading:diary"
# The id and the category of the row of the campaign's notes, the first of its notebook.
NOTES = "campaign_notes"
MIME_TYPE = "application/x-cartable-document"
MOST_FOUND = 50
_LISTED_BY = {(), ("name",), ("campaign",), ("deleted",)}
_KINDS: dict[str, EditedKind] = {TABLE: CAMPAIGN, MEMBER: CHARACTER}
# One row is enough for a view to know that a chapter can be unfolded.
_UNFILLED = Row("", TALLY, "")


def dragged_id(data: QMimeData) -> str:
    return bytes(data.data(MIME_TYPE).data()).decode(errors="replace")


class RosterModel(QStandardItemModel):
    """Never reset, so that a view keeps its folds and its place. A chapter is filled as it is unfolded."""

    def __init__(self, context: Context, parent: QObject | None = None) -> None:
        super().__init__(0, 1, parent)
        self._context = context
        self._workspace = context.workspace
        self.searched = ""
        self.truncated = False
        # None for the characters who have no campaign.
        self.campaign: DocumentHeader | None = None
        self.notebook = self.diary = ListedNotebook(self._workspace)
        self._followed = (self.notebook, self.diary)
        # By chapter, and under None for the top.
        self._shown: dict[str | None, list[Row]] = {None: []}
        self._filled: set[str] = set()

    @property
    def searching(self) -> bool:
        return bool(self.searched.strip())

    @staticmethod
    def moved_by(notice: ChangeNotice) -> bool:
        return notice.everything or any(
            one.kind != ENTRY.name and one.path in _LISTED_BY for one in notice.patches
        )

    def follow_pages(self, notice: ChangeNotice) -> bool:
        """Reads the pages again if the change bears on their rows, and says whether it did."""
        if outdated := self.notebook.outdated_by(notice) or self.diary.outdated_by(notice):
            self.notebook = ListedNotebook(self._workspace, self.notebook.owner_id)
            self.diary = ListedNotebook(self._workspace, self.diary.owner_id)
        return outdated

    def show(self, campaign: DocumentHeader | None, diary_owner: str) -> bool:
        """Says whether any row may have changed."""
        self.campaign, campaign_id = campaign, campaign.id if campaign else ""
        if campaign_id != self.notebook.owner_id:
            self.notebook, self._filled = ListedNotebook(self._workspace, campaign_id), set()
        if diary_owner != self.diary.owner_id:
            self.diary = ListedNotebook(self._workspace, diary_owner)
        rows = list(self._found_rows() if self.searching else self._campaign_rows())
        if rows == self._shown[None] and self._followed == (self.notebook, self.diary):
            return False
        self._followed = (self.notebook, self.diary)
        self._follow(self.invisibleRootItem(), None, rows)
        self._follow_chapters(self.invisibleRootItem(), None)
        return True

    def _campaign_rows(self) -> Iterator[Row]:
        campaign = self.campaign
        if campaign:
            yield Row(campaign.id, TABLE, say("The table"), game=campaign.game)
            yield Row(RULES, RULES, str(rules_title(campaign.game)))
        yield Row(CHARACTERS, HEADING, say("Characters"))
        yield from map(_member_row, self._workspace.members(campaign.id if campaign else None))
        for heading, title, pages in (
            (NOTEBOOK, say("Notebook"), self.notebook),
            (DIARY, say("Diary"), self.diary),
        ):
            if pages.owner_id:
                yield Row(heading, HEADING, title)
                if heading == NOTEBOOK:
                    yield Row(NOTES, NOTES, say("Campaign notes"))
                yield from pages.rows(None)

    def _found_rows(self) -> Iterator[Row]:
        """Characters under their campaigns. The first campaigns found by name bring all of theirs."""
        campaigns, words = self._workspace.campaigns(), fold(self.searched).split()
        characters = self._workspace.search(self.searched, MOST_FOUND + 1)
        named = [header for header in campaigns if all(word in header.folded for word in words)]
        self.truncated = max(len(characters), len(named)) > MOST_FOUND
        found: dict[str | None, list[DocumentHeader]] = {header.id: [] for header in named[:MOST_FOUND]}
        for header in characters[:MOST_FOUND]:
            found.setdefault(header.owner, []).append(header)
        found |= {header.id: self._workspace.members(header.id) for header in named[:5]}
        if None in found:
            yield Row(HEADING, HEADING, say("No campaign"))
            yield from map(_member_row, found[None])
        for campaign in campaigns:
            if campaign.id in found:
                yield Row(campaign.id, TABLE, campaign.name, game=campaign.game)
                yield from map(_member_row, found[campaign.id])

    def top_rows(self, category: str) -> list[QModelIndex]:
        listed = enumerate(self._shown[None])
        return [self.index(number, 0) for number, row in listed if row.category == category]

    def fill(self, chapter: QModelIndex) -> None:
        """To call as it is unfolded."""
        if (chapter_id := chapter.data(ID)) not in self._filled:
            self._filled.add(chapter_id)
            self._follow_chapter(item := self.itemFromIndex(chapter), chapter_id)
            self._follow_chapters(item, chapter_id)

    def holder_of(self, page_id: str) -> ListedNotebook:
        return self.diary if page_id in self.diary.above else self.notebook

    def _follow_chapters(self, parent: QStandardItem, parent_id: str | None) -> None:
        """Brings into line the rows of each chapter under `parent`, at any depth."""
        waiting = [(parent, parent_id)]
        while waiting:
            parent, parent_id = waiting.pop()
            for number, row in enumerate(self._shown[parent_id]):
                if row.category == "chapter":
                    waiting.append((item := parent.child(number), row.id))
                    self._follow_chapter(item, row.id)

    def _follow_chapter(self, item: QStandardItem, chapter_id: str) -> None:
        pages = self.holder_of(chapter_id)
        unfilled = [_UNFILLED] * (chapter_id in pages.filed)
        self._follow(item, chapter_id, [*pages.rows(chapter_id)] if chapter_id in self._filled else unfilled)

    def _follow(self, parent: QStandardItem, chapter_id: str | None, rows: list[Row]) -> None:
        """Brings the rows into line, keeping those at either end that are still there."""
        # A chapter that has moved has a new item, with no rows yet.
        shown = self._shown.get(chapter_id, []) if parent.rowCount() else []
        self._shown[chapter_id] = rows
        if shown == rows:
            return
        start, end = 0, 0
        most = min(len(shown), len(rows))
        while start < most and shown[start][:2] == rows[start][:2]:
            start += 1
        while start + end < most and shown[-1 - end][:2] == rows[-1 - end][:2]:
            end += 1
        if gone := shown[start : len(shown) - end]:
            parent.removeRows(start, len(gone))
        if new := rows[start : len(rows) - end]:
            parent.insertRows(start, [_item(row) for row in new])
        for number in (*range(start), *range(-end, 0)):
            if shown[number] != rows[number]:
                _describe(parent.child(number % len(rows)), rows[number])

    def locate(self, row_id: str) -> QModelIndex:
        """The row of a document or of a heading. The chapters around a page are filled."""
        index = QModelIndex()
        for wanted in reversed((row_id, *chapters_around(self.holder_of(row_id).above, row_id))):
            if index.isValid():
                self.fill(index)
            ids = [row.id for row in self._shown.get(index.data(ID), ())]
            if wanted not in ids:
                return QModelIndex()
            index = self.index(ids.index(wanted), 0, index)
        return index

    def open(self, index: QModelIndex) -> None:
        if index.data(CATEGORY) == NOTES:
            self._context.open_notes(self.notebook.owner_id)
        elif index.flags() & Qt.ItemFlag.ItemIsSelectable and index.data(CATEGORY) != RULES:
            self._context.select(_KINDS.get(index.data(CATEGORY), PAGE), index.data(ID))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """A character is decoded only once its row is shown."""
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            from core.play.notebook.notebook import CATEGORIES

            # Only its icon shows what kind of page it is.
            category = CATEGORIES.get(super().data(index, CATEGORY))
            return str(category) if category else self.data(index, SUMMARY)
        if role == GAME:
            return self._game_of(index)
        if role not in (MARK, SUMMARY, PICTURE, COLOUR) or super().data(index, CATEGORY) != MEMBER:
            return super().data(index, role)
        character_id = super().data(index, ID)
        if role == COLOUR:
            return self._context.colour(character_id)
        try:
            character = self._workspace.character(character_id)
        except Refusal:
            return None if role == PICTURE else say("Cannot be read")
        if role == PICTURE:
            return self._context.picture(character.portrait)
        marks = (tr("NPC") if character.npc else "", tr("Absent") if character.absent else "")
        summary = self._workspace.game_of(character).summary(character.sheet) if role == SUMMARY else ""
        return str(agreed(join((*marks, summary)) if character.campaign else summary, character.agreement))

    def _game_of(self, index: Index) -> AnyGame | None:
        if (game_id := super().data(index, GAME)) is None:
            return None
        kind = _KINDS[super().data(index, CATEGORY)]
        return self._workspace.game_listed(kind, super().data(index, ID), game_id)

    def announce(self, notice: ChangeNotice) -> None:
        """Tells views that what the characters' rows show may have changed."""
        if (notice.touches(CHARACTER) or notice.touches(RULEBOOK)) and (members := self.top_rows(MEMBER)):
            self.dataChanged.emit(members[0], members[-1], [MARK, SUMMARY, PICTURE, COLOUR])

    def mimeTypes(self) -> list[str]:
        return [MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        dragged = QMimeData()
        dragged.setData(MIME_TYPE, indexes[0].data(ID).encode())
        return dragged

    def removeRows(self, row: int, count: int, parent: Index = ROOT) -> bool:
        """A view asks this after a drag. Rows follow the workspace alone."""
        return False

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """A character goes to a campaign that a search lists. A page stays in its notebook."""
        moved, target = dragged_id(data), parent.data(ID)
        above = self.holder_of(moved).above
        if moved not in above:
            onto_campaign = self.searching and parent.data(CATEGORY) == TABLE
            return onto_campaign and self.locate(moved).data(CATEGORY) == MEMBER
        return target is None or (target in above and moved not in (target, *chapters_around(above, target)))

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """On a chapter, a page goes last in it. Between two rows, it goes there."""
        from core.play.notebook.notebook import move_page

        if not self.canDropMimeData(data, action, row, column, parent):
            return False
        moved, target = dragged_id(data), parent.data(ID)
        if parent.data(CATEGORY) == TABLE:
            return self._context.attempt(lambda: self._move(moved, target))
        if target:
            self.fill(self.locate(target))
        category, own = self.locate(moved).data(CATEGORY), self.holder_of(moved).above
        following = self._shown.get(target, [])[row:] if row >= 0 else []
        before = next((one.id for one in following if one.category == category and one.id in own), None)
        return before != moved and self._context.attempt(
            lambda: move_page(self._workspace, moved, target, before)
        )

    def _move(self, character_id: str, campaign_id: str) -> None:
        game = other_game_at(self._workspace, character_id, campaign_id)
        move_character(self._workspace, character_id, campaign_id)
        if game:
            told = tr("This character now plays {game}. Its other values are kept.", game=game.title)
            self._context.tell(told, undoable=True)


def _member_row(header: DocumentHeader) -> Row:
    return Row(header.id, MEMBER, header.name, game=header.game)


_FLAG = Qt.ItemFlag
_OPENS = _FLAG.ItemIsEnabled | _FLAG.ItemIsSelectable
_DRAGGED = _OPENS | _FLAG.ItemIsDragEnabled
_FLAGS = {
    HEADING: _FLAG.NoItemFlags,
    TALLY: _FLAG.NoItemFlags,
    RULES: _OPENS,
    NOTES: _OPENS,
    TABLE: _OPENS | _FLAG.ItemIsDropEnabled,
    "chapter": _DRAGGED | _FLAG.ItemIsDropEnabled,
}


def _item(row: Row) -> QStandardItem:
    item = QStandardItem()
    if row is _UNFILLED:
        return item
    item.setData(row.id, ID)
    item.setData(row.category, CATEGORY)
    item.setFlags(_FLAGS.get(row.category, _DRAGGED))
    if row.game:
        item.setData(row.game, GAME)
    if row.category == "chapter":
        item.setColumnCount(1)
    _describe(item, row)
    return item


def _describe(item: QStandardItem, row: Row) -> None:
    name = excerpt(shown_name(row.name), 120)
    item.setText(name)
    mark = str(STATE_WORDS.get(row.state, ""))
    item.setData(row.state, STATE)
    item.setData(mark, MARK)
    item.setAccessibleText(f"{name}, {mark}" if mark else name)
