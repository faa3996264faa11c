"""Finds damage in the search index, and makes the index again from the documents."""

import sqlite3
from typing import Literal

from core.games import Games
from core.model.kinds import ENTRY, KINDS
from core.storage import schema, search_index
from core.storage.errors import is_unwritable, sqlite_code

# A damaged length can make SQLite ask for more memory than there is.
_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_NOT_DAMAGE = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_IOERR)
_WORDS = "SELECT rowid FROM document_words UNION ALL SELECT rowid FROM entry_words"
_DOCUMENTS = " UNION ALL ".join(
    f"SELECT '{kind.name}', id, {'campaign, character, at' if kind is ENTRY else 'NULL, NULL, 0'} "
    f"FROM {kind.table}"
    for kind in KINDS.values()
)
# Each finds no row in a sound index.
_MISMATCHES = (
    f"SELECT number FROM searched EXCEPT SELECT * FROM ({_WORDS})",
    f"{_WORDS} EXCEPT SELECT number FROM searched",
    f"SELECT kind, id, campaign, character, at FROM searched EXCEPT SELECT * FROM ({_DOCUMENTS})",
)


def may_be_damage(error: BaseException) -> bool:
    """Whether damage could explain the error. A damaged index gives errors of many kinds."""
    return isinstance(error, _ERRORS) and not (sqlite_code(error) in _NOT_DAMAGE or is_unwritable(error))


def _is_sound(connection: sqlite3.Connection) -> bool:
    try:
        if not schema.is_intact(connection):
            return False
        for table in ("document_words", "entry_words"):
            connection.execute(f"INSERT INTO {table} ({table}) VALUES ('integrity-check')")
        return not any(connection.execute(f"{query} LIMIT 1").fetchall() for query in _MISMATCHES)
    except _ERRORS as error:
        if may_be_damage(error):
            return False
        raise


def rebuild(games: Games, connection: sqlite3.Connection) -> bool:
    """Makes the index again. Returns False, with nothing changed, if anything else is damaged."""
    if schema.version_of(connection) < schema.FIRST_WITH_INDEX or not schema.is_intact_but_for_index(
        connection
    ):
        return False
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # DROP TABLE would have to read the damaged pages. Unlisted, they are left for VACUUM to discard.
        connection.execute("PRAGMA writable_schema = ON")
        try:
            connection.execute(f"DELETE FROM sqlite_master WHERE {schema.IS_OF_INDEX}")
        finally:
            connection.execute("PRAGMA writable_schema = RESET")
        for statement in schema.INDEX_TABLES.split(";"):
            connection.execute(statement)
        search_index.fill(games, connection)
    connection.execute("VACUUM")
    return True


def check(games: Games, connection: sqlite3.Connection) -> Literal["sound", "rebuilt", "damaged"]:
    """Reads the whole library, and rebuilds its index if that alone is damaged."""
    if schema.version_of(connection) < schema.FIRST_WITH_INDEX:
        return "sound" if schema.is_intact(connection) else "damaged"
    if _is_sound(connection):
        return "sound"
    return "rebuilt" if rebuild(games, connection) and schema.is_intact(connection) else "damaged"
