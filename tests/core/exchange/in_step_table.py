"""A GM and three players, each with a library and a copy of one folder, between which files go astray.

Every text that is written holds a unique marker. `Ledger` follows them by looking at each library before and
after what its user does, and knows nothing of how they are merged.
"""

import random
import re
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress
from itertools import count
from unittest.mock import patch

from msgspec.structs import replace

from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file
from core.exchange.shared_folder import pieces, receiving, sending, sharing
from core.exchange.shared_folder.outcomes import apply
from core.model.changes import Patch
from core.model.definition import OWN_GAME
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.log.entry import RECEIVED, WRITTEN, Home, LogEntry
from core.play import rulebooks
from core.play.log import remembering
from core.play.notebook import maps, page_editing
from core.play.recovery import bin
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.roster.creation import create_random
from core.play.table import showing
from core.rules.dice import random_source
from core.storage import drafts, library_file
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.core.exchange.support import change, change_sheet
from tests.core.exchange.table_support import write_page
from tests.random_games import HEIST, campaign_of, game_in
from tests.random_rules import edited

FORGED = "zqforgedqz"


def markers(*values):
    return set(re.findall(r"zq\w+?qz", " ".join(map(str, values))))


class Killed(BaseException):
    pass


class Seat:
    """Someone's computer. The GM's has no `character`."""

    def __init__(self, root, name, clock, campaign=None, character=None):
        self.name, self.clock, self.campaign, self.character = name, clock, campaign, character
        self.home, self.folder = root / name / "library", root / name / "shared"
        self.folder.mkdir(parents=True)
        self.workspace = Workspace(Library(self.home, patience=0.02), clock)
        # The markers that its library has ever held, and its backups with what it had seen by then.
        self.seen, self.backups = set(), []

    def __repr__(self):
        return self.name

    def restart(self):
        self.workspace.library.close()
        self.workspace = Workspace(Library(self.home, patience=0.02), self.clock)

    def log(self):
        return [one for one in self.workspace.whole_log(LogScope(self.campaign)) if one.event != RECEIVED]

    def characters(self):
        return self.workspace.table(self.campaign).characters

    def held(self):
        """The markers of its documents outside the bin, and of the entries that count."""
        workspace, campaign = self.workspace, self.workspace.campaign(self.campaign)
        pages = [page for owner in (campaign, *self.characters()) for page in workspace.pages(owner.id)]
        return markers(
            (campaign.notes, campaign.clocks, rulebooks.draft_of(workspace, campaign).name),
            [(one.player, one.gm_notes, getattr(one.sheet, "notes", "")) for one in self.characters()],
            [(page.name, page.text, page.gm_text) for page in pages],
            [entry.stake for entry in self.log() if entry.counts],
        )

    def stored(self):
        """The markers anywhere in its file: free pages, the compressed history and the index too."""
        path = self.workspace.library.path
        found = [path.read_bytes()]
        with closing(sqlite3.connect(path)) as file:
            for name, sql in file.execute(
                "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
            ).fetchall():
                if "fts5" in sql.lower():
                    file.execute(f"CREATE VIRTUAL TABLE temp.words_{name} USING fts5vocab(main, {name}, row)")
                    name = f"words_{name}"
                for value in (value for row in file.execute(f'SELECT * FROM "{name}"') for value in row):
                    with suppress(zlib.error, TypeError):
                        value = zlib.decompress(value)
                    found.append(value)
        return markers(*found)

    def files(self):
        """By directory and name."""
        return {
            (one.name, path.name): path.read_bytes()
            for one in self.folder.iterdir()
            for path in one.iterdir()
        }


class Ledger:
    def __init__(self):
        # By marker: the libraries that keep it, and those that may read it.
        self.keepers, self.readers = {}, {}
        # What must be there in the end, and what must not. Any other marker may be either.
        self.kept, self.removed = set(), set()

    def new(self, keepers, readers):
        marker = f"zq{len(self.keepers)}qz"
        self.keepers[marker], self.readers[marker] = set(keepers), {*keepers, *readers}
        return marker

    def did(self, seat, before, after):
        new = after - before - seat.seen
        self.release(after - before)
        self.kept = (self.kept | new) - (before - after)
        self.removed |= before - after

    def release(self, some):
        self.kept -= some
        self.removed -= some

    def restored(self, seats):
        """What no library knows any more cannot be asked of them."""
        held = {seat: seat.held() for seat in seats}
        self.kept = {one for one in self.kept if any(one in held[seat] for seat in self.keepers[one])}
        self.removed = {
            one for one in self.removed if any(one in seat.seen - held[seat] for seat in self.keepers[one])
        }


class Table:
    def __init__(self, root, game, seed):
        self.root, self.chance, self.dice = root, random.Random(seed), random_source(seed)
        self.ledger, self.story, self.struck_by_gm = Ledger(), [], set()
        # Who writes each directory of the folder, and every file that has ever been in it.
        self.writers, self.past = {}, {}
        self._ticks = count()
        self.gm = Seat(root, "gm", self._clock())
        gm = self.gm.workspace
        campaign = (
            campaign_of(gm, game_in(HEIST)) if game == OWN_GAME else roster.create_campaign(gm, game, "Été")
        )
        self.campaign = self.gm.campaign = campaign
        self.map = write_page(gm, campaign, "Carte", category="map", known=True)
        self.first_line = remembering.write_line(gm, LogScope(campaign), "Il pleut")
        self.players = [
            Seat(
                root,
                name,
                self._clock(),
                campaign,
                create_random(gm, game, name, campaign, seed=seed + number),
            )
            for number, name in enumerate(("Ana", "Bob", "Cléo"))
        ]
        self.seats = [self.gm, *self.players]
        gm.stack.clear()
        sharing.share(gm, campaign, self.gm.folder)
        for seat in self.players:
            path = root / f"{seat.name}.cartable"
            sharing.write_invitation(gm, seat.character, path)
            import_file(seat.workspace, path)
            sharing.join(seat.workspace, read_file(seat.workspace.games, path), seat.folder)
            seat.restart()
        for seat in self.seats:
            self.back_up(seat)
            self.exchange(seat)

    def _clock(self):
        error = self.chance.choice((0, 0, -4000, 4000))
        return lambda: 1.8e9 + error + 2 * next(self._ticks)

    def close(self):
        for seat in self.seats:
            seat.workspace.library.close()

    def step(self):
        seat, draw = self.chance.choice((self.gm, *self.seats)), self.chance.random()
        if draw < 0.45:
            self.edit(seat)
        elif draw < 0.87:
            self.deliver(seat, faults=self.chance.choice((0, 0, 0.1, 0.4)))
            self.exchange(seat, self.chance.choice(("", "", "", "", "killed", "typing", "filled")))
        else:
            action = self.chance.choice((self.back_up, self.back_up, self.restore, self.decide, self.decide))
            self.story.append((seat, action.__name__))
            action(seat)

    # What users do.

    def edit(self, seat):
        anyone = (self.sheet, self.sheet, self.player_name, self.diary, self.diary, self.line, self.roll)
        anyone += (self.strike, self.undo)
        gm_only = (self.page, self.page, self.show, self.pin, self.secret, self.clock, self.rules)
        action = self.chance.choice(anyone + gm_only * (seat is self.gm))
        player = self.chance.choice(self.players) if seat is self.gm else seat
        before = seat.held()
        with suppress(Refusal):
            action(seat, player)
        after = seat.held()
        self.story.append((seat, action.__name__, player, "+", after - before, "-", before - after))
        self.ledger.did(seat, before, after)
        seat.seen |= after
        for page in self.gm.workspace.pages(self.campaign):
            for marker in markers(page.name, page.text) if page.known else ():
                self.ledger.readers[marker] |= set(self.seats)

    def _rewritten(self, text, marker):
        lines = text.splitlines()
        place = self.chance.randint(0, len(lines))
        lines[place : place + self.chance.choice((0, 0, 1))] = [marker] * (self.chance.random() < 0.85)
        return "\n".join(lines)

    def _ours(self, player):
        return self.ledger.new((self.gm, player), ())

    def _gms(self, public=False):
        return self.ledger.new((self.gm,), self.seats * public)

    def _for_the_log(self, seat, secret):
        return self.ledger.new((seat,) if secret else (seat, self.gm), self.seats * (not secret))

    def sheet(self, seat, player):
        if (notes := getattr(seat.workspace.character(player.character).sheet, "notes", None)) is not None:
            change_sheet(seat.workspace, player.character, notes=self._rewritten(notes, self._ours(player)))

    def player_name(self, seat, player):
        change(seat.workspace, player.character, player=self._ours(player))

    def diary(self, seat, player):
        pages = seat.workspace.pages(player.character)
        page = self.chance.choice([*pages, *pages, None])
        shared = page.shared if page else seat is self.gm or self.chance.random() < 0.7
        marker = self._ours(player) if shared else self.ledger.new((player,), ())
        if page is None:
            write_page(seat.workspace, player.character, "Page", text=marker, shared=shared)
        elif self.chance.random() < 0.25:
            page_editing.delete_page(seat.workspace, page.id)
            if self.chance.random() < 0.5:
                bin.empty(seat.workspace, bin.contents(seat.workspace))
        else:
            change(seat.workspace, page.id, PAGE, text=self._rewritten(page.text, marker))

    def line(self, seat, player):
        secret = self.chance.random() < 0.3
        remembering.write_line(
            seat.workspace, LogScope(self.campaign), self._for_the_log(seat, secret), secret
        )

    def roll(self, seat, player):
        game = seat.workspace.campaign(self.campaign).game
        rolling = ActiveRoll(seat.workspace, game, self.campaign, player.character)
        rolling.secret = self.chance.random() < 0.2
        rolling.stake = self._for_the_log(seat, rolling.secret)
        for _ in range(6):
            steps = [step for step in rolling.steps() if not step.unavailable]
            if steps and (rolling.display().outcome is None or self.chance.random() < 0.4):
                step = self.chance.choice(steps)
                choice = next((one.id for one in step.choices if not one.disabled), "")
                rolling.take(step.id, choice, [self.dice(dice) for dice in step.dice])
        rolling.finish()

    def strike(self, seat, player):
        entries = [one for one in seat.log() if one.counts and markers(one.stake) and not one.from_gm]
        if entry := self.chance.choice([*entries[:4], None]):
            self.struck_by_gm |= markers(entry.stake) if seat is self.gm else set()
            if entry.roll:
                corrections.cancel(seat.workspace, entry.id)
            elif entry.event == WRITTEN:
                remembering.strike_line(seat.workspace, entry.id)

    def undo(self, seat, player):
        seat.workspace.undo()

    def _some_page(self):
        return self.chance.choice(
            [*(one for one in self.gm.workspace.pages(self.campaign) if one.id != self.map), None]
        )

    def page(self, seat, player):
        if (page := self._some_page()) is None:
            write_page(
                seat.workspace, self.campaign, self._gms(), text=self._gms(), known=self.chance.random() < 0.6
            )
        elif self.chance.random() < 0.2:
            page_editing.delete_page(seat.workspace, page.id)
        else:
            change(seat.workspace, page.id, PAGE, text=self._rewritten(page.text, self._gms()))

    def show(self, seat, player):
        if page := self._some_page():
            (showing.take_back if page.known else showing.reveal)(seat.workspace, page.id)

    def pin(self, seat, player):
        if page := self._some_page():
            maps.place_pin(seat.workspace, self.map, page.id, self.chance.random(), 0.5)

    def secret(self, seat, player):
        places = (
            (self.map, PAGE, "gm_text"),
            (self.campaign, CAMPAIGN, "notes"),
            (player.character, CHARACTER, "gm_notes"),
        )
        document, kind, name = self.chance.choice(places)
        change(seat.workspace, document, kind, **{name: self._gms()})

    def clock(self, seat, player):
        clock = self.chance.choice([*seat.workspace.campaign(self.campaign).clocks, None])
        clock = clock or replace(editing.new_clock(), secret=self.chance.random() < 0.4)
        named = replace(clock, name=self._gms(not clock.secret), filled=self.chance.randint(0, 4))
        editing.put_clock(seat.workspace, self.campaign, named)

    def rules(self, seat, player):
        campaign = seat.workspace.campaign(self.campaign)
        rules = edited(self.chance, rulebooks.draft_of(seat.workspace, campaign), 2)
        rulebooks.apply_rules(seat.workspace, campaign, replace(rules, name=self._gms(public=True)))

    def decide(self, seat):
        """Answers at random. What was in dispute may then be there or not."""
        for link in (one for one in seat.workspace.library.folder_links() if one.waiting):
            with suppress(Refusal):
                asked = receiving.conflicts_of(seat.workspace, link)
                lines = asked.comparison.lines
                for one in (one for line in lines if line.waits for one in line.difference.patches):
                    self.story.append((seat, "decides", one))
                    self.ledger.release(markers(one.before) ^ markers(one.after))
                    if one.kind == PAGE.name and one.path in ((), ("deleted",)):
                        copies = [page for page in asked.comparison.contents.pages if page.id == one.id]
                        copies += [other.workspace.find(PAGE, one.id) for other in self.seats]
                        self.ledger.release(markers(copies))
                chosen = [one for one in lines if (self.chance.random() < 0.5 if one.waits else one.ticked)]
                receiving.decide(seat.workspace, asked, chosen)
                seat.seen |= seat.held()

    def back_up(self, seat):
        path = self.root / f"{seat.name} {len(seat.backups)}.sqlite"
        seat.backups.append((shutil.copy(seat.workspace.library.path, path), set(seat.seen)))

    def restore(self, seat):
        self.check_secrets(seat)
        path, seen = self.chance.choice(seat.backups[-2:])
        seat.workspace.library.close()
        library_file.restore(seat.home, library_file.stage(seat.home, path))
        seat.restart()
        seat.seen = set(seen)
        self.ledger.restored(self.seats)
        if seat is self.gm:
            # No player can tell the GM's library what the GM had struck.
            self.ledger.release(
                self.struck_by_gm - markers([one.stake for one in seat.log() if not one.counts])
            )

    # What the folder does.

    def deliver(self, seat, faults=0):
        """Brings that copy of the folder up to date with the others' files, but for a share of `faults`."""
        here, wanted = seat.files(), {}
        for other in self.seats:
            wanted |= {
                name: data for name, data in other.files().items() if self.writers.get(name[0]) is other
            }
        for name in sorted(here.keys() | wanted.keys()):
            data, path = wanted.get(name), seat.folder.joinpath(*name)
            if self.chance.random() < faults:
                old = self.chance.choice(self.past.get(name, [b""]))
                data = self.chance.choice((here.get(name), None, old, old, old[: len(old) // 2]))
                if self.chance.random() < 0.2:
                    path, data = path.with_name(f"{path.name[:32]} (conflicted copy)"), old
            if data is None:
                path.unlink(missing_ok=True)
            elif data != here.get((name[0], path.name)):
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(data)
        if faults and self.chance.random() < 0.3:
            # A whole earlier state comes back, with pieces that were deleted long ago.
            for name, versions in self.past.items():
                if (seat.folder / name[0]).is_dir() and (len(versions) > 1 or name not in wanted):
                    seat.folder.joinpath(*name).write_bytes(self.chance.choice(versions))

    def exchange(self, seat, trouble=""):
        self.story.append((seat, "exchange", trouble))
        lives = self.chance.randrange(8) if trouble == "killed" else -1
        before = seat.files()

        def mortal(function):
            def run(*arguments):
                nonlocal lives
                if (lives := lives - 1) == -1:
                    raise Killed
                return function(*arguments)

            return run

        honest = sending.contents_for_gm
        contents = (
            (lambda *given, **more: self._filled(honest(*given, **more))) if trouble == "filled" else honest
        )
        try:
            with (
                patch.object(pieces.drafts, "move", mortal(drafts.move)),
                patch.object(sending, "contents_for_gm", contents),
            ):
                for half in (receiving.receive, sending.send):
                    outcomes = half(seat.workspace)
                    if trouble == "typing":
                        self.edit(seat)
                    for outcome in outcomes:
                        mortal(self._apply)(seat, outcome)
        except Killed:
            seat.restart()
        seat.seen |= seat.held()
        for name, data in seat.files().items():
            if data != before.get(name):
                assert self.writers.setdefault(name[0], seat) is seat, "it wrote among another's files"
                assert not markers(data)
                self.past.setdefault(name, []).append(data)

    def _apply(self, seat, outcome):
        assert not outcome.problem
        watched = seat is self.gm and not outcome.change.is_empty
        before = watched and self._all_but(outcome.character)
        apply(seat.workspace, outcome)
        assert before == (watched and self._all_but(outcome.character)), "a player changed what is not theirs"
        if not outcome.change.is_empty:
            seat.seen |= seat.held()

    def _all_but(self, character):
        """The GM's library, less that character's sheet, diary and entries from home."""
        gm, campaign = self.gm.workspace, self.gm.workspace.campaign(self.campaign)
        others = [one for one in self.gm.characters() if one.id != character]
        place = [(one.id, one.npc, one.absent, one.gm_notes) for one in self.gm.characters()]
        log = []
        for entry in self.gm.log():
            touched = {one.id for one in (*entry.costs, *entry.effects, *entry.waiting)}
            if not (entry.home and {entry.home.character, entry.character, *touched} == {character}):
                log.append(entry)
        pages = [gm.pages(owner.id) for owner in (campaign, *others)]
        return campaign, gm.rulebook_of(campaign), others, place, pages, log

    def _filled(self, contents):
        """A player's file with all that it has no right to hold, under the ids that the GM's library uses."""
        gm, (own,) = self.gm.workspace, contents.characters
        campaign = gm.campaign(self.campaign)
        others = [replace(one, player=FORGED) for one in self.gm.characters() if one.id != own.id]
        pages = (page for owner in (campaign, *others) for page in gm.pages(owner.id))
        home, elsewhere = Home(own.id, 3e10), (Patch("campaign", campaign.id, ("scene",), 9, 1),)
        line = LogEntry(id="", at=1, game=own.game, event=WRITTEN, stake=FORGED, home=home)
        log = [replace(one, effects=one.effects + elsewhere * bool(one.roll)) for one in contents.log]
        log += [replace(line, id=self.first_line)]
        log += [replace(line, id=f"as {one.id}", character=one.id) for one in others]
        log += [replace(line, id=f"from {one.id}", home=Home(one.id, 1)) for one in others]
        return replace(
            contents,
            campaign=replace(campaign, notes=FORGED, clocks=()),
            characters=(replace(own, npc=True, absent=True, gm_notes=FORGED), *others),
            pages=(*contents.pages, *(replace(page, text=FORGED, known=True, shared=True) for page in pages)),
            rulebook=rulebooks.own_rulebook(campaign, replace(rulebooks.draft_of(gm, campaign), name=FORGED)),
            log=tuple(log),
        )

    # The end.

    def check_secrets(self, seat):
        readers = self.ledger.readers
        leaked = {one for one in seat.stored() if one != FORGED and seat not in readers.get(one, self.seats)}
        assert not leaked, f"{seat} holds {leaked}"

    def snapshot(self):
        return [(seat.files(), seat.workspace.library.path.read_bytes()) for seat in self.seats]

    def settle(self, rounds=12):
        """Mirrors the folder, decides and exchanges. Says whether a round came that changed no byte."""
        for _ in range(rounds):
            before = self.snapshot()
            for seat in self.seats:
                self.deliver(seat)
                self.exchange(seat)
                self.decide(seat)
            if self.snapshot() == before:
                return True
        return False
