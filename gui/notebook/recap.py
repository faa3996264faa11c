"""Reading the recap of a game session, then editing, showing, copying or printing it."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.model.forms.fields import Option
from core.model.kinds import CHARACTER, PAGE
from core.model.text import tr
from core.model.titles import titled
from core.play.log.remembering import titles_of
from core.play.notebook.notebook import owner_id_of, shown_text, target_of
from core.play.roster.players_copy import runs_campaign
from core.play.table import showing
from core.public import recap
from core.public.pages import previewed_text
from core.storage.library import LogScope
from gui.context import Context
from gui.notebook.giving_away import may_show
from gui.notebook.late_secrets import LateSecretsNotice
from gui.notebook.text_section import side_heading
from gui.printing.notebook_dialog import NotebookPrintDialog
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.editing.pickers import Combo
from gui.widgets.frames import card
from gui.widgets.labels import small
from gui.widgets.layouts import STRETCH, row
from gui.widgets.markdown.view import MarkdownView
from gui.widgets.windows.dialogs import Dialog

# The list of game sessions goes this far back from the one asked for.
_MOST_LISTED = 500


class RecapDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, scope: LogScope, session: int) -> None:
        super().__init__(parent, tr("Recap"), 700, 620)
        self._context, self._workspace, self._scope = context, context.workspace, scope
        self.sessions = Combo(lambda chosen: context.attempt(lambda: self._read(int(chosen))))
        self.sessions.setAccessibleName(str(tr("Session")))
        self.rewrite = Button(tr("Write it again from the log"), self._tried(self._rewrite), "small")
        self._state = small()
        self.text, self.gm_text = (MarkdownView(font=theme.font(theme.BODY + 1)) for _ in range(2))
        self._secrets = card(side_heading("gm_text"), self.gm_text)
        self.body.addLayout(row(self.sessions, STRETCH, self.rewrite))
        self.late_secrets = LateSecretsNotice(context, lambda: self._read(self._session))
        for part in (self._state, self.late_secrets, self.text, self._secrets):
            self.body.addWidget(part)
        self.body.addStretch(1)
        for view in (self.text, self.gm_text):
            view.followed.connect(self._follow)
        self._for_players = [
            self.add_tool(tr("Copy"), self._tried(self._copy), icon="copy"),
            self.add_tool(tr("Print…"), self._tried(self._print), icon="printer"),
        ]
        if runs_campaign(self._workspace, scope.campaign):
            self._for_players.append(
                self.add_tool(tr("Show to the players"), self._tried(self._show), icon="monitor")
            )
        self.add_button(tr("Close"), self.reject)
        self.add_button(tr("Edit"), self._tried(self._edit), primary=True)
        self._read(session)
        theme.set_game(self, context.workspace.game_of(self._written))

    def _tried(self, action: Callable[[], None]) -> Callable[[], bool]:
        return lambda: self._context.attempt(action)

    def _read(self, session: int) -> None:
        workspace, scope = self._workspace, self._scope
        self._session, self._written = session, recap.written_recap(workspace, scope, session)
        kept = recap.kept_recap(workspace, self._written)
        self._page = page = kept or self._written
        latest = max(session, workspace.table(scope.campaign, scope.character).time[0])
        numbers = range(min(latest, session + _MOST_LISTED), max(0, session - _MOST_LISTED), -1)
        titles = titles_of(workspace, scope)
        self.sessions.show_options(
            tuple(Option(str(one), titled(titles, one)) for one in numbers), str(session)
        )
        self.heading.setText(page.name)
        self.text.show_markdown(previewed_text(workspace, page))
        self.gm_text.show_markdown(shown_text(workspace, page, page.gm_text))
        self._secrets.setVisible(bool(page.gm_text.strip()))
        differs = (page.text, page.gm_text) != (self._written.text, self._written.gm_text)
        self.rewrite.setVisible(differs)
        nothing = tr("Nothing to tell yet. Write lines in the log, and say what is at stake in a roll.")
        edited = tr("This is the page that you kept. It no longer follows the log.")
        self._state.tell(edited if differs else "" if page.text else nothing)
        unavailable = "" if page.text.strip() else nothing
        if self.late_secrets.show_page(page):
            unavailable = unavailable or tr("Decide first about what has become secret.")
        for button in self._for_players:
            button.set_available(unavailable)

    def _keep(self) -> str:
        if recap.kept_recap(self._workspace, self._written) is None:
            recap.keep_recap(self._workspace, self._written)
        return self._written.id

    def _rewrite(self) -> None:
        recap.keep_recap(self._workspace, self._written)
        self._read(self._session)
        self._context.tell(tr("The earlier text is in the page’s history."))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(recap.recap_for_chat(self._workspace, self._page))
        self._context.tell(tr("Copied, without the secrets."))

    def _print(self) -> None:
        NotebookPrintDialog(self._context, self, owner_id_of(self._page), self._keep()).run()

    def _show(self) -> None:
        if may_show(self._context, self, self._page):
            showing.reveal(self._workspace, self._keep())
            self._follow(self._page.id)

    def _edit(self) -> None:
        self._follow(self._keep())
        self._context.editing_asked.emit(self._written.id)

    def _follow(self, document_id: str) -> None:
        if target := target_of(self._workspace, document_id):
            self.accept()
            self._context.select(PAGE if PAGE.holds(target) else CHARACTER, document_id)
