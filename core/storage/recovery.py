"""Going back to a backup, and setting a damaged library aside. What is replaced is always kept."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from core.games import BUILT_IN, Games
from core.model.errors import Refusal
from core.model.kinds import EditedKind
from core.model.progress import Progress
from core.model.text import DisplayText, tr
from core.storage import backup_files, backups, drafts, opening, schema, transactions
from core.storage.backup_files import Backup
from core.storage.backups import part_of
from core.storage.errors import Unavailable, explained
from core.storage.library import StoredVersion
from core.storage.location import FILE_NAME, journal_of

ASIDE = "damaged"


def restoring(path: Path) -> AbstractContextManager[None]:
    return explained(path, lambda why: tr("Nothing was restored: {cause} ({path}).", cause=why, path=path))


def _opened(backup: Backup) -> sqlite3.Connection:
    if not backup_files.is_good(backup):
        raise Refusal(
            tr(
                "The backup of {date} is damaged, missing, or from a newer Cartable. Nothing was restored.",
                date=backup_files.shown_date(backup.at),
            )
        )
    return schema.open_file(backup.path, mode="ro")


def restore(folder: Path, backup: Backup, progress: Progress | None = None, games: Games = BUILT_IN) -> None:
    """Backs the library up, then rewrites it in one transaction. If it is damaged, see `stage`."""
    with restoring(folder / FILE_NAME), closing(_opened(backup)) as source:
        overwrite(games, folder, source, progress)


def overwrite(games: Games, folder: Path, source: sqlite3.Connection, progress: Progress | None) -> None:
    """`restore`, from any library that has been checked."""
    with closing(opening.connect_as_it_is(folder / FILE_NAME, backups.PATIENCE)) as library:
        seen = library.execute("PRAGMA data_version").fetchall()
        backups.take(folder, "restore", part_of(progress, 0, 0.7), games=games)
        # Locked from here to the end: what is written after that backup would be in neither file.
        library.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        if library.execute("PRAGMA data_version").fetchall() != seen:
            raise Unavailable(tr("Another program is writing to the library. Nothing was restored."))
        backups.copy(source, library, part_of(progress, 0.7, 1))


def stage(folder: Path, backup: Backup | None, progress: Progress | None = None) -> Path:
    """Prepares, for `swap_in`, a copy of the backup or, with none, an empty library."""
    with restoring(folder / FILE_NAME), drafts.staged(folder) as draft:
        if backup is None:
            opening.build_empty(draft)
        else:
            with closing(_opened(backup)) as source, closing(schema.open_file(draft, mode="rwc")) as target:
                backups.copy(source, target, part_of(progress, 0, 1))
    return draft


def swap_in(folder: Path, draft: Path) -> Path | None:
    """Sets the damaged library aside, and returns where. No connection to it may be open."""
    path = folder / FILE_NAME
    moved: list[tuple[Path, Path]] = []
    aside = None
    try:
        with restoring(path):
            _keep_newest_backup(folder, draft)
            # Left behind, the journal would be played into the new library.
            for old in filter(Path.exists, (journal_of(path), path)):
                aside = aside or _new_place(folder)
                drafts.move(old, aside / old.name)
                moved.append((old, aside / old.name))
            drafts.move(draft, path)
    except BaseException:
        with suppress(OSError):
            for old, new in reversed(moved):
                drafts.move(new, old)
            if aside:
                aside.rmdir()
        raise
    finally:
        drafts.discard(draft)
    return aside


def set_aside_note(aside: Path | None) -> DisplayText:
    return tr("The damaged file is kept in {path}.", path=aside) if aside else ""


def _keep_newest_backup(folder: Path, draft: Path) -> None:
    """A damaged library cannot be backed up before a restore: its newest good backup stands for that."""
    newest = backup_files.newest_good(folder)
    if newest is None or newest.reason != "automatic":
        return
    if backup_files.revision_in(newest.path) != backup_files.revision_in(draft):
        drafts.move(newest.path, newest.path.with_name(newest.path.name.replace("-automatic", "-restore")))


def _new_place(folder: Path) -> Path:
    (folder / ASIDE).mkdir(exist_ok=True)
    places = (folder / ASIDE / f"{backup_files.stamp(time.time())}-{number}" for number in count(1))
    place = next(place for place in places if not place.exists())
    place.mkdir()
    return place


def copies_of(
    games: Games, folder: Path, kind: EditedKind, document_id: str
) -> Iterator[tuple[StoredVersion, bytes | None]]:
    """The document, with its picture, from each backup where it can be read. Newest first."""
    for backup in backup_files.listed(folder):
        rows = partial(backup_files.rows_in, backup.path)
        with suppress(Refusal):
            if document := transactions.load(games, rows, kind, document_id):
                # Format 1 had another name for the table.
                queries = (f"SELECT image FROM {table} WHERE id = ?" for table in ("pictures", "portraits"))
                images = (image for query in queries for (image,) in rows(query, kind.picture_of(document)))
                yield StoredVersion(document, backup.at, "backup"), next(images, None)
