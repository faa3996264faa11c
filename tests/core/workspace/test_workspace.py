import sqlite3

import pytest
from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between, patches_of
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.play.rolls import plain_dice
from core.play.roster import roster
from core.rules import formula_parser
from core.storage.library import LogScope
from core.workspace.undo import DEPTH
from tests.core.storage.support import Cancelled, dump, locked, sql, type_in
from tests.helpers import add, reopened


@pytest.fixture
def kid(workspace):
    kid = add(workspace, "loop", "Maja")
    workspace.stack.clear()
    return kid


def long_import(workspace, kid, entries):
    entry = workspace.entry(plain_dice.throw(workspace, formula_parser.parse("d6"), actor_id=kid))
    character = workspace.character(kid)
    pairs = [(None, replace(entry, id=f"copy {number}")) for number in range(entries)]
    return Change(
        "Import", patches_of([(character, replace(character, name="Olle")), *pairs]), cause="import"
    )


@pytest.mark.parametrize(
    "bad",
    [
        (("sheet", "xp"), 0, -1),
        (("sheet", "xp"), 7, 8),
        (("nowhere",), 0, 1),
        (("player",), "", "x" * 100_001),
    ],
)
def test_a_refused_change_changes_nothing(workspace, kid, bad):
    before = dump(workspace.library.path), workspace.character(kid)
    patches = (Patch("character", kid, ("name",), "Maja", "Olle"), Patch("character", kid, *bad))
    with pytest.raises(Refusal):
        workspace.apply(Change("", patches))
    assert (dump(workspace.library.path), workspace.character(kid)) == before
    assert (workspace.saved, workspace.undo()) == (True, "")


def test_cancelling_at_any_point_changes_neither_library_memory_nor_queue(workspace, kid):
    change = long_import(workspace, kid, 450)
    with locked(workspace.library.path):
        type_in(workspace, kid, "player", "waiting")
    before, seen, heard = dump(workspace.library.path), [], []
    workspace.subscribe(heard.append)

    def progress(done, total):
        if done / total not in seen:
            seen.append(done / total)
            raise Cancelled

    while True:
        try:
            workspace.apply(change, progress)
            break
        except Cancelled:
            assert (dump(workspace.library.path), heard, len(workspace.stack.done)) == (before, [], 2)
            assert [(one.name, one.player) for one in workspace.unsaved(CHARACTER)] == [("Maja", "waiting")]
            assert len(workspace.log(LogScope(character=kid))) == 1
    assert (seen == sorted(seen), seen[0], seen[-1], len(seen) > 4) == (True, 0, 1, True)
    with reopened(workspace) as again:
        assert (again.character(kid).name, again.character(kid).player) == ("Olle", "waiting")


def test_a_change_written_by_another_workspace_is_adopted_and_undone(workspace, kid):
    change, heard = long_import(workspace, kid, 300), []
    with reopened(workspace) as worker:
        worker.apply(change)
    workspace.subscribe(heard.append)
    workspace.adopt(change)
    workspace.poll()
    assert ([notice.everything for notice in heard], workspace.character(kid).name) == ([True], "Olle")
    assert workspace.undo() == "Import"
    assert (workspace.character(kid).name, sql(workspace.library.path, "SELECT count(*) FROM entries")) == (
        "Maja",
        [(1,)],
    )


def test_a_long_change_is_refused_if_one_of_its_new_entries_exists(workspace, kid):
    change = long_import(workspace, kid, 600)
    with reopened(workspace) as worker:
        worker.apply(Change("", change.patches[-1:]))
    with pytest.raises(Refusal, match="changed in the meantime"):
        workspace.apply(change)


def test_other_programs_can_read_during_a_long_write(workspace, kid):
    change, counts = long_import(workspace, kid, 10_000), set()

    def progress(*_):
        reader = sqlite3.connect(workspace.library.path, timeout=0)
        counts.add(reader.execute("SELECT count(*) FROM entries").fetchone()[0])
        reader.close()

    workspace.apply(change, progress)
    assert (counts, workspace.saved) == ({1}, True)


def test_typing_is_one_undo_and_a_new_change_ends_redo(workspace, kid):
    for words in ("S", "Sa", "Sam"):
        type_in(workspace, kid, "player", words)
    assert str(workspace.undo()) == "Edit player (Maja)"
    assert (workspace.character(kid).player, workspace.undo()) == ("", "")
    roster.rename(workspace, CHARACTER, kid, "Olle")
    assert workspace.redo() == ""


def test_an_undone_roll_stays_in_the_log_and_redo_keeps_its_faces(workspace, kid):
    entry = workspace.entry(plain_dice.throw(workspace, formula_parser.parse("9d100"), actor_id=kid))
    workspace.undo()
    assert workspace.log(LogScope(character=kid)) == [replace(entry, undone=True)]
    workspace.redo()
    assert workspace.log(LogScope(character=kid)) == [entry]


def test_the_undo_stack_drops_its_oldest_steps(workspace, kid):
    character = workspace.character(kid)
    for number in range(DEPTH + 3):
        workspace.stack.record(Change(str(number), patches_between(character, replace(character, name=""))))
    assert (len(workspace.stack.done), workspace.stack.done[0].label) == (DEPTH, "3")


def test_a_limited_search_counts_unsaved_edits(workspace):
    ada, _, _ = (add(workspace, "loop", name) for name in ("Ada", "Bo", "Cleo"))
    with locked(workspace.library.path, "IMMEDIATE"):
        roster.rename(workspace, CHARACTER, ada, "Zoe")
        assert [header.name for header in workspace.search(limit=2)] == ["Bo", "Cleo"]
