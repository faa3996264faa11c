"""The whole library as one file, anywhere: writing it, and putting it in the library's place."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct

from core.games import BUILT_IN, Games
from core.model.errors import Refusal
from core.model.kinds import EDITED_KINDS
from core.model.progress import Progress
from core.model.text import DisplayText, tr
from core.storage import backups, drafts, links_table, migrations, opening, recovery, schema
from core.storage.errors import Damaged, explained
from core.storage.location import FILE_NAME, journal_of

SUFFIX = ".cartable-backup"


class LibraryCounts(Struct, frozen=True):
    """What a library holds outside its bin."""

    characters: int
    campaigns: int
    # When a character, a campaign or a page was last changed. 0 where there is none.
    updated: float


class Staged(Struct, frozen=True):
    """A checked copy of a file, of today's format, beside the library that it can replace."""

    draft: Path
    summary: LibraryCounts
    # The documents that cannot be read. They are in the copy as they are.
    unreadable: tuple[str, ...]


def _has_our_header(path: Path) -> bool:
    return path.is_file() and schema.application_id_in(path) == schema.APPLICATION_ID


def is_library(path: Path) -> bool:
    """Whether the file starts as a library or a backup does, whatever its name. It may still be cut."""
    try:
        return _has_our_header(path)
    except OSError:
        return False


def _is_backup(path: Path) -> bool:
    """Only its name tells a library in use, in this folder or another, from a backup."""
    return _has_our_header(path) and path.name.casefold() != FILE_NAME


def _summary(connection: sqlite3.Connection) -> LibraryCounts:
    characters, campaigns = (
        connection.execute(f"SELECT count(*) FROM {table} WHERE deleted IS NULL").fetchone()[0]
        for table in ("characters", "campaigns")
    )
    times = " UNION ALL ".join(f"SELECT updated FROM {kind.table}" for kind in EDITED_KINDS.values())
    (updated,) = connection.execute(f"SELECT max(updated) FROM ({times})").fetchone()
    return LibraryCounts(characters, campaigns, updated or 0)


def is_blank(folder: Path) -> bool:
    """Whether nothing was ever written to the library."""
    path = folder / FILE_NAME
    with explained(path), closing(opening.connect_as_it_is(path)) as library:
        return not schema.revision_of(library)


def save(
    folder: Path, out: Path, progress: Progress | None = None, games: Games = BUILT_IN
) -> tuple[str, ...]:
    """`out` is then the whole library, checked, or else as it was. Returns what could not be read."""

    def failure(cause: DisplayText) -> DisplayText:
        return tr("{file} could not be written: {cause}.", file=out, cause=cause)

    # Through a link, it is the file that is replaced, not the link.
    path, target = folder / FILE_NAME, Path(os.path.realpath(out))
    with explained(path, failure):
        if target in (path.resolve(), journal_of(path.resolve())):
            raise Refusal(failure(tr("it is the library itself")))
        if target.exists() and not target.is_file():
            raise Refusal(failure(tr("it is a folder, or not an ordinary file")))
        if target.exists() and target.stat().st_size and not _is_backup(target):
            raise Refusal(failure(tr("a file of that name exists, and is not a backup; choose another name")))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(13, "read-only")
        if not path.exists() and Damaged(path).backup is None:
            raise Refusal(tr("There is no library in {folder}.", folder=folder))
        links_table.check_not_shared(path, target)
        # SQLite would not say that it is the folder that is missing.
        target.parent.stat()
        with (
            closing(opening.connect_as_it_is(path, backups.PATIENCE)) as library,
            drafts.temporary(target.parent, drafts.HIDDEN_NAME) as draft,
        ):
            checked = backups.write_checked(games, library, draft, path, progress)
            with closing(schema.open_file(draft)) as copy:
                # A trial, so that what `stage` would refuse is not called saved.
                copy.execute("BEGIN")
                _bring_up_to_date(games, copy, path)
                copy.rollback()
            drafts.move(draft, target)
            if checked.index_rebuilt:
                backups.rebuild_index(games, library)
    return checked.unreadable


def _not_restored(file: Path, cause: DisplayText) -> DisplayText:
    return tr("{file} was not restored: {cause}. The library is unchanged.", file=file, cause=cause)


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        with explained(file, lambda cause: _not_restored(file, cause)):
            yield
    except Damaged:
        raise Refusal(_not_restored(file, tr("it is cut short or damaged"))) from None


def _check_source(source: sqlite3.Connection, file: Path) -> None:
    if schema.version_of(source) > schema.VERSION:
        raise Refusal(_not_restored(file, tr("it was written by a newer Cartable; update Cartable")))
    pages, size = (source.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
    # SQLite reads the missing end of a last page as zeros, which its integrity check can accept.
    if schema.version_of(source) < 1 or file.stat().st_size < pages * size:
        raise Damaged(file)


def _bring_up_to_date(games: Games, copy: sqlite3.Connection, original: Path) -> LibraryCounts:
    """Migrates the copy, inside the caller's transaction, and counts what it holds. Raises Damaged."""
    if schema.version_of(copy) < schema.VERSION:
        migrations.run_steps(games, copy)
        if not schema.has_every_column(copy):
            raise Damaged(original)
    return _summary(copy)


def _fill_draft(
    games: Games, source: sqlite3.Connection, draft: Path, file: Path, progress: Progress | None
) -> Staged:
    checked = backups.write_checked(games, source, draft, file, progress)
    with closing(schema.open_file(draft)) as copy, copy:
        # A database tool may have left it in another mode, which the library would take on.
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.execute("BEGIN")
        return Staged(draft, _bring_up_to_date(games, copy, file), checked.unreadable)


def stage(folder: Path, file: Path, progress: Progress | None = None, games: Games = BUILT_IN) -> Staged:
    """Refuses a file that is not a whole library. The caller discards the draft, unless it swaps it in."""
    with _reading(file):
        file.stat()
        if not _has_our_header(file):
            cause = tr("it is not a backup of Cartable (a .cartable file is imported, not restored)")
            raise Refusal(_not_restored(file, cause))
        with closing(schema.open_file(file, mode="ro")) as source:
            _check_source(source, file)
            folder.mkdir(parents=True, exist_ok=True)
            with drafts.staged(folder) as draft:
                return _fill_draft(games, source, draft, file, progress)


def restore(folder: Path, staged: Staged, progress: Progress | None = None, games: Games = BUILT_IN) -> None:
    """Backs the library up, then rewrites it. Raises Damaged where `recovery.swap_in` must be used."""
    with recovery.restoring(folder / FILE_NAME), closing(schema.open_file(staged.draft, mode="ro")) as source:
        recovery.overwrite(games, folder, source, progress)
