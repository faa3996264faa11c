"""In a browser at 360 pixels, the page for a phone fits, fetches nothing, and keeps users' text as text."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.own.starting_points import starting_definition
from core.model.changes import Change, Patch
from core.model.definition import OWN_GAME
from core.model.documents import Clock, Pin, Rulebook
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown import links
from core.model.text import set_language
from core.model.values import plain, put_in
from core.play.log.remembering import write_line
from core.play.roster import editing, roster
from core.play.roster.other_games import create_with_sample
from core.storage.library import LogScope
from tests.core.exchange.phone_support import flat_picture, phone_page
from tests.core.exchange.support import change
from tests.core.exchange.table_support import write_page
from tests.helpers import add
from tests.secrets import places

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(sys.platform != "linux" and not CHROMIUM, reason="Chromium is not installed")
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--hide-scrollbars"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
)
OUR_TAGS = """a article b blockquote br code details div em figure footer h1 h2 h3 h4 h5 h6
header hr i img li main nav ol p pre s section small span strong summary table tbody td th thead tr ul"""
TAGS = """"'></title></style><script>fetch("ran")</script><marquee onstart="x">&amp;"""
LONG = "W" * 300


@pytest.fixture
def site(tmp_path):
    """Serves a folder on this computer alone. Gives the folder, its address, and the paths asked for."""
    folder, asked = tmp_path / "site", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path.partition("?")[0])

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def campaigns(workspace):
    for game in BUILT_IN.ids:
        campaign = roster.create_campaign(workspace, game, game)
        add(workspace, game, "Kim", next(iter(BUILT_IN[game].example().sheets.values())), campaign)
        yield campaign
    rules = starting_definition("twenty")
    fields = tuple(replace(one, name=f"<u>{LONG[:50]}") for one in rules.fields)
    rules = replace(rules, name="</title><u>", fields=fields)
    yield create_with_sample(workspace, "Ours", Rulebook(id="ours", game=OWN_GAME, rules=rules))


def write_everywhere(workspace, document, words):
    before = after = plain(document)
    for path, _, _ in places.texts(document):
        # A wound's `dealt` is a level, which no user types.
        after = after if path[-1] == "dealt" else put_in(after, path, words)
    changed = (key for key in before if before[key] != after[key])
    patches = (Patch(document.kind, document.id, (key,), before[key], after[key]) for key in changed)
    workspace.apply(Change("write", tuple(patches)))


def fill(workspace, campaign, address):
    """Returns the player's character, once every text of theirs and of the campaign is awkward."""
    words = f'{TAGS} <img src="{address}/tag.png"> ![a](<{address}/picture.png>) {address}/bare {LONG}'
    character = workspace.table(campaign).party[0]
    change(workspace, campaign, CAMPAIGN, clocks=(Clock("a", size=24, filled=3),), titles={"1": TAGS})
    for document in (character, workspace.campaign(campaign)):
        write_everywhere(workspace, document, words)
    write_line(workspace, LogScope(campaign), words)
    pier = write_page(workspace, campaign, words, known=True, text=words)
    wide = "\n".join("|" + f" {cell} |" * 12 for cell in ("Heading", "---", LONG, TAGS))
    looks = ("# {}", "- [x] {}", "> > > 1. {}", '```"><u>\n{}\n```', "`{}`")
    text = "\n\n".join((*(one.format(words) for one in looks), wide, links.link(pier, words, True)))
    write_page(workspace, character.id, words, text=f"{text}\n\n[out]({address}/link) <{address}/auto>")
    drawn = write_page(
        workspace, campaign, words, known=True, category="map", pins=(Pin(pier, 1, 0),), text=text
    )
    editing.set_picture(workspace, PAGE, drawn, flat_picture(900, 300))
    editing.set_picture(workspace, CHARACTER, character.id, flat_picture(60, 90))
    return workspace.character(character.id)


def test_awkward_text_in_every_field_stays_text_within_360_pixels(workspace, site, tmp_path):
    set_language("fr")
    folder, address, asked = site
    names = []
    for number, campaign in enumerate(campaigns(workspace)):
        names.append(f"{number}.html")
        page = phone_page(workspace, fill(workspace, campaign, address), folder / names[-1])
        policy = page.find("meta", {"http-equiv": "Content-Security-Policy"})
        assert policy["content"].startswith("default-src 'none';")
        assert page.title.text.startswith(TAGS)
        # The policy is a second guard, which must not hide a fault from this test.
        html = (folder / names[-1]).read_text("utf-8")
        (folder / names[-1]).write_text(re.sub("<meta http-equiv[^>]*>", "", html), "utf-8")
    names.append("guarded.html")
    (folder / names[-1]).write_text(html, "utf-8")
    shutil.copy(Path(__file__).with_name("phone_harness.html"), folder)

    assert CHROMIUM, "Install Debian's chromium."
    harness = f"{address}/phone_harness.html?{'&'.join(names)}"
    command = [CHROMIUM, *FLAGS, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", harness]
    dumped = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout
    found = json.loads(BeautifulSoup(dumped.decode(), "html.parser").pre.text)

    assert set(asked) - {"/favicon.ico"} == {f"/{one}" for one in ("phone_harness.html", *names)}
    assert len(found) == 2 * len(names)
    for name, page in found.items():
        assert (page["width"], page["spills"]) == (360, []), name
        assert page["dark"] == name.endswith("dark") and page["contrast"] >= 4.5, name
        assert page["pictures"] == [True, True], name
        assert set(page["tags"]) <= set(OUR_TAGS.split()), name
        assert page["handlers"] == page["leadNowhere"] == [], name
        assert min(map(page["text"].count, (TAGS, LONG, f"{address}/bare"))) > 15, name
