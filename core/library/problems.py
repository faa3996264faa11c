"""What can go wrong with the library, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.documents import shown_name
from core.errors import Refusal
from core.text import Words, excerpt, tr


class LibraryError(Refusal):
    pass


class Unavailable(LibraryError):
    """The file cannot be read or written just now. Trying again may work."""


class Damaged(LibraryError):
    def __init__(self, path: Path) -> None:
        super().__init__(tr("The library {path} is damaged. It has been left as it is.", path=path))
        self.path = path


class TooNew(LibraryError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            tr(
                "The library {path} was written by a newer Cartable. It has been left untouched: "
                "update Cartable to open it.",
                path=path,
            )
        )


class Unreadable(Refusal):
    """One document cannot be decoded. It is kept as it is, and the others open."""

    def __init__(self, name: str, cause: Words) -> None:
        super().__init__(
            tr(
                "“{name}” cannot be read ({cause}). It is kept untouched in the library.",
                name=excerpt(shown_name(name)),
                cause=cause,
            )
        )


def disk_cause(error: OSError) -> Words:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return tr("the disk is full")
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return tr("the file or its folder is read-only, or in use")
    if error.errno == errno.ENOENT:
        return tr("there is no such file or folder")
    if error.errno in (errno.ENOTDIR, errno.EEXIST):
        return tr("a file stands where a folder should be")
    if error.errno == errno.EISDIR:
        return tr("it is a folder")
    return error.strerror or str(error)


def _sqlite_cause(code: int, error: sqlite3.Error) -> Words:
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return tr("another program has locked it")
    if code == sqlite3.SQLITE_FULL:
        return tr("the disk is full")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return tr("the file or its folder is read-only, or out of reach")
    if code == sqlite3.SQLITE_IOERR:
        return tr("the disk reports an error, or is full")
    return str(error)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's and the system's errors into ours."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such " in str(error):
            raise Damaged(path) from error
        raise _unavailable(path, _sqlite_cause(code, error)) from error
    except OSError as error:
        raise _unavailable(path, disk_cause(error)) from error


def _unavailable(path: Path, cause: Words) -> Unavailable:
    return Unavailable(tr("The library cannot be used: {cause} ({path}).", cause=cause, path=path))
