"""Choosing which pages of a notebook to print, and whether with the GM's secrets."""

from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.kinds import CAMPAIGN, PAGE
from core.model.progress import Progress
from core.model.text import DisplayText, tr
from core.play.notebook.link_graph import link_graph
from core.play.notebook.page_editing import chapter_around, owner_of
from core.public.printed_notebook import has_secrets, page_to_print, pages_to_print
from gui.context import Context
from gui.printing.dialog import PaperDialog
from gui.printing.notebook import lay_out_notebook
from gui.printing.output import size_of
from gui.printing.page_elements import Typeface
from gui.printing.pages import PrintedPage
from gui.style import theme
from gui.widgets.buttons import Check
from gui.widgets.pictures.picture_view import decoded_within


class NotebookPrintDialog(PaperDialog):
    def __init__(
        self,
        context: Context,
        parent: QWidget | None,
        owner_id: str,
        page_id: str | None,
        every_page: bool = False,
    ) -> None:
        super().__init__(context, parent)
        workspace = context.workspace
        self._owner = owner_of(workspace, owner_id)
        self._page = workspace.get(PAGE, page_id) if page_id else None
        self._chapter = chapter_around(workspace, page_id)
        game = workspace.game_of(self._owner)
        theme.set_game(self, game)
        self.gm_text = Check(tr("Include the text for {gm}", gm=game.gm))
        self.unknown = Check(tr("Include the pages that players do not know"))
        scopes = {
            "page": (tr("This page"), "" if self._page else tr("No page is open.")),
            "chapter": (tr("This chapter"), "" if self._chapter else tr("No chapter is open.")),
            "all": (tr("The whole notebook") if CAMPAIGN.holds(self._owner) else tr("The whole diary"), ""),
        }
        open_part = "chapter" if self._page == self._chapter else "page"
        # The box that comes and goes is last, so that the other does not move.
        self._build(
            scopes, "all" if every_page or self._page is None else open_part, self.gm_text, self.unknown
        )

    def _lay_out(self, paper: str, progress: Progress) -> tuple[DisplayText, list[PrintedPage]]:
        workspace, owner, gm_text = self._context.workspace, self._owner, self.gm_text.isChecked()
        self.gm_text.setVisible(has_secrets(owner))
        unknown, has_pins = self.unknown.isChecked(), bool(self._page and self._page.pins)
        self.unknown.setVisible(has_secrets(owner) and (self._scope != "page" or has_pins))
        links = None
        if self._scope == "page" and self._page:
            title = shown_name(self._page.name)
            pages = [page_to_print(workspace, owner, self._page, gm_text, unknown)]
        else:
            chapter = self._chapter if self._scope == "chapter" else None
            title, pages = pages_to_print(workspace, owner, chapter, gm_text, unknown)
            if chapter and gm_text and unknown:
                links = link_graph(workspace, owner.id, chapter.id)
        size = size_of(paper)
        if [page.category for page in pages] == ["map"]:
            picture = decoded_within(workspace.picture(pages[0].picture) or b"", 100)
            # Alone, a wide map is larger on a sheet that is turned.
            size = size.transposed() if picture.width() > picture.height() else size
        name, typeface = str(shown_name(owner.name)), Typeface()
        return title, lay_out_notebook(workspace, pages, name, typeface, size, progress, links)
