"""Choosing what to print and on what paper, beside a preview."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QWidget

from core.exchange.disk import write_atomically
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Option
from core.model.progress import Progress
from core.model.text import DisplayText, tr, trc, trn
from gui.context import Context
from gui.files.file_dialogs import file_to_write
from gui.printing import content
from gui.printing.output import PAPERS, pages_of, pdf_of, usual_paper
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
        self, context: Context, parent: QWidget | None, character_id: str | None, campaign_id: str | None
    ) -> None:
        super().__init__(context, parent)
        workspace = context.workspace
        self._character = workspace.character(character_id) if character_id else None
        campaign_id = campaign_id or (self._character.campaign if self._character else None)
        self._campaign = workspace.campaign(campaign_id) if campaign_id else None
        subject = self._character or self._campaign
        self._game = subject.game if subject else workspace.games.ids[0]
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
            "blank": (tr("A blank sheet"), ""),
        }
        first = "character" if self._character else "party" if has_party else "blank"
        self._build(scopes, first, self.secrets, self.games)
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
        subject = self._character or self._campaign
        played = subject is not None and subject.game == self._game
        game = workspace.game_of(subject) if subject and played else workspace.games[self._game]
        return tr("{game} blank sheet", game=game.title), [content.blank(game)]

    def _lay_out(self, paper: str, progress: Progress) -> tuple[DisplayText, list[PrintedPage]]:
        self.games.setVisible(self._scope == "blank")
        self.secrets.setVisible(self._scope == "party")
        title, sheets = self._sheets()
        return title, pages_of(sheets, paper, progress=progress)


def show_print(
    context: Context, parent: QWidget | None, character_id: str | None, campaign_id: str | None
) -> None:
    context.attempt(lambda: PrintDialog(context, parent, character_id, campaign_id).run())
