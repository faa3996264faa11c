"""Running a game's actions: time passing, and what is done outside a roll."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.documents import new_id, shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers, Preset
from core.model.forms.fields import Chips, Choice, Field, FieldValue, Number, TextBox, Toggle, walk
from core.model.kinds import CAMPAIGN
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, excerpt, join, tr
from core.play.log import waiting
from core.play.log.new_entries import new_entry, scope_of
from core.play.log.visibility import with_people
from core.rules.dice import FaceSource
from core.rules.game import END_SESSION, NEW_SCENE, NEW_SESSION, WORDS, AnyGame, AnyTable
from core.workspace import Workspace

# Longer than a break in an evening, shorter than a night.
LONG_GAP = 8 * 3600


def _answers_in(fields: Iterable[Field]) -> Preset:
    questions = (one for one in walk(fields) if isinstance(one, TextBox | Number | Toggle | Choice | Chips))
    return {str(one.path[0]): one.value for one in questions}


def _with_time_moved(table: AnyTable, action_id: str) -> AnyTable:
    session, scene = table.time
    if action_id == NEW_SCENE:
        return table.at_time(session, scene + 1)
    if action_id == NEW_SESSION:
        return table.at_time(session + 1, 1, ended=False)
    return table.at_time(session, scene, ended=True) if action_id == END_SESSION else table


def ready_for_play(game: AnyGame, table: AnyTable) -> AnyTable:
    """The table as `start_session_if_ended` would leave it. Nothing is stored."""
    if not table.session_ended:
        return table
    return _with_time_moved(game.action(NEW_SESSION).run(table, Answers()), NEW_SESSION)


def start_session_if_ended(
    workspace: Workspace, campaign_id: str | None, actor_id: str | None = None
) -> None:
    """Call it before logging play. After the end of a game session, it starts the next, as its own Undo."""
    table = workspace.table(campaign_id, actor_id)
    if (keeper := table.campaign or table.actor) and keeper.session_ended:
        place = (table.campaign.id, None) if table.campaign else (None, actor_id)
        ActionRun(workspace, keeper.game, NEW_SESSION, *place).run()


class ActionRun:
    """One use of an action: its questions, what it would change, and doing it."""

    def __init__(
        self,
        workspace: Workspace,
        game_id: str,
        action_id: str,
        campaign_id: str | None = None,
        actor_id: str | None = None,
        preset: Preset | None = None,
    ) -> None:
        self._workspace = workspace
        self._place = (campaign_id, actor_id)
        self.games = workspace.games
        self.game = workspace.game_at(game_id, campaign_id, actor_id)
        self.action = self.game.action(action_id)
        self._given = dict(preset or {})
        # Once it is done, in order: the id of who rolls next, and that roll's first options.
        self.calls_for: tuple[tuple[str, Preset], ...] = ()

    def _table(self) -> AnyTable:
        table = self._workspace.table(*self._place)
        return ready_for_play(self.game, table) if self.action.is_play else table

    @property
    def title(self) -> DisplayText:
        """Says whom it is for, where there are several."""
        table = self._table()
        return join(
            (
                excerpt(shown_name(table.actor.name), 40) if table.actor and table.campaign else "",
                self.action.label,
            )
        )

    def questions(self) -> tuple[Field, ...]:
        table = self._table()
        if self.action.id == END_SESSION:
            # What was spent in secret, as a Pride, counts in looking back on the game session.
            table = waiting.patched(self.games, table, waiting.costs_of_others(self._workspace, table))[0]
        return self.action.ask(table, Answers(self._given)) if self.action.ask else ()

    def _answers(self) -> Answers:
        return Answers({**self._given, **_answers_in(self.questions())})

    def answer(self, question: Field, value: FieldValue) -> None:
        question.check(value)
        self._given |= _answers_in((replace(question, value=value),))
        # One answer can take another's choice away.
        for other in walk(self.questions()):
            if isinstance(other, Choice) and all(option.id != other.value for option in other.options):
                self._given.pop(str(other.path[0]), None)

    def preview(self) -> AnyEntry:
        """The log entry that doing it would write. Raises the reason why it cannot be done."""
        return self._planned()[1]

    def _planned(self) -> tuple[tuple[Patch, ...], AnyEntry]:
        """The patches that write the starts from which the entry's effects go on, and the entry."""
        table = replace(self._table(), entry_id=new_id())
        answers = self._answers()
        after = self.action.run(table, answers)
        self._check_not_spent(table, answers)
        after = _with_time_moved(after, self.action.id)
        if self.action.is_play and self._workspace.table(*self._place).session_ended:
            # A scene that starts the game session is its first.
            after = after.at_time(*table.time)
        started = self.game.with_starts(table, after)
        effects = started.patches_to(after)
        entry = new_entry(self._workspace, self.game.id, after)
        entry = replace(
            entry, deeds=self.action.deeds(table, answers), follows=self.action.follows(table, answers)
        )
        words = answers.text(WORDS)
        entry = with_people(replace(entry, event=self.action.id, stake=words, effects=effects), table)
        return table.patches_to(started), entry

    def _check_not_spent(self, table: AnyTable, answers: Answers) -> None:
        """Refuses an action that needs what a waiting roll took from the actor or from the table."""
        costs = waiting.spent(waiting.costs_of_others(self._workspace, table))
        if own := [cost for cost in costs if cost.id == table.actor_id or cost.kind == CAMPAIGN.name]:
            try:
                self.action.run(waiting.patched(self.games, table, own)[0], answers)
            except Refusal:
                raise Refusal(tr("A secret roll has already spent this. See its card in the log.")) from None

    def run(self, source: FaceSource | None = None) -> AnyEntry:
        """`source` gives the faces of a draw that it calls for."""
        starts, entry = self._planned()
        if self.action.is_play and self._workspace.table(*self._place).session_ended:
            start_session_if_ended(self._workspace, *self._place)
            # The new game session's own entry comes first in the log.
            entry = replace(entry, at=new_entry(self._workspace, self.game.id, self._table()).at)
        patches = (*starts, *entry.effects, *patches_between(None, entry))
        if self.action.resets:
            answers = self._answers()
            patches += waiting.dropped_by_reset(
                self._workspace, self._table(), lambda table: self.action.run(table, answers)
            )
        if self.action.draws:
            from core.play.random_tables.drawing import following  # Loads the parser of dice.

            patches += tuple(following(self._workspace, entry, [self.action.draws], source))
        calls_for = self.action.opens(self._table(), self._answers())
        self._workspace.apply(Change(self.action.label, patches, happened=True, cause="event"))
        self.calls_for = calls_for
        return entry


def after_long_gap(workspace: Workspace, table: AnyTable) -> bool:
    """Whether a roll now looks like the first of an evening that no one has started."""
    if not table.everyone and not table.campaign:
        return False
    if workspace.table(table.campaign.id if table.campaign else None, table.actor_id).session_ended:
        return False
    for entry in workspace.log(scope_of(table), limit=20):
        if entry.counts and (entry.campaign or entry.character):
            if entry.event == NEW_SESSION:
                return False
            if not entry.event:
                return workspace.clock() - entry.date > LONG_GAP
    return False
