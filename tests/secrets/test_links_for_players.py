"""What links and places in the notebook tell the players."""

import json

import pytest
from msgspec.structs import replace

from core.exchange.for_players import export_for_players, without_links
from core.exchange.importing import import_file
from core.model.changes import Change, patches_between
from core.model.kinds import PAGE
from core.model.markdown.blocks import text_of
from core.model.markdown.reader import read
from core.play.notebook import page_editing
from core.play.roster import roster
from core.play.table import showing
from core.public.pages import public_text
from core.public.printed_pages import printed_pages
from core.public.recap import keep_recap, recap_for_chat, written_recap
from core.public.screen import screen_view
from core.storage.library import LogScope
from tests.core.exchange.support import library_in
from tests.core.exchange.table_support import hand_out, write_page


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.mark.parametrize("known", [False, True])
@pytest.mark.parametrize(
    ("written", "read_by_players"),
    [
        ("See [[Miller#Qq]].", "See Miller."),
        ("See [[Miller#^Qq]].", "See Miller."),
        ("See [[Miller^Qq]] [[Nobody^Qq]].", "See Miller Nobody."),
        ("See [[Miller#Qq|him]].", "See him."),
        ("See [[Qq/Nobody.md#Qq]].", "See Nobody."),
        ("See [[Qq|him]].", "See him."),
        ("See![[Qq/map.png]].", "See."),
        ("See [the cellar](Qq/hideout.pdf).", "See the cellar."),
        ('See [the *old* cellar](<Qq/a (b.pdf> "Qq").', "See the old cellar."),
        ("See [a [b]](Qq(1).pdf) [c].", "See a [b] [c]."),
        ("See [![a map](Qq.png)](https://example.org/Qq).", "See a map."),
        (r"See \[the cellar\]\(Qq\/hideout\.pdf\).", "See the cellar."),
        ("See [the cellar][1].\n\n[1]: Qq/hideout.pdf", "See the cellar."),
        ('See <a href="Qq.pdf">the cellar</a>.', "See the cellar."),
        ("See [it](cartable:gone#Qq).", "See it."),
        ("[x] done [a][b] (so) `[c](d)`!", "[x] done [a][b] (so) [c](d)!"),
        ("[[Miller|# One]]", "# One"),
        ("[[Miller|1. One]]", "1. One"),
        ("[[Nobody|- One]]", "- One"),
        ("[> One](Qq)", "> One"),
    ],
)
def test_players_get_only_a_links_label(workspace, campaign, tmp_path, known, written, read_by_players):
    write_page(workspace, campaign, "Miller", known=known)
    page_id = write_page(workspace, campaign, "Mill")
    page_editing.write_text(workspace, page_id, "text", written)
    showing.reveal(workspace, page_id)
    page, shown = workspace.get(PAGE, page_id), screen_view(workspace, campaign).page.text
    [block] = read(without_links(shown))
    assert (text_of(block.spans), block.level, block.marker, block.quotes) == (read_by_players, 0, "", 0)
    export_for_players(workspace, workspace.campaign(campaign), file := tmp_path / "players.md")
    printed = printed_pages(workspace, [page], False, False)[0].text
    assert "Qq" not in shown + printed + recap_for_chat(workspace, page) + file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "written",
    [
        "> ```\n> a\n\n[[Nobody#Qq]]\n\n> ```\n> b",
        "- ```\n  a\n\n[[Nobody#Qq]] ```",
        "| a | b |\n|-|-|\n| l`eau | [[Nobody#Qq]] l`air |",
        "\\` [[Nobody#Qq]] `",
    ],
)
def test_only_what_is_shown_as_code_keeps_its_addresses(workspace, campaign, written):
    page = write_page(workspace, campaign, "Mill", text=f"~~~\n[[a#b]]\n~~~\n\n{written}")
    expected = f"~~~\n[[a#b]]\n~~~\n\n{written.replace('[[Nobody#Qq]]', 'Nobody')}"
    assert public_text(workspace, workspace.get(PAGE, page)) == expected


def test_positions_do_not_count_the_hidden_pages(workspace, campaign, tmp_path):
    for number in range(1, 9):
        page_id = page_editing.create_page(workspace, campaign, "note", str(number))
        if number in (1, 8):
            showing.reveal(workspace, page_id)
    export_for_players(workspace, workspace.campaign(campaign), file := tmp_path / "players.cartable")
    pages = json.loads(file.read_bytes())["pages"]
    assert [(page["title"], page["position"]) for page in pages] == [("1", 1), ("8", 2)]


def test_next_weeks_file_keeps_the_order_with_no_question(workspace, campaign, tmp_path):
    pages = [write_page(workspace, campaign, name) for name in "ABCDE"]
    with library_in(tmp_path / "player") as player:
        for week, (shown, order) in enumerate((((1, 4), "BE"), ((0, 3), "ABDE"))):
            for index in shown:
                showing.reveal(workspace, pages[index])
            import_file(player, hand_out(workspace, campaign, tmp_path / f"{week}.cartable"))
            assert "".join(page.name for page in player.pages(campaign)) == order


def test_showing_a_page_starts_the_next_game_session_but_showing_the_recap_does_not(workspace, campaign):
    keep_recap(workspace, recap := written_recap(workspace, LogScope(campaign), 1))
    page, ended = write_page(workspace, campaign, "Mill"), workspace.campaign(campaign)
    workspace.apply(Change("", patches_between(ended, replace(ended, session_ended=True))))
    for shown, session in ((recap.id, 1), (page, 2)):
        showing.reveal(workspace, shown)
        assert workspace.campaign(campaign).session == session
