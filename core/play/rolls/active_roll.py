"""One roll, from its first step to its consequences. Each step is stored as it is taken."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between
from core.model.documents import new_id
from core.model.errors import Refusal
from core.model.forms.answers import Preset
from core.model.forms.fields import Field, FieldValue
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY
from core.model.log.entry import AnyEntry
from core.model.log.rolls import Decision, Roll, Thrown
from core.model.text import DisplayText, excerpt, join, tr
from core.model.values import Stored
from core.play.log import waiting
from core.play.log.new_entries import new_entry
from core.play.log.visibility import with_people
from core.play.rolls.choices import Choices
from core.play.table.actions import ready_for_play, start_session_if_ended
from core.rules.dice import FaceSource, random_source
from core.rules.game import AnyConsequence, AnyGame, AnyTable, RollRules
from core.rules.roll import Odds, RollDisplay, Step, advance, with_decisions
from core.workspace import Workspace


class ActiveRoll:
    def __init__(
        self,
        workspace: Workspace,
        game_id: str,
        campaign_id: str | None = None,
        actor_id: str | None = None,
        preset: Preset | Stored | None = None,
    ) -> None:
        """With no actor it is a quick roll. `preset` gives some of the options."""
        self._workspace = workspace
        self._campaign_id = campaign_id
        self._entry_id: str | None = None
        self._decisions: dict[str, Decision] = {}
        self._game_id = game_id
        # Set at the first step.
        self._thrown_under: AnyGame | None = None
        # Once it is finished: the first options of the roll that it calls for.
        self._calls_for: Preset | None = None
        # The rolls that an event calls for after this one: who makes each, and its first options.
        self.queue: tuple[tuple[str, Preset], ...] = ()
        self.actor_id = actor_id
        # These three are read at the first step.
        self.stake = ""
        self.who = ""
        self.secret = False
        # The GM lets players watch it being prepared.
        self.shown_early = False
        self.choices = Choices(workspace, self.game, self.table, preset)

    @property
    def game(self) -> AnyGame:
        """By today's rules until the dice are thrown, then by those of its log entry."""
        return self._thrown_under or self._workspace.game_at(self._game_id, self._campaign_id, self.actor_id)

    @property
    def rules(self) -> RollRules[Stored, Stored, Stored, Stored]:
        return self.game.rolls

    @classmethod
    def resume(cls, workspace: Workspace, entry_id: str) -> "ActiveRoll":
        entry = workspace.entry(entry_id)
        rolling = cls.like(workspace, entry)
        rolling._entry_id, rolling._thrown_under = entry_id, workspace.game_of(entry)
        rolling._decisions = dict(entry.decisions)
        rolling._untick(entry.effects)
        return rolling

    def _untick(self, standing: Sequence[Patch]) -> None:
        """What reopening could not take back, as a move already played, must not be given twice."""
        table = self._table_after()
        for consequence, decision in self.consequences() if standing else ():
            patches = table.patches_to(consequence.apply(table, decision)) if consequence.apply else ()
            if any(patch.overlaps(other) for patch in patches for other in standing):
                self.decide(consequence.id, replace(decision, ticked=False))

    @classmethod
    def like(cls, workspace: Workspace, entry: AnyEntry) -> "ActiveRoll":
        """A new roll with the options and the stake of one in the log."""
        if entry.roll is None:
            raise Refusal(tr("This entry is not a roll."))
        if entry.character and workspace.character(entry.character).deleted:
            raise Refusal(tr("This is no longer in the library."))
        rolling = cls(workspace, entry.game, entry.campaign, entry.character)
        rolling.choices.repeat(rolling.table, entry)
        rolling.stake, rolling.who, rolling.secret = entry.stake, entry.who, entry.secret
        return rolling

    def successor(self, actor_id: str | None) -> "ActiveRoll":
        """The next roll at this table. If this one was never thrown, its choices and its stake go on.

        What was chosen for an NPC does not go on to a roll that players will see.
        """
        table = self.table
        campaign, actor = table.campaign, table.find(actor_id)
        comes_in_sight = self.hidden_as_npc and not (self.secret or (actor and actor.npc))
        goes_on = not (self._entry_id or comes_in_sight)
        preset = self.options if goes_on else self._calls_for if actor_id == self.actor_id else None
        queue = self.queue
        if preset is None and queue and queue[0][0] == actor_id:
            preset, queue = queue[0][1], queue[1:]
        rolling = ActiveRoll(
            self._workspace, self.game.id, campaign.id if campaign else None, actor_id, preset
        )
        rolling.queue = queue
        rolling.stake, rolling.secret = "" if self._entry_id else self.stake, (self.entry or self).secret
        rolling.choices.people = dict(self.choices.people) if goes_on else {}
        rolling.choices.open_page = self.choices.open_page
        return rolling

    def forget_scene(self) -> None:
        """Drops what was remembered from a scene that has just ended."""
        self.choices.forget_scene(self.game)

    @property
    def orphaned(self) -> bool:
        """Its character, its campaign or its entry has left the library."""
        owner = (CHARACTER, self.actor_id) if self.actor_id else (CAMPAIGN, self._campaign_id)
        for kind, document_id in (owner, (ENTRY, self._entry_id)):
            try:
                document = self._workspace.find(kind, document_id) if document_id else True
            except Refusal:
                return True
            if document is None or getattr(document, "deleted", None):
                return True
        return False

    @property
    def table(self) -> AnyTable:
        """Without what any waiting roll has spent, so that no point is spent twice."""
        stored = self._stored_table()
        return self._paid(stored, waiting.spent(waiting.costs_of_others(self._workspace, stored)))

    def _stored_table(self) -> AnyTable:
        return replace(self._workspace.table(self._campaign_id, self.actor_id), entry_id=self._entry_id)

    def _table_after(self) -> AnyTable:
        return self._paid(self._stored_table(), ())

    def _paid(self, stored: AnyTable, others: waiting.Patches) -> AnyTable:
        """The table once this roll's own waiting costs are paid, and these of other rolls."""
        games, entry = self._workspace.games, self.entry
        own = entry.waiting_costs if entry and not self.over else ()
        table = waiting.patched(games, stored, (*own, *others))[0]
        return table if entry else ready_for_play(self.game, table)

    @property
    def entry(self) -> AnyEntry | None:
        """None until the first step."""
        return self._workspace.entry(self._entry_id) if self._entry_id else None

    @property
    def hidden_as_npc(self) -> bool:
        """Whether it is an NPC's roll that the GM has not shown: it is secret whatever `secret` says."""
        table, entry = self._stored_table(), self.entry
        return bool(table.campaign and table.actor and table.actor.npc) and not (entry and entry.shown)

    @property
    def has_an_audience(self) -> bool:
        """Whether it is a player's roll, at a table that has a players' screen."""
        table = self.table
        return bool(table.campaign and not table.campaign.for_players and table.actor and not table.actor.npc)

    @property
    def can_show_early(self) -> bool:
        return not self._entry_id and self.has_an_audience

    @property
    def over(self) -> bool:
        """Finished, undone or cancelled: nothing more can happen."""
        entry = self.entry
        return entry is not None and (entry.finished or not entry.counts)

    @property
    def options(self) -> Stored:
        """What was chosen, less whatever the sheet or the table no longer allows."""
        entry = self.entry
        return entry.roll.options if entry and entry.roll else self.choices.options(self.game, self.table)

    def form(self, table: AnyTable | None = None) -> list[Field]:
        """The game's fields, with the notebook's people. `table` is the one a thrown roll began with."""
        table = table or self.table
        fields = [field for section in self.rules.form(table, self.options) for field in section.fields]
        return self.choices.with_people(table, fields)

    def involve(self, person_id: str, helps: bool) -> None:
        """Sets the options that this person calls for, in place of the last one's. "" is for no one."""
        self.choices.involve(self.game, self.table, person_id, helps)

    def choose(self, field: Field, value: FieldValue) -> None:
        if self._entry_id:
            raise Refusal(tr("The dice are thrown: start a new roll to change its options."))
        self.choices.choose(self.game, self.table, field, value)

    @property
    def roll(self) -> Roll[Stored, Stored]:
        """Before the first step, the roll as it would be. Raises the reason why it cannot be made."""
        entry = self.entry
        return entry.roll if entry and entry.roll else self.choices.roll(self.game, self.table)

    def display(self) -> RollDisplay:
        return self.rules.read(self.roll)

    def odds(self) -> tuple[Odds, ...]:
        return self.rules.odds(self.table, self.roll)

    def steps(self) -> tuple[Step, ...]:
        if self.over:
            return ()
        stored = self._stored_table()
        table = self._paid(stored, waiting.costs_of_others(self._workspace, stored))
        return self.rules.steps(table, self.roll)

    def forgotten(self) -> tuple[Step, ...]:
        entry = self.entry
        return self.rules.forgotten(self.roll) if entry and entry.corrected and not self.over else ()

    def take(
        self,
        step_id: str,
        choice: str = "",
        real: Sequence[Thrown] | None = None,
        source: FaceSource | None = None,
    ) -> None:
        """Pays for the step. Its faces are those of `real` dice, or of `source`, or else random."""
        step = next((one for one in (*self.steps(), *self.forgotten()) if one.id == step_id), None)
        if step is None:
            raise Refusal(tr("This roll does not allow that now."))
        # The first step's costs need the entry's id too.
        table = replace(self.table, entry_id=self._entry_id or new_id())
        thrown = list(map(source or random_source(), step.dice)) if real is None else real
        roll = advance(self.roll, step, thrown, choice, real is not None and bool(step.dice))
        # What other rolls keep waiting must stay out of these patches, which players may read.
        sheets = replace(self._table_after(), entry_id=table.entry_id)
        paid = self.rules.pay(table, roll)
        started, unpaid = (self.game.with_starts(one, paid) for one in (sheets, table))
        costs = started.patches_to(waiting.moved_to(self._workspace.games, started, unpaid, paid))
        entry = self.entry
        alone = step.label if entry and not step.dice else ""
        if entry is None:
            start_session_if_ended(self._workspace, self._campaign_id, self.actor_id)
            entry = new_entry(self._workspace, self.game.id, table)
            who = entry.who if table.actor else self.who
            entry = replace(entry, who=who, stake=self.stake, secret=self.secret, finished=False)
            entry = replace(entry, people=tuple(one.logged for one in self.choices.involved(table)))
        now, later = waiting.split(self._workspace, entry, costs)
        entry = replace(entry, costs=(*entry.costs, *now), waiting_costs=(*entry.waiting_costs, *later))
        starts = waiting.starts_for(sheets.patches_to(started), now)
        self._store(replace(entry, roll=roll), (*starts, *now), alone)
        self._thrown_under = self.game

    def set_stake(self, stake: str, secret: bool) -> None:
        """Sets what the roll decides and whether players see it, at any time."""
        self.stake, self.secret = stake, secret
        self.shown_early = self.shown_early and not secret
        if (entry := self.entry) and entry.counts:
            label = tr("Edit {field} ({name})", field=tr("At stake"), name=self._title(entry))
            after = replace(entry, stake=stake, secret=secret)
            after, patches, _ = waiting.following_secrecy(self._workspace, entry, after)
            change = aside_from_roll(label, entry, after, patches)
            self._workspace.apply(change if patches else replace(change, merge=f"stake:{entry.id}:{secret}"))

    def consequences(self) -> list[tuple[AnyConsequence, Decision]]:
        """Worked out from the sheets as they are now."""
        if self.over or self.display().outcome is None:
            return []
        return list(with_decisions(self.rules.consequences(self._table_after(), self.roll), self._decisions))

    def next_roll(self) -> Preset | None:
        """The first options of the roll that a ticked consequence calls for. `successor` opens it."""
        return next(
            (one.opens for one, decision in self.consequences() if one.opens and decision.ticked), None
        )

    def decide(self, consequence_id: str, decision: Decision) -> None:
        self._decisions[consequence_id] = decision

    def finish(self, source: FaceSource | None = None) -> None:
        """Applies the ticked consequences. Does nothing to a roll with no outcome, which can be resumed.

        `source` gives the faces of the draws from random tables.
        """
        entry = self.entry
        if entry is None or self.over or self.display().outcome is None:
            return
        table = after = self._table_after()
        decided = self.consequences()
        for consequence, decision in decided:
            if decision.ticked and consequence.apply:
                after = consequence.apply(after, decision)
        started, self._calls_for = self.game.with_starts(table, after), self.next_roll()
        effects, later = waiting.split(self._workspace, entry, started.patches_to(after))
        decisions = {consequence.id: decision for consequence, decision in decided}
        # Words that reach no sheet, as a complication's note, would otherwise be lost.
        notes = [d.words for c, d in decided if d.ticked and not c.apply and d.words not in entry.note]
        note = str(join((entry.note, *notes), "\n"))
        entry = replace(
            entry, finished=True, effects=(*entry.effects, *effects), decisions=decisions, note=note
        )
        draws: tuple[Patch, ...] = ()
        if titles := [one.draws for one, decision in decided if one.draws and decision.ticked]:
            from core.play.random_tables.drawing import following  # Loads the parser of dice.

            draws = tuple(following(self._workspace, entry, titles, source))
        self._store(
            replace(entry, waiting_effects=(*entry.waiting_effects, *later)),
            (*waiting.starts_for(table.patches_to(started), effects), *effects, *draws),
        )

    def _title(self, entry: AnyEntry) -> DisplayText:
        assert entry.roll is not None
        return join((excerpt(entry.who, 40), excerpt(self.rules.read(entry.roll).subject, 40)))

    def _store(self, entry: AnyEntry, patches: tuple[Patch, ...], alone: DisplayText = "") -> None:
        """`alone` names a step that threw no dice, which Undo can take back without voiding the roll."""
        entry = with_people(entry, self.table)
        what = self._title(entry)
        change = Change(
            join((alone, what)) if alone else tr("Roll ({what})", what=what),
            (*patches, *patches_between(self.entry, entry)),
            merge=merge_key(entry),
            happened=True,
            cause="roll",
            apart=bool(alone),
        )
        known, self._entry_id = self._entry_id, entry.id
        try:
            self._workspace.apply(change)
        except Refusal:
            self._entry_id = known
            raise


def merge_key(entry: AnyEntry) -> str:
    """A roll is one Undo, and what is done after reopening it is another."""
    return f"{'mend' if entry.corrected else 'roll'}:{entry.id}"


def aside_from_roll(
    label: DisplayText, before: AnyEntry, after: AnyEntry, patches: Sequence[Patch]
) -> Change:
    """A change to an entry, with its patches to the sheets. If the roll goes on, its Undo takes these in."""
    every = (*patches, *patches_between(before, after))
    if not patches:
        return Change(label, every)
    merge = "" if before.finished else merge_key(before)
    return Change(label, every, merge=merge, happened=True, cause="roll", apart=True)
