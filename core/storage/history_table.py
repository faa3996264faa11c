"""The history table: each row is a document as a change left it."""

import re
import sqlite3
import zlib

import msgspec

from core.games import Games
from core.model.changes import Change, Key
from core.model.documents import Document, EditedDocument
from core.model.errors import Refusal
from core.model.kinds import EDITED_KINDS, EditedKind, same_version
from core.model.prose.texts import erases_text
from core.storage.codec import decode
from core.storage.retention import DAY, HOUR, survivors

LATEST = 50
TIERS = ((0, HOUR / 6), (DAY, HOUR), (7 * DAY, DAY), (60 * DAY, 7 * DAY), (364 * DAY, 28 * DAY),
         (3 * 364 * DAY, 364 * DAY))  # fmt: skip
# Changes that share a key make one version, until there is a pause or they have lasted long.
BURST_PAUSE = 120
BURST_LENGTH = 600

_PICTURE_FIELDS = "|".join(kind.picture for kind in EDITED_KINDS.values() if kind.picture)
_PICTURE = re.compile(rf'"(?:{_PICTURE_FIELDS})": ?"(\w+)"'.encode())
_OF_DOCUMENT = "WHERE kind = ? AND document = ?"


def picture_in(body: bytes) -> str:
    """Found without decoding, so that an unreadable document keeps its picture."""
    found = _PICTURE.search(body)
    return found[1].decode() if found else ""


def unpacked(games: Games, kind: EditedKind, game: str, packed: bytes) -> EditedDocument | None:
    """None for a version that cannot be read."""
    try:
        return decode(games, kind, game, zlib.decompress(packed))
    except (Refusal, zlib.error, TypeError):
        return None


def record(
    games: Games,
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
    if not (last and same_version(unpacked(games, kind, last[1], last[2]), stored)):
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
    settled = _keep_erased_text(games, connection, key, after, burst)
    if last and burst and not pin:
        last_id, _, _, last_at, last_since, last_burst, _ = last
        if last_burst == burst and 0 <= at - last_at < BURST_PAUSE and at - last_since < BURST_LENGTH:
            query = "DELETE FROM history WHERE id = ? AND NOT pinned"
            since = last_since if connection.execute(query, (last_id,)).rowcount else at
    cause = "create" if stored is None and change.cause == "edit" else change.cause
    _insert(connection, key, after.game, body, at, cause, burst=burst, since=since)
    _thin(connection, key, at, settled)


def _keep_erased_text(
    games: Games, connection: sqlite3.Connection, key: Key, after: EditedDocument, burst: str
) -> int | None:
    """Pins the last version from before this run of typing, if its words are erased. Returns its id.

    Thinning then drops only versions whose words are all in a later one, or never outlasted their run.
    """
    run = burst.partition("/")[0]
    query = (
        f"SELECT id, game, body, pinned FROM history {_OF_DOCUMENT} "
        "AND NOT (? != '' AND instr(burst, ?) = 1) ORDER BY id DESC LIMIT 1"
    )
    for version_id, game, packed, pinned in connection.execute(query, (*key, run, run)).fetchall():
        if not pinned and erases_text(unpacked(games, EDITED_KINDS[key[0]], game, packed), after):
            connection.execute("UPDATE history SET pinned = 1 WHERE id = ?", (version_id,))
        return int(version_id)
    return None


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


def _thin(connection: sqlite3.Connection, key: Key, now: float, spared: int | None) -> None:
    rows = connection.execute(
        f"SELECT id, at, pinned OR id IS ? FROM history {_OF_DOCUMENT} ORDER BY id DESC", (spared, *key)
    ).fetchall()
    if len(rows) > LATEST:
        kept = survivors([at for _, at, _ in rows], now, LATEST, TIERS)
        # The very first version stays too.
        dropped = [row[:1] for position, row in enumerate(rows[:-1]) if not (position in kept or row[2])]
        connection.executemany("DELETE FROM history WHERE id = ?", dropped)
