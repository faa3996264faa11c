"""What the page for a phone holds."""

import base64
import io
import re

import pytest
from msgspec.structs import replace
from PIL import Image

import resources
from core.exchange.phone import page as phone
from core.exchange.phone.markup import from_markdown
from core.games import BUILT_IN
from core.games.own.starting_points import IDS, starting_definition
from core.model.definition import OWN_GAME, Definition
from core.model.documents import Clock, Pin, Rulebook
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.markdown import links
from core.model.pictures import clean_picture
from core.model.text import set_language
from core.model.values import typed
from core.play import rulebooks
from core.play.log.remembering import write_line
from core.play.roster import editing, roster
from core.play.roster.other_games import create_with_sample
from core.public.recap import keep_recap, written_recap
from core.storage.library import LogScope
from gui.style import theme
from tests.core.exchange.phone_support import as_png, flat_picture, phone_page
from tests.core.exchange.support import change
from tests.core.exchange.table_support import write_page
from tests.helpers import add, edit, sheet_of


@pytest.fixture
def read(workspace, tmp_path):
    def page_of(document_id):
        subject = workspace.find(CHARACTER, document_id) or workspace.campaign(document_id)
        return phone_page(workspace, subject, tmp_path / "page.html")

    return page_of


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Summer")


def pools(page):
    return {one.select_one(".name").text: one.select_one(".pool").get_text("|") for one in page("summary")}


def image_in(element):
    return Image.open(io.BytesIO(base64.b64decode(element["src"].partition(",")[2])))


def play_own(workspace, rules):
    campaign = create_with_sample(workspace, "Ours", Rulebook(id="ours", game=OWN_GAME, rules=rules))
    return workspace.table(campaign).party[0].id


def test_a_lone_kids_pools_follow_the_sheet(workspace, read):
    kid = add(workspace, "loop", "Kim", next(iter(BUILT_IN["loop"].example().sheets.values())))
    # Tech 4 + Program 3 − Scared 1, then with no condition: 1 − (5/6)⁶ and 1 − (5/6)⁷.
    assert pools(read(kid))["Program"] == "6 d|66.5%"
    edit(workspace, kid, ("conditions",), ())
    set_language("fr")
    page = read(kid)
    assert pools(page)["Programmation"].split() == ["7", "d|72,1", "%"]
    assert page.html["lang"] == "fr"
    assert [one["href"] for one in page.nav("a")] == ["#sheet", "#rules"]
    assert "Chaque 6" in page.select_one("#rules").text


def test_a_lone_character_plays_by_its_house_rules(workspace, read):
    kid = add(workspace, "loop", "Kim", next(iter(BUILT_IN["loop"].example().sheets.values())))
    rules = rulebooks.draft_of(workspace, workspace.character(kid))
    rulebooks.apply_rules(workspace, workspace.character(kid), replace(rules, figures={"success_from": 5}))
    # 1 − (4/6)⁶.
    assert pools(read(kid))["Program"] == "6 d|91.2%"


@pytest.mark.parametrize("game", ["brigades", "impact"])
def test_the_chance_of_success_sums_the_outcomes_that_succeed(workspace, read, game):
    page = read(add(workspace, game, "Kim", next(iter(BUILT_IN[game].example().sheets.values()))))
    assert len(page("details")) > 4
    for pool in page("details"):
        # In both games, the first three.
        successes = sum(float(one.text[:-1]) for one in pool.select(".bar b")[:3])
        assert float(pool.select_one(".pool span").text[:-1]) == pytest.approx(successes, abs=0.2)


@pytest.mark.parametrize("point", IDS)
def test_each_starting_point_has_its_sheet_and_its_reminder(workspace, read, point):
    character = play_own(workspace, starting_definition(point))
    page, game = read(character), workspace.game_of(workspace.character(character))
    titles = {str(one.title) for one in game.sheet_sections(sheet_of(workspace, character))}
    assert set() < {one.text for one in page.select("#sheet h3")} <= titles
    assert all(one.select(".odds .bar, .odds .muted") for one in page("details"))
    assert not any("Throw" in one for one in pools(page).values())
    assert len(page.select("#rules .card")) == len(game.play_aids(workspace.table(actor_id=character)))


@pytest.mark.parametrize(("secret", "shown"), [(False, "50.0%"), (True, "")])
def test_odds_that_read_a_secret_of_the_gms_are_left_out(workspace, read, secret, shown):
    fields = [
        {"id": "nerve", "name": "Nerve", "kind": "counter", "start": 2, "roll": "test"},
        {"id": "doom", "kind": "counter", "start": 6, "shared": True, "secret": secret},
    ]
    outcomes = [
        {"id": "win", "tone": "good", "if": "sum(die) + trait >= doom"},
        {"id": "lose", "tone": "bad"},
    ]
    roll = {"id": "test", "dice": [{"id": "die", "count": 1, "sides": 6}], "outcome": outcomes}
    page = read(play_own(workspace, typed({"id": "ours", "field": fields, "roll": [roll]}, Definition)))
    assert pools(page) == {"Nerve": shown}
    assert ("only the GM knows" in page.text, bool(page.select(".bar"))) == (secret, not secret)


def test_an_npc_is_refused(workspace, campaign, read, tmp_path):
    with pytest.raises(Refusal, match="is an NPC"):
        read(add(workspace, "loop", "Warden", campaign=campaign, npc=True))
    assert not (tmp_path / "page.html").exists()


def test_the_whole_table_gets_the_known_pages_and_clocks_with_no_sheet(workspace, campaign, read):
    add(workspace, "loop", "Kim", campaign=campaign)
    clocks = Clock("a", "Storm", 4, 1, steps_text="Wind\nHail"), Clock("b", "Plot", secret=True)
    change(workspace, campaign, CAMPAIGN, clocks=clocks)
    cave = write_page(workspace, campaign, "Cave")
    pier = write_page(workspace, campaign, "Pier", known=True, text=links.link(cave, "a hole", True))
    pins = Pin(cave, 0.1, 0.1), Pin(pier, 0.25, 0.5)
    drawn = write_page(workspace, campaign, "Bay", known=True, category="map", pins=pins)
    change(workspace, drawn, PAGE, text=links.link(pier, "Pier"))
    editing.set_picture(workspace, PAGE, drawn, flat_picture(2400, 1200))
    page = read(campaign)
    assert [one["href"] for one in page.nav("a")] == ["#table", "#notebook", "#rules"]
    assert page.select_one("#table .card").get_text("|") == "Clocks|Storm|Wind"
    assert page.select_one("#table .dots")["aria-label"] == "1 of 4"
    (pin,) = page.select("figure .pin")
    assert pin["style"] == "--x:25.00%;--y:50.00%"
    assert page.find(id=pin["href"][1:]).h3.text.strip() == "Pier"
    assert [(one.text, one["href"]) for one in page.select(".text a")] == [("Pier", pin["href"])]
    assert "a hole" in page.text and not re.search(f"Cave|Kim|{cave}", str(page))
    assert image_in(page.figure.img).size == (2000, 1000)


def test_many_pictures_share_the_room(workspace, campaign, read, monkeypatch):
    monkeypatch.setattr(phone, "_ALL_PIXELS", 4 * 50**2)
    for number in range(4):
        page_id = write_page(workspace, campaign, str(number), known=True)
        editing.set_picture(workspace, PAGE, page_id, flat_picture(200, 100))
    assert [image_in(one).size for one in read(campaign)("img")] == [(50, 25)] * 4


def test_a_portrait_keeps_its_crop(workspace, read):
    kid, drawn = add(workspace, "loop", "Kim"), Image.new("RGB", (90, 30), "white")
    drawn.paste("black", (60, 0, 90, 30))
    editing.set_picture(workspace, CHARACTER, kid, clean_picture(as_png(drawn), crop="60 0 30"))
    portrait = image_in(read(kid).header.img)
    assert portrait.size == (30, 30) and portrait.convert("L").getextrema()[1] < 10


def test_the_recap_is_the_kept_one_only_once_players_know_it(workspace, campaign, read):
    write_line(workspace, LogScope(campaign), "The ferry sank.")
    write_line(workspace, LogScope(campaign), "It was sabotage.", secret=True)
    recap = written_recap(workspace, LogScope(campaign), 1)
    keep_recap(workspace, recap)
    change(workspace, recap.id, PAGE, text="A draft.")
    assert read(campaign).select_one("#recap .text").text.strip().endswith("The ferry sank.")
    change(workspace, recap.id, PAGE, known=True)
    assert read(campaign).text.count("A draft.") == 1


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("# Top\none\n==two==", "<h4>Top</h4><p>one<br /><strong>two</strong></p>"),
        ("- \\[x] words", "<ul><li>[x] words</li></ul>"),
        ("<b>https://example.org</b>", "<p>&lt;b&gt;https://example.org&lt;/b&gt;</p>"),
        ("[a](cartable:here) [b](cartable:gone)", '<p><a href="#page-here">a</a> b</p>'),
        ("[b](cartable:gone)s", "<p>bs</p>"),
        ("> [!tip] Run", "<blockquote><p><strong>Tip · Run</strong></p></blockquote>"),
    ],
)
def test_a_text_reads_as_in_the_window(markdown, html):
    assert from_markdown(markdown, ["here"]).replace("\n", "") == html


def test_tick_lists_keep_their_ticks(workspace, campaign, read):
    write_page(workspace, campaign, "Plan", known=True, text="- [x] **Rope**\n- [ ] Torch\n- [ ]")
    ticks = [(one.text.strip(), one.span["aria-checked"]) for one in read(campaign).select(".task")]
    assert ticks == [("Rope", "true"), ("Torch", "false"), ("", "false")]


def test_its_colours_are_the_windows():
    style = (resources.FOLDER / "phone" / "page.css").read_text(encoding="utf-8")
    found = re.findall(r"--([a-z-]+): (#\w+)", style)
    names = [name for name, _ in found[: len(found) // 2]]
    assert len(names) == 9
    assert found == [
        (one, getattr(colours, one.replace("-", "_")))
        for colours in (theme.LIGHT, theme.DARK)
        for one in names
    ]
