import os
import sqlite3
import time
from itertools import pairwise
from stat import S_ISREG

import pytest

from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.play.roster import roster
from core.storage import backup_files, backups, recovery
from core.storage.errors import Damaged, Unavailable
from tests.core.storage.support import (
    DAY,
    START,
    Cancelled,
    dump,
    failing_at_each_step,
    files,
    locked,
    names_in,
    spoil,
    spoil_page,
    sql,
    type_in,
)
from tests.helpers import add, reopened


@pytest.fixture
def kid(workspace):
    return add(workspace, "loop", "Maja")


def test_a_backup_is_due_only_when_something_has_changed(workspace, folder):
    assert not backups.is_due(folder)
    kid = add(workspace, "loop", "Maja")
    assert backups.is_due(folder)
    backup = backups.take(folder, clock=lambda: START).backup
    assert not backups.is_due(folder)
    assert (backup_files.listed(folder), backup.at) == ([backup], START)
    assert dump(backup.path) == dump(workspace.library.path)
    backup.path.write_bytes(b"")
    assert backups.is_due(folder)
    backups.take(folder)
    type_in(workspace, kid, "player", "Sam")
    assert backups.is_due(folder)


def test_a_library_that_fails_its_check_is_not_backed_up(workspace, folder, kid):
    good = backups.take(folder).backup
    spoil_page(workspace.library.path, "entries_by_campaign")
    before = files(folder)
    with pytest.raises(Damaged) as raised:
        backups.take(folder)
    assert (raised.value.backup, files(folder)) == (good, before)


def test_backups_thin_with_age_and_spare_the_users_own(folder, kid, clock):
    manual = backups.take(folder, "manual", clock=clock).backup
    stranger = folder / "backups" / "library-copy.db"
    stranger.write_bytes(b"mine")
    leftover = folder / "backups" / "library.db.0a0a0a0a.part"
    leftover.write_bytes(b"half")
    os.utime(leftover, (0, 0))
    for _ in range(100):
        clock.now += DAY
        backups.take(folder, "automatic", clock=clock)
    ages = [round((clock.now - one.at) / DAY) for one in backup_files.listed(folder)]
    assert ages[:7] == [0, 1, 2, 3, 4, 5, 6]
    assert len(ages) <= 16
    assert max(older - newer for newer, older in pairwise(ages)) <= 28
    assert (manual.path.exists(), stranger.exists(), leftover.exists()) == (True, True, False)


def test_the_newest_backup_is_the_last_taken_whatever_the_clock_said(folder, kid):
    for _ in range(7):
        backups.take(folder, "automatic", clock=lambda: START + 900 * DAY)
    last = backups.take(folder, "automatic", clock=lambda: START).backup
    assert backup_files.newest_good(folder) == last


def test_an_unreadable_character_is_named_and_its_last_good_backup_stays(workspace, folder, kid, clock):
    whole = backups.take(folder, "automatic", clock=clock).backup
    spoil(workspace, kid)
    for _ in range(8):
        clock.now += 1
        taken = backups.take(folder, "automatic", clock=clock)
    assert (taken.unreadable, taken.backup.flawed) == (("Maja",), True)
    assert backup_files.listed(folder)[5:] == [whole]


def test_a_failure_at_any_step_of_a_backup_changes_no_file(workspace, folder, kid, clock):
    for _ in range(backups.LATEST):
        backups.take(folder, "automatic", clock=clock)
    for fault in failing_at_each_step():
        before, known = files(folder), backup_files.listed(folder)
        try:
            with fault:
                taken = backups.take(folder, "automatic", clock=clock)
        except Unavailable as error:
            assert "No backup could be made" in str(error)
            assert files(folder) == before
        else:
            assert backup_files.listed(folder) == [taken.backup, *known[:-1]]
            assert dump(taken.backup.path) == dump(workspace.library.path)


@pytest.mark.parametrize("task", ["backup", "restore"])
def test_cancelling_at_any_point_leaves_the_library_and_no_draft(workspace, folder, kid, task):
    backup = backups.take(folder).backup
    add(workspace, "loop", "Olle")
    before, seen = dump(workspace.library.path), []

    def progress(done, total):
        if (done, total) not in seen:
            seen.append((done, total))
            raise Cancelled

    while True:
        try:
            backups.take(folder, progress=progress) if task == "backup" else recovery.restore(
                folder, backup, progress
            )
            break
        except Cancelled:
            assert dump(workspace.library.path) == before
            assert list(folder.rglob("*.part*")) == []
    assert len(seen) >= 2
    assert seen == sorted(seen)


def test_a_locked_library_gives_a_message_instead_of_a_wait(workspace, folder, kid, monkeypatch):
    backup = backups.take(folder).backup
    add(workspace, "loop", "Olle")
    monkeypatch.setattr(backups, "PATIENCE", 0.02)
    with locked(workspace.library.path), pytest.raises(Unavailable, match="locked"):
        backups.take(folder)
    with locked(workspace.library.path, "IMMEDIATE"), pytest.raises(Unavailable, match="locked"):
        recovery.restore(folder, backup)
    assert names_in(workspace.library.path) == ["Maja", "Olle"]


def _enlarge(library_path, mebibytes):
    sql(library_path, "INSERT INTO pictures VALUES ('large', zeroblob(?))", mebibytes * 2**20)


def test_a_large_copy_reaches_the_disk_bit_by_bit_while_the_library_is_free(workspace, folder, monkeypatch):
    _enlarge(workspace.library.path, 20)
    synced = [0]

    def fsync(descriptor):
        with locked(workspace.library.path):
            if S_ISREG((status := os.fstat(descriptor)).st_mode):
                synced.append(status.st_size)

    monkeypatch.setattr(os, "fsync", fsync)
    whole = backups.take(folder).backup.path.stat().st_size
    assert max(after - before for before, after in pairwise([*synced, whole])) < 6 * 2**20


def test_a_copy_waits_out_a_run_of_edits_and_holds_the_last(workspace, folder, kid, monkeypatch):
    _enlarge(workspace.library.path, 10)
    names, waits = ["Olle", "Ulla", "Sven"], []

    def progress(done, total):
        if names:
            roster.rename(workspace, CHARACTER, kid, names.pop(0))
            assert workspace.saved

    monkeypatch.setattr(time, "sleep", waits.append)
    assert names_in(backups.take(folder, progress=progress).backup.path) == ["Sven"]
    assert len(waits) == 3


def test_a_file_that_a_sync_client_holds_for_a_moment_is_retried(folder, kid, monkeypatch):
    replace, refusals = os.replace, [PermissionError(13, "in use")] * 2

    def held(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    assert names_in(backups.take(folder).backup.path) == ["Maja"]


def test_restoring_keeps_what_it_replaces_and_reaches_open_programs(workspace, other, folder, kid):
    backup = backups.take(folder).backup
    roster.rename(workspace, CHARACTER, kid, "Olle")
    assert other.character(kid).name == "Olle"
    recovery.restore(folder, backup)
    workspace.start_over()
    other.poll()
    assert (workspace.character(kid).name, other.character(kid).name, workspace.undo()) == (
        "Maja",
        "Maja",
        "",
    )
    safety = backup_files.listed(folder)[0]
    assert (safety.reason, names_in(safety.path)) == ("restore", ["Olle"])


def test_a_write_that_slips_in_during_a_restore_stops_it(workspace, folder, kid, monkeypatch):
    backup, take = backups.take(folder).backup, backups.take

    def then_write(*given, **named):
        take(*given, **named)
        add(workspace, "loop", "Olle")

    monkeypatch.setattr(backups, "take", then_write)
    with pytest.raises(Unavailable, match="Another program is writing"):
        recovery.restore(folder, backup)
    assert names_in(workspace.library.path) == ["Maja", "Olle"]


@pytest.mark.parametrize("harm", ["page", "gone", "newer"])
def test_a_bad_backup_is_not_restored(workspace, folder, kid, harm):
    backup = backups.take(folder).backup
    if harm == "page":
        spoil_page(backup.path, "characters")
    elif harm == "gone":
        backup.path.unlink()
    else:
        connection = sqlite3.connect(backup.path)
        connection.execute("PRAGMA user_version = 99")
        connection.close()
    before = files(folder)
    with pytest.raises(Refusal, match="Nothing was restored"):
        recovery.restore(folder, backup)
    assert files(folder) == before


def test_a_failure_at_any_step_of_a_restore_leaves_the_library_as_it_was(workspace, folder, kid):
    backup = backups.take(folder).backup
    add(workspace, "loop", "Olle")
    before = dump(workspace.library.path)
    for fault in failing_at_each_step():
        try:
            with fault:
                recovery.restore(folder, backup)
        except Refusal:
            assert dump(workspace.library.path) == before
            assert list(folder.rglob("*.part*")) == []
        else:
            assert dump(workspace.library.path) == dump(backup.path)
            recovery.restore(folder, backup_files.listed(folder)[0])
            assert dump(workspace.library.path) == before


def test_an_edit_that_could_not_be_saved_survives_a_restore(workspace, folder, kid):
    backup = backups.take(folder).backup
    roster.rename(workspace, CHARACTER, kid, "Olle")
    with locked(workspace.library.path):
        type_in(workspace, kid, "player", "Sam")
    recovery.restore(folder, backup)
    workspace.start_over()
    with reopened(workspace) as again:
        assert workspace.character(kid) == again.character(kid)
        assert (again.character(kid).name, again.character(kid).player) == ("Maja", "Sam")
