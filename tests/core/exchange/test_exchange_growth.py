"""An exchange costs what changed, and leaves nothing behind but what a later merge needs."""

import random
import sqlite3
from contextlib import ExitStack, closing

import pytest

from core.exchange.cartable import log_reader, records, writer
from core.exchange.importing import import_file
from core.exchange.shared_folder import exchanging, pieces, remembered_log
from core.model.kinds import CHARACTER, ENTRY, PAGE
from core.model.merge import thinning
from core.play.roster import editing
from core.play.table import showing
from core.public import entries
from core.storage import shared_table
from core.storage.library import LogScope
from tests.core.exchange.support import change, change_sheet, library_in, played, png, send
from tests.core.exchange.table_support import hand_out, write_page
from tests.core.exchange.test_shared_folder import Table
from tests.helpers import sheet_of, start_roll


@pytest.fixture
def table(tmp_path, monkeypatch):
    """Its libraries keep few versions, so that a few exchanges go as far as many would."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr(thinning, "RECENT", 2)
    for module in (thinning, shared_table):
        monkeypatch.setattr(module, "MOST_KEPT", 6)
    for module in ("shared_folder.receiving", "merge.waiting"):
        monkeypatch.setattr(f"core.exchange.{module}.RECENT", 2)
    with ExitStack() as stack:
        yield Table(tmp_path, stack)


def play(table, numbers, page=None):
    """Each side edits in turn. Gives the folder's bytes and files, and each library's rows."""
    for number in numbers:
        first, second = (table.home, table.gm) if number % 2 else (table.gm, table.home)
        change_sheet(first, table.malik, song=f"Song {number:03}")
        if page:
            change(table.gm, page, PAGE, text=f"Text {number:03}")
        for workspace in (first, second):
            exchanging.exchange(workspace)
        yield sum(map(len, table.files().values())), len(table.files()), rows(table.gm), rows(table.home)


def rows(workspace):
    with closing(sqlite3.connect(workspace.library.path)) as connection:
        return connection.execute("SELECT count(*) FROM shared").fetchone()[0]


def test_neither_the_folder_nor_the_versions_pile_up(table, monkeypatch):
    monkeypatch.setattr("core.exchange.shared_folder.receiving.news_of", lambda *_: ())
    page = write_page(table.gm, table.campaign, "The mill", known=True)
    sizes = list(play(table, range(24), page))
    early, late = ([max(column) for column in zip(*some, strict=True)] for some in (sizes[8:16], sizes[16:]))
    # Pieces are padded, and ids compress a little better or worse.
    assert late[0] <= early[0] + 256 and all(map(int.__le__, late[1:], early[1:])), sizes
    table.settle()
    assert table.home.get(PAGE, page).text == "Text 023" and table.conflicts() == (0, 0)


def test_a_page_made_known_leaves_the_others_as_they_are(table):
    first, *others = (write_page(table.gm, table.campaign, name, known=name != "A") for name in "ABCDEF")
    table.settle()
    change(table.gm, first, PAGE, known=True)
    table.settle()
    assert [one.name for one in table.home.pages(table.campaign)] == list("ABCDEF")
    assert [table.home.get(PAGE, one).position for one in others] == [1, 2, 3, 4, 5]
    assert {len(table.home.library.shared_versions((PAGE.name, one))) for one in others} == {1}
    change(table.gm, others[0], PAGE, known=False)
    change(table.gm, others[1], PAGE, name="c")
    table.settle()
    assert [one.name for one in table.home.pages(table.campaign)] == list("AcDEF")
    assert table.conflicts() == (0, 0)


def test_files_for_the_players_leave_one_number(table, tmp_path):
    counts = {rows(table.gm) for _ in range(3) if hand_out(table.gm, table.malik, tmp_path / "a.cartable")}
    assert len(counts) == 1


@pytest.mark.parametrize("side", ["gm", "home"])
@pytest.mark.parametrize("edited", [False, True])
def test_a_library_restored_from_before_the_oldest_version_kept_finds_its_base(table, side, edited):
    workspace = getattr(table, side)
    list(play(table, range(4)))
    change_sheet(table.gm, table.malik, drive="For a while")
    table.settle()
    restore = table.backup(workspace)
    # Back to what the invitation said: too early a base would take that for no change.
    change_sheet(table.home, table.malik, drive="")
    table.settle()
    list(play(table, range(4, 14)))
    restore()
    if edited:
        change_sheet(workspace, table.malik, problem="Since the restore")
    table.settle()
    assert (table.both("song"), table.both("drive")) == (("Song 013",) * 2, ("", ""))
    assert table.both("problem") == ("Since the restore" * edited,) * 2 and table.conflicts() == (0, 0)


def test_a_player_who_was_away_catches_up_without_the_gm(table):
    list(play(table, range(8)))
    for number in range(10):
        change_sheet(table.gm, table.malik, song=f"Away {number}")
        exchanging.exchange(table.gm)
    change_sheet(table.home, table.malik, problem="Meanwhile")
    exchanging.exchange(table.home)
    sheet = sheet_of(table.home, table.malik)
    assert (sheet.song, sheet.problem, table.conflicts()) == ("Away 9", "Meanwhile", (0, 0))


def test_a_conflict_that_waits_for_long_keeps_no_one_writing(table):
    change_sheet(table.home, table.malik, drive="At home")
    change_sheet(table.gm, table.malik, drive="At the table")
    list(play(table, range(8)))
    table.settle()
    assert (table.both("drive"), table.both("song")) == (("At the table", "At home"), ("Song 007",) * 2)
    table.decide(table.gm, take=True)
    table.settle()
    assert (table.both("drive"), table.conflicts()) == (("At home",) * 2, (0, 0))


def test_a_file_sent_by_hand_long_ago_keeps_its_base(table, tmp_path):
    change_sheet(table.gm, table.malik, problem="Before")
    list(play(table, range(3)))
    with library_in(tmp_path / "friend") as friend:
        import_file(friend, send(table.gm, table.malik, tmp_path / "out.cartable"))
        list(play(table, range(3, 15)))
        change_sheet(friend, table.malik, problem="From a friend")
        back = send(friend, table.malik, tmp_path / "back.cartable")
    with pytest.MonkeyPatch.context() as patch:
        # As if the history had been thinned too.
        patch.setattr("core.exchange.merge.bases.saved_versions", lambda *_: {})
        assert import_file(table.gm, back).notes == ()
    sheet = sheet_of(table.gm, table.malik)
    assert (sheet.song, sheet.problem) == ("Song 014", "From a friend")


def test_what_has_not_changed_is_not_worked_on_again(table, monkeypatch):
    page = write_page(table.gm, table.campaign, "The mill", known=True)
    editing.set_picture(table.gm, PAGE, page, png(shade=9))
    editing.set_picture(table.home, CHARACTER, table.malik, png(shade=3))
    for _ in range(3):
        rolling = start_roll(table.gm, table.malik)
        rolling.take(next(one.id for one in rolling.steps() if one.primary))
        rolling.finish()
    table.settle()
    calls = []

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.append(name) or real(*given))

    for owner, name in (
        (entries, "_stored"),
        (log_reader._Checker, "checked"),
        (pieces.PieceWriter, "_seal"),
        (table.gm, "picture"),
        (table.home, "picture"),
        (records, "encode_picture"),
    ):
        count(owner, name)
    change(table.gm, page, PAGE, text="It turns.")
    for workspace in (table.gm, table.home):
        exchanging.exchange(workspace)
    assert calls == ["_seal"]
    known = table.home.get(PAGE, page)
    assert (known.text, table.home.picture(known.picture)) == ("It turns.", png(shade=9))
    assert len(table.home.log(LogScope(table.campaign))) >= 3


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_the_remembered_log_is_always_the_public_log(workspace, game):
    campaign, ids = played(workspace, game)
    page = write_page(workspace, campaign, "The mill")
    showing.reveal(workspace, page)
    chance, seen = random.Random(1), set()
    for _ in range(20):
        log = writer.full_log(workspace, LogScope(campaign), [])
        public = list(entries.public_entries(workspace, log))
        assert list(remembered_log.remembering(campaign)(workspace, log)) == public
        seen.add(repr(public))
        one, entry = workspace.character(chance.choice(ids)), chance.choice(log)
        kind, document, values = chance.choice(
            [
                (CHARACTER, one, {"npc": not one.npc}),
                (ENTRY, entry, {"secret": not entry.secret}),
                (PAGE, workspace.get(PAGE, page), {"known": not workspace.get(PAGE, page).known}),
            ]
        )
        change(workspace, document.id, kind, **values)
    assert len(seen) > 5
