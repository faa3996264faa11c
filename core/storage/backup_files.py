"""The backups that a folder holds. All that is known of one is in its file's name."""

import re
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from core.model.text import DisplayText, tr
from core.storage import schema
from core.storage.location import BACKUP_FOLDER

_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = r"library-([0-9]+)-([0-9]{8}T[0-9]{6}Z)-([a-z]+)(-flawed)?\.db"


class Backup(Struct, frozen=True):
    path: Path
    # Gives the order, which dates would not once the clock has been wrong.
    number: int
    at: float
    # "automatic", "manual", or what it was taken before: "restore", "migration", "import";
    # or "replaced", for a library whose file another program swapped while it was open.
    reason: str
    # It holds a document that cannot be read.
    flawed: bool = False


def stamp(moment: float) -> str:
    return time.strftime(_STAMP, time.gmtime(moment))


def shown_date(moment: float) -> DisplayText:
    year, month, day, hour = time.strftime("%Y %m %d %H:%M", time.localtime(moment)).split()
    return tr("{year}-{month}-{day} at {time}", year=year, month=month, day=day, time=hour)


def next_backup(folder: Path, at: float, reason: str, flawed: bool) -> Backup:
    number = max((backup.number for backup in listed(folder)), default=0) + 1
    name = f"library-{number:05}-{stamp(at)}-{reason}{'-flawed' if flawed else ''}.db"
    return Backup(folder / BACKUP_FOLDER / name, number, float(int(at)), reason, flawed)


def listed(folder: Path) -> list[Backup]:
    """Newest first. `folder` is the library's. Files of other names are never touched."""
    backups = []
    for path in (folder / BACKUP_FOLDER).glob("library-*.db"):
        if found := re.fullmatch(_NAME, path.name):
            try:
                at = datetime.fromisoformat(found[2]).astimezone(UTC).timestamp()
            except (ValueError, OverflowError):
                continue
            backups.append(Backup(path, int(found[1]), at, found[3], bool(found[4])))
    return sorted(backups, key=lambda backup: (backup.number, backup.at), reverse=True)


def rows_in(path: Path, query: str, *values: str) -> list[Any]:
    """The rows of a query over a file that is only read. None at all if it cannot be."""
    try:
        with closing(schema.open_file(path, 0, "ro")) as connection:
            return connection.execute(query, values).fetchall()
    except (sqlite3.Error, UnicodeError):
        return []


def revision_in(path: Path) -> str | None:
    """Equal for two files that hold the same state. None for one that cannot be opened."""
    return next((str(token) for (token,) in rows_in(path, schema.REVISION)), None)


def generation_of(path: Path) -> tuple[int, int] | None:
    """Edits leave it alone, and restoring a backup into the library changes it. None if it cannot be read."""
    # SQLite counts a copy into the file as a change of schema. A damaged file is swapped for another.
    for (schema_version,) in rows_in(path, "PRAGMA schema_version"):
        with suppress(OSError):
            return schema_version, path.stat().st_ino
    return None


def characters_in(backup: Backup) -> int | None:
    """Those outside the bin. None for a backup that cannot be opened."""
    rows = rows_in(backup.path, "SELECT count(*) FROM characters WHERE deleted IS NULL")
    return rows[0][0] if rows else None


def is_good(backup: Backup) -> bool:
    """Whether it still passes its integrity check, and this release can open it."""
    try:
        status = backup.path.stat()
        return 0 < _checked_version(backup.path, status.st_mtime_ns, status.st_size) <= schema.VERSION
    except (OSError, sqlite3.Error, UnicodeError):
        return False


@cache
def _checked_version(path: Path, _modified: int, _size: int) -> int:
    # Remembered, because a damaged library gives its advice again at each retry.
    with closing(schema.open_file(path, mode="ro")) as connection:
        return schema.version_of(connection) if schema.is_intact_but_for_index(connection) else 0


def newest_good(folder: Path) -> Backup | None:
    return next(filter(is_good, listed(folder)), None)
