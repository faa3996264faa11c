"""The full-text index. It changes in the same transaction as the documents."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from itertools import takewhile
from typing import NamedTuple

from core.games import Games
from core.model.changes import Key
from core.model.documents import LAST_MOMENT, Document
from core.model.errors import Refusal
from core.model.kinds import ENTRY, KINDS, EditedKind, is_edited
from core.storage.codec import decode

# The log has a table of its own, so that a word in every entry does not slow the search of pages.
_DOCUMENTS, _ENTRIES = "document_words", "entry_words"
_BINNED = " UNION ALL ".join(
    f"SELECT id FROM {table} WHERE deleted IS NOT NULL" for table in ("campaigns", "characters")
)
# A row's number is its hour, then a count in so many bits. A search can thus start from the newest entries.
_COUNT_BITS = 32
_HOUR = 3600


class IndexRow(NamedTuple):
    """What the index keeps of a document. The last three say where a log entry stands."""

    words: str
    campaign: str | None = None
    character: str | None = None
    at: float = 0


def row_of(games: Games, document: Document | None) -> IndexRow | None:
    from core.storage import search_words  # Start-up does without it.

    if ENTRY.holds(document):
        return IndexRow(
            search_words.entry_words(games, document), document.campaign, document.character, document.at
        )
    return IndexRow(search_words.document_words(document)) if is_edited(document) else None


def _hour_of(moment: float) -> int:
    return int(min(moment, LAST_MOMENT) // _HOUR)


def _last_number(connection: sqlite3.Connection, hour: int) -> int:
    start, end = hour << _COUNT_BITS, (hour + 1) << _COUNT_BITS
    (last,) = connection.execute("SELECT max(number) FROM searched WHERE number < ?", (end,)).fetchone()
    return max(start, int(last or 0))


def update(connection: sqlite3.Connection, rows: Mapping[Key, IndexRow | None]) -> None:
    """None takes a document out. FTS5 is quick only when its rows come together, and in rising order."""
    last_numbers: dict[int, int] = {}
    stale: dict[str, list[tuple[int]]] = {_DOCUMENTS: [], _ENTRIES: []}
    fresh: dict[str, list[tuple[int, str]]] = {_DOCUMENTS: [], _ENTRIES: []}
    places = []
    for key, row in rows.items():
        table = _ENTRIES if key[0] == ENTRY.name else _DOCUMENTS
        stale[table] += connection.execute("SELECT number FROM searched WHERE kind = ? AND id = ?", key)
        if row:
            hour = _hour_of(row.at)
            number = last_numbers[hour] = (last_numbers.get(hour) or _last_number(connection, hour)) + 1
            fresh[table].append((number, row.words))
            places.append((number, *key, row.campaign, row.character, row.at))
    for table, numbers in stale.items():
        connection.executemany("DELETE FROM searched WHERE number = ?", numbers)
        connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", sorted(numbers))
    connection.executemany("INSERT INTO searched VALUES (?, ?, ?, ?, ?, ?)", sorted(places))
    for table, words in fresh.items():
        connection.executemany(f"INSERT INTO {table} (rowid, words) VALUES (?, ?)", sorted(words))


def erase(connection: sqlite3.Connection, keys: set[Key]) -> None:
    """FTS5 keeps a deleted row's words until its segments are merged, which this does at once."""
    update(connection, dict.fromkeys(keys))
    for table in (_DOCUMENTS, _ENTRIES):
        connection.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def fill(games: Games, connection: sqlite3.Connection) -> None:
    """Indexes every document anew. What cannot be read is passed over."""
    for kind in KINDS.values():
        stored = connection.execute(f"SELECT id, game, CAST(body AS BLOB) FROM {kind.table}")
        while some := stored.fetchmany(5000):
            rows: dict[Key, IndexRow | None] = {}
            for document_id, game, body in some:
                with suppress(Refusal):
                    rows[kind.name, document_id] = row_of(games, decode(games, kind, game, body))
            update(connection, rows)


def _matching(table: str) -> str:
    # CROSS JOIN has SQLite start from the words.
    return f"{table} CROSS JOIN searched ON number = {table}.rowid WHERE {table} MATCH ?"


DOCUMENTS_MATCHING = f"SELECT id FROM {_matching(_DOCUMENTS)}"
"""Takes the full-text query."""
OUTSIDE_BIN = f"coalesce(campaign, character, '') NOT IN ({_BINNED})"
"""A condition for `newest_entries`."""


def documents_query(kind: EditedKind, words: int) -> str:
    """Takes the full-text query, each word, and a limit. Names that hold the most words come first."""
    in_name = " + ".join(["(instr(folded, ?) > 0)"] * words)
    alive = f"AND owner NOT IN ({_BINNED})" if kind.erased_with_owner else ""
    # The plus sign has SQLite go through the small index of names, and not fetch each document's row.
    return (
        f"SELECT id FROM {kind.table} WHERE deleted IS NULL {alive} "
        f"AND +id IN ({DOCUMENTS_MATCHING} AND kind = '{kind.name}') "
        f"ORDER BY {in_name} DESC, folded, id LIMIT ?"
    )


def newest_entries(
    connection: sqlite3.Connection,
    match: str,
    condition: tuple[str, ...],
    before: tuple[float, str],
    limit: int,
) -> list[tuple[float, str]]:
    """The time and id of the matching entries, newest first, from just before that time and id.

    `condition` is SQL over `campaign` and `character`, then its parameters. A negative limit is none.
    """
    query = (
        f"SELECT at, id FROM {_matching(_ENTRIES)} AND {_ENTRIES}.rowid < ? "
        f"AND (at, id) < (?, ?) AND {condition[0]} ORDER BY {_ENTRIES}.rowid DESC"
    )
    values = (match, (_hour_of(before[0]) + 1) << _COUNT_BITS, *before, *condition[1:])
    with closing(connection.execute(query, values)) as rows:
        found = rows.fetchmany(limit) if limit > 0 else rows.fetchall()
        if found:
            # Within an hour they come in any order, so the last hour is read to its end.
            start = _hour_of(found[-1][0]) * _HOUR
            found += takewhile(lambda row: row[0] >= start, rows)
    return sorted(found, reverse=True)[: limit if limit >= 0 else None]
