"""Random play in which every text is a marker, with its own account of which markers players may see."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

from msgspec.structs import replace

from core.games import BUILT_IN
from core.model.changes import Change, Patch, patches_between
from core.model.errors import Refusal
from core.model.forms.fields import Rows, Toggle, walk
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown import links
from core.model.values import plain, put_in
from core.play.log import remembering
from core.play.notebook import notebook
from core.play.random_tables import drawing
from core.play.recovery import bin
from core.play.rolls import corrections, plain_dice
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.table import clocks, showing
from core.play.table.actions import ActionRun, start_session_if_ended
from core.public.screen import screen_view
from core.public.table import public_table
from core.rules import formula_parser
from core.rules.dice import ListedFaces, random_source
from core.rules.game import WORDS
from core.storage.library import LogScope
from tests.core.exchange.table_support import write_page
from tests.helpers import add
from tests.secrets import places
from tests.secrets.answering import accepted_answers, random_value
from tests.secrets.rare_tables import PRESETS, rare_tables

_MARKER = re.compile(r"zq\d+x")


def markers_in(text):
    return set(_MARKER.findall(str(text)))


class Evening:
    def __init__(self, workspace, game_id, seed):
        self.workspace, self.game, self.dice = workspace, BUILT_IN[game_id], Random(seed)
        self._numbers = count()
        self.campaign = roster.create_campaign(workspace, game_id, "The campaign")
        self._sheets, state = self._samples()
        self.done, self.promoted, self._states = set(), set(), [state]
        # Where each marker was first secret, and where each has been in the players' view.
        self.secret, self.seen = {}, {}
        # Markers that the GM has shown on purpose, and those that are secret now though they were not.
        self._shown, self._withdrawn = set(), set()
        # For each roll or event: who made it, its own markers, and whether it was kept from the players.
        self._entries = {}
        # For each roll, the players' screen before it, as it was prepared and while it was open,
        # and whether it was to be hidden.
        self.previews = []
        for npc in (False, False, False, True):
            self.add_character(npc)
        self.add_clock()
        self.add_page()
        self.add_page()
        self.restore()
        self.plant()

    def _samples(self):
        example = self.game.example()
        return list(example.sheets.values()), example.state

    def write(self):
        return f"zq{next(self._numbers)}x"

    @property
    def table(self):
        return self.workspace.table(self.campaign)

    @property
    def log(self):
        return list(self.workspace.whole_log(LogScope(self.campaign)))

    def _documents(self):
        table, pages = self.table, self.workspace.owned(PAGE, self.campaign)
        return [table.campaign, *table.characters, *(self.workspace.get(PAGE, one.id) for one in pages)]

    def plant(self):
        """Writes a marker wherever there is none, then notes which ones are in view."""
        patches = []
        for document in self._documents():
            before = after = plain(document)
            for path, words, _ in places.texts(document):
                # A wound's `dealt` is a level, which no user types.
                if not markers_in(words) and path[-1] != "dealt":
                    after = put_in(after, path, self.write())
            changed = (key for key in before if before[key] != after[key])
            patches += [Patch(document.kind, document.id, (key,), before[key], after[key]) for key in changed]
        self.workspace.apply(Change("plant", tuple(patches)))
        self._survey()

    def _survey(self):
        """Returns the markers that are in view."""
        in_view, self._withdrawn = set(), set()
        for document in self._documents():
            for path, words, secret in places.texts(document):
                place = (document.id, *(key for key in path if isinstance(key, str)))
                for marker in markers_in(words):
                    if not secret:
                        in_view.add(marker)
                        self.seen.setdefault(marker, set()).add(place)
                        continue
                    self.secret.setdefault(marker, (document.kind, *place[1:]))
                    # A card that is turned face down has been seen. A Pride or a clock can be taken back.
                    moved = path == ("gm_text",) and (document.id, "text") in self.seen.get(marker, ())
                    if moved or (path[0] != "state" and place in self.seen.get(marker, ())):
                        self._withdrawn.add(marker)
        self._withdrawn -= in_view
        return in_view

    @property
    def hidden_entries(self):
        characters = (self.workspace.find(CHARACTER, who) for who, _, _ in self._entries.values() if who)
        npcs = {one.id for one in characters if one and one.npc}
        return {
            entry_id
            for entry_id, (who, _, hidden) in self._entries.items()
            if hidden or (who in npcs and hidden is not False)
        }

    @property
    def never_seen(self):
        return self.secret.keys() - self.seen.keys() - self._shown

    @property
    def forbidden(self):
        told = {marker for entry_id in self.hidden_entries for marker in self._entries[entry_id][1]}
        return self.never_seen | (self._withdrawn - self._shown) | (told - self.seen.keys())

    def _note(self, entry_id, actor, words, secret=False):
        # None leaves it to what the actor is later; False is the GM's choice to show it.
        self._entries[entry_id] = (actor and actor.id, set(words), secret or (actor and actor.npc) or None)

    def _someone(self):
        return self.dice.choice(self.table.characters)

    def add_character(self, npc=None):
        sheet = self.dice.choice(self._sheets)
        npc = self.dice.random() < 0.5 if npc is None else npc
        add(self.workspace, self.game.id, self.write(), sheet, self.campaign, npc=npc)

    def add_clock(self):
        for secret in (True, False):
            clock = replace(editing.new_clock(), name=self.write(), filled=2, secret=secret)
            clock = clocks.with_steps(clock, "\n".join(self.write() for _ in range(clock.size)))
            editing.put_clock(self.workspace, self.campaign, clock)

    def move_clock(self):
        clock = self.dice.choice(self.table.campaign.clocks)
        clocks.move_clock(self.workspace, self.campaign, clock.id, self.dice.randint(0, clock.size))

    def change_clock(self):
        clock = self.dice.choice(self.table.campaign.clocks)
        editing.put_clock(self.workspace, self.campaign, replace(clock, secret=not clock.secret))

    def add_page(self):
        page = notebook.blank_page(self.workspace, self.table.campaign, "clue", self.write())
        notebook.add_pages(self.workspace, page)

    def change_page(self):
        page = self.workspace.get(PAGE, self.dice.choice(self.workspace.pages(self.campaign)).id)
        (showing.take_back if page.known else showing.reveal)(self.workspace, page.id)

    def change_side(self):
        one = self._someone()
        field = Toggle(path=("npc",), label="NPC", value=one.npc)
        editing.edit_document(self.workspace, CHARACTER, one.id, field, not one.npc)
        self.promoted |= {one.id} if one.npc else set()

    def restore(self):
        """Goes back, as History can, so that one ending does not put the other actions out of reach."""
        campaign = self.table.campaign
        restored = replace(campaign, state=self.dice.choice(self._states))
        self.workspace.apply(Change("restore", patches_between(campaign, restored)))

    def edit(self):
        """Ticks and new rows are what makes a secret, or a place for one."""
        one, campaign = self._someone(), self.table.campaign

        marked = places.marked(type(one.sheet)) | places.marked(type(campaign.state))

        def some(parts):
            found = [
                field for field in walk(parts) if isinstance(field, Toggle | Rows) and not field.disabled
            ]
            chosen = (field for field in found if field.path[0] in marked or "secret" in str(field.path))
            return [*chosen, *self.dice.sample(found, min(1, len(found)))]

        for field in some(self.game.sheet_sections(one.sheet)):
            editing.edit_sheet(self.workspace, one.id, field, random_value(self.dice, field, self.write))
        for field in some(self.game.settings(campaign.state)):
            value = random_value(self.dice, field, self.write)
            editing.edit_document(self.workspace, CAMPAIGN, campaign.id, field, value, ("state",))

    def delete(self):
        if len(self.table.characters) < 4:
            self.add_character()
        roster.delete(self.workspace, CHARACTER, self._someone().id)
        if self.dice.random() < 0.7:
            bin.empty(self.workspace, bin.contents(self.workspace))

    def throw_plain_dice(self):
        actor, stake, secret = self._someone(), self.write(), self.dice.random() < 0.5
        formula = formula_parser.parse("2d6")
        self._note(
            plain_dice.throw(self.workspace, formula, self.campaign, actor.id, stake, secret),
            actor,
            [stake],
            secret,
        )

    def write_line(self):
        words, secret = self.write(), self.dice.random() < 0.5
        line = remembering.write_line(self.workspace, LogScope(self.campaign), words, secret)
        withdraw = self.dice.choice((None, None, remembering.hide_line, remembering.strike_line))
        if withdraw:
            withdraw(self.workspace, line, True)
        self._note(line, None, [words], secret or bool(withdraw))
        remembering.set_titles(self.workspace, self.campaign, *self.table.time, self.write(), self.write())

    def draw_from_a_table(self, shown=False):
        """One row of a hidden table, which draws from another. Players may be shown that result alone."""
        drawn, hidden = [self.write(), self.write()], [self.write() for _ in range(3)]
        self.secret |= dict.fromkeys(hidden, ("a random table", ""))
        inner = write_page(self.workspace, self.campaign, hidden[0], category="table", gm_text=drawn[1])
        rows = f"- {drawn[0]} {links.link(inner, hidden[0])}\n- {hidden[1]}"
        outer = write_page(self.workspace, self.campaign, hidden[2], category="table", gm_text=rows)
        entry = drawing.draw(self.workspace, self.workspace.get(PAGE, outer), ListedFaces([1, 1]))
        # Erased at once, so that no other move shows them.
        for page_id in (inner, outer):
            page = self.workspace.get(PAGE, page_id)
            self.workspace.apply(Change("erase", patches_between(page, None)))
        if shown := shown or self.dice.random() < 0.6:
            remembering.hide_line(self.workspace, entry.id, False)
        # Though they were a GM's text, they are now as secret as their entry.
        self._shown.update(drawn)
        self._note(entry.id, None, drawn, not shown)

    def _in_players_hands(self):
        """Their whole sheets, and the table as their screen shows it."""
        sheets = [one.sheet for one in self.table.characters if not one.npc]
        return sheets, public_table(self.workspace, self.campaign)

    def roll_in_secret(self):
        self.roll(secret=True)

    def apply_what_waits(self):
        if waiting := [entry for entry in self.log if entry.waiting]:
            corrections.apply_waiting(self.workspace, self.dice.choice(waiting).id)

    def roll(self, secret=False):
        # Players do see that a game session starts, even with a secret roll.
        start_session_if_ended(self.workspace, self.campaign, None)
        dice, actor, before = self.dice, self._someone(), self._in_players_hands()
        # The players' screen shows a Danger, which chance alone seldom sets.
        preset = {"danger": "normal"} if self.game.id == "impact" else None
        rolling = ActiveRoll(self.workspace, self.game.id, self.campaign, actor.id, preset)
        fields = [field for field in walk(rolling.form()) if not field.hidden]
        others = {one.id for one in self.table.characters}
        for field in fields:
            with_people = any(one.id in others for one in getattr(field, "options", ()))
            if dice.random() < (0.6 if with_people else 0.25):
                with suppress(Refusal):
                    if (value := random_value(dice, field, self.write)) is not None:
                        rolling.choose(field, value)
        rolling.shown_early = True
        rolling.set_stake(self.write(), dice.random() < 0.25 or secret)
        views = [screen_view(self.workspace, self.campaign, one) for one in (None, rolling)]
        while steps := [step for step in rolling.steps() if not step.unavailable]:
            if rolling.display().outcome and dice.random() < 0.7:
                break
            step = dice.choice(steps)
            choices = [one.id for one in step.choices if not one.disabled] or [""]
            rolling.take(
                step.id, dice.choice(choices), list(map(random_source(dice.getrandbits(32)), step.dice))
            )
            views.append(screen_view(self.workspace, self.campaign, rolling))
        if rolling.entry is None:
            return
        self.previews.append((views, rolling.secret or actor.npc))
        words = [rolling.stake]
        self._note(rolling.entry.id, actor, words, rolling.secret)
        if not (rolling.secret or actor.npc):
            self._name_opponents(rolling.entry)
        for consequence, decision in rolling.consequences():
            choice = dice.choice(consequence.choices).id if consequence.choices else ""
            offers = [one.id for one in consequence.offers]
            picks = tuple(dice.choices(offers, k=consequence.budget)) if offers else ()
            words.append(self.write())
            decision = replace(
                decision, ticked=dice.random() < 0.8, choice=choice, words=words[-1], picks=picks
            )
            rolling.decide(consequence.id, decision)
        rolling.finish()
        if rolling.secret or actor.npc:
            assert self._in_players_hands() == before
        self._note(rolling.entry.id, actor, words, rolling.secret)

    def _name_opponents(self, entry):
        lists = {("campaign", "state", name) for name in places.named_by_rolls(self.game.state_type)}
        self._shown |= {one for one in markers_in(plain(entry.roll)) if self.secret.get(one, ())[:3] in lists}

    def _tally(self):
        return Counter(_MARKER.findall(str(plain(self._documents()))))

    def act(self):
        """Prefers an action that has not been done yet. Says whether one could be done."""
        actions = self.dice.sample(self.game.actions, len(self.game.actions))
        for action in sorted(actions[: len(actions) * 3 // 4], key=lambda one: one.id in self.done):
            actor = self._someone() if action.place == "sheet" or self.dice.random() < 0.4 else None
            if self._do(action, actor):
                return True
        return False

    def _do(self, action, actor, tries=12, preset=None):
        table = self.workspace.table(self.campaign, actor and actor.id)
        answers = accepted_answers(self.dice, table, action, self.write, tries, preset)
        if answers is None:
            return False
        run = ActionRun(self.workspace, self.game.id, action.id, self.campaign, table.actor_id, answers)
        before = self._tally()
        entry = run.run()
        if action.place == "panel" and action.id not in self.done:
            self._states.append(table.campaign.state)
        self.done.add(action.id)
        said = markers_in(answers.get(WORDS))
        self._note(entry.id, actor, said - self.secret.keys())
        if not (actor and actor.npc):
            # The user has read and confirmed these words, or has played the card that bears them.
            self._shown |= said | (markers_in(entry.stake) & set(before - self._tally()))
        return True

    def do_the_rest(self):
        """Does each action that chance has left out, at a table made for it, and yields its id."""
        self.add_character(npc=False)
        # Chance alone may have had no clue found, and no draw shown.
        self.draw_from_a_table(shown=True)
        showing.reveal(
            self.workspace, write_page(self.workspace, self.campaign, self.write(), category="clue")
        )
        self.plant()
        yield "a clue"
        for action in (one for one in self.game.actions if one.id not in self.done):
            start = self.table
            earlier = (start.with_state(state) for state in self._states)
            for table in (*rare_tables(start), *earlier):
                self.workspace.apply(Change("set up", self.table.patches_to(table)))
                self.plant()
                actors = (*self.table.characters, *(() if action.place == "sheet" else (None,)))
                if any(self._do(action, actor, 40, PRESETS.get(action.id)) for actor in actors):
                    self.plant()
                    yield action.id
                    break

    def act_by_mistake(self):
        """What it brings into view for an instant must not stay in the log."""
        shown = set(self._shown)
        if self.act():
            self.workspace.undo()
            self._shown = shown

    def correct(self):
        rolls = [
            entry for entry in self.log if not entry.event and entry.counts and entry.id in self._entries
        ]
        if not rolls:
            return
        entry, how = self.dice.choice(rolls), self.dice.choice(("cancel", "reopen", "hide", "show"))
        who, words, _ = self._entries[entry.id]
        if how in ("cancel", "reopen"):
            getattr(corrections, how)(self.workspace, entry.id)
        elif how == "hide":
            corrections.set_secret(self.workspace, entry.id, True)
            self._entries[entry.id] = (who, words, True)
        elif entry.id in self.hidden_entries:
            corrections.set_secret(self.workspace, entry.id, False)
            self._entries[entry.id] = (who, words, False)
            # Showing a roll shows who rolled, and with which of their own traits.
            self._shown |= markers_in(entry.who)
            self._name_opponents(entry)
            self._shown |= {
                one for one in markers_in(plain(entry.roll)) if self.secret.get(one, "--")[1] == "sheet"
            }

    def undo(self):
        """Goes back two steps and forward again, with a look in between."""
        for move in (self.workspace.undo, self.workspace.undo, self.workspace.redo, self.workspace.redo):
            move()
            self._survey()

    def step(self):
        moves = {
            self.roll: 7,
            self.roll_in_secret: 2,
            self.apply_what_waits: 1,
            self.act: 16,
            self.act_by_mistake: 2,
            self.correct: 3,
            self.edit: 2,
            self.undo: 1,
            self.restore: 4,
            self.delete: 1,
            self.change_side: 1,
            self.change_clock: 1,
            self.move_clock: 2,
            self.change_page: 1,
            self.throw_plain_dice: 1,
            self.write_line: 2,
            self.draw_from_a_table: 2,
        }
        (move,) = self.dice.choices(list(moves), list(moves.values()))
        with suppress(Refusal):
            move()
        self.plant()
        return move.__name__
