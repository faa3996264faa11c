"""Ways to look at a library from outside, and to make things go wrong with it."""

import errno
import os
import sqlite3
from contextlib import closing, contextmanager
from itertools import count

import pytest

from core.model.forms.fields import TextBox
from core.model.kinds import CHARACTER
from core.play.roster import editing
from core.storage import schema

START = 1_800_000_000.0
DAY = 86_400


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now


class Cancelled(Exception):
    pass


def type_in(workspace, character_id, name, words):
    editing.edit_document(
        workspace, CHARACTER, character_id, TextBox(path=(name,), label=name, value=""), words
    )


def sql(path, query, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query, values).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names_in(path):
    return [name for (name,) in sql(path, "SELECT name FROM characters WHERE deleted IS NULL ORDER BY name")]


def spoil(workspace, document_id, table="characters"):
    """Cuts a document short, and returns what is left of it."""
    path = workspace.library.path
    sql(path, f"UPDATE {table} SET body = substr(body, 1, length(body) - 9) WHERE id = ?", document_id)
    workspace.reload()
    return sql(path, f"SELECT body FROM {table} WHERE id = ?", document_id)[0][0]


def spoil_page(path, table):
    """Damage that opening does not meet."""
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@contextmanager
def locked(path, how="EXCLUSIVE"):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(f"BEGIN {how}")
        yield


@contextmanager
def full_disk(library):
    """SQLite's own error, met when a file would grow."""
    open_file = schema.open_file

    def cramped(*given, **named):
        connection = open_file(*given, **named)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    library.close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schema, "open_file", cramped)
        yield
    library.close()


def failing_at_each_step():
    """Yields contexts in which the first statement or file operation fails, then the second, and so on."""
    for step in count():
        fault = _Fault(step)
        yield fault
        if not fault.struck:
            assert step > 3, "the faults were never wired in"
            return


class _Fault:
    def __init__(self, step):
        self.struck = False
        self._left = step
        self._patch = pytest.MonkeyPatch()

    def _before(self, error):
        self._left -= 1
        if self._left == -1:
            self.struck = True
            raise error

    def _guarded(self, function, error):
        def guarded(*given, **named):
            self._before(error)
            return function(*given, **named)

        return guarded

    def __enter__(self):
        fault, connect = self, sqlite3.connect
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR

        class Connection(sqlite3.Connection):
            execute = self._guarded(sqlite3.Connection.execute, error)
            executemany = self._guarded(sqlite3.Connection.executemany, error)
            executescript = self._guarded(sqlite3.Connection.executescript, error)

            def backup(self, target, progress, **named):
                def after_step(status, *pages):
                    if status == sqlite3.SQLITE_OK:
                        fault._before(error)
                    progress(status, *pages)

                super().backup(target, progress=after_step, **named)

            def __exit__(self, *raised):
                if raised[0] is None:
                    try:
                        fault._before(error)
                    except sqlite3.Error:
                        self.rollback()
                        raise
                return super().__exit__(*raised)

        opening = self._guarded(lambda *given, **named: connect(*given, factory=Connection, **named), error)
        self._patch.setattr(sqlite3, "connect", opening)
        for name in ("replace", "mkdir"):
            self._patch.setattr(os, name, self._guarded(getattr(os, name), OSError(errno.ENOSPC, "full")))
        return self

    def __exit__(self, *_):
        self._patch.undo()
        self._left = -1
