"""The middle of the window, when a page of a character's diary is open."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from core.model.kinds import CHARACTER
from core.model.text import tr
from core.play.roster.roster import named
from gui.context import Context
from gui.notebook.page_view import PageView
from gui.style import theme
from gui.style.theme import MARGIN
from gui.widgets.buttons import Button
from gui.widgets.frames import scrolling
from gui.widgets.labels import heading
from gui.widgets.layouts import column, framed, row


class DiaryPage(QWidget):
    def __init__(self, context: Context, character_id: str, fill_commands: Callable[[QMenu], object]) -> None:
        super().__init__()
        self.character_id = character_id
        character = context.workspace.character(character_id)
        theme.set_game(self, context.workspace.game_of(character))
        self.page_view = PageView(context, fill_commands)
        title = heading(tr("{name}’s diary", name=named(character)), theme.TITLE)
        back = Button(
            tr("Back to the sheet"), lambda: context.select(CHARACTER, character_id), icon="arrow-left"
        )
        body = column(self.page_view, margin=(MARGIN, 0, MARGIN, MARGIN))
        self.scroll_area = scrolling(framed(body))
        header = row((title, 1), back, margin=(MARGIN, 10, MARGIN, 10))
        self.setLayout(column(header, (self.scroll_area, 1), gap=0))

    def show_page(self, page_id: str) -> None:
        self.page_view.show_page(page_id)
