"""Opens a library, and first brings one of an older format up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from core.storage import schema
from core.storage.opening import checked_version, connect_as_it_is, renew_revision

# Written out, not derived from the schema: a step must give the same tables in every later release.
_TO_FORMAT_2 = """
ALTER TABLE characters RENAME COLUMN campaign TO owner;
ALTER TABLE campaigns RENAME COLUMN campaign TO owner;
CREATE INDEX campaigns_listed ON campaigns (owner, deleted, folded, id, game, name);
CREATE TABLE pages (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, folded TEXT NOT NULL,
    owner TEXT, deleted REAL, updated REAL NOT NULL, body TEXT NOT NULL
);
CREATE INDEX pages_listed ON pages (owner, deleted, folded, id, game, name);
ALTER TABLE portraits RENAME TO pictures;
ALTER TABLE history RENAME COLUMN character TO document;
ALTER TABLE history RENAME COLUMN portrait TO picture;
ALTER TABLE history ADD COLUMN kind TEXT NOT NULL DEFAULT 'character';
DROP INDEX history_by_character;
CREATE INDEX history_by_document ON history (document, kind, id, at, pinned)
"""


def _to_format_2(connection: sqlite3.Connection) -> None:
    # Not `executescript`, which would end the transaction.
    for statement in _TO_FORMAT_2.split(";"):
        connection.execute(statement)


# Each brings a library of that version to the next one, inside a transaction that it must not end.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2}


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


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """All the steps or none, and none without a backup."""
    from core.storage import backups  # Only an old library needs it.

    with connection:
        # Held from before the backup, so that nothing is written between the two.
        connection.execute("BEGIN IMMEDIATE")
        steps = range(checked_version(connection, path), schema.VERSION)
        if steps:
            backups.take(path.parent, "migration")
            for version in steps:
                MIGRATIONS[version](connection)
            connection.execute(f"PRAGMA user_version = {schema.VERSION}")
            renew_revision(connection)
