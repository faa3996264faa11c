"""The full-text index. It changes in the same transaction as the documents."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from itertools import takewhile

from core.games import Games
from core.model.changes import Key
from core.model.documents import LAST_MOMENT, Document, KindName
from core.model.errors import Refusal
from core.model.kinds import ENTRY, KINDS, EditedKind, is_edited
from core.storage.codec import AMONG, as_json, decode
from core.storage.schema import RULE_VERSIONS

# The log has a table of its own, so that a word in every entry does not slow the search of pages.
_DOCUMENTS, _ENTRIES = "document_words", "entry_words"
_BINNED = " UNION ALL ".join(
    f"SELECT id FROM {table} WHERE deleted IS NOT NULL" for table in ("campaigns", "characters")
)
# A row's number is its hour, then a count in so many bits. A search can thus start from the newest entries.
_COUNT_BITS = 32
_HOUR = 3600


def _hour_of(moment: float) -> int:
    return int(min(moment, LAST_MOMENT) // _HOUR)


def _last_number(connection: sqlite3.Connection, hour: int) -> int:
    start, end = hour << _COUNT_BITS, (hour + 1) << _COUNT_BITS
    (last,) = connection.execute("SELECT max(number) FROM searched WHERE number < ?", (end,)).fetchone()
    return max(start, int(last or 0))


def add(
    games: Games, connection: sqlite3.Connection, kind: KindName, documents: Mapping[str, Document]
) -> None:
    """Indexes documents of one kind, given by id. None may be in the index already."""
    from core.storage.search_words import document_words, entry_words  # Start-up does without it.

    last_numbers: dict[int, int] = {}
    places, words = [], []
    for document_id, document in documents.items():
        if ENTRY.holds(document):
            text, place = entry_words(games, document), (document.campaign, document.character, document.at)
        else:
            assert is_edited(document)
            text, place = document_words(document), (None, None, 0)
        hour = _hour_of(place[2])
        number = last_numbers[hour] = (last_numbers.get(hour) or _last_number(connection, hour)) + 1
        words.append((number, text))
        places.append((number, kind, document_id, *place))
    # FTS5 is quick only when its rows come together, and in rising order.
    connection.executemany("INSERT INTO searched VALUES (?, ?, ?, ?, ?, ?)", sorted(places))
    connection.executemany(f"INSERT INTO {_table_of(kind)} (rowid, words) VALUES (?, ?)", sorted(words))


def _table_of(kind: KindName) -> str:
    return _ENTRIES if kind == ENTRY.name else _DOCUMENTS


def remove(connection: sqlite3.Connection, kind: KindName, ids: list[str]) -> None:
    query = f"SELECT number FROM searched WHERE kind = ? AND id {AMONG} ORDER BY +number"
    numbers = connection.execute(query, (kind, as_json(ids))).fetchall()
    connection.executemany("DELETE FROM searched WHERE number = ?", numbers)
    connection.executemany(f"DELETE FROM {_table_of(kind)} WHERE rowid = ?", numbers)


def erase(connection: sqlite3.Connection, keys: set[Key]) -> None:
    """FTS5 keeps a deleted row's words until its segments are merged, which this does at once."""
    for kind in KINDS.values():
        remove(connection, kind.name, [one for name, one in keys if name == kind.name])
    for table in (_DOCUMENTS, _ENTRIES):
        connection.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def fill(games: Games, connection: sqlite3.Connection) -> None:
    """Indexes every document anew. What cannot be read is passed over."""
    games = games.copy()
    # An index can be rebuilt before the library's format is raised.
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if "rule_versions" in tables:
        games.versions.update(connection.execute(RULE_VERSIONS))
    for kind in (one for one in KINDS.values() if one.table in tables):
        stored = connection.execute(f"SELECT id, game, CAST(body AS BLOB) FROM {kind.table}")
        while some := stored.fetchmany(5000):
            documents = {}
            for document_id, game, body in some:
                with suppress(Refusal):
                    documents[document_id] = decode(games, kind, game, body)
            remove(connection, kind.name, list(documents))
            add(games, connection, kind.name, documents)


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
    alive = f"AND (owner IS NULL OR owner NOT IN ({_BINNED}))" if kind.erased_with_owner else ""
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
