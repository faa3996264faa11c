"""The table of shared versions. Every row is an ancestor of its document as it is now."""

import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from core.model.changes import Key
from core.model.kinds import ENTRY
from core.model.merge.shared_versions import SENT, SharedVersion
from core.model.merge.thinning import HEARD, MOST_KEPT, thinned

ByDocument = Mapping[Key, Sequence[SharedVersion]]


def load(connection: sqlite3.Connection, key: Key) -> list[SharedVersion]:
    """In the order of their arrival. Those that cannot be read are passed over."""
    return list(_by_row(connection, key).values())


def _by_row(connection: sqlite3.Connection, key: Key) -> dict[int, SharedVersion]:
    versions = {}
    query = "SELECT rowid, body FROM shared WHERE kind = ? AND document = ? ORDER BY rowid"
    for row, body in connection.execute(query, key).fetchall():
        with suppress(msgspec.DecodeError, zlib.error, TypeError):
            versions[row] = msgspec.json.decode(zlib.decompress(body), type=SharedVersion)
    return versions


def _row_id(version: SharedVersion) -> str:
    """A later file may tell more of a version. That gets its own row, which Undo can remove alone."""
    return f"{version.id} {zlib.crc32(version.skeleton.encode()):x}"


def _body(version: SharedVersion) -> bytes:
    return zlib.compress(msgspec.json.encode(version))


def add(connection: sqlite3.Connection, versions: ByDocument) -> None:
    # Of these, only the last counts.
    connection.executemany(
        "DELETE FROM shared WHERE kind = ? AND document = ? AND part = ?",
        (
            (*key, one.part)
            for key, some in versions.items()
            for one in some
            if one.part in (SENT, HEARD) or key[0] == ENTRY.name
        ),
    )
    connection.executemany(
        "INSERT OR IGNORE INTO shared VALUES (?, ?, ?, ?, ?)",
        ((*key, one.part, _row_id(one), _body(one)) for key, some in versions.items() for one in some),
    )


def thin(connection: sqlite3.Connection, key: Key) -> None:
    """Forgets the old versions that the exchanges of a shared folder have left."""
    query = "SELECT part FROM shared WHERE kind = ? AND document = ? GROUP BY part HAVING count(*) > ?"
    for (part,) in connection.execute(query, (*key, MOST_KEPT)).fetchall():
        stored = _by_row(connection, key)
        if found := thinned(list(stored.values()), part):
            past, pivot = found
            rows = {row: one.id for row, one in stored.items() if one.part == part}
            gone = [(row,) for row, version_id in rows.items() if version_id in past]
            connection.executemany("DELETE FROM shared WHERE rowid = ?", gone)
            # Of a version that has several rows, the first gives the ancestors.
            first = min(row for row, version_id in rows.items() if version_id == pivot.id)
            body = _body(replace(stored[first], forgotten=pivot.forgotten))
            connection.execute("UPDATE shared SET body = ? WHERE rowid = ?", (body, first))


def remove(connection: sqlite3.Connection, versions: ByDocument) -> None:
    connection.executemany(
        "DELETE FROM shared WHERE kind = ? AND document = ? AND part = ? AND id = ?",
        ((*key, one.part, _row_id(one)) for key, some in versions.items() for one in some),
    )
