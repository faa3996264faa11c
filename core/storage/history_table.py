"""The history table: each row is a document as a change left it."""

import re
import sqlite3
import zlib

import msgspec

from core.model.changes import Change, Key
from core.model.documents import Document, EditedDocument
from core.model.errors import Refusal
from core.model.kinds import EDITED_KINDS, EditedKind, same_version
from core.storage.codec import decode
from core.storage.retention import DAY, HOUR, survivors

LATEST = 50
TIERS = ((0, HOUR / 6), (DAY, HOUR), (7 * DAY, DAY), (60 * DAY, 7 * DAY), (364 * DAY, 28 * DAY),
         (3 * 364 * DAY, 364 * DAY))  # fmt: skip
# A burst ends after a pause, when it has lasted long, or when this many bytes are erased at once.
BURST_PAUSE = 120
BURST_LENGTH = 600
BURST_ERASED = 80

_PICTURE_FIELDS = "|".join(kind.picture for kind in EDITED_KINDS.values() if kind.picture)
_PICTURE = re.compile(rf'"(?:{_PICTURE_FIELDS})": ?"(\w+)"'.encode())
_OF_DOCUMENT = "WHERE kind = ? AND document = ?"


def picture_in(body: bytes) -> str:
    """Found without decoding, so that an unreadable document keeps its picture."""
    found = _PICTURE.search(body)
    return found[1].decode() if found else ""


def unpacked(kind: EditedKind, game: str, packed: bytes) -> EditedDocument | None:
    """None for a version that cannot be read."""
    try:
        return decode(kind, game, zlib.decompress(packed))
    except (Refusal, zlib.error, TypeError):
        return None


def record(
    connection: sqlite3.Connection,
    key: Key,
    stored: Document | None,
    after: EditedDocument | None,
    change: Change,
    at: float,
    pin: bool,
) -> None:
    """To call before the document's row is replaced. With `pin`, the replaced version stays for ever.

    `stored` is None both for a new document and for one whose row cannot be read.
    """
    kind = EDITED_KINDS[key[0]]
    last = connection.execute(
        f"SELECT id, game, body, at, since, burst, pinned FROM history {_OF_DOCUMENT} "
        "ORDER BY id DESC LIMIT 1",
        key,
    ).fetchone()
    if not (last and same_version(unpacked(kind, last[1], last[2]), stored)):
        last = None
        for game, updated, body in connection.execute(
            f"SELECT game, updated, CAST(body AS BLOB) FROM {kind.table} WHERE id = ?", key[1:]
        ).fetchall():
            _insert(connection, key, game, body, updated, "found", pinned=pin or stored is None)
    elif pin:
        connection.execute("UPDATE history SET pinned = 1 WHERE id = ?", (last[0],))
    if after is None:
        return
    body, since = msgspec.json.encode(after), at
    burst = change.merge if change.cause not in ("undo", "redo") else ""
    if last and burst and not pin:
        last_id, _, packed, last_at, last_since, last_burst, pinned = last
        goes_on = last_burst == burst and at - last_at < BURST_PAUSE and at - last_since < BURST_LENGTH
        if goes_on and not pinned and len(zlib.decompress(packed)) - len(body) < BURST_ERASED:
            connection.execute("DELETE FROM history WHERE id = ?", (last_id,))
            since = last_since
    cause = "create" if stored is None and change.cause == "edit" else change.cause
    _insert(connection, key, after.game, body, at, cause, burst=burst, since=since)
    _thin(connection, key, at)


def _insert(
    connection: sqlite3.Connection,
    key: Key,
    game: str,
    body: bytes,
    at: float,
    cause: str,
    *,
    burst: str = "",
    since: float = 0,
    pinned: bool = False,
) -> None:
    connection.execute(
        "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (key[1], game, at, since, cause, burst, pinned, picture_in(body), zlib.compress(body, 1), key[0]),
    )


def _thin(connection: sqlite3.Connection, key: Key, now: float) -> None:
    rows = connection.execute(
        f"SELECT id, at, pinned FROM history {_OF_DOCUMENT} ORDER BY id DESC", key
    ).fetchall()
    if len(rows) > LATEST:
        kept = survivors([at for _, at, _ in rows], now, LATEST, TIERS)
        # The very first version stays too.
        dropped = [row[:1] for position, row in enumerate(rows[:-1]) if not (position in kept or row[2])]
        connection.executemany("DELETE FROM history WHERE id = ?", dropped)
