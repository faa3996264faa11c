"""The tables of the current format, and the marks that tell a library from another file."""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from core.model.kinds import EDITED_KINDS

APPLICATION_ID = 0x43415254  # "CART"
VERSION = 3
FIRST_WITH_INDEX = 2
REVISION = "SELECT max(token) FROM revision"
RULE_VERSIONS = "SELECT id, CAST(body AS BLOB) FROM rule_versions"
# Of an entry with waiting patches. SQLite uses the index only for a query that repeats this very test.
IS_WAITING = """(body GLOB '*waiting_costs":[[]{*' OR body GLOB '*waiting_effects":[[]{*')"""

# Every kind that users edit has these columns. `folded` is the name without case or accents.
_EDITED = """
CREATE TABLE {table} (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL, folded TEXT NOT NULL,
    owner TEXT, deleted REAL, updated REAL NOT NULL, body TEXT NOT NULL{more}
);
CREATE INDEX {table}_listed ON {table} (owner, deleted, folded, id, game, name);
"""
# A page's `ListedPage`, as a JSON array. SQLite keeps it in step with the body.
_MORE_COLUMNS = {
    "pages": """,
    listing TEXT AS (iif(json_valid(body), json_extract(
        body, '$.id', '$.name', '$.category', '$.chapter', '$.position', '$.known', '$.finished'
    ), NULL)) STORED"""
}
_OTHERS = f"""
CREATE INDEX pages_filed ON pages (owner, deleted, listing);
CREATE TABLE entries (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, campaign TEXT, character TEXT,
    at REAL NOT NULL, body TEXT NOT NULL
);
CREATE INDEX entries_by_campaign ON entries (campaign, at, id);
CREATE INDEX entries_by_character ON entries (character, at, id);
CREATE INDEX entries_waiting ON entries (campaign, id) WHERE {IS_WAITING};
CREATE TABLE pictures (id TEXT PRIMARY KEY, image BLOB NOT NULL);
CREATE TABLE history (
    id INTEGER PRIMARY KEY, document TEXT NOT NULL, game TEXT NOT NULL, at REAL NOT NULL,
    since REAL NOT NULL, cause TEXT NOT NULL, burst TEXT NOT NULL, pinned INTEGER NOT NULL,
    picture TEXT NOT NULL, body BLOB NOT NULL, kind TEXT NOT NULL DEFAULT 'character'
);
CREATE INDEX history_by_document ON history (document, kind, id, at, pinned);
-- The versions that went out or came in through a file.
CREATE TABLE shared (
    kind TEXT NOT NULL, document TEXT NOT NULL, part TEXT NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL,
    UNIQUE (kind, document, part, id)
);
-- The invitations to a shared folder, given or taken.
CREATE TABLE folder_links (
    campaign TEXT NOT NULL, character TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (campaign, character)
);
-- Each version of a rulebook that a log entry was played by, under its digest.
CREATE TABLE rule_versions (id TEXT PRIMARY KEY, body BLOB NOT NULL);
-- Drawn afresh by each write, so that a backup can be told from the library without comparing them.
CREATE TABLE revision (token TEXT NOT NULL);
INSERT INTO revision VALUES ('');
"""
# The search index. A document's `number` is the rowid of its words.
INDEX_TABLES = """
CREATE TABLE searched (
    number INTEGER PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL, campaign TEXT, character TEXT,
    at REAL NOT NULL, UNIQUE (id, kind)
);
CREATE VIRTUAL TABLE document_words USING fts5(words, tokenize = ascii, detail = none, columnsize = 0);
CREATE VIRTUAL TABLE entry_words USING fts5(words, tokenize = ascii, detail = none, columnsize = 0);
"""
# A test on `sqlite_master`. FTS5 keeps each of its tables in several others, named after it.
IS_OF_INDEX = "(tbl_name = 'searched' OR tbl_name GLOB '*_words*')"
TABLES = (
    "".join(
        _EDITED.format(table=kind.table, more=_MORE_COLUMNS.get(kind.table, ""))
        for kind in EDITED_KINDS.values()
    )
    + _OTHERS
    + INDEX_TABLES
)


def open_file(path: Path, patience: float = 5.0, mode: str = "rw") -> sqlite3.Connection:
    """Waits up to `patience` seconds whenever the file is locked. Only mode "rwc" creates it."""
    path = path.absolute()
    # An empty authority keeps a Windows network path (//server/share) valid as a URI.
    address = "file:////" + path.as_uri()[7:] if path.drive.startswith("\\\\") else path.as_uri()
    connection = sqlite3.connect(f"{address}?mode={mode}", uri=True, timeout=patience, isolation_level=None)
    # Damaged bytes then spoil one name, not a whole query. Bodies are read as bytes, and stay strict.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    if mode != "ro":
        try:
            # With a rollback journal, a commit outlives a power cut only if the journal's removal is synced.
            connection.execute("PRAGMA synchronous = EXTRA")
            # On macOS, a plain fsync leaves the data in the drive's cache.
            connection.execute("PRAGMA fullfsync = ON")
            # In KiB, a fifth of the usual: the system caches the file too, and what is read is kept decoded.
            connection.execute("PRAGMA cache_size = -400")
        except BaseException:
            connection.close()
            raise
    return connection


def application_id_in(path: Path) -> int | None:
    """From the file's header, which may be all that is left of it. None for a file that is not SQLite's."""
    with path.open("rb") as file:
        header = file.read(72)
    return int.from_bytes(header[68:]) if header.startswith(b"SQLite format 3\0") else None


def version_of(connection: sqlite3.Connection) -> int:
    """0 for a database that is not a library."""
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    return int(connection.execute("PRAGMA user_version").fetchone()[0]) if ours else 0


def revision_of(connection: sqlite3.Connection) -> str:
    """Empty until the first write."""
    return str(connection.execute(REVISION).fetchone()[0])


def is_intact(connection: sqlite3.Connection) -> bool:
    """Reads the whole file: too slow for start-up."""
    return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def is_intact_but_for_index(connection: sqlite3.Connection) -> bool:
    """Checks all but the search index, which can be made again from the rest."""
    tables = connection.execute(f"SELECT name FROM sqlite_master WHERE type = 'table' AND NOT {IS_OF_INDEX}")
    # With `sqlite_master` comes the list of free pages.
    return all(
        connection.execute("SELECT * FROM pragma_integrity_check(?)", name).fetchall() == [("ok",)]
        for name in [("sqlite_master",), *tables]
    )


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT one.name, part.name FROM sqlite_master AS one, pragma_table_xinfo(one.name) AS part"
    return set(connection.execute(query))


def has_every_column(connection: sqlite3.Connection) -> bool:
    """Whether it has all the tables and columns of the current format."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(TABLES)
        return _columns(model) <= _columns(connection)
