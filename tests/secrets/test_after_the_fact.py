"""What was renamed, copied or erased since players saw it, and what their files must not drop."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from core.exchange.cartable.reader import read_file
from core.exchange.for_players import export_for_players
from core.exchange.importing import as_copy, import_file, store
from core.exchange.merge.comparing import compare
from core.games import BUILT_IN
from core.model.changes import Change, patches_between
from core.model.documents import Clock
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.log.entry import CLOCK_MOVED
from core.model.markdown.links import link
from core.play.log.new_entries import new_entry
from core.play.notebook import page_editing
from core.play.recovery import bin as the_bin
from core.play.roster import editing, roster
from core.play.table import showing
from core.public import late_secrets
from core.public.log import public_log
from core.public.pages import public_page
from core.public.printed_pages import printed_pages
from core.public.recap import written_recap
from core.storage.library import LogScope
from tests.core.exchange.support import library_in, send
from tests.core.exchange.table_support import hand_out, write_page
from tests.core.public.test_recap import roll
from tests.core.storage.support import locked
from tests.helpers import add
from tests.secrets.test_kept_recap import Session


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


def test_a_printed_diary_does_not_tell_the_new_name_of_what_is_secret(workspace, campaign):
    kid = add(workspace, "loop", "Kim", campaign=campaign)
    hidden, known = (write_page(workspace, campaign, name, known=True) for name in ("Stranger", "Inn"))
    own = write_page(workspace, kid, "Monday")
    day = write_page(
        workspace, kid, "Day", text=link(hidden, "Stranger") + link(known, "Inn") + link(own, "Monday")
    )
    showing.take_back(workspace, hidden)
    for page_id, name in ((hidden, "Thief"), (known, "Hotel"), (own, "Sunday")):
        roster.rename(workspace, PAGE, page_id, name)
    [printed] = printed_pages(workspace, [workspace.get(PAGE, day)], True, True)
    assert printed.text == link(hidden, "Stranger") + link(known, "Hotel") + link(own, "Sunday")


def test_the_recap_of_a_copy_follows_the_copy_s_own_log(workspace, tmp_path):
    session = Session(workspace)
    file = send(workspace, session.campaign, tmp_path / "gm.cartable")
    store(workspace, copy := as_copy(workspace, compare(workspace, read_file(BUILT_IN, file))))
    [recap] = (page for page in workspace.pages(copy.id) if page.recap_sentences)
    session.hide["Spy"]()
    assert "Doom" in public_page(workspace, recap.id).text
    editing.put_clock(workspace, copy.id, Clock("c", "Doom", 6, 1, True))
    assert public_page(workspace, recap.id) is None


def test_a_recap_whose_log_is_not_there_waits_for_the_gm(workspace, tmp_path):
    session = Session(workspace)
    session.hide["Owls"]()
    duplicate = roster.duplicate(workspace, CAMPAIGN, session.campaign)
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, send(workspace, duplicate, tmp_path / "gm.cartable"))
        [recap] = (page for page in laptop.pages(duplicate) if page.recap_sentences)
        assert public_page(laptop, recap.id) is None
        late_secrets.approve(laptop, recap.id)
        assert "Owls" in public_page(laptop, recap.id).text


def test_no_empty_recap_is_written_from_a_locked_library(workspace):
    session = Session(workspace)
    with locked(workspace.library.path), pytest.raises(Refusal, match="locked"):
        written_recap(workspace, LogScope(session.campaign), 1)


def test_erasing_an_npc_does_not_bring_back_the_rolls_that_it_made_as_a_player(workspace, campaign):
    spy, ana = (add(workspace, "loop", name, campaign=campaign) for name in ("Spy", "Ana"))
    for one in (spy, ana):
        roll(workspace, one, "Hide", 6)
    before = workspace.character(spy)
    workspace.apply(Change("", patches_between(before, replace(before, npc=True))))
    for one in (spy, ana):
        roster.delete(workspace, CHARACTER, one)
    the_bin.empty(workspace, the_bin.contents(workspace))
    log = list(workspace.whole_log(LogScope(campaign)))
    assert [entry.who for entry in log] == ["Ana", "Spy"]
    assert [str(entry.who) for entry in public_log(workspace, log)] == ["Ana"]


def test_a_page_made_a_chapter_keeps_its_pages_in_the_players_file(workspace, campaign, tmp_path):
    first = write_page(workspace, campaign, "One", known=True, category="chapter")
    second = write_page(workspace, campaign, "Two", known=True, chapter=first)
    page_editing.set_category(workspace, second, "chapter")
    write_page(workspace, campaign, "Mill", known=True, chapter=second)
    written = hand_out(workspace, campaign, tmp_path / "players.md").read_text(encoding="utf-8")
    assert "\n## One\n\n### Two\n\n#### Mill\n" in written


def test_a_players_file_names_the_pages_that_cannot_be_read(workspace, campaign, tmp_path):
    kid = add(workspace, "loop", "Kim", campaign=campaign)
    write_page(workspace, campaign, "Inn", known=True)
    write_page(workspace, kid, "Monday")
    with closing(sqlite3.connect(workspace.library.path)) as other, other:
        other.execute("UPDATE pages SET body = '{oops'")
    workspace.reload()
    inn, monday = export_for_players(workspace, workspace.character(kid), tmp_path / "kim.cartable")
    assert "“Inn” cannot be read" in str(inn) and "“Monday” cannot be read" in str(monday)


def test_a_link_to_a_page_with_no_title_keeps_its_words(workspace, campaign):
    untitled = write_page(workspace, campaign, "", known=True)
    inn = write_page(workspace, campaign, "Inn", known=True, text=link(untitled, "Bob"))
    assert public_page(workspace, inn).text == "Bob"


def test_revealing_one_clock_does_not_make_up_for_hiding_another(workspace, campaign):
    short, long = Clock("a", "Doom"), Clock("b", "A clock with a much longer name", secret=True)
    # Both move in the open: a move made in secret stays secret once its clock is revealed.
    for clock in (short, long):
        editing.put_clock(workspace, campaign, replace(clock, secret=False))
    table = workspace.table(campaign)
    effects = table.patches_to(table.move_clock("a", 1).move_clock("b", 1))
    entry = replace(new_entry(workspace, "loop", table), event=CLOCK_MOVED, effects=effects)
    workspace.apply(Change("", (*effects, *patches_between(None, entry))))
    editing.put_clock(workspace, campaign, replace(long, filled=1))
    recap = written_recap(workspace, LogScope(campaign), 1)
    assert "Doom" in recap.text and not late_secrets.late_secrets(workspace, recap)
    for clock in (short, long):
        editing.put_clock(workspace, campaign, replace(clock, filled=1, secret=not clock.secret))
    assert late_secrets.late_secrets(workspace, recap)
