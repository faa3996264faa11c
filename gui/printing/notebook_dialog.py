"""Choosing which pages of a notebook to print, and whether with the GM's secrets."""

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, PAGE
from core.model.progress import Progress
from core.model.text import DisplayText, tr
from core.play.notebook.contents import in_reading_order
from core.play.notebook.page_editing import chapter_around, owner_of, pages_within
from core.play.roster.players_copy import runs_campaign
from core.public.printed_pages import campaign_pages, printed_pages
from gui.context import Context
from gui.printing.dialog import PaperDialog
from gui.printing.notebook import lay_out_notebook
from gui.printing.output import PAPERS
from gui.printing.page_elements import Typeface, default_family
from gui.printing.pages import PrintedPage
from gui.style import theme
from gui.widgets.buttons import Check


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
        self._workspace = workspace = context.workspace
        self._owner = owner_of(workspace, owner_id)
        self._page = workspace.get(PAGE, page_id) if page_id else None
        self._chapter = chapter_around(workspace, page_id)
        self._has_secrets = CAMPAIGN.holds(self._owner) and runs_campaign(workspace, owner_id)
        theme.set_game(self, context.workspace.game_of(self._owner))
        open_part = "chapter" if self._page == self._chapter else "page"
        self._scope = "all" if every_page or self._page is None else open_part
        whole = tr("The whole notebook") if CAMPAIGN.holds(self._owner) else tr("The whole diary")
        scopes = {"page": tr("This page"), "chapter": tr("This chapter"), "all": whole}
        self.scopes = self._chips(scopes, self._scope, self._choose_scope)
        self.scopes["page"].set_available("" if self._page else tr("No page is open."))
        self.scopes["chapter"].set_available("" if self._chapter else tr("No chapter is open."))
        self.gm_text = Check(tr("Include the GM’s text"))
        self.unknown = Check(tr("Include the pages that players do not know"))
        for check in (self.gm_text, self.unknown):
            check.toggled.connect(lambda _: self._refresh())
        # The box that comes and goes is last, so that the other does not move.
        self._finish(*self.scopes.values(), self.gm_text, self.unknown)

    def _choose_scope(self, scope: str) -> None:
        self._scope = scope
        self._refresh()

    def _lay_out(self, paper: str, progress: Progress) -> tuple[DisplayText, list[PrintedPage]]:
        alone = self._page if self._scope == "page" else None
        self.gm_text.setVisible(self._has_secrets)
        self.unknown.setVisible(self._has_secrets and not alone)
        if alone:
            chosen = [alone]
        elif self._scope == "chapter" and self._chapter:
            chosen = [self._chapter, *pages_within(self._workspace, self._chapter)]
        else:
            chosen = in_reading_order(self._workspace.pages(self._owner.id))
        unknown = alone is not None or self.unknown.isChecked() or not self._has_secrets
        whole = self.gm_text.isChecked() or not self._has_secrets
        pages = printed_pages(self._workspace, chosen, whole, unknown)
        if CAMPAIGN.holds(self._owner) and (
            self._scope == "all" or (self._scope == "chapter" and pages and whole)
        ):
            pages += campaign_pages(self._workspace, self._owner.id, whole, notes=self._scope == "all")
        if not pages:
            raise Refusal(
                tr("The players know none of these pages yet. Tick the box to print them all the same.")
                if chosen
                else tr("There is no page to print yet.")
            )
        name = shown_name(self._owner.name)
        size = QPageSize(PAPERS[paper]).size(QPageSize.Unit.Point)
        # A chapter that players do not know does not give its name to the file.
        title = shown_name(pages[0].name) if self._scope != "all" and pages[0].id == chosen[0].id else name
        return title, lay_out_notebook(
            self._workspace, pages, str(name), Typeface(default_family()), size, progress
        )
