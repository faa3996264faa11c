"""However the rules change and travel, the past reads the same and no value is lost."""

import random
from contextlib import suppress
from itertools import count, product
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file
from core.model.definition import OWN_GAME
from core.model.errors import Refusal
from core.model.forms.fields import walk
from core.model.kinds import RULEBOOK
from core.model.own_values import own_of
from core.model.values import plain
from core.play import rulebooks
from core.play.recovery import bin, history
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.roster.creation import create_random
from core.play.table.actions import ActionRun
from core.play.words.log_text import summarise
from core.rules.dice import random_source
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.core.exchange.support import library_in, send
from tests.core.exchange.table_support import hand_out
from tests.random_games import DREAD, HEIST, campaign_of, game_in
from tests.random_rules import HOUSE_GAMES, edited
from tests.secrets.answering import random_value


def values(sheet):
    """All that it stores, less the names and the secrecy that added values take from their fields."""
    own = {key: plain(replace(one, name="", secret=False)) for key, one in own_of(sheet).items()}
    # A level that is set aside has an entry for its name alone.
    return plain(sheet) | {"own": {key: one for key, one in own.items() if one or not key.startswith("+")}}


class Season:
    def __init__(self, gm, player, game, folder, seed):
        self.gm, self.player, self.folder, self.dice = gm, player, folder, random.Random(seed)
        if isinstance(game, Path):
            self.campaign, game = campaign_of(gm, game_in(game)), OWN_GAME
        else:
            self.campaign = roster.create_campaign(gm, game, "Été")
        self.change_rules(8)
        self.hero = create_random(gm, game, "Zoé", self.campaign, seed=seed)
        self.numbers, self.read = count(), {}

    @property
    def holder(self):
        return self.gm.campaign(self.campaign)

    def rules_in(self, library):
        return replace(rulebooks.draft_of(library, library.campaign(self.campaign)), id="any")

    def sheet_as_shown(self):
        hero = self.gm.character(self.hero)
        fields = walk(self.gm.game_of(hero).sheet_sections(hero.sheet))
        return [(one.path, str(one.label), str(one.shown())) for one in fields]

    def change_rules(self, times=3):
        rulebooks.apply_rules(
            self.gm, self.holder, edited(self.dice, rulebooks.draft_of(self.gm, self.holder), times)
        )

    def erase_rules(self):
        rules = self.rules_in(self.gm)
        try:
            rulebooks.back_to_the_book(self.gm, self.holder)
        except Refusal:
            assert self.holder.game == OWN_GAME and self.rules_in(self.gm) == rules
        bin.empty(self.gm, bin.contents(self.gm))

    def restore_rules(self):
        if rulebook := self.gm.rulebook_of(self.holder):
            history.restore(self.gm, self.dice.choice(history.versions(self.gm, RULEBOOK, rulebook.id)))

    def leave_and_come_back(self):
        for campaign in (None, self.campaign):
            roster.move_character(self.gm, self.hero, campaign)
            if self.holder.game == OWN_GAME:
                assert self.gm.game_of(self.gm.character(self.hero)) is self.gm.game_of(self.holder)

    def try_other_rules(self):
        rules, shown = rulebooks.draft_of(self.gm, self.holder), self.sheet_as_shown()
        before = values(self.gm.character(self.hero).sheet)
        others = (self.change_rules, self.erase_rules, self.restore_rules, self.leave_and_come_back)
        for other in (self.change_rules, self.dice.choice(others)):
            other()
            self.check_log(self.gm)
            assert values(self.gm.character(self.hero).sheet) == before
        rulebooks.apply_rules(self.gm, self.holder, rules)
        assert self.sheet_as_shown() == shown

    def undo_a_change(self):
        before, steps = (self.rules_in(self.gm), self.gm.table(self.campaign)), self.gm.stack.done[-1:]
        self.change_rules()
        if self.gm.stack.done[-1:] != steps:
            self.gm.undo()
        assert (self.rules_in(self.gm), self.gm.table(self.campaign)) == before

    def edit_sheet(self):
        hero = self.gm.character(self.hero)
        fields = [one for one in walk(self.gm.game_of(hero).sheet_sections(hero.sheet)) if not one.hidden]
        added = [one for one in fields if "own" in one.path or "+" in str(one.path)]
        for field in (*added, *self.dice.sample(fields, 3)):
            with suppress(Refusal):
                if (value := random_value(self.dice, field, lambda: f"w{next(self.numbers)}")) is not None:
                    editing.edit_sheet(self.gm, self.hero, field, value)

    def roll(self):
        rolling, source = (
            ActiveRoll(self.gm, self.holder.game, self.campaign, self.hero),
            random_source(self.dice.getrandbits(32)),
        )
        for field in self.dice.sample(fields := list(walk(rolling.form())), min(2, len(fields))):
            with suppress(Refusal):
                if (value := random_value(self.dice, field, str)) is not None:
                    rolling.choose(field, value)
        while steps := [step for step in rolling.steps() if not step.unavailable]:
            if rolling.display().outcome and self.dice.random() < 0.6:
                break
            step = self.dice.choice(steps)
            rolling.take(
                step.id, next((one.id for one in step.choices if not one.disabled), ""), source=source
            )
        if rolling.entry:
            rolling.finish()

    def pass_time(self):
        actions = [one.id for one in self.gm.game_of(self.holder).actions if one.place == "time"]
        for action in (self.dice.choice(actions), actions[-1]):
            with suppress(Refusal):
                ActionRun(self.gm, self.holder.game, action, self.campaign).run()

    def hand_out(self):
        import_file(self.player, hand_out(self.gm, self.hero, self.folder / "players.cartable"))
        assert self.rules_in(self.player) == self.rules_in(self.gm)
        assert values(self.player.character(self.hero).sheet) == values(self.gm.character(self.hero).sheet)

    def send_back_other_rules(self):
        copy, rules = self.player.campaign(self.campaign), self.rules_in(self.gm)
        rulebooks.apply_rules(self.player, copy, edited(self.dice, rulebooks.draft_of(self.player, copy)))
        path = send(self.player, self.dice.choice((self.hero, self.campaign)), self.folder / "back.cartable")
        import_file(self.gm, path)
        assert self.rules_in(self.gm) == rules

    def check_log(self, library):
        """An entry reads as it first did, and has the same dice and outcome in both libraries."""
        for entry in library.whole_log(LogScope(self.campaign)):
            summary = summarise(library.games, entry)
            lines = summary.lines()
            assert self.read.setdefault((library.library.folder, entry.id), lines) == lines
            if entry.roll:
                told = [str(one) for one in (summary.display.subject, summary.verdict, *summary.throws)]
                assert self.read.setdefault(entry.id, told) == told


@pytest.mark.parametrize(
    ("game", "seed"),
    [*product(HOUSE_GAMES, range(2)), pytest.param(HEIST, 0, id="heist"), pytest.param(DREAD, 1, id="dread")],
)
def test_changing_the_rules_changes_no_past_entry_and_loses_no_value(workspace, tmp_path, game, seed):
    with library_in(tmp_path / "player") as player:
        season = Season(workspace, player, game, tmp_path, seed)
        season.hand_out()
        play = [season.roll, season.roll, season.pass_time, season.edit_sheet, season.hand_out]
        changes = [season.change_rules, season.try_other_rules, season.undo_a_change]
        moves = [*play, *changes] * 3 + [season.erase_rules, season.send_back_other_rules] * 2
        for move in (*season.dice.sample(moves, len(moves)), season.erase_rules, season.hand_out):
            move()
            season.check_log(workspace)
            season.check_log(player)
        # The GM's whole file, and each library as it is opened again, need nothing that was in memory.
        with library_in(tmp_path / "second") as second:
            import_file(second, send(workspace, season.campaign, tmp_path / "whole.cartable"))
            for entry in second.whole_log(LogScope(season.campaign)):
                assert (
                    summarise(second.games, entry).lines() == season.read[workspace.library.folder, entry.id]
                )
        for library in (workspace, player):
            again = Library(library.library.folder)
            season.check_log(Workspace(again))
            again.close()
        assert len({entry.rules for entry in player.whole_log(LogScope(season.campaign))}) > 1
