"""The tables, and how a library file is created and recognised."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from core.library.problems import Damaged, TooNew

APPLICATION_ID = 0x43415254  # "CART"
VERSION = 1

_TABLES = """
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
"""


def create(path: Path) -> None:
    """Built under another name, so that a file of this name is a whole library or a damaged one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.new")
    try:
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
                f"{_TABLES} COMMIT;"
            )
        try:
            # Unlike a rename, a link cannot replace a library that another process has just made.
            os.link(draft, path)
        except OSError:
            if not path.exists():
                draft.rename(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def connect(path: Path, patience: float) -> sqlite3.Connection:
    """Opens an existing library, waiting up to `patience` seconds whenever it is locked."""
    # An empty authority keeps a Windows network path (//server/share) valid as a URI.
    address = "file:////" + path.as_uri()[7:] if path.drive.startswith("\\\\") else path.as_uri()
    connection = sqlite3.connect(f"{address}?mode=rw", uri=True, timeout=patience, isolation_level=None)
    try:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Damaged(path)
        if connection.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise TooNew(path)
    except BaseException:
        connection.close()
        raise
    # Damaged bytes then make one document unreadable, not a whole query.
    connection.text_factory = lambda stored: stored.decode(errors="surrogateescape")
    return connection
