"""Reads all that can still be read of a log, past damaged entries and damaged pages of the file."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from core.games import Games
from core.model.collector import collector_paused
from core.model.errors import Refusal
from core.model.kinds import ENTRY
from core.model.log.entry import AnyEntry
from core.model.progress import Progress
from core.storage.codec import decode
from core.storage.errors import sqlite_code

_PROGRESS_STEP = 500


@collector_paused()
def read_log(
    games: Games, connection: sqlite3.Connection, where: str, owner: str, progress: Progress
) -> tuple[list[AnyEntry], int]:
    """The entries in no order, and how many could not be read."""
    entries: list[AnyEntry] = []
    count = 0
    for count, row in enumerate(_rows(connection, where, owner), 1):
        if count % _PROGRESS_STEP == 1:
            progress(count, 0)
        if row:
            with suppress(Refusal):
                entries.append(decode(games, ENTRY, *row))
    return entries, count - len(entries)


def _rows(connection: sqlite3.Connection, where: str, owner: str) -> Iterator[tuple[str, bytes] | None]:
    """None for one that lies on a damaged page."""
    columns = "game, CAST(body AS BLOB)"
    rows = _unless_damaged(connection, f"SELECT {columns} FROM entries WHERE {where}", owner)
    if rows is not None:
        yield from rows
        return
    try:
        listed = connection.execute(f"SELECT rowid FROM entries WHERE {where}", (owner,)).fetchall()
    except sqlite3.DatabaseError:
        # The index itself is damaged: another one still lists every row.
        listed = connection.execute("SELECT rowid FROM entries ORDER BY id").fetchall()
    for (number,) in listed:
        query = f"SELECT {columns} FROM entries NOT INDEXED WHERE rowid = {int(number)} AND {where}"
        rows = _unless_damaged(connection, query, owner)
        yield from [None] if rows is None else rows


def _unless_damaged(connection: sqlite3.Connection, query: str, owner: str) -> list[tuple[str, bytes]] | None:
    try:
        return connection.execute(query, (owner,)).fetchall()
    except sqlite3.DatabaseError as error:
        if sqlite_code(error) != sqlite3.SQLITE_CORRUPT:
            raise
        return None
