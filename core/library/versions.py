"""The history table: each row is a character as a change left it."""

import re
import sqlite3
import zlib
from typing import Any

import msgspec

from core.change import Change
from core.codec import decode
from core.documents import Character
from core.errors import Refusal
from core.library.thinning import DAY, HOUR, survivors

# What a version is made of. The other fields are the character's place in the library.
CONTENT = ("name", "player", "portrait", "sheet", "gm_notes")

LATEST = 50
TIERS = ((0, HOUR / 6), (DAY, HOUR), (7 * DAY, DAY), (60 * DAY, 7 * DAY), (364 * DAY, 28 * DAY),
         (3 * 364 * DAY, 364 * DAY))  # fmt: skip
# A burst ends after a pause, when it has lasted long, or when this many bytes are erased at once.
BURST_PAUSE = 120
BURST_LENGTH = 600
BURST_ERASED = 80

_PORTRAIT = re.compile(rb'"portrait": ?"(\w+)"')


def same_content(one: Any, other: Any) -> bool:
    return bool(one and other) and all(getattr(one, name) == getattr(other, name) for name in CONTENT)


def portrait_in(body: bytes) -> str:
    """Found without decoding, so that an unreadable character keeps its portrait."""
    found = _PORTRAIT.search(body)
    return found[1].decode() if found else ""


def unpacked(game: str, packed: bytes) -> Character[Any] | None:
    """None for a version that cannot be read."""
    try:
        character: Character[Any] = decode("character", game, zlib.decompress(packed))
    except (Refusal, zlib.error, TypeError):
        return None
    return character


def record(
    connection: sqlite3.Connection, stored: Any, after: Any, change: Change, at: float, pin: bool
) -> None:
    """To call before the character's row is replaced. With `pin`, the replaced version stays for ever.

    `stored` is None both for a new character and for one whose row cannot be read.
    """
    character_id = (after or stored).id
    last = connection.execute(
        "SELECT id, game, body, at, since, burst, pinned FROM history WHERE character = ? "
        "ORDER BY id DESC LIMIT 1",
        (character_id,),
    ).fetchone()
    if not (last and same_content(unpacked(last[1], last[2]), stored)):
        last = None
        for game, updated, body in connection.execute(
            "SELECT game, updated, CAST(body AS BLOB) FROM characters WHERE id = ?", (character_id,)
        ).fetchall():
            _insert(connection, character_id, game, body, updated, "found", pinned=pin or stored is None)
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
    _insert(connection, character_id, after.game, body, at, cause, burst=burst, since=since)
    _thin(connection, character_id, at)


def _insert(
    connection: sqlite3.Connection,
    character_id: str,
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
        "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (character_id, game, at, since, cause, burst, pinned, portrait_in(body), zlib.compress(body, 1)),
    )


def _thin(connection: sqlite3.Connection, character_id: str, now: float) -> None:
    rows = connection.execute(
        "SELECT id, at, pinned FROM history WHERE character = ? ORDER BY id DESC", (character_id,)
    ).fetchall()
    if len(rows) > LATEST:
        kept = survivors([at for _, at, _ in rows], now, LATEST, TIERS)
        # The very first version stays too.
        dropped = [row[:1] for position, row in enumerate(rows[:-1]) if not (position in kept or row[2])]
        connection.executemany("DELETE FROM history WHERE id = ?", dropped)
