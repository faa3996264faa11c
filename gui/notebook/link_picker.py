"""The picker of links in a page's text."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QRect

from core.model.documents import DocumentHeader, PageCategory
from core.play.notebook import notebook, page_editing
from core.play.roster.title_links import link_targets
from gui.context import Context
from gui.form.picker import Picker
from gui.notebook.editor import MarkdownEditor
from gui.notebook.formatting import length_of, text_before


class LinkPicker(Picker):
    def __init__(self, context: Context, editor: MarkdownEditor, page_id: Callable[[], str]) -> None:
        super().__init__(context, editor)
        self._editor, self._page_id = editor, page_id
        editor.typed.connect(self.offer)

    def start(self) -> None:
        """As typing the two brackets would. What is selected becomes the title to look for."""
        cursor = self._editor.textCursor()
        if "\u2029" in cursor.selectedText():
            cursor.clearSelection()
        cursor.insertText(f"[[{cursor.selectedText()}")
        self._editor.setTextCursor(cursor)
        self._editor.setFocus()
        self.offer()

    def _owner_id(self) -> str:
        return notebook.owner_id_of(page_editing.page_or_notes(self._workspace, self._page_id()))

    def _before_caret(self) -> str:
        return text_before(self._editor.textCursor())

    def _caret(self) -> QRect:
        return self._editor.cursorRect()

    def _targets(self) -> list[DocumentHeader]:
        return [
            one for _, one in link_targets(self._workspace, self._owner_id()) if one.id != self._page_id()
        ]

    def _creatable(self) -> Collection[PageCategory]:
        """A random table is offered only in another, which will draw from it."""
        usual: tuple[PageCategory, ...] = ("note", "place", "person", "clue")
        return usual if self._editor.table_title is None else ("table", *usual)

    def _create(self, category: PageCategory, title: str) -> str:
        return page_editing.create_page(self._workspace, self._owner_id(), category, title, self._page_id())

    def _put(self, typed: str, target_id: str, words: str, own_words: bool) -> None:
        start = self._editor.textCursor().position() - length_of(typed)
        self._editor.put_link(start, target_id, words, own_words)
