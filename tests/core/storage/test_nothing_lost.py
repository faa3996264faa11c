"""Clocks that go back, files that vanish or cannot be written, and one restore after another."""

import os
import shutil
from contextlib import closing

import pytest

from core.exchange import exporting, importing
from core.model.kinds import CHARACTER
from core.play.recovery import history
from core.play.rolls import plain_dice
from core.play.roster import roster
from core.rules import formula_parser
from core.storage import backup_files, backups, recovery, schema
from core.storage.errors import Missing
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.core.storage.support import DAY, START, files, names_in, sql, type_in
from tests.helpers import ROOT, add, reopened

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows removes no file that is open.")


def backed_up_names(folder):
    return [names_in(one.path) for one in backup_files.listed(folder)]


def months_of_backups(workspace, folder, clock):
    for _ in range(8):
        add(workspace, "loop", "Later")
        backups.take(folder, "automatic", clock=clock)
    clock.now += 400 * DAY
    backups.take(folder, "automatic", clock=clock)


def test_work_left_by_a_restore_outlives_any_number_of_restores(workspace, folder, clock):
    add(workspace, "loop", "Maja")
    old = backups.take(folder, clock=clock).backup
    add(workspace, "loop", "Today")
    backups.take(folder, "automatic", clock=clock)
    for _ in range(8):
        recovery.restore(folder, old)
    workspace.start_over()
    months_of_backups(workspace, folder, clock)
    assert ["Maja", "Today"] in backed_up_names(folder)
    # The latest five, and today's: the other two held what `old` holds.
    assert sum(one.reason == "restore" for one in backup_files.listed(folder)) == 6


def test_the_last_backup_of_a_library_that_was_given_up_is_kept(workspace, folder, clock):
    add(workspace, "loop", "Today")
    backups.take(folder, "automatic", clock=clock)
    workspace.library.close()
    recovery.swap_in(folder, recovery.stage(folder, None))
    workspace.start_over()
    months_of_backups(workspace, folder, clock)
    assert ["Today"] in backed_up_names(folder)


@posix_only
@pytest.mark.parametrize("polled", [True, False])
def test_a_deleted_library_is_noticed_and_put_back_whole(workspace, folder, polled):
    kid = add(workspace, "loop", "Maja")
    add(workspace, "loop", "Olle")
    workspace.reload()
    shutil.rmtree(folder)
    if polled:
        workspace.poll()
        assert (workspace.saved, type(workspace.problem)) == (False, Missing)
    type_in(workspace, kid, "player", "Sam")
    workspace.poll()
    assert (workspace.saved, type(workspace.problem)) == (False, Missing)
    workspace.put_back()
    assert (workspace.saved, names_in(workspace.library.path)) == (True, ["Maja", "Olle"])
    with reopened(workspace) as again:
        assert again.character(kid).player == "Sam"


@posix_only
def test_a_library_moved_away_and_back_is_saved_again(workspace, tmp_path):
    workspace.library.path.rename(tmp_path / "away")
    workspace.poll()
    assert not workspace.saved
    (tmp_path / "away").rename(workspace.library.path)
    workspace.poll()
    add(workspace, "loop", "Maja")
    assert (workspace.saved, names_in(workspace.library.path)) == (True, ["Maja"])


@posix_only
def test_a_library_replaced_while_open_is_backed_up(workspace, folder, tmp_path):
    add(workspace, "loop", "Maja")
    shutil.copy(workspace.library.path, tmp_path / "older")
    add(workspace, "loop", "Today")
    (tmp_path / "older").replace(workspace.library.path)
    workspace.poll()
    assert [one.name for one in workspace.members(None)] == ["Maja"]
    assert backed_up_names(folder) == [["Maja", "Today"]]


def test_order_survives_a_clock_that_goes_back(workspace, clock, tmp_path):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    kid, thrown = add(workspace, "loop", "Maja", campaign=campaign), []
    offsets = (0, -3600, 9000 * DAY, 60, -400 * DAY)
    for number, offset in enumerate(offsets):
        clock.now = START + offset
        with closing(Library(workspace.library.folder)) as library:
            run = Workspace(library, clock)
            thrown.append(plain_dice.throw(run, formula_parser.parse("d6"), actor_id=kid))
            type_in(run, kid, "player", "x" * (number + 1))
    for scope in (LogScope(campaign), LogScope(character=kid)):
        log = workspace.log(scope)[::-1]
        assert [(one.id, one.date - START) for one in log] == list(zip(thrown, offsets, strict=True))
    exporting.export_campaign(workspace, workspace.campaign(campaign), tmp_path / "lake.cartable")
    with closing(Library(tmp_path / "elsewhere")) as library:
        elsewhere = Workspace(library)
        importing.import_file(elsewhere, tmp_path / "lake.cartable")
        assert elsewhere.log(LogScope(campaign)) == workspace.log(LogScope(campaign))
    kept = [len(one.snapshot.document.player) for one in history.versions(workspace, CHARACTER, kid)]
    assert kept == [5, 4, 3, 2, 1, 0]


def test_a_library_of_format_1_that_cannot_be_written_opens_for_reading(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "format-1" / "library", tmp_path / "old")
    before, open_file = files(folder), schema.open_file
    with pytest.MonkeyPatch.context() as patch:
        # Permissions would not stop a test run as root.
        patch.setattr(schema, "open_file", lambda path, patience=5, mode="": open_file(path, patience, "ro"))
        workspace = Workspace(Library(folder))
        [kid] = workspace.search("eloise coeur")
        assert history.versions(workspace, CHARACTER, kid.id)
        type_in(workspace, kid.id, "player", "Sam")
        assert (workspace.flush(), "read-only" in str(workspace.problem)) == (False, True)
        assert (len(workspace.campaigns()), files(folder)) == (3, before)
    assert workspace.flush()
    workspace.library.close()
    assert sql(folder / "library.db", "PRAGMA user_version") == [(schema.VERSION,)]
    with reopened(workspace) as again:
        assert again.character(kid.id).player == "Sam"


@pytest.mark.flushed
def test_commits_are_flushed_as_a_power_cut_requires(workspace):
    with closing(schema.open_file(workspace.library.path)) as connection:
        asked = [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    # 3 is EXTRA.
    assert asked == [3, 1]
