"""The tables, the marks that tell a library from another file, and the steps between versions."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

APPLICATION_ID = 0x43415254  # "CART"
VERSION = 1
# Each brings a library of that version to the next one, inside a transaction that it must not end.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}

TABLE_OF = {"character": "characters", "campaign": "campaigns", "entry": "entries"}

TABLES = """
CREATE TABLE characters (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, folded TEXT NOT NULL,
    campaign TEXT, deleted REAL, updated REAL NOT NULL, body TEXT NOT NULL
);
CREATE INDEX characters_listed ON characters (campaign, deleted, folded, id, game, name);
CREATE TABLE campaigns (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, folded TEXT NOT NULL,
    campaign TEXT, deleted REAL, updated REAL NOT NULL, body TEXT NOT NULL
);
CREATE TABLE entries (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, campaign TEXT, character TEXT,
    at REAL NOT NULL, body TEXT NOT NULL
);
CREATE INDEX entries_by_campaign ON entries (campaign, at, id);
CREATE INDEX entries_by_character ON entries (character, at, id);
CREATE TABLE portraits (id TEXT PRIMARY KEY, image BLOB NOT NULL);
CREATE TABLE history (
    id INTEGER PRIMARY KEY, character TEXT NOT NULL, game TEXT NOT NULL, at REAL NOT NULL,
    since REAL NOT NULL, cause TEXT NOT NULL, burst TEXT NOT NULL, pinned INTEGER NOT NULL,
    portrait TEXT NOT NULL, body BLOB NOT NULL
);
CREATE INDEX history_by_character ON history (character, id, at, pinned);
-- Drawn afresh by each write, so that a backup can be told from the library without comparing them.
CREATE TABLE revision (token TEXT NOT NULL);
INSERT INTO revision VALUES ('');
"""


def open_file(path: Path, patience: float = 5.0, mode: str = "rw") -> sqlite3.Connection:
    """Waits up to `patience` seconds whenever the file is locked. Only mode "rwc" creates it."""
    path = path.absolute()
    # An empty authority keeps a Windows network path (//server/share) valid as a URI.
    address = "file:////" + path.as_uri()[7:] if path.drive.startswith("\\\\") else path.as_uri()
    connection = sqlite3.connect(f"{address}?mode={mode}", uri=True, timeout=patience, isolation_level=None)
    # Damaged bytes then spoil one name, not a whole query. Bodies are read as bytes, and stay strict.
    connection.text_factory = lambda stored: stored.decode(errors="replace")
    return connection


def version_of(connection: sqlite3.Connection) -> int:
    """0 for a database that is not a library."""
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    return int(connection.execute("PRAGMA user_version").fetchone()[0]) if ours else 0


def revision_of(connection: sqlite3.Connection) -> str:
    """Empty until the first write."""
    return str(connection.execute("SELECT max(token) FROM revision").fetchone()[0])


def is_intact(connection: sqlite3.Connection) -> bool:
    """Reads the whole file: too slow for start-up."""
    return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
