"""What can go wrong with the library, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, join, tr

_DENIED = (errno.EACCES, errno.EPERM, errno.EROFS)
_READ_ONLY = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


class LibraryError(Refusal):
    pass


class Unavailable(LibraryError):
    """The file cannot be read or written just now. Trying again may work."""


class Missing(Unavailable):
    """The file was deleted or moved while open. The open connection still reads all of it."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            tr(
                "The library {path} has been deleted or moved. "
                "This window still holds all of it, and can put it back.",
                path=path,
            )
        )


class Damaged(LibraryError):
    """Its reason is the `fact`, then the `advice`. `backup` is the newest good one, if there is any."""

    def __init__(self, path: Path) -> None:
        from core.storage import backup_files  # A sound library starts without it.

        self.path = path
        self.backup = backup_files.newest_good(path.parent)
        if path.exists():
            self.fact = tr("The library {path} is damaged. It has been left as it is.", path=path)
        else:
            self.fact = tr(
                "The library {path} is missing. No empty one has been put in its place.", path=path
            )
        if self.backup:
            self.advice = tr(
                "The newest good backup is from {date}. Cartable’s window can restore it.",
                date=backup_files.shown_date(self.backup.at),
            )
        else:
            self.advice = tr("There is no good backup. Cartable’s window can start a new library.")
        super().__init__(join((self.fact, self.advice), " "))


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

    def __init__(self, name: str, cause: DisplayText) -> None:
        super().__init__(
            tr(
                "“{name}” cannot be read ({cause}). It is kept untouched in the library.",
                name=excerpt(shown_name(name)),
                cause=cause,
            )
        )


def disk_cause(error: OSError) -> DisplayText:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return tr("the disk is full")
    if error.errno in _DENIED:
        return tr("the file or its folder is read-only, or in use")
    if error.errno == errno.ENOENT:
        return tr("there is no such file or folder")
    if error.errno in (errno.ENOTDIR, errno.EEXIST):
        return tr("a file stands where a folder should be")
    if error.errno == errno.EISDIR:
        return tr("it is a folder")
    return error.strerror or str(error)


def sqlite_code(error: BaseException) -> int:
    """SQLite's primary result code. 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _sqlite_cause(error: sqlite3.Error) -> DisplayText:
    causes = {
        (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED): tr("another program has locked it"),
        (sqlite3.SQLITE_FULL,): tr("the disk is full"),
        _READ_ONLY: tr("the file or its folder is read-only, or out of reach"),
        (sqlite3.SQLITE_IOERR,): tr("the disk reports an error, or is full"),
    }
    return next((cause for codes, cause in causes.items() if sqlite_code(error) in codes), str(error))


def _is_damage(error: BaseException) -> bool:
    code = sqlite_code(error)
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or (
        code == sqlite3.SQLITE_ERROR and str(error).startswith(("no such ", "unsupported file format"))
    )


def is_unwritable(error: BaseException) -> bool:
    """Whether the cause is a read-only file or folder, or SQLite finding the disk full."""
    if isinstance(error, OSError):
        return error.errno in _DENIED
    return sqlite_code(error) in (*_READ_ONLY, sqlite3.SQLITE_FULL)


@contextmanager
def explained(path: Path, failure: Callable[[DisplayText], DisplayText] | None = None) -> Iterator[None]:
    """Turns SQLite's and the system's errors into ours. `failure` puts a cause into a sentence."""
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        # SQLite's message quotes the damaged definition of a table, which may no longer be UTF-8.
        if isinstance(error, UnicodeDecodeError) or _is_damage(error):
            raise Damaged(path) from error
        cause = disk_cause(error) if isinstance(error, OSError) else _sqlite_cause(error)
        usual = tr("The library cannot be used: {cause} ({path}).", cause=cause, path=path)
        raise Unavailable(failure(cause) if failure else usual) from error
