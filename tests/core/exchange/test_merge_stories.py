"""Exchanges that once went wrong, true conflicts, and files of format 1."""

import base64
import itertools
import json
import zlib

import pytest

from core.cli import main
from core.exchange import exporting
from core.exchange.cartable.fingerprints import fingerprint
from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file, merged, store
from core.games import BUILT_IN
from core.games.loop.sheet import Item, Kid
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.rolls import plain_dice
from core.play.roster import roster
from core.rules import formula_parser
from core.storage.library import LogScope
from tests.core.exchange.support import (
    change,
    change_sheet,
    compared,
    contents,
    encoded,
    library_in,
    packed,
    played,
    send,
)
from tests.core.exchange.test_merging import accept
from tests.core.storage.support import sql
from tests.helpers import add, sheet_of


@pytest.fixture
def pair(tmp_path):
    clock = itertools.count(1_800_000_000, 60).__next__
    with library_in(tmp_path / "gm", clock=clock) as gm, library_in(tmp_path / "home", clock=clock) as home:
        campaign = roster.create_campaign(gm, "loop", "Été")
        yield gm, home, add(gm, "loop", "Zoé", Kid(xp=5, notes="un\ndeux\ntrois"), campaign), campaign


def statuses(comparison):
    return [(str(line.difference.label), line.status) for line in comparison.lines]


def as_format_1(content, sender=None):
    """Its characters list the fingerprints of their history in the `sender`'s library."""
    data = json.loads(content) | {"version": 1}
    for record in (data, *data.get("characters", ())):
        del record["lineage"]
        if sender and "sheet" in record:
            history = sender.library.history(CHARACTER, record["id"])
            record["ancestors"] = [fingerprint(one.document) for one in history]
    return encoded(data)


@pytest.mark.parametrize("format_1", [False, True])
def test_a_healed_condition_does_not_return_with_the_players_file(pair, format_1):
    gm, home, kid, _ = pair

    def written(sender):
        return as_format_1(packed(sender, kid), sender) if format_1 else packed(sender, kid)

    accept(home, written(gm))
    change_sheet(gm, kid, conditions=("upset",))
    change_sheet(home, kid, notes="Idées")
    accept(home, written(gm))
    assert sheet_of(home, kid) == Kid(xp=5, notes="Idées", conditions=("upset",))
    change_sheet(gm, kid, conditions=())
    lines = [
        (str(line.difference.label), line.status, line.ticked) for line in compared(gm, written(home)).lines
    ]
    asked = [("Conditions", "unsure", False), ("Notes", "unsure", False)]
    assert lines == (asked if format_1 else [("Notes", "incoming", True), ("Conditions", "kept", False)])


def test_each_conflict_is_decided_alone_and_asked_once(pair):
    gm, home, kid, _ = pair
    accept(home, packed(gm, kid))
    change_sheet(gm, kid, notes="un MJ\ndeux\ntrois MJ")
    change_sheet(home, kid, notes="un J\ndeux\ntrois J\nquatre")
    content = packed(home, kid)
    comparison = compared(gm, content)
    assert statuses(comparison) == [("Notes", "conflict"), ("Notes", "conflict"), ("Notes", "incoming")]
    store(gm, merged(gm, comparison, comparison.lines[1:]))
    assert sheet_of(gm, kid).notes == "un MJ\ndeux\ntrois J\nquatre"
    assert statuses(compared(gm, content)) == [("Notes", "kept")]
    assert statuses(compared(home, packed(gm, kid))) == [("Notes", "incoming")]


def test_an_import_that_was_undone_can_be_made_again(pair):
    gm, home, kid, _ = pair
    accept(home, packed(gm, kid))
    change_sheet(home, kid, xp=0)
    content = packed(home, kid)
    accept(gm, content)
    gm.undo()
    assert statuses(compared(gm, content)) == [("XP", "incoming")]


def test_a_file_holds_no_text_that_was_erased(pair):
    gm, _, kid, _ = pair
    packed(gm, kid)
    change_sheet(gm, kid, notes="")
    lineage = zlib.decompress(base64.b64decode(json.loads(packed(gm, kid))["lineage"]))
    assert len(json.loads(lineage)) == 2 and b"trois" not in lineage


@pytest.mark.parametrize(
    "lineage", ["?", "AAAA", base64.b64encode(zlib.compress(b'[["sheet","a",[],"3"]]')).decode()]
)
def test_a_damaged_lineage_is_named_and_the_file_comes_in(pair, lineage):
    gm, home, kid, _ = pair
    imported = accept(home, encoded(json.loads(packed(gm, kid)) | {"lineage": lineage}))
    assert (imported.outcome, "lineage" in str(imported.notes[0])) == ("added", True)


@pytest.mark.parametrize("whole_campaign", [False, True])
def test_files_of_format_1_merge_time_after_time_even_late(pair, tmp_path, whole_campaign):
    gm, home, kid, campaign = pair

    def old_file():
        return as_format_1(send(gm, campaign if whole_campaign else kid, tmp_path / "a").read_bytes(), gm)

    accept(home, old_file())
    change_sheet(home, kid, items=(Item("Lampe"),))
    files = []
    for conditions in (("upset",), (), ("scared",), ()):
        change_sheet(gm, kid, conditions=conditions, xp=len(files))
        change(gm, campaign, CAMPAIGN, notes=str(len(files)))
        files.append(old_file())
    for number in (0, 1, 0, 3, 2, 3):
        assert "conflict" not in dict(statuses(compared(home, files[number]))).values()
        accept(home, files[number])
    assert sheet_of(home, kid) == Kid(xp=3, notes="un\ndeux\ntrois", items=(Item("Lampe"),))
    assert not whole_campaign or home.campaign(campaign).notes == "3"


@pytest.mark.parametrize("written", [bytes, as_format_1])
def test_a_campaigns_own_earlier_file_replaces_nothing_unasked(pair, tmp_path, written):
    gm, _, _, campaign = pair
    path = send(gm, campaign, tmp_path / "all.cartable")
    path.write_bytes(written(path.read_bytes()))
    change(gm, campaign, CAMPAIGN, notes="Le phare", clocks=(Clock("marée"),))
    comparison = compared(gm, path.read_bytes())
    assert comparison.older
    status = "kept" if written is bytes else "unsure"
    assert [(line.ticked, line.status) for line in comparison.lines] == [(False, status)] * 2
    assert import_file(gm, path).outcome == "kept"
    import_file(gm, path, merge=False)
    assert [one.document.notes for one in gm.library.history(CAMPAIGN, campaign)[:2]] == ["", "Le phare"]


def test_a_character_who_was_removed_does_not_come_back(pair, tmp_path):
    gm, home, kid, campaign = pair
    accept(home, send(gm, campaign, tmp_path / "a").read_bytes())
    roster.delete(gm, CHARACTER, kid)
    gm.purge([("character", kid)])
    accept(gm, send(home, campaign, tmp_path / "a").read_bytes())
    accept(home, send(gm, campaign, tmp_path / "a").read_bytes())
    assert (gm.members(campaign), home.members(campaign), len(home.binned(CHARACTER))) == ([], [], 1)


def test_the_command_merges_and_names_the_conflict(pair, tmp_path, capsys):
    gm, home, kid, _ = pair
    accept(home, packed(gm, kid))
    change_sheet(gm, kid, xp=8, items=(Item("Clé"),))
    change_sheet(home, kid, xp=0, items=(Item("Lampe"),))
    path = send(home, kid, tmp_path / "zoe.cartable")
    assert main(["--data-dir", str(tmp_path / "gm"), "--lang", "en", "import", "--merge", str(path)]) == 0
    assert "Conflict in Zoé — XP: kept “8”, where the file has “0”." in capsys.readouterr().out
    gm.poll()
    assert (sheet_of(gm, kid).xp, {one.name for one in sheet_of(gm, kid).items}) == (8, {"Clé", "Lampe"})


def test_two_writers_mark_two_conditions_at_once(pair, tmp_path):
    gm, _, kid, _ = pair
    with library_in(tmp_path / "gm") as other:
        other.character(kid)
        change_sheet(gm, kid, conditions=("upset",))
        change_sheet(other, kid, conditions=("scared",))
    gm.poll()
    assert sheet_of(gm, kid).conditions == ("upset", "scared")


@pytest.mark.parametrize("damage", ["entries", "page"])
def test_all_of_a_log_that_can_be_read_goes_out_and_the_rest_is_counted(pair, tmp_path, damage):
    gm, _, _, campaign = pair
    for number in range(30):
        plain_dice.throw(gm, formula_parser.parse("d6"), campaign, stake=f"enjeu {number}.")
    gm.library.close()
    if damage == "entries":
        sql(gm.library.path, "UPDATE entries SET body = '{' WHERE rowid % 2")
    else:
        content = bytearray(gm.library.path.read_bytes())
        start = content.rindex(b"enjeu 15.") // 4096 * 4096
        content[start : start + 4096] = bytes(4096)
        gm.library.path.write_bytes(content)
    (note,) = exporting.export_campaign(gm, gm.campaign(campaign), tmp_path / "a.cartable")
    count = len(read_file(BUILT_IN, tmp_path / "a.cartable").log)
    assert 15 <= count < 30 and f"{30 - count} log entries" in str(note)
    assert list(map(str, exporting.export_log(gm, LogScope(campaign), "", tmp_path / "a.csv"))) == [str(note)]


@pytest.mark.parametrize(
    "index", ["characters_listed", "sqlite_autoindex_characters_1", "entries_by_campaign"]
)
def test_a_damaged_index_keeps_nothing_from_going_out(pair, tmp_path, index):
    gm, _, kid, campaign = pair
    plain_dice.throw(gm, formula_parser.parse("d6"), campaign)
    gm.library.close()
    ((page,),) = sql(gm.library.path, f"SELECT rootpage FROM sqlite_schema WHERE name = '{index}'")
    with gm.library.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    gm.reload()
    assert exporting.export_campaign(gm, gm.campaign(campaign), tmp_path / "a.cartable") == ()
    contents = read_file(BUILT_IN, tmp_path / "a.cartable")
    assert ([one.id for one in contents.characters], len(contents.log)) == ([kid], 1)


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_an_evening_of_any_game_merges_with_notes_written_elsewhere(game, workspace, tmp_path):
    campaign, ids = played(workspace, game, rolls=2)
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, send(workspace, campaign, tmp_path / "a"))
        for name, side in (("ici", workspace), ("là", laptop)):
            change_sheet(side, ids[0], notes=f"{sheet_of(side, ids[0]).notes}\n{name}")
            plain_dice.throw(side, formula_parser.parse("d6"), campaign)
        change(laptop, campaign, CAMPAIGN, state=BUILT_IN[game].state_type())
        files = send(laptop, campaign, tmp_path / "b"), send(workspace, campaign, tmp_path / "c")
        for side, path in zip((workspace, laptop), files, strict=True):
            assert import_file(side, path, merge=True).notes == ()
        assert contents(workspace, campaign) == contents(laptop, campaign)
    assert {"ici", "là"} <= set(sheet_of(workspace, ids[0]).notes.splitlines())
    assert workspace.campaign(campaign).state == BUILT_IN[game].state_type()
