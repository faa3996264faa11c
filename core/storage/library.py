"""Reads the library, and opens the transactions that write it. Only the workspace writes."""

import os
import re
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from core.games import BUILT_IN, Games
from core.model.changes import Key
from core.model.documents import Document, DocumentHeader, EditedDocument, ListedPage
from core.model.errors import Refusal
from core.model.kinds import CHARACTER, EDITED_KINDS, ENTRY, D, DocumentKind, EditedKind
from core.model.log.entry import AnyEntry
from core.model.merge.shared_versions import SharedVersion
from core.model.progress import Progress
from core.storage import (
    history_table,
    links_table,
    migrations,
    opening,
    schema,
    search_index,
    shared_table,
    transactions,
)
from core.storage.codec import AMONG, as_json, decode
from core.storage.errors import Damaged, LibraryError, Missing, explained
from core.storage.location import FILE_NAME
from core.storage.transactions import Write

R = TypeVar("R")


class LogScope(Struct, frozen=True):
    """A campaign's log or, with none, a character's own rolls and the rolls made for no one."""

    campaign: str | None = None
    character: str | None = None

    def holds(self, entry: AnyEntry) -> bool:
        if self.campaign:
            return entry.campaign == self.campaign
        return (entry.campaign or entry.character) is None or (
            self.character is not None and entry.character == self.character
        )


# In SQL, the two parts of a log that has no campaign. The "+" has the second use the campaigns' index.
_OF_CHARACTER, _OF_NO_ONE = "character = ?", "campaign IS NULL AND +character IS NULL"


def _condition(scope: LogScope) -> tuple[str, str]:
    """In SQL, with the value of its one parameter."""
    if scope.campaign:
        return "campaign = ?", scope.campaign
    return f"({_OF_CHARACTER} OR ({_OF_NO_ONE}))", scope.character or ""


class StoredVersion(Struct, frozen=True):
    """A document as it was, when, and the cause of the change that left it so."""

    document: EditedDocument
    at: float
    cause: str
    # Thinning leaves it alone.
    pinned: bool = False


class Library:
    def __init__(self, folder: Path, patience: float = 5.0, games: Games = BUILT_IN) -> None:
        """Opens the library in `folder`, creating it if there has never been one."""
        self.folder = folder.absolute()
        self.path = self.folder / FILE_NAME
        self.games = games.copy()
        self._patience = patience
        self._connection: sqlite3.Connection | None = None
        # The file that the connection has open, which its name may no longer lead to.
        self._file: os.stat_result | None = None
        self._seen_version: int | None = None
        self._write_failed = False
        self._salvaging = False
        self._set_aside: dict[Key, tuple[SharedVersion, ...]] | None = None
        # The file's time when `repair_index` last found nothing that it could repair.
        self._checked_at: int | None = None
        with explained(self.path):
            opening.create_if_new(self.path)
        self.changed_elsewhere()

    def close(self) -> None:
        """The next use opens the file again."""
        if self._connection is not None:
            self._connection.close()
        self._connection = self._seen_version = None

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = migrations.connect(self.games, self.path, self._patience)
            self._file = self.path.stat()
        return self._connection

    def missing(self) -> bool:
        """Whether the open file has lost its name. Closing it would then lose it for good."""
        return self._connection is not None and not os.path.exists(self.path)  # noqa: PTH110

    def put_back(self) -> None:
        """Writes a `missing` library again, from the open file."""
        from core.storage import backups  # Start-up does without it.

        with explained(self.path):
            backups.write_again(self._connected(), self.path)
        self.close()

    def _follow_replacement(self) -> None:
        """Where another file has taken the name, backs up the open one and goes on with the other."""
        if self._connection is None or self._file is None or self.missing():
            return
        with explained(self.path):
            if os.path.samestat(self._file, self.path.stat()):
                return
        from core.storage import backups

        # A drive that was unplugged meanwhile leaves nothing to read.
        with suppress(LibraryError):
            backups.take(self.folder, "replaced", source=self._connection, games=self.games)
        self.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            with explained(self.path):
                return self._connected().execute(query, values).fetchall()
        except Damaged:
            if not self._salvaging:
                raise
        with explained(self.path):
            return (
                self._connected().execute(re.sub(r"FROM \w+", r"\g<0> NOT INDEXED", query), values).fetchall()
            )

    def _with_index(self, work: Callable[[], R]) -> R:
        """Does work that uses the search index. If that is damaged, rebuilds it and does the work again."""
        try:
            return work()
        except (LibraryError, MemoryError) as error:
            from core.storage import index_repair  # A sound library does without it.

            if not (index_repair.may_be_damage(error.__cause__ or error) and self.repair_index()):
                raise
        return work()

    def repair_index(self) -> bool:
        """Reads the whole library. Rebuilds the search index if that alone is damaged, and says if it did."""
        from core.storage import index_repair

        with suppress(LibraryError), explained(self.path):
            # A failed write is retried every second, and the same file need not be read each time.
            changed = self.path.stat().st_mtime_ns
            if changed != self._checked_at and index_repair.check(self.games, self._connected()) == "rebuilt":
                return True
            self._checked_at = changed
        return False

    def _found(self, query: str, *values: object) -> list[str]:
        """The ids that a query of the search index gives."""
        return [found for (found,) in self._with_index(lambda: self._rows(query, *values))]

    @contextmanager
    def salvaging(self) -> Iterator[None]:
        """For an export: a read that meets a damaged index goes through the whole table instead."""
        was, self._salvaging = self._salvaging, True
        try:
            yield
        finally:
            self._salvaging = was

    def changed_elsewhere(self) -> bool:
        """Whether another program may have written since the last call."""
        self._follow_replacement()
        seen, self._seen_version = self._seen_version, self._rows("PRAGMA data_version")[0][0]
        if seen != self._seen_version:
            self.games.versions.update(self._rows(schema.RULE_VERSIONS))
        return bool(seen != self._seen_version)

    def load(self, kind: DocumentKind[D], document_id: str) -> D | None:
        """None where there is no such document."""
        return transactions.load(self.games, self._rows, kind, document_id)

    def taken(self, kind: DocumentKind[Document], ids: Sequence[str]) -> set[str]:
        """Those of the ids that a document has, readable or not."""
        query = f"SELECT value FROM json_each(?) WHERE value IN (SELECT id FROM {kind.table})"
        return {found for (found,) in self._rows(query, as_json(ids))}

    def waiting_ids(self, campaign_id: str) -> list[str]:
        """The ids of the campaign's entries that have waiting patches, from an index of their own."""
        query = f"SELECT id FROM entries WHERE campaign = ? AND {schema.IS_WAITING}"
        return [found for (found,) in self._rows(query, campaign_id)]

    def _headers(self, kind: EditedKind, condition: str, *values: object) -> list[DocumentHeader]:
        query = f"SELECT id, game, name, folded, owner, deleted FROM {kind.table} WHERE {condition}"
        return [DocumentHeader(*row) for row in self._rows(query, *values)]

    def header(self, kind: EditedKind, document_id: str) -> DocumentHeader | None:
        """Known even of a document that cannot be read."""
        return next(iter(self._headers(kind, "id = ?", document_id)), None)

    def updated(self, kind: EditedKind, document_id: str) -> float:
        """0 where there is no such document."""
        rows = self._rows(f"SELECT updated FROM {kind.table} WHERE id = ?", document_id)
        return float(rows[0][0]) if rows else 0.0

    def owned(self, kind: EditedKind, owner_id: str | None) -> list[DocumentHeader]:
        """Those outside the bin that have this owner, or none."""
        return self._headers(kind, "owner IS ? AND deleted IS NULL", owner_id)

    def load_owned(self, kind: DocumentKind[D], owner_id: str) -> list[D]:
        """In one query. Those in the bin, and those that cannot be read, are passed over."""
        query = f"SELECT game, CAST(body AS BLOB) FROM {kind.table} WHERE owner = ? AND deleted IS NULL"
        documents, rows = [], self._rows(query, owner_id)
        # Each row is let go as it is decoded, so that a long notebook is never in memory twice.
        while rows:
            with suppress(Refusal):
                documents.append(decode(self.games, kind, *rows.pop()))
        return documents

    def listed_pages(self, owner_id: str) -> list[ListedPage]:
        """Those outside the bin, in no order. Those that are too damaged to list are passed over."""
        query = "SELECT CAST(listing AS BLOB) FROM pages WHERE owner = ? AND deleted IS NULL"
        read, pages = msgspec.json.Decoder(ListedPage).decode, []
        for (listing,) in self._rows(query, owner_id):
            with suppress(msgspec.DecodeError, UnicodeError):
                pages.append(read(listing or b""))
        return pages

    def may_cite(self, document_id: str) -> set[str]:
        """The ids of the pages that link to it by its id, or to anything by a title."""
        from core.storage.search_words import citing_query

        return set(self._found(search_index.DOCUMENTS_MATCHING, citing_query(document_id)))

    def latest_campaign(self) -> str | None:
        """The id of the one that changed last, outside the bin."""
        rows = self._rows("SELECT id FROM campaigns WHERE deleted IS NULL ORDER BY updated DESC LIMIT 1")
        return str(rows[0][0]) if rows else None

    def claimed_campaigns(self) -> set[str]:
        """The campaigns that characters outside the bin claim, whether or not they still exist."""
        query = "SELECT DISTINCT owner FROM characters WHERE owner IS NOT NULL AND deleted IS NULL"
        return {campaign_id for (campaign_id,) in self._rows(query)}

    def rulebook_owners(self) -> set[str | None]:
        return {owner for (owner,) in self._rows("SELECT owner FROM rulebooks WHERE deleted IS NULL")}

    def binned(self, kind: EditedKind) -> list[DocumentHeader]:
        return self._headers(kind, "deleted IS NOT NULL")

    def search(self, words: Sequence[str]) -> list[DocumentHeader]:
        """Characters whose folded name holds every word."""
        tests = "".join(" AND instr(folded, ?)" for _ in words)
        return self._headers(CHARACTER, f"deleted IS NULL{tests} ORDER BY folded, id", *words)

    def matching(self, kind: DocumentKind[Document], typed: str, limit: int) -> list[str]:
        """The ids, outside the bin, of what has a word that starts with each word typed. The best first."""
        from core.storage.search_words import asked_words, query

        if not (words := asked_words(typed)):
            return []
        if kind is ENTRY:
            newest = self._newest_matching(query(typed), (search_index.OUTSIDE_BIN,), (inf, ""), limit)
            return [found for _, found in newest]
        select = search_index.documents_query(EDITED_KINDS[kind.name], len(words))
        return self._found(select, query(typed), *words, limit)

    def _newest_matching(
        self, match: str, condition: tuple[str, ...], before: tuple[float, str], limit: int
    ) -> list[tuple[float, str]]:
        def find() -> list[tuple[float, str]]:
            with explained(self.path):
                return search_index.newest_entries(self._connected(), match, condition, before, limit)

        return self._with_index(find)

    def picture_ids(self) -> set[str]:
        return {digest for (digest,) in self._rows("SELECT id FROM pictures")}

    def picture(self, digest: str) -> bytes | None:
        return next(
            (image for (image,) in self._rows("SELECT image FROM pictures WHERE id = ?", digest)), None
        )

    def history(self, kind: EditedKind, document_id: str) -> list[StoredVersion]:
        """Newest first. Versions that cannot be read are passed over."""
        query = (
            "SELECT game, body, at, cause, pinned FROM history "
            "WHERE kind = ? AND document = ? ORDER BY id DESC"
        )
        return [
            StoredVersion(document, at, cause, bool(pinned))
            for game, body, at, cause, pinned in self._rows(query, kind.name, document_id)
            if (document := history_table.unpacked(self.games, kind, game, body))
        ]

    def log(self, scope: LogScope, before: tuple[float, str], limit: int, match: str = "") -> list[AnyEntry]:
        """Newest first, from just before that time and id. Unreadable entries are passed over.

        `match` is a query from `search_words`.
        """
        entries: list[AnyEntry] = []
        while (wanted := limit - len(entries)) > 0:
            rows = self._log_rows(scope, before, wanted, match)
            for _, _, game, body in rows:
                with suppress(Refusal):
                    entries.append(decode(self.games, ENTRY, game, body))
            if len(rows) < wanted:
                break
            before = rows[-1][:2]
        return entries

    def _log_rows(
        self, scope: LogScope, before: tuple[float, str], limit: int, match: str
    ) -> list[tuple[float, str, str, bytes]]:
        where, owner = _condition(scope)
        select, order = "SELECT at, id, game, CAST(body AS BLOB) FROM entries", "ORDER BY at DESC, id DESC"
        if match:
            ids = [found for _, found in self._newest_matching(match, (where, owner), before, limit)]
            return self._rows(f"{select} WHERE id {AMONG} {order}", as_json(ids))
        older = f"{select} WHERE (at, id) < (?, ?) AND"
        if scope.campaign:
            return self._rows(f"{older} {where} {order} LIMIT ?", *before, owner, limit)
        # SQLite merges the two parts from their indexes. With OR, it would sort all their entries.
        both = f"{older} {_OF_CHARACTER} UNION ALL {older} {_OF_NO_ONE}"
        return self._rows(f"{both} {order} LIMIT ?", *before, owner, *before, limit)

    def readable_log(self, scope: LogScope, progress: Progress) -> tuple[list[AnyEntry], int]:
        """Every entry that can be read, in no order, and how many cannot."""
        from core.storage import salvage

        with explained(self.path):
            return salvage.read_log(self.games, self._connected(), *_condition(scope), progress)

    def shared_versions(self, key: Key) -> list[SharedVersion]:
        with explained(self.path):
            return shared_table.load(self._connected(), key)

    def add_shared_versions(self, versions: shared_table.ByDocument) -> None:
        """For an export, or an import that changes no document: otherwise they go with the change."""
        if self._set_aside is not None:
            self._set_aside.update({key: tuple(some) for key, some in versions.items() if some})
        elif any(versions.values()):
            with self._transaction() as connection:
                shared_table.add(connection, versions)

    @contextmanager
    def setting_versions_aside(self) -> Iterator[dict[Key, tuple[SharedVersion, ...]]]:
        """For an export that must not write: gives the versions that it adds, for the caller to store."""
        self._set_aside = {}
        try:
            yield self._set_aside
        finally:
            self._set_aside = None

    def folder_links(self) -> list[links_table.FolderLink]:
        """The invitations to shared folders that this library gave or took."""
        with explained(self.path):
            return links_table.load(self._connected())

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        if self.missing():
            raise Missing(self.path)
        self._follow_replacement()
        if self._write_failed:
            # A connection that found the file read-only would go on thinking so.
            self.close()
        self._write_failed = False
        try:
            with explained(self.path), self._connected() as connection:
                connection.execute("BEGIN IMMEDIATE")
                # A newer Cartable may have migrated the file since it was opened.
                opening.checked_version(connection, self.path)
                yield connection
                opening.renew_revision(connection)
        except LibraryError:
            self._write_failed = True
            if not self.missing():
                self.close()
            raise

    def _change(self, work: Callable[[sqlite3.Connection], R]) -> R:
        """Does work that changes documents, and so the search index, in one transaction."""

        def attempt() -> R:
            with self._transaction() as connection:
                return work(connection)

        return self._with_index(attempt)

    def write(
        self,
        writes: Sequence[Write],
        progress: Progress | None = None,
        links: Sequence[links_table.Swap] = (),
    ) -> list[Document]:
        """All or nothing. Returns the documents where another program's edit had to give way."""

        def store(connection: sqlite3.Connection) -> list[Document]:
            links_table.swap(connection, links)
            overruled = transactions.store(self.games, connection, writes, progress)
            for key in (key for write in writes if links for key in write.change.shared):
                shared_table.thin(connection, key)
            return overruled

        return self._change(store)

    def purge(self, keys: Collection[Key], pictures: Collection[str], histories: Collection[Key]) -> set[Key]:
        """Erases documents of the bin, and returns all that went. Spares those pictures and histories."""
        from core.storage import erasing

        return self._change(lambda connection: erasing.purge(connection, keys, pictures, histories))
