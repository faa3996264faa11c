"""The picker of links in a row of a sheet, whose text keeps only the link's words."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QRect

from core.model.documents import DocumentHeader, PageCategory
from core.model.markdown import links
from core.play.notebook import page_editing
from core.play.roster.players_copy import runs_campaign
from core.play.roster.sheet_links import people_for
from gui.context import Context
from gui.form.editors import TextEditor
from gui.form.picker import Picker


class PersonPicker(Picker):
    def __init__(self, context: Context, editor: TextEditor, character_id: Callable[[], str]) -> None:
        super().__init__(context, editor.control)
        self._editor, self._character_id = editor, character_id

    def _owner_id(self) -> str:
        return self._workspace.character(self._character_id()).campaign or self._character_id()

    def _halves(self) -> tuple[str, str]:
        """The text before the caret, and after it. Qt counts its place in UTF-16."""
        text, caret, _ = self._editor.control.caret_state()
        before = text.encode("utf-16-le")[: 2 * caret].decode("utf-16-le")
        return before, text[len(before) :]

    def _before_caret(self) -> str:
        return self._halves()[0]

    def _caret(self) -> QRect:
        return self._input.rect()

    def _targets(self) -> list[DocumentHeader]:
        return people_for(self._workspace, self._workspace.character(self._character_id()))

    def _creatable(self) -> Collection[PageCategory]:
        return ["person"] if runs_campaign(self._workspace, self._owner_id()) else []

    def _create(self, category: PageCategory, title: str) -> str:
        return page_editing.create_page(self._workspace, self._owner_id(), category, title)

    def _put(self, typed: str, target_id: str, words: str, own_words: bool) -> None:
        before, after = self._halves()
        before, words = before.removesuffix(typed), " ".join(words.split())
        self._editor.control.carets.remember(
            before + words + after, len((before + words).encode("utf-16-le")) // 2
        )
        self._editor.edit(before + links.link(target_id, words) + after)
