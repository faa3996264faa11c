"""What happens inside a transaction: storing changes, meeting another program's, emptying the bin."""

import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from core.change import Change, Key, patches_between
from core.codec import decode, to_document
from core.documents import Head
from core.errors import Refusal
from core.library import versions
from core.library.problems import Unreadable
from core.library.schema import TABLE_OF
from core.text import fold
from core.values import get_in, plain, put_in

Progress = Callable[[int, int], object]
"""Told how much is done, out of how much. It cancels the work by raising."""

PROGRESS_STEP = 200


class Write(Struct, frozen=True):
    """A change, with each document as it was before and is after. None is no document."""

    change: Change
    documents: Mapping[Key, tuple[Any, Any]]
    at: float


def head_of(document: Any) -> Head:
    campaign = getattr(document, "campaign", None)
    return Head(document.id, document.game, document.name, fold(document.name), campaign, document.deleted)


def load(connection: sqlite3.Connection, kind: str, document_id: str) -> Any:
    name = "id" if kind == "entry" else "name"
    query = f"SELECT game, {name}, CAST(body AS BLOB) FROM {TABLE_OF[kind]} WHERE id = ?"
    for game, shown, body in connection.execute(query, (document_id,)).fetchall():
        try:
            return decode(kind, game, body)
        except Refusal as refusal:
            raise Unreadable(str(shown), refusal.reason) from None
    return None


def store(connection: sqlite3.Connection, writes: Sequence[Write], progress: Progress | None) -> list[Any]:
    overruled, done, total = [], 0, sum(len(write.documents) for write in writes)
    for write in writes:
        connection.executemany(
            "INSERT OR IGNORE INTO portraits VALUES (?, ?)", write.change.portraits.items()
        )
        for key, (before, after) in write.documents.items():
            if progress and done % PROGRESS_STEP == 0:
                progress(done, total)
            done += 1
            if _store_one(connection, write, key):
                overruled.append(after or before)
    if progress:
        progress(total, total)
    return overruled


def _store_one(connection: sqlite3.Connection, write: Write, key: Key) -> bool:
    """Says whether another program's edit had to give way."""
    before, after = write.documents[key]
    stored, overruled, updated = None, False, write.at
    with suppress(Unreadable):
        stored = load(connection, *key)
    if stored is not None and stored != before and stored != after:
        after, overruled = _rebased(stored, before, after)
    if key[0] == "character" and (stored or after):
        if versions.same_content(stored, after):
            updated = connection.execute("SELECT updated FROM characters WHERE id = ?", key[1:]).fetchone()[0]
        else:
            pin = overruled or write.change.cause in ("import", "restore")
            versions.record(connection, stored, after, write.change, write.at, pin)
    _put(connection, key, after, updated)
    return overruled


def _rebased(stored: Any, before: Any, after: Any) -> tuple[Any, bool]:
    """Our edit on top of another program's. Where both changed one field, ours wins, and says so."""
    if after is None:
        # Undoing a creation must not erase what someone else has since made of it.
        return stored, False
    data, overruled = plain(stored), False
    try:
        for patch in patches_between(before, after):
            overruled |= get_in(data, patch.path) not in (patch.before, patch.after)
            data = put_in(data, patch.path, patch.after)
        return to_document(after.kind, data), overruled
    except (LookupError, Refusal):
        return after, True


def _put(connection: sqlite3.Connection, key: Key, document: Any, updated: float) -> None:
    table = TABLE_OF[key[0]]
    if document is None:
        connection.execute(f"DELETE FROM {table} WHERE id = ?", key[1:])
        return
    columns: tuple[object, ...]
    if key[0] == "entry":
        columns = (document.id, document.game, document.campaign, document.character, document.at)
    else:
        columns = (*msgspec.structs.astuple(head_of(document)), updated)
    row = (*columns, msgspec.json.encode(document).decode())
    connection.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def purge(
    connection: sqlite3.Connection, keys: Collection[Key], portraits: Collection[str], ids: Collection[str]
) -> set[Key]:
    gone: set[Key] = set()
    for kind, document_id in keys:
        # Another program may have taken it out of the bin since it was listed.
        query = f"DELETE FROM {TABLE_OF[kind]} WHERE id = ? AND deleted IS NOT NULL"
        if connection.execute(query, (document_id,)).rowcount:
            # A character's rolls in a campaign belong to that campaign's log.
            log = "campaign = ?" if kind == "campaign" else "character = ? AND +campaign IS NULL"
            entries = connection.execute(f"SELECT id FROM entries WHERE {log}", (document_id,)).fetchall()
            connection.execute(f"DELETE FROM entries WHERE {log}", (document_id,))
            gone |= {(kind, document_id), *(("entry", entry_id) for (entry_id,) in entries)}
    orphans = connection.execute("SELECT character FROM history EXCEPT SELECT id FROM characters").fetchall()
    connection.executemany(
        "DELETE FROM history WHERE character = ?",
        [row for row in orphans if row[0] not in ids or ("character", row[0]) in gone],
    )
    bodies = connection.execute("SELECT CAST(body AS BLOB) FROM characters")
    used = {*portraits, *(versions.portrait_in(body) for (body,) in bodies)}
    spare = connection.execute("SELECT id FROM portraits EXCEPT SELECT portrait FROM history").fetchall()
    connection.executemany("DELETE FROM portraits WHERE id = ?", [row for row in spare if row[0] not in used])
    return gone
