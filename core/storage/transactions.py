"""What happens inside a transaction: storing changes, on top of another program's if need be."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import astuple, replace

from core.games import Games
from core.model.changes import Change, Key
from core.model.documents import Document, DocumentHeader, EditedDocument, KindName
from core.model.errors import Refusal
from core.model.kinds import (
    CHARACTER,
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
from core.storage.codec import as_json, decode, fits, to_document
from core.storage.errors import Unreadable

# So many documents are stored, then indexed together, between two reports of progress.
_BATCH = 400


class Write(Struct, frozen=True):
    """A change, with each document as it was before and is after. None is no document."""

    change: Change
    documents: Mapping[Key, tuple[Document | None, Document | None]]
    at: float
    # The writer's, which know what rules each sheet plays by.
    games: Games | None = None


def header_of(document: EditedDocument) -> DocumentHeader:
    owner = kind_of(document).owner_of(document)
    return DocumentHeader(
        document.id, document.game, document.name, fold(document.name), owner, document.deleted
    )


def load(
    games: Games,
    rows: Callable[[str, str], Iterable[tuple[str, str, bytes]]],
    kind: DocumentKind[D],
    document_id: str,
) -> D | None:
    """`rows` runs a query with its parameter. None where there is no such document. Raises Unreadable."""
    query = (
        f"SELECT game, {'id' if kind is ENTRY else 'name'}, CAST(body AS BLOB) FROM {kind.table} WHERE id = ?"
    )
    for game, name, body in rows(query, document_id):
        try:
            return decode(games, kind, game, body)
        except Refusal as refusal:
            raise Unreadable(str(name), refusal.reason) from None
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
        by_kind: dict[KindName, list[str]] = {}
        for name, document_id in write.documents:
            by_kind.setdefault(name, []).append(document_id)
        for name, ids in by_kind.items():
            for start in range(0, len(ids), _BATCH):
                if progress:
                    progress(done + start, total)
                overruled += _store_batch(games, connection, write, KINDS[name], ids[start : start + _BATCH])
            done += len(ids)
    if progress:
        progress(total, total)
    return overruled


def _store_batch(
    games: Games, connection: sqlite3.Connection, write: Write, kind: DocumentKind[Document], ids: list[str]
) -> list[Document]:
    """Stores and indexes those documents of the write. Returns the ones that overruled another program."""
    name = kind.name
    # None for a row that cannot be read.
    stored: dict[str, Document | None] = {}
    query = f"SELECT value, game, CAST(body AS BLOB) FROM json_each(?) JOIN {kind.table} t ON t.id = value"
    for document_id, game, body in connection.execute(query, (as_json(ids),)):
        stored[document_id] = None
        with suppress(Refusal):
            stored[document_id] = decode(games, kind, game, body)
    kept: dict[str, Document] = {}
    overruled: list[Document] = []
    rows: list[tuple[str | bytes | float | None, ...]] = []
    for document_id in ids:
        before, after = write.documents[name, document_id]
        found, gave_way = stored.get(document_id), False
        if found is not None and found not in (before, after):
            after, gave_way = _rebased(write.games or games, found, before, after)
            overruled += [after] * gave_way
        if ENTRY.holds(after):
            rows.append((after.id, after.game, after.campaign, after.character, after.at, encode(after)))
        elif kind is not ENTRY:
            updated = _keep_history(games, connection, write, (name, document_id), found, after, gave_way)
            if is_edited(after):
                rows.append((*astuple(header_of(after)), updated, encode(after)))
        if after is None:
            connection.execute(f"DELETE FROM {kind.table} WHERE id = ?", (document_id,))
        else:
            kept[document_id] = after
    if rows:
        marks = "?, " * (len(rows[0]) - 1) + "CAST(? AS TEXT)"
        connection.executemany(f"INSERT OR REPLACE INTO {kind.table} VALUES ({marks})", rows)
    played = {one.rules for one in kept.values() if ENTRY.holds(one)} & games.versions.keys()
    connection.executemany(
        "INSERT OR IGNORE INTO rule_versions VALUES (?, ?)", [(one, games.versions[one]) for one in played]
    )
    search_index.remove(connection, name, list(stored))
    search_index.add(games, connection, name, kept)
    return overruled


def _keep_history(
    games: Games,
    connection: sqlite3.Connection,
    write: Write,
    key: Key,
    stored: Document | None,
    after: Document | None,
    overruled: bool,
) -> float:
    """Records a new version, if `after` is one. Returns the time of the document's last version."""
    if stored and same_version(stored, after):
        query = f"SELECT updated FROM {KINDS[key[0]].table} WHERE id = ?"
        return float(connection.execute(query, key[1:]).fetchone()[0])
    if stored or after:
        pin = overruled or write.change.cause in ("import", "restore")
        edited = after if is_edited(after) else None
        history_table.record(games, connection, key, stored, edited, write.change, write.at, pin)
    return write.at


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
        document = replace(document, sheet=sheet)
    return document, bool(merged.conflicts)
