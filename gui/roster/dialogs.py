"""Asking what is needed to create, rename or delete a character or a campaign."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from core.model.definition import OWN_GAME
from core.model.documents import Rulebook, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Choice, Field, FieldValue, Note, Option, Toggle
from core.model.kinds import CAMPAIGN, CHARACTER, EditedKind
from core.model.text import DisplayText, excerpt, join, tr
from core.play import rulebooks
from core.play.roster import creation, roster
from gui.context import Context
from gui.form.view import FormView
from gui.style import theme
from gui.widgets.editing.inputs import line_input
from gui.widgets.windows.dialogs import Dialog, ask, ask_line

if TYPE_CHECKING:
    from gui.roster.other_games import OtherGames


class CreateDialog(Dialog):
    def __init__(
        self,
        context: Context,
        parent: QWidget,
        kind: EditedKind,
        game_id: str | None,
        campaign_id: str | None,
        played: Rulebook | None = None,
    ) -> None:
        """`played` holds the game to offer first, where `game_id` is that of a table's own."""
        super().__init__(parent, tr("New character") if kind is CHARACTER else tr("New campaign"), 620)
        self._context = context
        self._kind = kind
        self._game = game_id or context.workspace.games.ids[0]
        self._campaign = campaign_id or ""
        self._npc = False
        self._rules: Rulebook | None = None
        # Once it is accepted: the id of a character who is still to be made, and whether with the guide.
        self.unfinished = ""
        self.wants_guide = False
        self.name = line_input(tr("Name"), tr("Name"))
        self.form = FormView(self._choose, boxed=True)
        self.body.addWidget(self.name)
        self.details = FormView(self._choose, boxed=True)
        self._played, self._with_sample = played, True
        self.others: OtherGames | None = None
        self.body.addWidget(self.form)
        self.body.addWidget(self.details)
        self.body.addStretch(1)
        if kind is CHARACTER:
            ready = self.add_tool(tr("Random character"), lambda: self._confirm(self._create_random))
            ready.set_available("", tr("Complete and ready to play"))
            blank = self.add_tool(tr("Skip the guide"), lambda: self._confirm(self._create))
            blank.set_available("", tr("A blank sheet, to fill in yourself"))
        self.add_confirm(tr("Create"), self._create_with_guide)
        self._show_fields()
        self.name.setFocus()

    def _show_fields(self) -> None:
        workspace = self._context.workspace
        game, for_campaign = workspace.games[self._game], self._kind is CAMPAIGN
        games = (
            *(Option(one.id, one.title) for one in workspace.games),
            Option(OWN_GAME, tr("Another game…")),
        )
        others = self._show_others(game.id == OWN_GAME)
        theme.set_game(self, others.game.look if others else game)
        playing = (
            others.campaigns() if others else [one for one in workspace.campaigns() if one.game == game.id]
        )
        campaigns = [Option(one.id, shown_name(one.name)) for one in playing]
        if all(one.id != self._campaign for one in playing):
            self._campaign, self._npc = "", False
        self._offered = {} if others else {one.id: one for one in rulebooks.rulebooks(workspace, game.id)}
        if (self._campaign and not for_campaign) or (self._rules and self._rules.id not in self._offered):
            self._rules = None
        rules = [Option(key, self._title_of(one)) for key, one in self._offered.items()]
        pitch = others.game.look.pitch if others else game.pitch
        self.form.show_parts(
            (Choice(path=("game",), label=tr("Game"), value=game.id, options=games, chips=True),)
        )
        fields = (
            Note(path=("pitch",), label=tr("Game"), bare=True, value=excerpt(pitch, 400), hidden=not pitch),
            Choice(
                path=("campaign",),
                label=tr("Campaign"),
                value=self._campaign,
                options=(Option("", tr("No campaign")), *campaigns),
                hidden=for_campaign or not campaigns,
            ),
            Choice(
                path=("rules",),
                label=tr("House rules"),
                value=self._rules.id if self._rules else "",
                options=(Option("", tr("By the book")), *rules),
                hidden=not rules or bool(self._campaign and not for_campaign),
            ),
            Toggle(
                path=("npc",),
                label=tr("An NPC, with no creation rules"),
                value=self._npc,
                hidden=for_campaign or not self._campaign,
            ),
            Toggle(
                path=("sample",),
                label=tr("With its sample character"),
                value=self._with_sample,
                hidden=not (for_campaign and others and others.has_sample),
            ),
        )
        self.details.show_parts(fields)
        self.fit()
        self.update()

    def _show_others(self, shown: bool) -> "OtherGames | None":
        """The list of the other games, if it is shown. It is built only once it is asked for."""
        if shown and self.others is None:
            from gui.roster.other_games import OtherGames

            self.others = OtherGames(self._context, self._played, self.refuse)
            self.others.picked.connect(self._show_fields)
            self.body.insertWidget(2, self.others)
        if self.others:
            self.others.setVisible(shown)
        return self.others if shown else None

    def _chosen_rules(self) -> Rulebook | None:
        return self.others.rules() if self.others and self._game == OWN_GAME else self._rules

    def _title_of(self, rulebook: Rulebook) -> DisplayText:
        owner = rulebooks.owner_of(self._context.workspace, rulebook)
        return join((rulebooks.title_of(rulebook), shown_name(owner.name) if owner else ""))

    def _choose(self, field: Field, value: FieldValue) -> bool:
        if field.path == ("campaign",):
            self._campaign = str(value)
        elif field.path == ("rules",):
            self._rules = self._offered.get(str(value))
        elif field.path == ("npc",):
            self._npc = bool(value)
        elif field.path == ("sample",):
            self._with_sample = bool(value)
        elif value != self._game:
            self._game, self._campaign = str(value), ""
        self._npc = self._npc and bool(self._campaign)
        self._show_fields()
        return True

    def _confirm(self, create: Callable[[], object]) -> None:
        try:
            create()
        except Refusal as refusal:
            self.refuse(refusal.reason)
        else:
            self.accept()

    def _create_with_guide(self) -> None:
        self._create()
        self.wants_guide = bool(self.unfinished)

    def _create_random(self) -> None:
        name, campaign_id = self.name.text().strip(), self._campaign or None
        created = creation.create_random(
            self._context.workspace, self._game, name, campaign_id, self._npc, rules=self._chosen_rules()
        )
        self._context.select(CHARACTER, created)

    def _create(self) -> None:
        workspace, name = self._context.workspace, self.name.text().strip()
        if self._kind is CAMPAIGN and self.others and self._game == OWN_GAME:
            created = self.others.create_campaign(name, self._with_sample)
        elif self._kind is CAMPAIGN:
            created = roster.create_campaign(workspace, self._game, name, self._rules)
        elif self._npc:
            created = creation.create_npc(workspace, self._game, name, self._campaign)
        else:
            created = roster.create_character(
                workspace, self._game, name, self._campaign or None, rules=self._chosen_rules()
            )
            self.unfinished = created
        self._context.select(self._kind, created)

    def accept(self) -> None:
        super().accept()
        if self._kind is CAMPAIGN and self._game == OWN_GAME:
            self._context.tell(tr("To make this game yours, open “The game’s rules”, under the table."))


def move(context: Context, parent: QWidget, character_id: str, campaign_id: str | None) -> None:
    """Asks first if the campaign plays another game."""
    workspace = context.workspace
    if game := roster.other_game_at(workspace, character_id, campaign_id):
        title = tr("Move {name}", name=roster.named(workspace.character(character_id)))
        question = tr(
            "That campaign plays {game}, and so will this character. The values that {game} has no field for "
            "are kept, at the foot of the sheet.",
            game=game.title,
        )
        if ask(parent, title, question, (tr("Change game"),)) is None:
            return
    roster.move_character(workspace, character_id, campaign_id)


def rename(context: Context, parent: QWidget, kind: EditedKind, document_id: str) -> None:
    current = context.workspace.get(kind, document_id).name
    ask_line(
        parent,
        tr("Rename"),
        tr("Name"),
        current,
        lambda name: roster.rename(context.workspace, kind, document_id, name.strip()),
    )


def delete(context: Context, parent: QWidget, kind: EditedKind, document_id: str) -> None:
    """Asks nothing that Undo or the bin can answer."""
    workspace = context.workspace
    name = roster.named(workspace.get(kind, document_id))
    if kind is not CAMPAIGN:
        roster.delete(workspace, kind, document_id)
    elif not workspace.members(document_id):
        roster.delete_campaign(workspace, document_id, with_characters=False)
    else:
        question = tr("The campaign goes to the bin. What about its characters?")
        answers = (tr("Delete them too"), tr("Keep them"))
        if (answer := ask(parent, tr("Delete {name}", name=name), question, answers)) is None:
            return
        roster.delete_campaign(workspace, document_id, with_characters=answer == 0)
    context.tell(tr("{name} is in the bin.", name=name), undoable=True)
