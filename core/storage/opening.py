"""Creates a library file, and recognises one."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from core.storage import drafts, schema
from core.storage.errors import Damaged, TooNew
from core.storage.location import BACKUP_FOLDER, journal_of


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
    from core.storage import backup_files  # Only a first start needs it.

    # Asked again last: another process may have made the library, and be writing to it, by now.
    if (backup_files.listed(path.parent) or journal_of(path).exists()) and not path.exists():
        raise Damaged(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafts.temporary(path.parent) as draft:
        build_empty(draft)
        try:
            # Neither can replace a library that another process has just made, as a POSIX rename would.
            (os.rename if os.name == "nt" else os.link)(draft, path)
        except OSError:
            if not path.exists():
                draft.rename(path)


def checked_version(connection: sqlite3.Connection, path: Path) -> int:
    version = schema.version_of(connection)
    if version < 1:
        raise Damaged(path)
    if version > schema.VERSION:
        raise TooNew(path)
    return version


def connect_as_it_is(path: Path, patience: float = 5.0) -> sqlite3.Connection:
    """Opens a library of this version or an older one, and clears the drafts that killed programs left."""
    for folder in (path.parent, path.parent / BACKUP_FOLDER):
        drafts.remove_abandoned(folder)
    # SQLite would take an emptied file for a new database, and delete its journal.
    if not path.exists() or path.stat().st_size == 0:
        raise Damaged(path)
    connection = schema.open_file(path, patience)
    try:
        checked_version(connection, path)
        # Other programs can read during a write, until it commits or outgrows this much memory (80 MB).
        connection.execute("PRAGMA cache_spill = 20000")
        # What is erased for good is overwritten, and does not linger in the file's free pages.
        connection.execute("PRAGMA secure_delete = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def renew_revision(connection: sqlite3.Connection) -> None:
    connection.execute("UPDATE revision SET token = ?", (os.urandom(8).hex(),))
