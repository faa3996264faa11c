"""A GM and a player edit and exchange at random: no secret moves or is lost, and no edit either."""

import random
from itertools import count

import pytest

from core.exchange.importing import import_file
from core.games.loop.sheet import Kid
from core.model.kinds import CAMPAIGN, PAGE
from core.play.log import remembering
from core.play.roster import roster
from core.storage.library import LogScope
from core.workspace import Workspace
from tests.core.exchange.support import change, change_sheet, library_in, send
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add


class Season:
    """Each edit adds a line that no other has."""

    def __init__(self, gm, player, folder, seed):
        self.gm, self.player, self.folder, self.chance = gm, player, folder, random.Random(seed)
        self.campaign = roster.create_campaign(gm, "loop", "Été")
        self.kid = add(gm, "loop", "Zoé", Kid(), self.campaign)
        self.pages = [write_page(gm, self.campaign, str(number), known=number < 2) for number in range(4)]
        self.numbers, self.files = count(), []
        # By library, the lines of the sheet and of the diary that it has written or been sent.
        self.heard = {gm: set(), player: set()}
        # The player's lines on the campaign's pages, and the last public text that they were sent.
        self.jotted, self.told, self.log, self.latest = {}, {}, set(), -1

    def added(self, text):
        line = f"line {next(self.numbers)}"
        return line, "\n".join([*text.splitlines(), line])

    def prepare(self):
        page = self.gm.get(PAGE, self.chance.choice(self.pages))
        field = self.chance.choice(("text", "gm_text", "known"))
        value = not page.known if field == "known" else self.added(getattr(page, field))[1]
        change(self.gm, page.id, PAGE, **{field: value})
        change(self.gm, self.campaign, CAMPAIGN, notes=self.added("")[1])
        change(self.gm, self.kid, gm_notes=self.added("")[1])

    def write_own(self):
        library = self.chance.choice((self.gm, self.player))
        diary = library.pages(self.kid)
        if self.chance.random() < 0.4:
            line, text = self.added(library.character(self.kid).sheet.notes)
            change_sheet(library, self.kid, notes=text)
        elif diary and self.chance.random() < 0.6:
            page = self.chance.choice(diary)
            line, text = self.added(page.text)
            change(library, page.id, PAGE, text=text)
        else:
            line, text = self.added("")
            write_page(library, self.kid, line, text=text, shared=True)
        self.heard[library].add(line)

    def jot(self):
        for page in self.player.pages(self.campaign)[:1]:
            line, text = self.added(page.text)
            change(self.player, page.id, PAGE, text=text)
            self.jotted.setdefault(page.id, set()).add(line)

    def write_in_log(self):
        log = list(self.gm.whole_log(LogScope(self.campaign)))
        if log and self.chance.random() < 0.5:
            entry = self.chance.choice(log)
            remembering.hide_line(self.gm, entry.id, not entry.secret)
        else:
            remembering.write_line(self.gm, LogScope(self.campaign), self.added("")[0])

    def public_lines(self, library):
        return {one.stake for one in library.whole_log(LogScope(self.campaign)) if not one.secret}

    def send_out(self):
        # A workspace of its own, as when Cartable is started again, so that the time can go back.
        exporter = Workspace(self.gm.library, lambda: 1_800_000_000 + self.chance.uniform(-3e7, 3e7))
        own = not self.files or self.chance.random() < 0.7
        path = hand_out(exporter, self.kid if own else self.campaign, self.path())
        known = {page.id: set(page.text.splitlines()) for page in self.gm.pages(self.campaign) if page.known}
        self.files.append(
            (path, set(self.heard[self.gm]) if own else set(), known, self.public_lines(self.gm))
        )

    def send_back(self):
        path = send(self.player, self.chance.choice((self.kid, self.campaign)), self.path())
        self.import_at_the_gms(path, self.heard[self.player])

    def path(self):
        return self.folder / f"{next(self.numbers)}.cartable"

    def receive(self):
        index = self.chance.choice(range(len(self.files))[-3:])
        path, heard, known, log = self.files[index]
        import_file(self.player, path)
        self.heard[self.player] |= heard
        if index > self.latest:
            self.latest, self.told, self.log = index, known, log
        assert {one.stake for one in self.player.whole_log(LogScope(self.campaign))} == self.log
        pages = {page.id: page for page in self.player.pages(self.campaign)}
        # A page that is taken back goes to the bin, unless the player has written on it.
        assert self.told.keys() <= pages.keys() <= self.told.keys() | self.jotted.keys()
        for page_id, lines in self.told.items():
            assert set(pages[page_id].text.splitlines()) == lines | self.jotted.get(page_id, set())
        assert not any(page.gm_text for page in pages.values())

    def import_by_mistake(self):
        self.import_at_the_gms(self.chance.choice(self.files)[0], set())

    def import_at_the_gms(self, path, heard):
        def the_gms():
            gm, log = self.gm, list(self.gm.whole_log(LogScope(self.campaign)))
            return gm.campaign(self.campaign), gm.pages(self.campaign), gm.character(self.kid).gm_notes, log

        before = the_gms()
        import_file(self.gm, path)
        self.heard[self.gm] |= heard
        assert the_gms() == before

    def check_own_lines(self):
        for library, heard in self.heard.items():
            texts = [library.character(self.kid).sheet.notes, *(one.text for one in library.pages(self.kid))]
            assert sorted(line for text in texts for line in text.splitlines()) == sorted(heard)


@pytest.mark.parametrize("seed", range(4))
def test_a_season_of_files_loses_nothing(workspace, tmp_path, seed):
    with library_in(tmp_path / "player") as player:
        season = Season(workspace, player, tmp_path, seed)
        season.send_out()
        season.receive()
        moves = [season.prepare, season.write_in_log, season.write_own, season.send_out, season.receive] * 3
        for move in season.chance.choices(
            [*moves, season.jot, season.send_back, season.import_by_mistake], k=70
        ):
            move()
            season.check_own_lines()
