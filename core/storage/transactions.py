"""What happens inside a transaction: storing changes, on top of another program's if need be."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct

from core.games import Games
from core.model.changes import Change, Key
from core.model.documents import Document, DocumentHeader, EditedDocument
from core.model.errors import Refusal
from core.model.kinds import (
    CHARACTER,
    EDITED_KINDS,
    ENTRY,
    KINDS,
    D,
    DocumentKind,
    is_edited,
    kind_of,
    same_version,
)
from core.model.progress import Progress
from core.model.text import fold
from core.model.values import plain, plain_fields
from core.storage import history_table, search_index, shared_table
from core.storage.codec import decode, fits, to_document
from core.storage.errors import Unreadable

# So many documents are stored, then indexed together, between two reports of progress.
_BATCH = 500


class Write(Struct, frozen=True):
    """A change, with each document as it was before and is after. None is no document."""

    change: Change
    documents: Mapping[Key, tuple[Document | None, Document | None]]
    at: float


def header_of(document: EditedDocument) -> DocumentHeader:
    owner = kind_of(document).owner_of(document)
    return DocumentHeader(
        document.id, document.game, document.name, fold(document.name), owner, document.deleted
    )


def load(games: Games, connection: sqlite3.Connection, kind: DocumentKind[D], document_id: str) -> D | None:
    return decoded(games, kind, connection.execute(load_query(kind), (document_id,)).fetchall())


def load_query(kind: DocumentKind[D]) -> str:
    name = "name" if kind.name in EDITED_KINDS else "id"
    return f"SELECT game, {name}, CAST(body AS BLOB) FROM {kind.table} WHERE id = ?"


def decoded(games: Games, kind: DocumentKind[D], rows: Sequence[tuple[str, str, bytes]]) -> D | None:
    """The document that `load_query` found, if any."""
    for game, shown, body in rows:
        try:
            return decode(games, kind, game, body)
        except Refusal as refusal:
            raise Unreadable(str(shown), refusal.reason) from None
    return None


def store(
    games: Games, connection: sqlite3.Connection, writes: Sequence[Write], progress: Progress | None
) -> list[Document]:
    """Returns the documents where another program's edit had to give way."""
    overruled: list[Document] = []
    done, total = 0, sum(len(write.documents) for write in writes)
    for write in writes:
        connection.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", write.change.pictures.items())
        (shared_table.remove if write.change.cause == "undo" else shared_table.add)(
            connection, write.change.shared
        )
        keys = list(write.documents)
        for start in range(0, len(keys), _BATCH):
            if progress:
                progress(done + start, total)
            indexed: dict[Key, search_index.IndexRow | None] = {}
            for key in keys[start : start + _BATCH]:
                kept, gave_way = _store_one(games, connection, write, key)
                indexed[key] = search_index.row_of(games, kept)
                if gave_way and kept:
                    overruled.append(kept)
            search_index.update(connection, indexed)
        done += len(keys)
    if progress:
        progress(total, total)
    return overruled


def _store_one(
    games: Games, connection: sqlite3.Connection, write: Write, key: Key
) -> tuple[Document | None, bool]:
    """Returns what is now stored, and whether another program's edit had to give way."""
    kind, (before, after) = KINDS[key[0]], write.documents[key]
    stored, overruled, updated = None, False, write.at
    with suppress(Unreadable):
        stored = load(games, connection, kind, key[1])
    if stored is not None and stored != before and stored != after:
        after, overruled = _rebased(games, stored, before, after)
    if is_edited(stored or after):
        if same_version(stored, after):
            updated = connection.execute(
                f"SELECT updated FROM {kind.table} WHERE id = ?", key[1:]
            ).fetchone()[0]
        else:
            pin = overruled or write.change.cause in ("import", "restore")
            edited = after if is_edited(after) else None
            history_table.record(games, connection, key, stored, edited, write.change, write.at, pin)
    _put(connection, key, after, updated)
    return after, overruled


def _rebased(
    games: Games, stored: Document, before: Document | None, after: Document | None
) -> tuple[Document, bool]:
    """Our edit on top of another program's. Where both changed the same thing, ours wins, and says so."""
    from core.model.merge.three_way import three_way  # Start-up does without it.

    if after is None:
        # Undoing a creation must not erase what someone else has since made of it.
        return stored, False
    kind, ours = KINDS[after.kind], plain_fields(after)
    if before is None:
        return after, True
    # Half of each of two rolls is no roll.
    whole = [(name,) for name in ours] if kind is ENTRY else []
    merged = three_way(
        plain(before), ours, plain(stored), whole=whole, valid=lambda data: fits(games, kind, data)
    )
    document = to_document(games, kind, merged.value)
    if CHARACTER.holds(document):
        sheet = games.of(document).settle(document.sheet, document.sheet)
        document = msgspec.structs.replace(document, sheet=sheet)
    return document, bool(merged.conflicts)


def _put(connection: sqlite3.Connection, key: Key, document: Document | None, updated: float) -> None:
    table = KINDS[key[0]].table
    columns: tuple[str | float | None, ...]
    if is_edited(document):
        columns = (*msgspec.structs.astuple(header_of(document)), updated)
    elif ENTRY.holds(document):
        columns = (document.id, document.game, document.campaign, document.character, document.at)
    else:
        connection.execute(f"DELETE FROM {table} WHERE id = ?", key[1:])
        return
    row = (*columns, msgspec.json.encode(document).decode())
    connection.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
