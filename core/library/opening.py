"""Creates a library file, recognises one, and brings an old one up to date."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from core.library import schema
from core.library.location import journal_of
from core.library.problems import Damaged, TooNew


def draft_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.{os.urandom(4).hex()}.part")


def discard(draft: Path) -> None:
    for path in (draft, journal_of(draft)):
        with suppress(OSError):
            path.unlink()


def build_empty(draft: Path) -> None:
    with closing(schema.open_file(draft, mode="rwc")) as connection:
        connection.executescript(
            f"BEGIN; PRAGMA application_id = {schema.APPLICATION_ID};"
            f"PRAGMA user_version = {schema.VERSION}; {schema.TABLES} COMMIT;"
        )


def create_if_new(path: Path) -> None:
    """Built under another name, so that a file of this name is a whole library or a damaged one."""
    if path.exists():
        return
    from core.library import shelf  # Only a first start needs it.

    # Asked again last: another process may have made the library, and be writing to it, by now.
    if (shelf.listed(path.parent) or journal_of(path).exists()) and not path.exists():
        raise Damaged(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_beside(path)
    try:
        build_empty(draft)
        try:
            # Neither can replace a library that another process has just made, as a POSIX rename would.
            (os.rename if os.name == "nt" else os.link)(draft, path)
        except OSError:
            if not path.exists():
                draft.rename(path)
    finally:
        discard(draft)


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    version = schema.version_of(connection)
    if version < 1:
        raise Damaged(path)
    if version > schema.VERSION:
        raise TooNew(path)
    return version


def connect_as_it_is(path: Path, patience: float = 5.0) -> sqlite3.Connection:
    """Opens a library of this version or an older one."""
    # SQLite would take an emptied file for a new database, and delete its journal.
    if path.stat().st_size == 0:
        raise Damaged(path)
    connection = schema.open_file(path, patience)
    try:
        checked_version(connection, path)
        # A long write then lets other programs read until it commits.
        connection.execute("PRAGMA cache_spill = OFF")
    except BaseException:
        connection.close()
        raise
    return connection


def connect(path: Path, patience: float) -> sqlite3.Connection:
    connection = connect_as_it_is(path, patience)
    try:
        if schema.version_of(connection) < schema.VERSION:
            _migrate(connection, path)
        # Reads the definitions of the tables, where damage would otherwise show only later.
        schema.revision_of(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def renew_revision(connection: sqlite3.Connection) -> None:
    connection.execute("UPDATE revision SET token = ?", (os.urandom(8).hex(),))


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """All the steps or none, and none without a backup."""
    from core.library import backups  # It opens libraries too.

    with connection:
        # Held from before the backup, so that nothing is written between the two.
        connection.execute("BEGIN IMMEDIATE")
        steps = range(checked_version(connection, path), schema.VERSION)
        if steps:
            backups.take(path.parent, "migration")
            for version in steps:
                schema.MIGRATIONS[version](connection)
            connection.execute(f"PRAGMA user_version = {schema.VERSION}")
            renew_revision(connection)
