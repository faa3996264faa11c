"""Reads and writes the library. Only the workspace calls `write`."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from core.change import Change, Key, patches_between
from core.codec import decode, patched, to_document
from core.documents import Head
from core.entry import Entry
from core.errors import Refusal
from core.library import schema
from core.library.location import FILE_NAME
from core.library.problems import LibraryError, Unreadable, explained
from core.text import fold
from core.values import plain

_TABLES = {"character": "characters", "campaign": "campaigns", "entry": "entries"}
_HEAD = "id, game, name, folded, campaign, deleted"


class Write(Struct, frozen=True):
    """A change, with each document as it was before and is after. None is no document."""

    change: Change
    documents: Mapping[Key, tuple[Any, Any]]


class LogScope(Struct, frozen=True):
    """A campaign's log or, with none, a character's own rolls and the rolls made for no one."""

    campaign: str | None = None
    character: str | None = None

    def holds(self, entry: Entry[Any, Any]) -> bool:
        if self.campaign:
            return entry.campaign == self.campaign
        return (entry.campaign or entry.character) is None or (
            self.character is not None and entry.character == self.character
        )


def head_of(document: Any) -> Head:
    campaign = getattr(document, "campaign", None)
    return Head(document.id, document.game, document.name, fold(document.name), campaign, document.deleted)


class Library:
    def __init__(self, folder: Path, patience: float = 5.0) -> None:
        """Opens the library in `folder`, creating it if there is none."""
        self.folder = folder.absolute()
        self.path = self.folder / FILE_NAME
        self._patience = patience
        self._connection: sqlite3.Connection | None = None
        self._seen_version: int | None = None
        with explained(self.path):
            if not self.path.exists():
                schema.create(self.path)
        self.changed_elsewhere()

    def close(self) -> None:
        """The next use opens the file again."""
        if self._connection is not None:
            self._connection.close()
        self._connection = self._seen_version = None

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = schema.connect(self.path, self._patience)
        return self._connection

    def _rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self._connected().execute(query, values).fetchall()

    def changed_elsewhere(self) -> bool:
        """Whether another program may have written since the last call."""
        seen, self._seen_version = self._seen_version, self._rows("PRAGMA data_version")[0][0]
        return bool(seen != self._seen_version)

    def load(self, kind: str, document_id: str) -> Any:
        """None where there is no such document."""
        name = "id" if kind == "entry" else "name"
        for game, shown, body in self._rows(
            f"SELECT game, {name}, body FROM {_TABLES[kind]} WHERE id = ?", document_id
        ):
            try:
                return decode(kind, game, body)
            except Refusal as refusal:
                raise Unreadable(shown, refusal.reason) from None
        return None

    def campaigns(self) -> list[Head]:
        return [Head(*row) for row in self._rows(f"SELECT {_HEAD} FROM campaigns WHERE deleted IS NULL")]

    def members(self, campaign_id: str | None) -> list[Head]:
        query = f"SELECT {_HEAD} FROM characters WHERE campaign IS ? AND deleted IS NULL"
        return [Head(*row) for row in self._rows(query, campaign_id)]

    def search(self, words: Sequence[str], limit: int) -> list[Head]:
        """Characters whose folded name holds every word. A negative limit is none."""
        tests = "".join(" AND instr(folded, ?)" for _ in words)
        query = f"SELECT {_HEAD} FROM characters WHERE deleted IS NULL{tests} ORDER BY folded, id LIMIT ?"
        return [Head(*row) for row in self._rows(query, *words, limit)]

    def portrait(self, digest: str) -> bytes | None:
        return next(
            (image for (image,) in self._rows("SELECT image FROM portraits WHERE id = ?", digest)), None
        )

    def log(self, scope: LogScope, before: tuple[float, str], limit: int) -> list[Entry[Any, Any]]:
        """Newest first, from just before that time and id. Unreadable entries are passed over."""
        if scope.campaign:
            where, owner = "campaign = ?", scope.campaign
        else:
            where, owner = (
                "(character = ? OR (campaign IS NULL AND +character IS NULL))",
                scope.character or "",
            )
        query = (
            f"SELECT at, id, game, body FROM entries WHERE {where} AND (at, id) < (?, ?) "
            "ORDER BY at DESC, id DESC LIMIT ?"
        )
        entries: list[Entry[Any, Any]] = []
        while (wanted := limit - len(entries)) > 0:
            rows = self._rows(query, owner, *before, wanted)
            for _, _, game, body in rows:
                with suppress(Refusal):
                    entries.append(decode("entry", game, body))
            if len(rows) < wanted:
                break
            before = rows[-1][:2]
        return entries

    def write(self, writes: Sequence[Write]) -> list[str]:
        """All or nothing. Returns the names of documents where another program's edit had to give way."""
        try:
            with explained(self.path), self._connected() as connection:
                connection.execute("BEGIN IMMEDIATE")
                return [name for write in writes for name in self._store(connection, write)]
        except LibraryError:
            # A connection that found the file read-only would go on thinking so.
            self.close()
            raise

    def _store(self, connection: sqlite3.Connection, write: Write) -> list[str]:
        overruled = []
        connection.executemany(
            "INSERT OR IGNORE INTO portraits VALUES (?, ?)", write.change.portraits.items()
        )
        for (kind, document_id), (before, after) in write.documents.items():
            stored = None
            with suppress(Unreadable):
                stored = self.load(kind, document_id)
            if stored not in (before, after):
                try:
                    after = _rebased(stored, before, after)
                except Refusal:
                    overruled.append(getattr(after or before, "name", ""))
            _put(connection, kind, document_id, after)
        return overruled


def _rebased(stored: Any, before: Any, after: Any) -> Any:
    """Our edit on top of another program's, provided that they touch different fields."""
    data = plain(stored)
    for patch in patches_between(before, after):
        data = patched(data, patch)
    return to_document((after or before).kind, data)


def _put(connection: sqlite3.Connection, kind: str, document_id: str, document: Any) -> None:
    if document is None:
        connection.execute(f"DELETE FROM {_TABLES[kind]} WHERE id = ?", (document_id,))
        return
    columns: tuple[object, ...]
    if kind == "entry":
        columns = (document.id, document.game, document.campaign, document.character, document.at)
    else:
        columns = (*msgspec.structs.astuple(head_of(document)), time.time())
    row = (*columns, msgspec.json.encode(document).decode())
    connection.execute(f"INSERT OR REPLACE INTO {_TABLES[kind]} VALUES ({', '.join('?' * len(row))})", row)
