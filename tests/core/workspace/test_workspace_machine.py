"""Random play in every game, driven only by what the games say of themselves."""

import json
import re
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.forms.fields import Chips, Choice, Number, Rows, TextBox, Toggle, walk
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.values import plain
from core.play.recovery import bin, history
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.table.actions import ActionRun
from core.rules.dice import random_source
from core.storage.history_table import same_version
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.core.storage.support import locked
from tests.helpers import add, reopened

# A seeded generator spreads its picks more evenly than drawing each would.
CHANCE = st.randoms(use_true_random=True)


def editable(parts):
    kinds = TextBox | Number | Toggle | Choice | Chips | Rows
    return [one for one in walk(parts) if isinstance(one, kinds) and not (one.disabled or one.hidden)]


def value_for(field, chance):
    if isinstance(field, TextBox):
        return chance.choice(["", "Éloïse 🎲", field.value + "a"])
    if isinstance(field, Number):
        return chance.randint(field.least, max(field.least, min(field.most, field.least + 9)))
    if isinstance(field, Toggle):
        return not field.value
    if isinstance(field, Rows):
        return chance.choice([(*field.value, field.blank), field.value[1:]])
    offered = [option.id for option in field.options if not option.disabled]
    if isinstance(field, Choice):
        return chance.choice(offered or [field.value])
    return tuple(chance.sample(offered, chance.randint(0, min(len(offered), field.most, 2))))


def documents(workspace):
    campaigns = [*workspace.campaigns(), *workspace.binned(CAMPAIGN)]
    characters = [*workspace.search(), *workspace.binned(CHARACTER)]
    return (
        {header.id: workspace.campaign(header.id) for header in campaigns},
        {header.id: workspace.character(header.id) for header in characters},
        {home: workspace.members(home) for home in (None, *(header.id for header in campaigns))},
    )


class Play(RuleBasedStateMachine):
    def __init__(self, game, tally):
        super().__init__()
        self.game, self.tally, self.rolling = game, tally, None
        self.cleanup = ExitStack()
        library = Library(Path(self.cleanup.enter_context(tempfile.TemporaryDirectory())), patience=0)
        self.cleanup.callback(library.close)
        self.lock = self.cleanup.enter_context(ExitStack())
        self.workspace = workspace = Workspace(library)
        self.campaign = roster.create_campaign(workspace, game.id, "Campaign")
        editing.put_clock(workspace, self.campaign, editing.new_clock())
        for name, sheet in game.example().sheets.items():
            add(workspace, game.id, name, sheet, self.campaign)
        add(workspace, game.id, "Loner", sheet)
        workspace.stack.clear()
        self.start = documents(workspace)
        self.entries = set()
        workspace.subscribe(self.hear)

    def hear(self, notice):
        self.entries |= {patch.id for patch in notice.patches if patch.kind == "entry"}
        self.tally.add(str(self.workspace.stack.done[-1].cause) if self.workspace.stack.done else "")

    def someone(self, chance):
        headers = sorted(self.workspace.search(), key=lambda header: (header.name, header.owner is None))
        if not headers:
            raise Refusal("nobody")
        return self.workspace.character(chance.choice(headers).id)

    def logged(self, workspace):
        return sorted(map(workspace.entry, self.entries), key=lambda entry: entry.at)

    @rule(chance=CHANCE)
    def edit(self, chance):
        with suppress(Refusal):
            character = self.someone(chance)
            field = chance.choice(editable(self.game.sheet_sections(character.sheet)))
            editing.edit_sheet(self.workspace, character.id, field, value_for(field, chance))

    @rule(chance=CHANCE)
    def roll(self, chance):
        with suppress(Refusal):
            self.rolling = rolling = ActiveRoll(
                self.workspace, self.game.id, actor_id=self.someone(chance).id
            )
            for _ in range(3):
                field = chance.choice(editable(rolling.form()))
                with suppress(Refusal):
                    rolling.choose(field, value_for(field, chance))
            for _ in range(chance.randint(1, 4)):
                self.go_on(chance)

    @precondition(lambda self: self.rolling)
    @rule(chance=CHANCE)
    def go_on(self, chance):
        with suppress(Refusal):
            steps = [
                step for step in (*self.rolling.steps(), *self.rolling.forgotten()) if not step.unavailable
            ]
            step = chance.choice([*steps, None] if self.rolling.entry or not steps else steps)
            if step is None:
                self.rolling.finish()
            else:
                choice = chance.choice([one.id for one in step.choices if not one.disabled] or [""])
                self.rolling.take(
                    step.id, choice, list(map(random_source(chance.randrange(9999)), step.dice))
                )

    @rule(chance=CHANCE)
    def events(self, chance):
        # Several, because some are allowed only after others.
        for action in chance.choices(self.game.actions, k=1 + len(self.game.actions) // 4):
            self.event(action, chance)

    def event(self, action, chance):
        with suppress(Refusal):
            character = self.someone(chance)
            alone = action.place == "sheet" or not character.campaign or chance.random() < 0.5
            # A panel names what was clicked: a card, a row, a Challenge.
            ids = re.findall(
                r'"id": "(\w+)"', json.dumps(plain(self.workspace.table(actor_id=character.id).state))
            )
            preset = {
                key: chance.choice(ids)
                for key in ("card", "row", "challenge")
                if ids and chance.random() < 0.5
            }
            event = ActionRun(
                self.workspace,
                self.game.id,
                action.id,
                character.campaign,
                character.id if alone else None,
                preset,
            )
            for _ in range(2):
                for question in chance.sample(asked := editable(event.questions()), min(1, len(asked))):
                    event.answer(question, value_for(question, chance))
            event.run()

    @precondition(lambda self: self.entries)
    @rule(chance=CHANCE, reopen=st.booleans())
    def correct(self, chance, reopen):
        entry = chance.choice(self.logged(self.workspace))
        with suppress(Refusal):
            if reopen:
                corrections.reopen(self.workspace, entry.id)
                self.rolling = ActiveRoll.resume(self.workspace, entry.id)
            else:
                corrections.cancel(self.workspace, entry.id)

    @rule(chance=CHANCE)
    def rearrange(self, chance):
        workspace = self.workspace
        with suppress(Refusal):
            one = self.someone(chance).id
            homes = [None, *(header.id for header in workspace.campaigns())]
            chance.choice(
                [
                    lambda: roster.duplicate(workspace, CHARACTER, one),
                    lambda: roster.move_character(workspace, one, chance.choice(homes)),
                    lambda: roster.delete(workspace, CHARACTER, one),
                    lambda: (
                        len(homes) > 1 and roster.delete_campaign(workspace, homes[1], chance.random() < 0.5)
                    ),
                    lambda: [bin.restore(workspace, item) for item in bin.contents(workspace)[:1]],
                    lambda: [
                        history.restore(workspace, old)
                        for old in history.versions(workspace, CHARACTER, one)[1:2]
                    ],
                ]
            )()

    # With no other program at work, these two are never refused.
    @rule()
    def undo(self):
        self.workspace.undo()

    @rule()
    def redo(self):
        self.workspace.redo()

    @rule(blocked=st.booleans())
    def disk(self, blocked):
        self.lock.close()
        if blocked:
            self.lock.enter_context(locked(self.workspace.library.path, "IMMEDIATE"))
        self.workspace.flush()

    @invariant()
    def the_reopened_library_equals_memory(self):
        if self.workspace.saved:
            with reopened(self.workspace) as again:
                assert documents(again) == documents(self.workspace)
                assert self.logged(again) == self.logged(self.workspace)
                for character in documents(again)[1].values():
                    assert same_version(again.library.history(CHARACTER, character.id)[0].document, character)

    def teardown(self):
        with self.cleanup:
            self.lock.close()
            workspace = self.workspace
            assert workspace.flush()
            end, steps = (documents(workspace), self.logged(workspace)), len(workspace.stack.done)
            for _ in range(steps):
                workspace.undo()
            assert documents(workspace) == self.start
            assert not any(entry.counts for entry in workspace.whole_log(LogScope(self.campaign)))
            self.the_reopened_library_equals_memory()
            for _ in range(steps):
                workspace.redo()
            assert (documents(workspace), self.logged(workspace)) == end


@pytest.mark.parametrize("game", list(BUILT_IN), ids=lambda game: game.id)
def test_the_library_equals_memory_and_undoing_everything_restores_the_start(game):
    tally = set()
    run_state_machine_as_test(
        lambda: Play(game, tally), settings=settings(max_examples=15, stateful_step_count=40)
    )
    assert tally >= {"edit", "roll", "event"}
