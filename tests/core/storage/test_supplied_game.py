"""A library that is supplied with a game is backed up, restored and repaired with it."""

from contextlib import closing

import pytest

from core.model.kinds import CHARACTER
from core.play.recovery import history
from core.play.roster import roster
from core.storage import backup_files, backups, library_file, recovery
from core.storage.library import Library
from core.workspace import Workspace
from tests.core.storage.support import spoil, sql
from tests.fourth_game import FOUR_GAMES


@pytest.fixture
def sailors(tmp_path):
    with closing(Library(tmp_path / "library", games=FOUR_GAMES)) as library:
        workspace = Workspace(library)
        yield workspace, roster.create_character(workspace, "sailors", "Ismaël")


def test_its_documents_are_readable_in_every_copy(sailors, tmp_path):
    folder, file = sailors[0].library.folder, tmp_path / "all.cartable-backup"
    taken = backups.take(folder, games=FOUR_GAMES)
    assert (taken.unreadable, library_file.save(folder, file, games=FOUR_GAMES)) == ((), ())
    staged = library_file.stage(folder, file, games=FOUR_GAMES)
    assert staged.unreadable == ()
    library_file.restore(folder, staged, games=FOUR_GAMES)
    recovery.restore(folder, taken.backup, games=FOUR_GAMES)
    assert {one.flawed for one in backup_files.listed(folder)} == {False}


def test_a_backup_that_rebuilds_the_index_keeps_them_in_it(sailors):
    workspace, sailor = sailors
    sql(workspace.library.path, "DELETE FROM searched")
    backups.take(workspace.library.folder, games=FOUR_GAMES)
    assert workspace.library.matching(CHARACTER, "ismael", 5) == [sailor]


def test_history_finds_a_damaged_one_in_a_backup(sailors):
    workspace, sailor = sailors
    backups.take(workspace.library.folder, games=FOUR_GAMES)
    sql(workspace.library.path, "DELETE FROM history")
    spoil(workspace, sailor)
    assert [one.snapshot.document.name for one in history.versions(workspace, CHARACTER, sailor)] == [
        "Ismaël"
    ]
