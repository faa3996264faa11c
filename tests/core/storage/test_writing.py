"""Writes that fail, are killed, or meet another program's."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.play.recovery import history
from core.play.rolls import plain_dice
from core.play.roster import roster
from core.rules import formula_parser
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.core.storage.support import dump, failing_at_each_step, full_disk, locked, sql, type_in
from tests.helpers import ROOT, add, reopened

NOTES = "A long night. " * 2000
NOBODY = 65534


@contextmanager
def read_only(target, library):
    library.close()
    mode, as_root = target.stat().st_mode, hasattr(os, "geteuid") and os.geteuid() == 0
    if sys.platform == "win32" and target.is_dir():
        pytest.skip("Windows ignores the read-only flag of a folder")
    library.folder.chmod(0o777)
    library.path.chmod(0o666)
    target.chmod(0o555 if target.is_dir() else 0o444)
    try:
        if as_root:
            # Permissions do not bind root.
            try:
                os.seteuid(NOBODY)
            except OSError:
                pytest.skip("root cannot act as another user here")
        if not os.access(library.path, os.R_OK, effective_ids=as_root):
            pytest.skip("the temporary folder is closed to other users")
        with suppress(PermissionError):
            if target.is_file():
                target.open("ab").close()
                pytest.skip("nothing is read-only to this user")
        yield
    finally:
        if as_root:
            os.seteuid(0)
        target.chmod(mode)


OBSTACLES = {
    "full disk": (full_disk, "the disk is full"),
    "read-only folder": (lambda library: read_only(library.folder, library), "read-only"),
    "read-only file": (lambda library: read_only(library.path, library), "read-only"),
    "locked": (lambda library: locked(library.path), "another program has locked it"),
    "being written": (lambda library: locked(library.path, "IMMEDIATE"), "another program has locked it"),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_failed_write_is_never_saved_survives_and_is_retried(obstacle):
    block, cause = OBSTACLES[obstacle]
    # Not pytest's folder, which only its owner can enter.
    with tempfile.TemporaryDirectory() as folder, closing(Library(Path(folder), patience=0.02)) as library:
        workspace, heard = Workspace(library), []
        kid = add(workspace, "loop", "Maja")
        workspace.table(actor_id=kid)
        before = dump(library.path)
        workspace.subscribe(lambda _: heard.append(workspace.saved))
        with block(library):
            type_in(workspace, kid, "gm_notes", NOTES)
            entry = plain_dice.throw(workspace, formula_parser.parse("d6"), actor_id=kid)
            olle = roster.create_character(workspace, "loop", "Olle")
            workspace.poll()
            workspace.reload()
            assert not workspace.flush()
            assert cause in str(workspace.problem)
            assert workspace.character(kid).gm_notes == NOTES
            assert [header.name for header in workspace.members(None)] == ["Maja", "Olle"]
            assert [one.id for one in workspace.log(LogScope(character=kid))] == [entry]
            assert {one.id for one in workspace.unsaved(CHARACTER)} == {kid, olle}
        assert (set(heard), dump(library.path)) == ({False}, before)
        workspace.poll()
        assert (workspace.saved, workspace.problem, heard[-1]) == (True, None, True)
        with reopened(workspace) as again:
            assert (again.character(kid).gm_notes, again.character(olle).name) == (NOTES, "Olle")
            assert again.entry(entry) == workspace.entry(entry)


def test_a_failure_at_any_step_of_a_write_stores_all_or_nothing(workspace):
    kids = [add(workspace, "loop", name) for name in ("Ada", "Bo")]
    path = workspace.library.path
    for turn, fault in enumerate(failing_at_each_step()):
        before = dump(path)
        pairs = [(one, replace(one, player=str(turn))) for one in map(workspace.character, kids)]
        workspace.library.close()
        with fault:
            workspace.apply(Change("", patches_of(pairs), pictures={str(turn): b"face"}))
        assert workspace.saved != fault.struck
        assert (dump(path) == before) == fault.struck
        assert workspace.flush()
        with reopened(workspace) as again:
            assert again.picture(str(turn)) == b"face"
            for kid in kids:
                players = [one.document.player for one in again.library.history(CHARACTER, kid)]
                assert players[:2] == [again.character(kid).player, str(turn - 1) if turn else ""]
                assert players[0] == str(turn)


def python(code, *arguments):
    prelude = (
        "import os, sys, pathlib; from msgspec.structs import replace; from core.model.changes import *;"
        "from core.storage.library import Library; from core.workspace import Workspace;"
        "from core.play.roster import roster; folder = pathlib.Path(sys.argv[1])\n"
    )
    command = [sys.executable, "-c", prelude + code, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


ENDLESS_WRITER = """
workspace = Workspace(Library(folder))
while True:
    kids = workspace.table(sys.argv[2]).characters
    turn = int(kids[0].player) + 1
    pairs = [(kid, replace(kid, player=str(turn), gm_notes=os.urandom(40_000).hex())) for kid in kids]
    workspace.apply(Change("", patches_of(pairs)))
    print(turn if workspace.saved else "", flush=True)
"""


def test_a_process_killed_while_writing_leaves_the_old_or_the_new_state(workspace, folder):
    lake = roster.create_campaign(workspace, "loop", "Lake")
    kids = [add(workspace, "loop", str(number), campaign=lake, player="0") for number in range(8)]
    journal = folder / "library.db-journal"
    for delay in (0, 0.005, 0.02, 0.04):
        with python(ENDLESS_WRITER, folder, lake) as writer:
            said = writer.stdout.readline()
            while writer.poll() is None and not os.access(journal, os.F_OK):
                pass
            time.sleep(delay)
            writer.kill()
            last_saved = int((said + writer.stdout.read()).split()[-1])
        with reopened(workspace) as again:
            [turn] = {again.character(kid).player for kid in kids}
            assert int(turn) in (last_saved, last_saved + 1)
            assert {again.library.history(CHARACTER, kid)[0].document.player for kid in kids} == {turn}
        assert sql(workspace.library.path, "PRAGMA integrity_check") == [("ok",)]


HALF_WRITER = """
import sqlite3
connection = sqlite3.connect(folder / "library.db")
connection.execute("PRAGMA cache_size = 1")
connection.execute("UPDATE characters SET body = hex(randomblob(500000))")
os._exit(0)
"""


def test_a_file_left_half_written_is_rolled_back_and_not_called_damaged(workspace, folder):
    kid = add(workspace, "loop", "Maja", gm_notes=NOTES)
    workspace.library.close()
    before = workspace.library.path.read_bytes()
    python(HALF_WRITER, folder).communicate()
    assert workspace.library.path.read_bytes() != before
    with reopened(workspace) as again:
        assert again.character(kid) == workspace.character(kid)


RIVAL = """
workspace = Workspace(Library(folder, patience=60))
for number in range(25):
    roster.create_character(workspace, "loop", f"{sys.argv[2]}{number}")
sys.exit(not workspace.saved)
"""


def test_programs_that_create_and_write_one_library_at_once_lose_nothing(folder):
    rivals = [python(RIVAL, folder, prefix) for prefix in "abc"]
    for rival in rivals:
        rival.communicate()
    assert [rival.returncode for rival in rivals] == [0, 0, 0]
    with closing(Library(folder)) as library:
        names = {header.name for header in library.owned(CHARACTER, None)}
    assert names == {f"{prefix}{number}" for prefix in "abc" for number in range(25)}
    assert [path.name for path in folder.iterdir()] == ["library.db"]


def test_two_edits_of_one_character_merge_and_only_a_shared_field_gives_way(workspace, other):
    kid, heard = add(workspace, "loop", "Maja"), []
    workspace.subscribe(heard.append)
    type_in(other, kid, "gm_notes", "theirs")
    roster.rename(workspace, CHARACTER, kid, "Maja Lind")
    assert heard[-1].message == ""
    workspace.poll()
    other.poll()
    assert (heard[-1].everything, workspace.character(kid).gm_notes) == (True, "theirs")

    type_in(other, kid, "player", "theirs")
    type_in(other, kid, "gm_notes", "theirs again")
    type_in(workspace, kid, "player", "ours")
    assert "the other version is in the history" in str(heard[-1].message)
    workspace.poll()
    now = workspace.character(kid)
    assert (now.name, now.player, now.gm_notes) == ("Maja Lind", "ours", "theirs again")
    assert history.versions(workspace, CHARACTER, kid)[1].snapshot.document.player == "theirs"


def test_undo_does_not_erase_another_programs_work(workspace, other):
    kid = roster.create_character(workspace, "loop", "Maja")
    type_in(other, kid, "player", "theirs")
    workspace.undo()
    workspace.poll()
    assert workspace.character(kid).player == "theirs"

    type_in(workspace, kid, "player", "ours")
    other.poll()
    type_in(other, kid, "player", "theirs again")
    workspace.poll()
    with pytest.raises(Refusal, match="changed since"):
        workspace.undo()
    assert workspace.character(kid).player == "theirs again"


def test_a_character_put_in_a_campaign_that_is_undone_stays_in_the_roster(workspace, other):
    lake = roster.create_campaign(workspace, "loop", "Lake")
    kid = roster.create_character(other, "loop", "Maja", lake)
    workspace.poll()
    workspace.undo()
    assert [header.id for header in workspace.members(None)] == [kid]
    assert workspace.table(actor_id=kid).campaign is None


@pytest.mark.parametrize(
    "name", ["A/B", "Qui ?", "CON", "..", "", "x" * 300, "'; DROP TABLE entries; --", "a\0b", "100%_"]
)
def test_any_name_is_stored_and_leaves_the_others_as_they_were(workspace, name):
    add(workspace, "loop", "Maja")
    before = sql(workspace.library.path, "SELECT * FROM characters")
    kid = add(workspace, "loop", name, player="Sam")
    with reopened(workspace) as again:
        assert again.character(kid).name == name
        assert name in [header.name for header in again.search(name)]
    assert sql(workspace.library.path, "SELECT * FROM characters WHERE id != ?", kid) == before


def test_accents_survive_an_odd_folder_and_are_found_without_them(tmp_path):
    folder = tmp_path / "Jeux d’été #1 100% 🎲"
    with closing(Library(folder)) as library:
        add(Workspace(library), "loop", "Éloïse Cœur 🎲")
    with closing(Library(folder)) as library:
        assert [header.name for header in Workspace(library).search("eloise coeur")] == ["Éloïse Cœur 🎲"]
