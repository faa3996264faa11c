"""Whatever is done to pages, links, lines and clocks, players read what they know, and nothing else."""

import json
from itertools import count
from random import Random

import pytest

from core.exchange.for_players import export_for_players
from core.model.documents import Clock
from core.model.markdown import links
from core.play.log import remembering
from core.play.notebook import maps, page_editing
from core.play.roster import editing, roster
from core.play.table import clocks, showing
from core.public.printed_pages import printed_pages
from core.public.recap import recap_for_chat, written_recap
from core.public.screen import screen_view
from core.storage.library import LogScope
from tests.core.exchange.table_support import write_page
from tests.secrets.evening import markers_in
from tests.secrets.test_secrets import SEEDS


class Notebook:
    """Keeps its own account of the markers that players know."""

    def __init__(self, workspace, seed):
        self.workspace, self.dice, self._numbers = workspace, Random(seed), count()
        self.campaign = roster.create_campaign(workspace, "loop", "Lake")
        self.scope = LogScope(self.campaign)
        # By page, line or clock: the markers that it gives once it is public. Then those that are.
        self.words, self.public = {}, set()
        self.pages, self.lines = [], []
        # By map, the pages that it pins.
        self.pins = {}
        self.add_page("map")
        self.public.add(self.pages[0])
        showing.reveal(workspace, self.pages[0])
        self.add_page("table")

    def marker(self):
        return f"zq{next(self._numbers)}x"

    def add_page(self, kind=None):
        title, text, gm_text = self.marker(), self.marker(), self.marker()
        cited = " ".join(links.link(one, "there") for one in self.pages[-3:])
        kind = kind or self.dice.choice(("clue", "place", "person", "map", "table"))
        row = "- " * (kind == "table")
        page = write_page(
            self.workspace,
            self.campaign,
            title,
            text=f"{row}{text} {cited}",
            gm_text=row + gm_text,
            category=kind,
        )
        self.pages.append(page)
        self.words[page] = {title, text}
        if kind == "map":
            self.pins[page] = []

    def pin(self):
        atlas = self.dice.choice(list(self.pins))
        page = self.dice.choice([one for one in self.pages if one != atlas])
        maps.place_pin(self.workspace, atlas, page, self.dice.random(), self.dice.random())
        self.pins[atlas] += [page] * (page not in self.pins[atlas])

    def known_pins(self):
        shown = {atlas: [one for one in pins if one in self.public] for atlas, pins in self.pins.items()}
        return {atlas: pins for atlas, pins in shown.items() if pins and atlas in self.public}

    def show(self):
        self.public.add(page := self.dice.choice(self.pages))
        showing.reveal(self.workspace, page)

    def take_back(self):
        self.public.discard(page := self.dice.choice(self.pages))
        showing.take_back(self.workspace, page)

    def edit_as_shown(self):
        """The editor gives each link the present name of its target, secret or not."""
        names = {one.id: one.name for one in self.workspace.pages(self.campaign)}
        for page in self.workspace.pages(self.campaign):
            text = f"{links.relabelled(page.text, names)} {(added := self.marker())}"
            page_editing.write_text(self.workspace, page.id, "text", text)
            self.words[page.id].add(added)

    def write_line(self, secret=False):
        line = remembering.write_line(self.workspace, self.scope, words := self.marker(), secret)
        self.lines.append(line)
        self.words[line] = {words}
        self.public |= set() if secret else {line}

    def write_secret_line(self):
        self.write_line(secret=True)

    def hide_or_show_line(self):
        for line in self.dice.sample(self.lines, min(1, len(self.lines))):
            remembering.hide_line(self.workspace, line, line in self.public)
            self.public ^= {line}

    def move_clock(self):
        name, reached, to_come = self.marker(), self.marker(), self.marker()
        clock = Clock(name, name, secret=self.dice.random() < 0.5, steps_text=f"{reached}\n{to_come}")
        editing.put_clock(self.workspace, self.campaign, clock)
        clocks.move_clock(self.workspace, self.campaign, clock.id, 1)
        self.words[clock.id] = {name, reached}
        self.public |= set() if clock.secret else {clock.id}

    def outputs(self, folder):
        workspace, recap = self.workspace, written_recap(self.workspace, self.scope, 1)
        found = {
            "screen": screen_view(workspace, self.campaign),
            "recap": (recap.text, recap_for_chat(workspace, recap)),
            "paper": printed_pages(workspace, workspace.pages(self.campaign), False, False),
        }
        for suffix in (".md", ".csv", ".html", ".cartable"):
            export_for_players(workspace, workspace.campaign(self.campaign), path := folder / f"out{suffix}")
            found[suffix] = path.read_text(encoding="utf-8")
        return {name: markers_in(output) for name, output in found.items()}


@pytest.mark.parametrize("seed", range(2 * SEEDS))
def test_players_read_what_they_know_and_nothing_else(workspace, tmp_path, seed):
    book = Notebook(workspace, seed)
    moves = [book.add_page, book.show, book.edit_as_shown, book.pin] * 2 + [book.take_back, book.move_clock]
    moves = 3 * [*moves, book.write_line, book.write_secret_line, book.hide_or_show_line]
    for move in book.dice.sample(moves, len(moves)):
        move()
        known, outputs = {word for one in book.public for word in book.words[one]}, book.outputs(tmp_path)
        assert {name: found - known for name, found in outputs.items() if found - known} == {}
        assert outputs[".cartable"] == outputs[".md"] == known
        # The page for a phone has the recap in place of the log.
        assert outputs[".html"] >= known - {word for line in book.lines for word in book.words[line]}
        written = (tmp_path / "out.cartable").read_text(encoding="utf-8")
        sent = {one["id"]: [pin["page"] for pin in one["pins"]] for one in json.loads(written)["pages"]}
        paper = printed_pages(workspace, workspace.pages(book.campaign), False, False)
        for pins in (sent, {one.id: [pin.page for pin in one.pins] for one in paper}):
            assert {atlas: pages for atlas, pages in pins.items() if pages} == book.known_pins()
        assert [one for one in book.pages if one not in book.public and one in written] == []
