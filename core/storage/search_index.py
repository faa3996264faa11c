"""The full-text index. It changes in the same transaction as the documents."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from core.model.changes import Key
from core.model.documents import Document
from core.model.errors import Refusal
from core.model.kinds import ENTRY, KINDS, EditedKind, is_edited
from core.storage.codec import decode

# The log has a table of its own, so that a word in every entry does not slow the search of pages.
_DOCUMENTS, _ENTRIES = "document_words", "entry_words"
_BINNED = " UNION ALL ".join(
    f"SELECT id FROM {table} WHERE deleted IS NOT NULL" for table in ("campaigns", "characters")
)
# CROSS JOIN has SQLite start from the words.
_MATCHING_ENTRIES = f"{_ENTRIES} CROSS JOIN searched ON number = {_ENTRIES}.rowid WHERE {_ENTRIES} MATCH ?"


class IndexRow(NamedTuple):
    """What the index keeps of a document. The last three say where a log entry stands."""

    words: str
    campaign: str | None = None
    character: str | None = None
    at: float = 0


def row_of(document: Document | None) -> IndexRow | None:
    from core.storage import search_words  # Start-up does without it.

    if ENTRY.holds(document):
        return IndexRow(
            search_words.entry_words(document), document.campaign, document.character, document.at
        )
    return IndexRow(search_words.document_words(document)) if is_edited(document) else None


def update(connection: sqlite3.Connection, rows: Mapping[Key, IndexRow | None]) -> None:
    """None takes a document out. FTS5 is quick only when its rows come together, and in rising order."""
    (number,) = connection.execute("SELECT coalesce(max(number), 0) FROM searched").fetchone()
    stale: dict[str, list[tuple[int]]] = {_DOCUMENTS: [], _ENTRIES: []}
    fresh: dict[str, list[tuple[int, str]]] = {_DOCUMENTS: [], _ENTRIES: []}
    places = []
    for key, row in rows.items():
        table = _ENTRIES if key[0] == ENTRY.name else _DOCUMENTS
        stale[table] += connection.execute("SELECT number FROM searched WHERE kind = ? AND id = ?", key)
        if row:
            number += 1
            fresh[table].append((number, row.words))
            places.append((number, *key, row.campaign, row.character, row.at))
    for table, numbers in stale.items():
        connection.executemany("DELETE FROM searched WHERE number = ?", numbers)
        connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", sorted(numbers))
    connection.executemany("INSERT INTO searched VALUES (?, ?, ?, ?, ?, ?)", places)
    for table, words in fresh.items():
        connection.executemany(f"INSERT INTO {table} (rowid, words) VALUES (?, ?)", words)


def erase(connection: sqlite3.Connection, keys: set[Key]) -> None:
    """FTS5 keeps a deleted row's words until its segments are merged, which this does at once."""
    update(connection, dict.fromkeys(keys))
    for table in (_DOCUMENTS, _ENTRIES):
        connection.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def fill(connection: sqlite3.Connection) -> None:
    """Indexes every document anew. What cannot be read is passed over."""
    for kind in KINDS.values():
        stored = connection.execute(f"SELECT id, game, CAST(body AS BLOB) FROM {kind.table}")
        while some := stored.fetchmany(5000):
            rows: dict[Key, IndexRow | None] = {}
            for document_id, game, body in some:
                with suppress(Refusal):
                    rows[kind.name, document_id] = row_of(decode(kind, game, body))
            update(connection, rows)


def documents_query(kind: EditedKind, words: int) -> str:
    """Takes the full-text query, each word, and a limit. Names that hold the most words come first."""
    in_name = " + ".join(["(instr(folded, ?) > 0)"] * words)
    alive = f"AND owner NOT IN ({_BINNED})" if kind.erased_with_owner else ""
    # The plus sign has SQLite go through the small index of names, and not fetch each document's row.
    return (
        f"SELECT id FROM {kind.table} WHERE deleted IS NULL {alive} AND +id IN ("
        f"SELECT id FROM {_DOCUMENTS} CROSS JOIN searched ON number = {_DOCUMENTS}.rowid "
        f"WHERE {_DOCUMENTS} MATCH ? AND kind = '{kind.name}') ORDER BY {in_name} DESC, folded, id LIMIT ?"
    )


def log_query(where: str) -> str:
    """Takes the full-text query, the parameter of `where`, the time and id to start before, and a limit."""
    return (
        "SELECT at, id, game, CAST(body AS BLOB) FROM entries WHERE id IN ("
        f"SELECT id FROM {_MATCHING_ENTRIES} AND {where} AND (at, id) < (?, ?) "
        "ORDER BY at DESC, id DESC LIMIT ?) ORDER BY at DESC, id DESC"
    )


ENTRIES_QUERY = (
    f"SELECT id FROM {_MATCHING_ENTRIES} AND coalesce(campaign, character, '') NOT IN ({_BINNED}) "
    "ORDER BY at DESC LIMIT ?"
)
"""Over every log outside the bin. Takes the full-text query and a limit."""
