"""Typing `[[` in a page or a sheet offers what it can link to, or to create what is missing."""

import re
from collections.abc import Callable, Collection
from typing import cast

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QWidget

from core.model.documents import DocumentHeader, PageCategory
from core.model.kinds import PAGE
from core.model.text import DisplayText, excerpt, fold, join, tr
from core.play.notebook import notebook
from core.play.roster.title_links import title_finder
from gui.context import Context
from gui.style import style_sheets
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import ENTER_KEYS

_OPEN = re.compile(r"\[\[([^\[\]\u2028]{0,120})(\]\]?)?$")
_MOST_OFFERED = 30
_TARGET, _CATEGORY = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_CHOOSING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Tab)


def creations(title: str) -> dict[PageCategory, DisplayText]:
    """By kind of page, the words of the offer to create one."""
    return {
        "table": tr("Create the random table “{title}”", title=title),
        "note": tr("Create the note “{title}”", title=title),
        "place": tr("Create the place “{title}”", title=title),
        "person": tr("Create the person “{title}”", title=title),
        "clue": tr("Create the clue “{title}”", title=title),
        "map": tr("Create the map “{title}”", title=title),
    }


class _ListKeys(QObject):
    """Keeps the list's keys from the text, and brings a screen reader back there however the list closes."""

    def __init__(self, editor: QWidget, choose: Callable[[], object]) -> None:
        super().__init__(editor)
        self._editor, self._choose = editor, choose

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            screen_reader.return_from_popup(self._editor)
        key = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        if key not in (*_CHOOSING_KEYS, Qt.Key.Key_Backtab, Qt.Key.Key_Escape):
            return False
        cast(QWidget, watched).hide()
        if key in _CHOOSING_KEYS:
            self._choose()
        return True


class Picker(QCompleter):
    """The list under the caret. A subclass reads and writes its own kind of text."""

    def __init__(self, context: Context, editor: QWidget) -> None:
        super().__init__(editor)
        self._context = context
        self._workspace = context.workspace
        self._input = editor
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
        self.list.installEventFilter(_ListKeys(editor, self._choose))
        self.activated.connect(self._choose)

    def _owner_id(self) -> str:
        raise NotImplementedError

    def _before_caret(self) -> str:
        raise NotImplementedError

    def _caret(self) -> QRect:
        raise NotImplementedError

    def _targets(self) -> list[DocumentHeader]:
        raise NotImplementedError

    def _creatable(self) -> Collection[PageCategory]:
        raise NotImplementedError

    def _create(self, category: PageCategory, title: str) -> str:
        raise NotImplementedError

    def _put(self, typed: str, target_id: str, words: str, own_words: bool) -> None:
        """A link takes the place of what was `typed`, which ends at the caret."""
        raise NotImplementedError

    def _typed(self) -> re.Match[str] | None:
        return _OPEN.search(self._before_caret()[-130:])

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
        place = self._caret()
        place.setWidth(px(340))
        self.complete(place)
        self.list.setCurrentIndex(self.completionModel().index(0, 0))
        if (first := self.list.currentIndex().data()) and first != former:
            # The arrows name the other offers, but nothing names the one that Enter takes.
            screen_reader.speak(self._input.window(), str(join((tr("Link to"), first), " ")))

    def _found(self, title: str, offers_new: bool) -> list[tuple[DisplayText, int, str]]:
        wanted, found = fold(title), []
        targets = [
            header
            for header in self._targets()
            if header.name.strip() and all(word in header.folded for word in wanted.split())
        ]
        targets.sort(key=lambda target: not target.folded.startswith(wanted))
        for header in targets[:_MOST_OFFERED]:
            if target := notebook.target_of(self._workspace, header.id):
                sort = notebook.CATEGORIES[target.category] if PAGE.holds(target) else tr("Character")
                found.append((join((excerpt(header.name, 60), sort)), int(_TARGET), header.id))
        words = creations(excerpt(title, 40))
        return found + [(words[one], int(_CATEGORY), one) for one in self._creatable() if offers_new]

    def _choose(self) -> None:
        index = self.list.currentIndex()
        if (typed := self._typed()) is None:
            return
        category, title = index.data(_CATEGORY), typed[1].partition("|")[0].strip()

        def link() -> None:
            target_id = index.data(_TARGET) or self._create(category, title)
            self._link(typed, target_id)

        self._context.attempt(link)

    def _link(self, typed: re.Match[str], target_id: str) -> None:
        if target := notebook.target_of(self._workspace, target_id):
            own_words = typed[1].partition("|")[2].strip()
            self._put(typed[0], target_id, own_words or target.name, bool(own_words))
            screen_reader.speak(self._input.window(), str(tr("Linked to {name}", name=target.name)))
