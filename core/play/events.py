"""Running a game's verbs: time passing, and what is done outside a roll."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from core.change import Change, patches_between
from core.documents import shown_name
from core.entry import Entry
from core.fields import Answers, Choice, Field, walk
from core.game import NEW_SCENE, NEW_SESSION, WORDS, AnyTable
from core.games import game_of
from core.play.recording import names_in, new_entry, scope_of
from core.text import Words, excerpt, join
from core.workspace import Workspace

# Longer than a break in an evening, shorter than a night.
LONG_GAP = 8 * 3600


def _answers_in(fields: Iterable[Field]) -> dict[str, Any]:
    return {str(one.path[0]): one.value for one in walk(fields) if hasattr(one, "value")}


class Event:
    """One use of a verb: its questions, what it would change, and doing it."""

    def __init__(
        self,
        workspace: Workspace,
        game_id: str,
        verb_id: str,
        campaign_id: str | None = None,
        actor_id: str | None = None,
        preset: Answers | None = None,
    ) -> None:
        self._workspace = workspace
        self._place = (campaign_id, actor_id)
        self.game = game_of(game_id)
        self.verb = self.game.verb(verb_id)
        self._given = dict(preset or {})

    def _table(self) -> AnyTable:
        return self._workspace.table(*self._place)

    @property
    def title(self) -> Words:
        """Says whom it is for, where there are several."""
        table = self._table()
        return join(
            (
                excerpt(shown_name(table.actor.name), 40) if table.actor and table.campaign else "",
                self.verb.label,
            )
        )

    def questions(self) -> tuple[Field, ...]:
        return self.verb.ask(self._table(), self._given) if self.verb.ask else ()

    def answer(self, question: Field, value: object) -> None:
        question.check(value)
        self._given[str(question.path[0])] = value
        # One answer can take another's choice away.
        for other in walk(self.questions()):
            if isinstance(other, Choice) and all(option.id != other.value for option in other.options):
                self._given.pop(str(other.path[0]), None)

    def preview(self) -> Entry[Any, Any]:
        """The log entry that doing it would write. Raises the reason why it cannot be done."""
        table = self._table()
        answers = self._given | _answers_in(self.questions())
        after = self.verb.run(table, answers)
        session, scene = after.time
        if self.verb.id == NEW_SCENE:
            after = after.at_time(session, scene + 1)
        elif self.verb.id == NEW_SESSION:
            after = after.at_time(session + 1, 1)
        effects = table.patches_to(after)
        entry = new_entry(self._workspace, self.game.id, after)
        words = str(answers.get(WORDS, ""))
        return replace(
            entry, event=self.verb.id, stake=words, effects=effects, names=names_in(table, effects)
        )

    def run(self) -> Entry[Any, Any]:
        entry = self.preview()
        patches = (*entry.effects, *patches_between(None, entry))
        self._workspace.apply(Change(self.verb.label, patches, happened=True, cause="event"))
        return entry


def after_long_gap(workspace: Workspace, table: AnyTable) -> bool:
    """Whether a roll now looks like the first of an evening that no one has started."""
    if not table.everyone and not table.campaign:
        return False
    for entry in workspace.log(scope_of(table), limit=20):
        if entry.counts and (entry.campaign or entry.character):
            if entry.event == NEW_SESSION:
                return False
            if not entry.event:
                return workspace.now() - entry.at > LONG_GAP
    return False
