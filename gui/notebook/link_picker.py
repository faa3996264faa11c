"""Typing `[[` in a page offers what it can link to, or to create what is missing."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter

from core.model.documents import PageCategory
from core.model.kinds import PAGE
from core.model.text import DisplayText, excerpt, fold, join, tr
from core.play.notebook import notebook, page_editing
from core.play.roster.title_links import link_targets, title_finder
from gui.context import Context
from gui.notebook.editor import MarkdownEditor
from gui.notebook.formatting import length_of, text_before
from gui.style import style_sheets
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import ENTER_KEYS

_OPEN = re.compile(r"\[\[([^\[\]\u2028]{0,120})(\]\]?)?$")
_MOST_OFFERED = 30
_TARGET, _CATEGORY = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_TAKEN_KEYS = (*ENTER_KEYS, Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Escape)


def _creations(title: str) -> dict[PageCategory, DisplayText]:
    return {
        "note": tr("Create the note “{title}”", title=title),
        "place": tr("Create the place “{title}”", title=title),
        "person": tr("Create the person “{title}”", title=title),
        "clue": tr("Create the clue “{title}”", title=title),
    }


class _Closing(QObject):
    """Brings a screen reader back to the text, however the list closes."""

    def __init__(self, editor: MarkdownEditor) -> None:
        super().__init__(editor)
        self._editor = editor

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            screen_reader.return_from_popup(self._editor)
        return False


class LinkPicker(QCompleter):
    def __init__(self, context: Context, editor: MarkdownEditor, page_id: Callable[[], str]) -> None:
        super().__init__(editor)
        self._context = context
        self._workspace = context.workspace
        self._editor = editor
        self._page_id = page_id
        self._offers = QStandardItemModel(self)
        self.setModel(self._offers)
        self.setWidget(editor)
        self.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setMaxVisibleItems(9)
        popup = self.popup()
        assert popup is not None
        self.list = popup
        self.list.setAccessibleName(str(tr("Link to")))
        style_sheets.set_style(self.list, style_sheets.drop_down)
        self.list.installEventFilter(_Closing(editor))
        self.activated.connect(self._choose)
        editor.typed.connect(self.offer)
        editor.yields_key = self._takes

    def _takes(self, event: QKeyEvent) -> bool:
        return self.list.isVisible() and event.key() in _TAKEN_KEYS

    def _owner_id(self) -> str:
        return notebook.owner_id_of(self._workspace.get(PAGE, self._page_id()))

    def _typed(self) -> re.Match[str] | None:
        return _OPEN.search(text_before(self._editor.textCursor())[-130:])

    def start(self) -> None:
        """As typing the two brackets would. What is selected becomes the title to look for."""
        cursor = self._editor.textCursor()
        if "\u2029" in cursor.selectedText():
            cursor.clearSelection()
        cursor.insertText(f"[[{cursor.selectedText()}")
        self._editor.setTextCursor(cursor)
        self._editor.setFocus()
        self.offer()

    def offer(self) -> None:
        if (typed := self._typed()) is None:
            self.list.hide()
            return
        title = typed[1].partition("|")[0].strip()
        known = title_finder(self._workspace, self._owner_id())(title) if title else None
        if known and typed[2] == "]]":
            self.list.hide()
            self._link(typed, known)
            return
        former = self.list.currentIndex().data() if self.list.isVisible() else None
        self._offers.clear()
        for words, role, value in self._found(title, offers_new=bool(title and not known)):
            item = QStandardItem(str(words))
            item.setData(value, role)
            self._offers.appendRow(item)
        place = self._editor.cursorRect()
        place.setWidth(px(340))
        self.complete(place)
        self.list.setCurrentIndex(self.completionModel().index(0, 0))
        if (first := self.list.currentIndex().data()) and first != former:
            # The arrows name the other offers, but nothing names the one that Enter takes.
            screen_reader.speak(self._editor.window(), str(join((tr("Link to"), first), " ")))

    def _found(self, title: str, offers_new: bool) -> list[tuple[DisplayText, int, str]]:
        wanted, found = fold(title), []
        targets = [
            (kind, header)
            for kind, header in link_targets(self._workspace, self._owner_id())
            if header.id != self._page_id() and header.name.strip()
            if all(word in header.folded for word in wanted.split())
        ]
        targets.sort(key=lambda target: not target[1].folded.startswith(wanted))
        for _, header in targets[:_MOST_OFFERED]:
            if target := notebook.target_of(self._workspace, header.id):
                sort = notebook.CATEGORIES[target.category] if PAGE.holds(target) else tr("Character")
                found.append((join((excerpt(header.name, 60), sort)), int(_TARGET), header.id))
        creations = _creations(excerpt(title, 40)) if offers_new else {}
        return found + [(words, int(_CATEGORY), category) for category, words in creations.items()]

    def _choose(self) -> None:
        index = self.list.currentIndex()
        if (typed := self._typed()) is None:
            return
        category, title = index.data(_CATEGORY), typed[1].partition("|")[0].strip()

        def link() -> None:
            target_id = index.data(_TARGET) or page_editing.create_page(
                self._workspace, self._owner_id(), category, title, self._page_id()
            )
            self._link(typed, target_id)

        self._context.attempt(link)

    def _link(self, typed: re.Match[str], target_id: str) -> None:
        if target := notebook.target_of(self._workspace, target_id):
            start = self._editor.textCursor().position() - length_of(typed[0])
            own_words = typed[1].partition("|")[2].strip()
            self._editor.put_link(start, target_id, own_words or target.name, bool(own_words))
            screen_reader.speak(self._editor.window(), str(tr("Linked to {name}", name=target.name)))
