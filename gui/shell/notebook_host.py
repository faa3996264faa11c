"""Puts the notebook and the diary of what is selected under the roster, once the first page is painted."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMenu

from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import tr
from gui.context import Context
from gui.shell.handlers import Handlers
from gui.widgets import screen_reader
from gui.widgets.buttons import add_item

if TYPE_CHECKING:
    from gui.notebook.pane import NotebookPane


class NotebookHost:
    def __init__(self, context: Context, handlers: Handlers, fill_menu: Callable[[QMenu], object]) -> None:
        self._context = context
        self._handlers = handlers
        self._fill_menu = fill_menu
        self.pane: NotebookPane | None = None

    def fill(self) -> None:
        from gui.notebook.pane import NotebookPane

        self.pane = pane = NotebookPane(self._context, self._fill_menu)
        roster = self._handlers.panes.roster
        roster.add_notebook(pane, self._fill_new)
        pane.rearranged.connect(lambda: roster.share_room(pane.has_pages))
        for section in (pane.notebook, pane.diary):
            section.tree.activated.connect(self._read_page)
        self.follow_selection()

    def _read_page(self) -> None:
        """With a screen reader, Enter on a page goes to its text, which is many Tabs away."""
        from gui.notebook.text_section import TextSection

        if screen_reader.switched_on():
            # A page that has just been built is shown a moment later.
            QApplication.sendPostedEvents()
            texts = self._handlers.panes.pages.findChildren(TextSection)
            if text := next((one for one in texts if one.isVisible()), None):
                (text.editor if text.editor and text.editor.isVisible() else text.view).setFocus()

    def follow_selection(self) -> None:
        if self.pane is None:
            return
        workspace, selection = self._context.workspace, self._handlers.selection
        campaign = character = None
        with suppress(Refusal):
            character = workspace.find(CHARACTER, selection.diary_owner) if selection.diary_owner else None
            campaign = (
                workspace.find(CAMPAIGN, selection.scope.campaign) if selection.scope.campaign else None
            )
        self.pane.show_owners(
            campaign if campaign and campaign.deleted is None else None, character, selection.id
        )

    def _fill_new(self, menu: QMenu) -> None:
        assert self.pane is not None
        add_item(menu, tr("Character…"), self._handlers.new_character)
        add_item(menu, tr("Campaign…"), self._handlers.new_campaign)
        menu.addSeparator()
        if self.pane.diary.model.owner_id:
            add_item(menu, tr("Diary page"), self._handlers.new_page)
        if self.pane.notebook.model.owner_id:
            self.pane.notebook.fill_new(menu)
