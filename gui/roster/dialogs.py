"""Asking what is needed to create, rename or delete a character or a campaign."""

from PySide6.QtWidgets import QWidget

from core.documents import shown_name
from core.fields import Choice, Field, Note, Option
from core.games import MODULES, all_games, game_of
from core.play import roster
from core.text import tr
from gui import theme
from gui.context import Context
from gui.form.view import FormView
from gui.widgets.dialogs import Dialog, ask, ask_line
from gui.widgets.inputs import line_input


class CreateDialog(Dialog):
    def __init__(
        self, context: Context, parent: QWidget, kind: str, game_id: str | None, campaign_id: str | None
    ) -> None:
        super().__init__(parent, tr("New character") if kind == "character" else tr("New campaign"), 460)
        self._context = context
        self._kind = kind
        self._game = game_id or next(iter(MODULES))
        self._campaign = campaign_id or ""
        self.name = line_input(tr("Name"), tr("Name"))
        self.form = FormView(self._choose, boxed=True)
        self.body.addWidget(self.name)
        self.body.addWidget(self.form)
        self.body.addStretch(1)
        self.add_confirm(tr("Create"), self._create)
        self._describe()
        self.name.setFocus()

    def _describe(self) -> None:
        theme.set_game(self, self._game)
        games = tuple(Option(game.id, game.title) for game in all_games())
        campaigns = [head for head in self._context.workspace.campaigns() if head.game == self._game]
        self.form.describe(
            (
                Choice(path=("game",), label=tr("Game"), value=self._game, options=games, chips=True),
                Note(path=("pitch",), label=tr("Game"), bare=True, value=game_of(self._game).pitch),
                Choice(
                    path=("campaign",),
                    label=tr("Campaign"),
                    value=self._campaign,
                    options=(
                        Option("", tr("No campaign")),
                        *(Option(one.id, shown_name(one.name)) for one in campaigns),
                    ),
                    hidden=self._kind == "campaign" or not campaigns,
                ),
            )
        )
        self.fit()
        self.update()

    def _choose(self, field: Field, value: str) -> bool:
        if field.path == ("campaign",):
            self._campaign = value
        elif value != self._game:
            self._game, self._campaign = value, ""
        self._describe()
        return True

    def _create(self) -> None:
        workspace, name = self._context.workspace, self.name.text().strip()
        if self._kind == "campaign":
            created = roster.create_campaign(workspace, self._game, name)
        else:
            created = roster.create_character(workspace, self._game, name, self._campaign or None)
        self._context.select(self._kind, created)


def rename(context: Context, parent: QWidget, kind: str, document_id: str) -> None:
    current = context.workspace.find(kind, document_id).name
    ask_line(
        parent,
        tr("Rename"),
        tr("Name"),
        current,
        lambda name: roster.rename(context.workspace, kind, document_id, name.strip()),
    )


def delete(context: Context, parent: QWidget, kind: str, document_id: str) -> None:
    """Asks nothing that Undo or the bin can answer."""
    workspace = context.workspace
    name = roster.named(workspace.find(kind, document_id))
    if kind == "character":
        roster.delete_character(workspace, document_id)
    else:
        answer: int | None = 1
        if workspace.members(document_id):
            question = tr("The campaign goes to the bin. What about its characters?")
            answer = ask(
                parent, tr("Delete {name}", name=name), question, (tr("Delete them too"), tr("Keep them"))
            )
        if answer is None:
            return
        roster.delete_campaign(workspace, document_id, with_characters=answer == 0)
    context.tell(tr("{name} is in the bin.", name=name), undoable=True)
