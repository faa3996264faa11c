"""What a game adds to a page: a person's values, or the offer of an outline for a new chapter."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.model.documents import Page
from core.model.text import join, tr
from core.play.notebook import outlines, people
from core.play.roster.players_copy import has_gm_side
from core.rules.outline import ChapterOutline
from gui.context import Context
from gui.notebook.person import PersonPanel
from gui.widgets.buttons import Button
from gui.widgets.frames import card
from gui.widgets.labels import caption, small
from gui.widgets.layouts import STRETCH, column, empty, row


class GamePart(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: tuple[str, bool, bool] | None = None
        self.person: PersonPanel | None = None
        self._column = column()
        self.setLayout(self._column)

    def show_page(self, page: Page, editing: bool) -> None:
        for_gm = has_gm_side(self._context.workspace, page)
        npc = for_gm and people.is_npc(page)
        outline = outlines.offered(self._context.workspace, page) if for_gm else None
        if self._shown != (wanted := (page.id, npc, outline is not None)):
            self._shown = wanted
            empty(self._column)
            self.person = PersonPanel(self._context, page.id) if npc else None
            if part := self.person or (self._offer(page.id, outline) if outline else None):
                self._column.addWidget(part)
            self.setVisible(part is not None)
        if self.person:
            self.person.show_page(page, editing)

    def _offer(self, chapter_id: str, outline: ChapterOutline) -> QWidget:
        titles = [draft.title for draft in outline.pages] + (
            [outline.countdown.name] if outline.countdown else []
        )
        button = Button(tr("Start from this outline"), partial(self._fill, chapter_id, outline))
        button.set_available("", tr("Each page comes with a few questions. Rename or delete any of them."))
        return card(
            caption(tr("Outline: {title}", title=outline.title)), small(join(titles)), row(button, STRETCH)
        )

    def _fill(self, chapter_id: str, outline: ChapterOutline) -> None:
        if self._context.attempt(lambda: outlines.fill_chapter(self._context.workspace, chapter_id, outline)):
            self._context.tell(tr("The outline’s pages are in the notebook."), undoable=True)
