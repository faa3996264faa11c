"""Opens a library, and first brings one of an older format up to date."""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from core.games import Games
from core.model.text import fold
from core.storage import schema, search_index
from core.storage.errors import Unavailable, is_unwritable
from core.storage.opening import checked_version, connect_as_it_is, renew_revision

# Written out, not derived from the schema: a step must give the same tables in every later release.
_TO_FORMAT_2 = """
ALTER TABLE characters RENAME COLUMN campaign TO owner;
ALTER TABLE campaigns RENAME COLUMN campaign TO owner;
CREATE INDEX campaigns_listed ON campaigns (owner, deleted, folded, id, game, name);
CREATE TABLE pages (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, folded TEXT NOT NULL,
    owner TEXT, deleted REAL, updated REAL NOT NULL, body TEXT NOT NULL,
    listing TEXT AS (iif(json_valid(body), json_extract(
        body, '$.id', '$.name', '$.category', '$.chapter', '$.position', '$.known', '$.finished'
    ), NULL)) STORED
);
CREATE INDEX pages_filed ON pages (owner, deleted, listing);
CREATE INDEX pages_listed ON pages (owner, deleted, folded, id, game, name);
CREATE TABLE shared (
    kind TEXT NOT NULL, document TEXT NOT NULL, part TEXT NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL,
    UNIQUE (kind, document, part, id)
);
CREATE TABLE searched (
    number INTEGER PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL, campaign TEXT, character TEXT,
    at REAL NOT NULL, UNIQUE (id, kind)
);
CREATE VIRTUAL TABLE document_words USING fts5(words, tokenize = ascii, detail = none, columnsize = 0);
CREATE VIRTUAL TABLE entry_words USING fts5(words, tokenize = ascii, detail = none, columnsize = 0);
ALTER TABLE portraits RENAME TO pictures;
ALTER TABLE history RENAME COLUMN character TO document;
ALTER TABLE history RENAME COLUMN portrait TO picture;
ALTER TABLE history ADD COLUMN kind TEXT NOT NULL DEFAULT 'character';
DROP INDEX history_by_character;
CREATE INDEX history_by_document ON history (document, kind, id, at, pinned)
"""
_TO_FORMAT_3 = """
CREATE TABLE rulebooks (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, folded TEXT NOT NULL,
    owner TEXT, deleted REAL, updated REAL NOT NULL, body TEXT NOT NULL
);
CREATE INDEX rulebooks_listed ON rulebooks (owner, deleted, folded, id, game, name);
CREATE TABLE folder_links (
    campaign TEXT NOT NULL, character TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (campaign, character)
);
CREATE TABLE rule_versions (id TEXT PRIMARY KEY, body BLOB NOT NULL)
"""


def _to_format_2(connection: sqlite3.Connection) -> None:
    # Not `executescript`, which would end the transaction.
    for statement in _TO_FORMAT_2.split(";"):
        connection.execute(statement)


def _to_format_3(connection: sqlite3.Connection) -> None:
    """Adds the rulebooks. Its other documents have more keys, which an older release would refuse."""
    for statement in _TO_FORMAT_3.split(";"):
        connection.execute(statement)
    connection.execute(
        f"CREATE INDEX IF NOT EXISTS entries_waiting ON entries (campaign, id) WHERE {schema.IS_WAITING}"
    )
    # Folding now drops invisible characters.
    for table in ("characters", "campaigns", "pages"):
        for number, name, folded in connection.execute(f"SELECT rowid, name, folded FROM {table}").fetchall():
            if (refolded := fold(str(name))) != folded:
                connection.execute(f"UPDATE {table} SET folded = ? WHERE rowid = ?", (refolded, number))
    _notes_as_markdown(connection)


def _notes_as_markdown(connection: sqlite3.Connection) -> None:
    """Those of each campaign, and of each of its versions. A damaged row stays as it is."""
    from core.model.markdown.campaign_notes import from_plain_text

    def converted(body: bytes) -> bytes:
        fields = msgspec.json.decode(body)
        return msgspec.json.encode(fields | {"notes": from_plain_text(fields["notes"])})

    damage = (msgspec.DecodeError, zlib.error, ValueError, KeyError, TypeError)
    for number, body in connection.execute("SELECT rowid, CAST(body AS BLOB) FROM campaigns").fetchall():
        with suppress(*damage):
            body = converted(body).decode()
            connection.execute("UPDATE campaigns SET body = ? WHERE rowid = ?", (body, number))
    for number, body in connection.execute("SELECT id, body FROM history WHERE kind = 'campaign'").fetchall():
        with suppress(*damage):
            body = zlib.compress(converted(zlib.decompress(body)), 1)
            connection.execute("UPDATE history SET body = ? WHERE id = ?", (body, number))


# Each brings a library of that version to the next one, inside a transaction that it must not end.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2, 2: _to_format_3}


def connect(games: Games, path: Path, patience: float) -> sqlite3.Connection:
    connection = connect_as_it_is(path, patience)
    try:
        if schema.version_of(connection) < schema.VERSION:
            connection = _up_to_date(games, connection, path)
        # Reads the definitions of the tables, where damage would otherwise show only later.
        schema.revision_of(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _up_to_date(games: Games, connection: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """A file that cannot be written is read through a migrated copy in memory, which refuses writes."""
    try:
        _migrate(games, connection, path)
    except (sqlite3.Error, Unavailable) as error:
        if not is_unwritable(error.__cause__ or error):
            raise
        with closing(connection):
            return _migrated_copy(games, connection)
    return connection


def _migrated_copy(games: Games, connection: sqlite3.Connection) -> sqlite3.Connection:
    from core.storage import backups, index_repair

    copy = sqlite3.connect(":memory:", isolation_level=None)
    copy.text_factory = connection.text_factory
    backups.copy(connection, copy)
    index_repair.check(games, copy)
    run_steps(games, copy)
    copy.execute("PRAGMA query_only = ON")
    return copy


def run_steps(games: Games, connection: sqlite3.Connection) -> None:
    for version in range(schema.version_of(connection), schema.VERSION):
        MIGRATIONS[version](connection)
    # Last, because it reads the documents as today's types.
    search_index.fill(games, connection)
    connection.execute(f"PRAGMA user_version = {schema.VERSION}")


def _migrate(games: Games, connection: sqlite3.Connection, path: Path) -> None:
    """All the steps or none, and none without a backup."""
    from core.storage import backups, index_repair  # Only an old library needs them.

    # Damage elsewhere is refused by the backup.
    index_repair.check(games, connection)
    with connection:
        # Held from before the backup, so that nothing is written between the two.
        connection.execute("BEGIN IMMEDIATE")
        if checked_version(connection, path) < schema.VERSION:
            # First, so that a file that cannot be written is not backed up at each attempt.
            renew_revision(connection)
            backups.take(path.parent, "migration", games=games)
            run_steps(games, connection)
