"""Libraries that are damaged, missing, older or newer."""

import time
from contextlib import closing

import pytest

from core.cli import main
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.storage import backup_files, backups, migrations, recovery, schema
from core.storage.errors import Damaged, TooNew, Unavailable, Unreadable
from core.storage.library import Library
from tests.core.storage.support import dump, failing_at_each_step, files, names_in, spoil_page, sql, type_in
from tests.helpers import add, reopened

NOON = time.mktime((2026, 3, 14, 12, 5, 0, 0, 0, -1))


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


HARMS = {
    "emptied": lambda path: path.write_bytes(b""),
    "missing": lambda path: path.unlink(),
    "garbage": lambda path: path.write_bytes(b"not a database " * 500),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "definitions": lambda path: path.write_bytes(
        path.read_bytes().replace(b"CREATE TABLE", b"CREATE T\xff\xfeLE")
    ),
    "foreign": foreign,
}


@pytest.fixture
def path(workspace):
    add(workspace, "loop", "Maja")
    workspace.library.close()
    return workspace.library.path


@pytest.fixture
def backup(path, folder):
    return backups.take(folder, clock=lambda: NOON).backup


@pytest.mark.parametrize("harm", HARMS)
def test_damage_is_refused_untouched_then_set_aside(path, folder, backup, harm, capsys):
    spoil_page(backups.take(folder).backup.path, "characters")
    HARMS[harm](path)
    before = files(folder)
    with pytest.raises(Damaged, match="newest good backup is from 2026-03-14 at 12:05") as raised:
        Library(folder)
    assert main(["--data-dir", str(folder), "--lang", "en", "list"]) == 2
    assert capsys.readouterr().err == f"cartable-cli: {raised.value}\n"
    assert (files(folder), raised.value.backup) == (before, backup)

    wreck = path.read_bytes() if path.exists() else None
    aside = recovery.swap_in(folder, recovery.stage(folder, backup))
    assert (aside and (aside / "library.db").read_bytes()) == wreck
    with closing(Library(folder)) as library:
        assert [header.name for header in library.owned(CHARACTER, None)] == ["Maja"]


def test_the_journal_is_set_aside_with_its_library(path, folder):
    path.write_bytes(b"")
    (folder / "library.db-journal").write_bytes(b"pages")
    with pytest.raises(Damaged, match="no good backup"):
        Library(folder)
    aside = recovery.swap_in(folder, recovery.stage(folder, None))
    assert {name.name: data for name, data in files(aside).items()} == {
        "library.db": b"",
        "library.db-journal": b"pages",
    }
    assert names_in(path) == []
    path.write_bytes(b"again")
    assert recovery.swap_in(folder, recovery.stage(folder, None)) != aside


def test_a_failure_at_any_step_of_a_recovery_loses_nothing(path, folder, backup):
    path.write_bytes(b"wreck")
    (folder / "library.db-journal").write_bytes(b"pages")
    before = files(folder)
    for fault in failing_at_each_step():
        try:
            with fault:
                aside = recovery.swap_in(folder, recovery.stage(folder, backup))
        except Refusal:
            assert files(folder) == before
        else:
            assert names_in(path) == ["Maja"]
            path.unlink()
            for name in ("library.db", "library.db-journal"):
                (aside / name).rename(folder / name)
    assert files(folder) == before


def test_an_edit_made_as_the_library_breaks_reaches_the_restored_one(workspace, path, folder, backup):
    kid = workspace.character(workspace.search()[0].id).id
    workspace.library.close()
    path.write_bytes(b"")
    type_in(workspace, kid, "player", "Sam")
    assert (workspace.saved, type(workspace.problem), path.read_bytes()) == (False, Damaged, b"")
    recovery.swap_in(folder, recovery.stage(folder, backup))
    workspace.start_over()
    with reopened(workspace) as again:
        assert again.character(kid).player == "Sam"


def test_bytes_damaged_inside_one_character_spoil_only_that_one(workspace, path):
    olle = add(workspace, "loop", "Olle")
    workspace.library.close()
    path.write_bytes(path.read_bytes().replace(b"Maja", b"Ma\xff\xfe"))
    with reopened(workspace) as again:
        maja, _ = again.members(None)
        with pytest.raises(Unreadable, match="Ma��"):
            again.character(maja.id)
        assert again.character(olle).name == "Olle"


def test_a_library_from_a_newer_version_is_refused_untouched(path, folder, backup):
    sql(path, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = files(folder)
    for attempt in (Library, backups.take, lambda _: recovery.restore(folder, backup)):
        with pytest.raises(TooNew, match="newer Cartable"):
            attempt(folder)
    assert files(folder) == before


def test_a_library_migrated_by_a_newer_version_while_open_is_not_written(workspace, path):
    kid = workspace.character(workspace.search()[0].id).id
    sql(path, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = path.read_bytes()
    type_in(workspace, kid, "player", "Sam")
    assert (workspace.saved, type(workspace.problem), path.read_bytes()) == (False, TooNew, before)


@pytest.fixture
def two_releases_later(backup, monkeypatch):
    version = schema.VERSION
    monkeypatch.setattr(schema, "VERSION", version + 2)
    steps = {
        version: lambda connection: connection.execute("CREATE TABLE tags (name)"),
        version + 1: lambda connection: connection.execute("INSERT INTO tags SELECT name FROM characters"),
    }
    monkeypatch.setattr(migrations, "MIGRATIONS", steps)


def test_a_migration_runs_once_after_a_backup(path, folder, backup, two_releases_later):
    before = dump(path)
    for _ in range(2):
        Library(folder).close()
    assert (sql(path, "SELECT * FROM tags"), sql(path, "PRAGMA user_version")) == (
        [("Maja",)],
        [(schema.VERSION,)],
    )
    safety, _ = backup_files.listed(folder)
    assert (safety.reason, dump(safety.path)) == ("migration", before)

    recovery.restore(folder, backup)
    Library(folder).close()
    assert sql(path, "SELECT * FROM tags") == [("Maja",)]


def test_a_migration_is_whole_or_not_at_all(path, folder, two_releases_later):
    before = path.read_bytes()
    for fault in failing_at_each_step():
        path.write_bytes(before)
        for old in backup_files.listed(folder):
            old.path.unlink()
        try:
            with fault:
                Library(folder).close()
        except Unavailable:
            if path.read_bytes() == before:
                continue
        assert sql(path, "SELECT * FROM tags") == [("Maja",)]
        assert [one.reason for one in backup_files.listed(folder)] == ["migration"]
