"""A notebook or a diary as a tree. A chapter's rows are made when it is unfolded."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QStandardItem

from core.model.documents import ListedPage, Page, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, PAGE
from core.model.text import excerpt, join, say, trc
from core.play.notebook import notebook
from core.play.notebook.contents import PageGroup, chapters_around, chapters_by_page, contents
from core.play.roster.players_copy import runs_campaign
from core.public.late_secrets import is_held_back
from core.workspace import ChangeNotice
from gui.context import Context
from gui.models.dragged_rows import DraggedRowsModel
from gui.models.form import Index

# CATEGORY is a page's, or GROUP for a group's title, or NOTES. MARK says what players know, or is FINISHED.
ID, CATEGORY, MARK = (Qt.ItemDataRole.UserRole + offset for offset in range(3))
GROUP, NOTES, FINISHED = "group", "notes", "✓"
MIME_TYPE = "application/x-cartable-page"
_NOT_LISTED = {("text",), ("gm_text",), ("picture",)}


class _Row(NamedTuple):
    id: str
    category: str
    name: str
    mark: str = ""


# One row is enough for a view to know that a chapter can be unfolded.
_UNFILLED = _Row("", GROUP, "")


class NotebookModel(DraggedRowsModel):
    """Never reset while it keeps its owner, so that a view keeps its folds and its place."""

    mime_type, id_role = MIME_TYPE, ID

    def __init__(self, context: Context, parent: QObject | None = None) -> None:
        super().__init__(context, parent)
        self.owner_id = ""
        self._for_gm = False
        self._held_back: str | None = None
        self._contents: dict[str | None, list[PageGroup[ListedPage]]] = {None: []}
        self._shown: dict[str | None, list[_Row]] = {}
        self._filled: set[str] = set()
        self._above: dict[str, str | None] = {}

    def moved_by(self, notice: ChangeNotice) -> bool:
        listed = any(patch.kind == PAGE.name and patch.path not in _NOT_LISTED for patch in notice.patches)
        return notice.everything or listed or self._held_back != self._shown_page_if_held_back()

    def _shown_page_if_held_back(self) -> str | None:
        """Checking every recap at each change would be too slow. The others say so when opened."""
        with suppress(Refusal):
            shown = self._workspace.campaign(self.owner_id).shown_page if self._for_gm else None
            if shown:
                return shown if is_held_back(self._workspace, shown) else None
        return None

    def show_owner(self, owner_id: str) -> None:
        self.owner_id = owner_id
        self.setRowCount(0)
        self._shown, self._filled = {}, set()
        self.refresh()

    def refresh(self) -> None:
        pages = self._workspace.listed_pages(self.owner_id) if self.owner_id else []
        self._contents, self._above = contents(pages), chapters_by_page(pages)
        self._for_gm = bool(pages) and runs_campaign(self._workspace, self.owner_id)
        self._held_back = self._shown_page_if_held_back()
        in_campaign = bool(pages) and self._workspace.find(CAMPAIGN, self.owner_id) is not None
        notes = [_Row(self.owner_id, NOTES, say("Campaign notes"))] if in_campaign else []
        self._follow(self.invisibleRootItem(), None, [*notes, *self._rows(self._contents[None])])
        for index in self.every_chapter():
            self._follow_chapter(index)

    def _rows(self, groups: Sequence[PageGroup[ListedPage]]) -> Iterator[_Row]:
        for group in groups:
            if title := group.title(self._for_gm):
                yield _Row(f"{GROUP}:{group.category}", GROUP, str(title))
            for page in group.pages:
                yield _Row(page.id, page.category, page.name, self._mark(page))

    def _mark(self, page: ListedPage) -> str:
        if page.category == "chapter" and page.finished:
            return FINISHED
        if not (page.known and self._for_gm):
            return ""
        if page.id == self._held_back:
            return str(trc("page", "held back"))
        return str(trc("clue", "found") if page.category == "clue" else trc("page", "known"))

    def chapters(self, parent: QModelIndex | None = None) -> list[QModelIndex]:
        """The rows of those at the top, or directly in the chapter `parent`."""
        parent = QModelIndex() if parent is None else parent
        listed = enumerate(self._shown.get(parent.data(ID), ()))
        return [self.index(number, 0, parent) for number, row in listed if row.category == "chapter"]

    def every_chapter(self, parent: QModelIndex | None = None) -> Iterator[QModelIndex]:
        """Each before those in it, which are looked for once the caller has had a chance to fill it."""
        waiting = self.chapters(parent)
        while waiting:
            yield (chapter := waiting.pop())
            waiting += self.chapters(chapter)

    def fill(self, chapter: QModelIndex) -> None:
        """To call as it is unfolded."""
        if chapter.data(ID) not in self._filled:
            self._filled.add(chapter.data(ID))
            self._follow_chapter(chapter)
            for index in self.every_chapter(chapter):
                self._follow_chapter(index)

    def _follow_chapter(self, index: QModelIndex) -> None:
        chapter_id = index.data(ID)
        groups = self._contents.get(chapter_id, ())
        wanted = list(self._rows(groups)) if chapter_id in self._filled else [_UNFILLED] * bool(groups)
        self._follow(self.itemFromIndex(index), chapter_id, wanted)

    def _follow(self, parent: QStandardItem, chapter_id: str | None, rows: list[_Row]) -> None:
        # A chapter that has moved has a new item, with no rows yet.
        shown = self._shown.get(chapter_id, []) if parent.rowCount() else []
        self._shown[chapter_id] = rows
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

    def locate(self, document_id: str) -> QModelIndex:
        """A page's row, or for the campaign that of its notes. The chapters around it are filled."""
        index = QModelIndex()
        for wanted in reversed((document_id, *chapters_around(self._above, document_id))):
            if index.isValid():
                self.fill(index)
            ids = [row.id for row in self._shown.get(index.data(ID), ())]
            if wanted not in ids:
                return QModelIndex()
            index = self.index(ids.index(wanted), 0, index)
        return index

    def open(self, index: QModelIndex) -> None:
        if index.isValid() and index.data(CATEGORY) != GROUP:
            self._context.select(CAMPAIGN if index.data(CATEGORY) == NOTES else PAGE, index.data(ID))

    def _dragged(self, data: QMimeData) -> Page | None:
        page = self._workspace.find(PAGE, self._dragged_id(data))
        return page if page and notebook.owner_id_of(page) == self.owner_id else None

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        page = self._dragged(data) if data.hasFormat(MIME_TYPE) else None
        chapter_id = parent.data(ID) or ""
        return page is not None and page.id not in (chapter_id, *chapters_around(self._above, chapter_id))

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        """On a chapter, a page goes last in it. Between two rows, it goes there."""
        if (page := self._dragged(data)) is None:
            return False
        chapter_id = parent.data(ID) if parent.isValid() else None
        if chapter_id:
            self.fill(self.locate(chapter_id))
        following = self._shown.get(chapter_id, [])[row:] if row >= 0 else []
        before = next((one.id for one in following if one.category == page.category), None)
        return before != page.id and self._context.attempt(
            lambda: notebook.move_page(self._workspace, page.id, chapter_id, before)
        )


_FLAG = Qt.ItemFlag
_OPENS = _FLAG.ItemIsEnabled | _FLAG.ItemIsSelectable
_PAGE_FLAGS = _OPENS | _FLAG.ItemIsDragEnabled
_FLAGS = {GROUP: _FLAG.NoItemFlags, NOTES: _OPENS, "chapter": _PAGE_FLAGS | _FLAG.ItemIsDropEnabled}


def _item(row: _Row) -> QStandardItem:
    item = QStandardItem()
    if row is _UNFILLED:
        return item
    item.setData(row.id, ID)
    item.setData(row.category, CATEGORY)
    item.setFlags(_FLAGS.get(row.category, _PAGE_FLAGS))
    if row.category == "chapter":
        item.setColumnCount(1)
    _describe(item, row)
    return item


def _describe(item: QStandardItem, row: _Row) -> None:
    name = excerpt(shown_name(row.name), 120)
    item.setText(name)
    item.setData(row.mark, MARK)
    item.setAccessibleText(str(join((name, row.mark), ", ")) if row.mark else name)
