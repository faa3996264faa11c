"""The table of shared versions. Every row is an ancestor of its document as it is now."""

import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from core.model.changes import Key
from core.model.merge.shared_versions import SharedVersion

ByDocument = Mapping[Key, Sequence[SharedVersion]]


def load(connection: sqlite3.Connection, key: Key) -> list[SharedVersion]:
    """In the order of their arrival. Those that cannot be read are passed over."""
    versions = []
    query = "SELECT body FROM shared WHERE kind = ? AND document = ? ORDER BY rowid"
    for (body,) in connection.execute(query, key).fetchall():
        with suppress(msgspec.DecodeError, zlib.error, TypeError):
            versions.append(msgspec.json.decode(zlib.decompress(body), type=SharedVersion))
    return versions


def _row_id(version: SharedVersion) -> str:
    """A later file may tell more of a version. That gets its own row, which Undo can remove alone."""
    return f"{version.id} {zlib.crc32(version.skeleton.encode()):x}"


def add(connection: sqlite3.Connection, versions: ByDocument) -> None:
    connection.executemany(
        "INSERT OR IGNORE INTO shared VALUES (?, ?, ?, ?, ?)",
        (
            (*key, one.part, _row_id(one), zlib.compress(msgspec.json.encode(one)))
            for key, some in versions.items()
            for one in some
        ),
    )


def remove(connection: sqlite3.Connection, versions: ByDocument) -> None:
    connection.executemany(
        "DELETE FROM shared WHERE kind = ? AND document = ? AND part = ? AND id = ?",
        ((*key, one.part, _row_id(one)) for key, some in versions.items() for one in some),
    )
