"""The `.part` files in which a library is built or copied before it gets its name.

Beside each is a `-lock` file that its program holds locked. The system frees the lock if the program is
killed, which tells an abandoned draft from one in use. The lock is SQLite's, and so works wherever it does.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.storage.location import FILE_NAME, journal_of

# For a draft in a folder of the user's.
HIDDEN_NAME = ".cartable"
_locks: dict[Path, sqlite3.Connection] = {}


def _lock_file(draft: Path) -> Path:
    return draft.with_name(f"{draft.name}-lock")


def _lock(draft: Path, patience: float) -> sqlite3.Connection:
    """Raises sqlite3.Error if the lock is held already."""
    lock = sqlite3.connect(_lock_file(draft), patience, isolation_level=None, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE")
    except BaseException:
        lock.close()
        raise
    return lock


@contextmanager
def staged(folder: Path, name: str = FILE_NAME) -> Iterator[Path]:
    """A free name for a draft in that folder, reserved until `discard` or until the block raises."""
    remove_abandoned(folder)
    draft = folder / f"{name}.{os.urandom(4).hex()}.part"
    try:
        _locks[draft] = _lock(draft, patience=5)
        # Until it was locked, another program could take it for abandoned.
        while not _lock_file(draft).exists():
            _locks.pop(draft).close()
            _locks[draft] = _lock(draft, patience=5)
        yield draft
    except BaseException:
        discard(draft)
        raise


@contextmanager
def temporary(folder: Path, name: str = FILE_NAME) -> Iterator[Path]:
    """A `staged` draft that is discarded at the end of the block."""
    with staged(folder, name) as draft:
        yield draft
    discard(draft)


def move(source: Path, target: Path) -> None:
    """Renames a file durably. It tries again: an antivirus or a sync client can hold a file for a moment."""
    for _ in range(10):
        with suppress(PermissionError):
            source.replace(target)
            break
        time.sleep(0.1)
    else:
        source.replace(target)
    if sys.platform != "win32":
        # The new name must outlive a power cut before anything older is removed.
        with suppress(OSError):
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                if sys.platform == "darwin":
                    import fcntl

                    fcntl.fcntl(folder, fcntl.F_FULLFSYNC)
                else:
                    os.fsync(folder)
            finally:
                os.close(folder)


def discard(draft: Path) -> None:
    """Removes whatever is left of a draft, and frees its lock."""
    for path in (draft, journal_of(draft), _lock_file(draft)):
        with suppress(OSError):
            path.unlink()
    if lock := _locks.pop(draft, None):
        lock.close()
        # Windows removes no file that is open.
        with suppress(OSError):
            _lock_file(draft).unlink()


def remove_abandoned(folder: Path) -> None:
    """Removes the folder's drafts that no running program holds. Never raises."""
    with suppress(OSError):
        for name in (FILE_NAME, HIDDEN_NAME):
            for draft in {one.with_suffix(".part") for one in folder.glob(f"{name}.{'[0-9a-f]' * 8}.part*")}:
                with suppress(sqlite3.Error):
                    _locks[draft] = _lock(draft, patience=0)
                    discard(draft)
