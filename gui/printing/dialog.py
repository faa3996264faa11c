"""Choosing what to print and on what paper, beside a preview."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QButtonGroup, QWidget

from core.exchange.disk import write_atomically
from core.games.rulebook.rules_page import rules_page
from core.model.documents import Page, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Option
from core.model.progress import Progress
from core.model.text import DisplayText, join, say, tr, trc, trn
from core.play.roster.players_copy import runs_campaign
from core.play.table.gm_screen import gm_screen
from core.rules.game import AnyGame
from gui.context import Context
from gui.files.file_dialogs import file_to_write
from gui.printing import content
from gui.printing.gm_screen import lay_out_screen
from gui.printing.notebook import lay_out_notebook
from gui.printing.output import PAPERS, pages_of, pdf_of, size_of, usual_paper
from gui.printing.page_elements import Typeface
from gui.printing.pages import PrintedPage
from gui.printing.preview import Preview
from gui.printing.printer import print_pages
from gui.style import theme
from gui.widgets.buttons import Button, Check
from gui.widgets.editing.pickers import Combo
from gui.widgets.frames import card
from gui.widgets.labels import caption, set_hint, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, column, framed, row
from gui.widgets.windows.dialogs import Dialog
from gui.widgets.windows.progress import run_in_steps

_PAPER_KEY = "print/paper"


class PaperDialog(Dialog):
    """The paper, the preview and the buttons. A subclass calls `_build`, and lays the pages out."""

    def __init__(self, context: Context, parent: QWidget | None) -> None:
        super().__init__(parent, tr("Print or export to PDF"), 860, 760)
        self._context = context
        remembered = str(context.settings.value(_PAPER_KEY, ""))
        self._paper = remembered if remembered in PAPERS else usual_paper()
        self._title: DisplayText = ""

    def _lay_out(self, paper: str, progress: Progress) -> tuple[DisplayText, list[PrintedPage]]:
        """The document's title and its pages. A Refusal is shown."""
        raise NotImplementedError

    def _build(
        self, scopes: Mapping[str, tuple[DisplayText, DisplayText]], scope: str, *options: QWidget
    ) -> None:
        """`scopes` has the label of each thing to print, and why it cannot be. `scope` starts chosen."""
        self._scope = scope
        self.scopes = self._chips(
            {key: label for key, (label, _) in scopes.items()}, scope, self._choose_scope
        )
        for key, (_, reason_against) in scopes.items():
            self.scopes[key].set_available(reason_against)
        for option in options:
            if isinstance(option, Check):
                option.toggled.connect(lambda _: self._refresh())
        self.papers = self._chips(
            {"a4": "A4", "letter": trc("paper", "Letter")}, self._paper, self._choose_paper
        )
        self.preview = Preview()
        self.zoom = Check(tr("Enlarge the preview"))
        self.zoom.toggled.connect(self.preview.set_zoomed)
        self.count = small()
        self.again = Button(tr("Try again"), self._refresh, "small")
        choices = column(
            card(caption(tr("What to print")), *self.scopes.values(), *options),
            card(caption(tr("Paper")), row(*self.papers.values(), STRETCH, gap=6), self.count, self.again),
            self.zoom,
            STRETCH,
            gap=10,
        )
        side = framed(choices)
        side.setFixedWidth(theme.px(220))
        self.body.addLayout(row(side, (self.preview, 1), gap=14))
        self.add_button(tr("Close"), self.reject)
        self.export_button = self.add_button(tr("Export to PDF…"), lambda: self._try(self._export))
        self.print_button = self.add_button(tr("Print…"), lambda: self._try(self._print), primary=True)
        self._refresh()

    def _chips(
        self, labels: Mapping[str, DisplayText], current: str, choose: Callable[[str], None]
    ) -> dict[str, Button]:
        group = QButtonGroup(self)
        chips = {key: Button(label, look="chip") for key, label in labels.items()}
        for key, chip in chips.items():
            group.addButton(chip)
            chip.setChecked(key == current)
            chip.toggled.connect(lambda checked, key=key: choose(key) if checked else None)
        return chips

    def _choose_scope(self, scope: str) -> None:
        self._scope = scope
        self._refresh()

    def _choose_paper(self, paper: str) -> None:
        self._paper = paper
        self._context.settings.setValue(_PAPER_KEY, paper)
        self._refresh()

    def _refresh(self) -> None:
        self.error.hide()
        pages: list[PrintedPage] = []
        cancelled = False
        try:
            over = self if self.isVisible() else self.parentWidget()
            laid_out = run_in_steps(over, tr("Laying out the pages…"), partial(self._lay_out, self._paper))
            cancelled = laid_out is None
            self._title, pages = laid_out or ("", [])
        except Refusal as refusal:
            self.refuse(refusal.reason)
        self.again.setVisible(cancelled)
        count = tr("The layout was cancelled.") if cancelled else trn("{n} page", "{n} pages", len(pages))
        self.preview.show_pages(pages)
        self.preview.setAccessibleDescription(str(count))
        self.count.setText(str(count))
        self.export_button.setEnabled(bool(pages))
        self.print_button.setEnabled(bool(pages))

    def _try(self, action: Callable[[], DisplayText]) -> None:
        """The action gives the news to tell, or nothing if the user cancelled."""
        self.error.hide()
        try:
            news = action()
        except Refusal as refusal:
            self.refuse(refusal.reason)
            return
        if news:
            self.accept()
            self._context.tell(news)

    def _print(self) -> DisplayText:
        sent = print_pages(self, self.preview.pages, self._paper, self._title)
        return tr("Sent to print.") if sent else ""

    def _export(self) -> DisplayText:
        path = file_to_write(
            self._context, self, tr("Export to PDF"), str(self._title), tr("PDF documents"), ".pdf"
        )
        if path is None:
            return ""
        pdf = run_in_steps(
            self, tr("Making the PDF…"), partial(pdf_of, self.preview.pages, self._paper, self._title)
        )
        if pdf is None:
            return ""
        write_atomically(path, pdf)
        return tr("The PDF was saved as {file}.", file=path)


class PrintDialog(PaperDialog):
    def __init__(
        self,
        context: Context,
        parent: QWidget | None,
        character_id: str | None,
        campaign_id: str | None,
        rules_of: str = "",
    ) -> None:
        """With `rules_of`, it opens on the rules of the game of that id."""
        super().__init__(context, parent)
        workspace = context.workspace
        self._character = workspace.character(character_id) if character_id else None
        campaign_id = campaign_id or (self._character.campaign if self._character else None)
        self._campaign = workspace.campaign(campaign_id) if campaign_id else None
        subject = self._character or self._campaign
        self._game = rules_of or (subject.game if subject else workspace.games.ids[0])
        theme.set_game(self, workspace.game_of(subject) if subject else None)
        hint = tr("A secret Pride, say. Hand each sheet to its own player.")
        self.secrets = Check(tr("Include the players’ secrets"), hint=hint)
        self.games = Combo(self._choose_game)
        set_name_and_hint(self.games, tr("Game"))
        offered = workspace.games.offered_with(workspace.game_of(subject) if subject else None)
        self.games.show_options([Option(game.id, game.title) for game in offered], self._game)
        has_party = bool(campaign_id and workspace.members(campaign_id))
        scopes = {
            "character": (tr("This character"), "" if self._character else tr("No character is open.")),
            "party": (tr("The whole party"), "" if has_party else tr("Open a campaign that has characters.")),
            "screen": (
                tr("GM’s screen"),
                "" if runs_campaign(workspace, campaign_id) else tr("Open a campaign that you run."),
            ),
            "blank": (tr("A blank sheet"), ""),
            "rules": (tr("The rules"), ""),
        }
        first = "character" if self._character else "party" if has_party else "blank"
        self._build(scopes, "rules" if rules_of else first, self.secrets, self.games)
        if has_party:
            set_hint(self.scopes["party"], tr("One sheet for each player’s character."))

    def _choose_game(self, game_id: str | int) -> None:
        self._game = str(game_id)
        self.games.updateGeometry()
        self._refresh()

    def _sheets(self) -> tuple[DisplayText, list[content.Content]]:
        """With the document's title."""
        workspace = self._context.workspace
        if self._scope == "character" and self._character:
            return shown_name(self._character.name), [content.of_character(workspace, self._character)]
        if self._scope == "party" and self._campaign:
            sheets = content.of_party(workspace, self._campaign.id, self.secrets.isChecked())
            return shown_name(self._campaign.name), sheets
        game = self._chosen_game()
        return tr("{game} blank sheet", game=game.title), [content.blank(game)]

    def _chosen_game(self) -> AnyGame:
        """With its house rules, if it is the one that is played."""
        workspace, subject = self._context.workspace, self._character or self._campaign
        played = subject is not None and subject.game == self._game
        return workspace.game_of(subject) if subject and played else workspace.games[self._game]

    def _rules(self, paper: str, progress: Progress) -> tuple[DisplayText, list[PrintedPage]]:
        game = self._chosen_game()
        page = Page(id=game.id, game=game.id, name=say("The rules as applied"), text=rules_page(game))
        if (subject := self._character or self._campaign) and subject.game == game.id:
            # Its owner gives the paper the title and the colour of a table's own game.
            page = replace(page, **{subject.kind: subject.id})
        title = join((game.title, page.name))
        workspace, size = self._context.workspace, size_of(paper)
        return title, lay_out_notebook(workspace, [page], str(title), Typeface(), size, progress)

    def _lay_out(self, paper: str, progress: Progress) -> tuple[DisplayText, list[PrintedPage]]:
        self.games.setVisible(self._scope in ("blank", "rules"))
        self.secrets.setVisible(self._scope == "party")
        if self._scope == "rules":
            return self._rules(paper, progress)
        if self._scope == "screen" and self._campaign:
            screen = gm_screen(self._context.workspace, self._campaign.id)
            return join((screen.name, tr("GM’s screen"))), lay_out_screen(screen, size_of(paper))
        title, sheets = self._sheets()
        return title, pages_of(sheets, paper, progress=progress)


def show_print(
    context: Context,
    parent: QWidget | None,
    character_id: str | None,
    campaign_id: str | None,
    rules_of: str = "",
) -> None:
    context.attempt(lambda: PrintDialog(context, parent, character_id, campaign_id, rules_of).run())
