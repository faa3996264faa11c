"""Taking backups. Each call opens its own connections, so any thread can make it."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from pathlib import Path

from msgspec import Struct

from core.games import BUILT_IN, Games
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.kinds import ENTRY, KINDS
from core.model.progress import Progress, ignore_progress
from core.model.text import DisplayText, excerpt, join, tr
from core.storage import backup_files, drafts, index_repair, opening, schema
from core.storage.backup_files import Backup
from core.storage.codec import decode
from core.storage.errors import Damaged, explained
from core.storage.location import BACKUP_FOLDER, FILE_NAME
from core.storage.retention import DAY, HOUR, survivors

LATEST = 5
TIERS = ((0, HOUR), (DAY / 4, DAY), (7 * DAY, 7 * DAY), (28 * DAY, 28 * DAY), (364 * DAY, 364 * DAY))
# Of those taken before a restore or a migration.
LATEST_PRECAUTIONS = 5
# The library did not go on from these, so no later backup holds their work.
_ABANDONED = ("restore", "replaced")
PATIENCE = 5.0
# Copied at a time. Between two steps the library is free for writing.
_PAGES = 512
# An edit makes SQLite start its copy again. While someone types, the next one comes sooner than this.
_SECONDS_AFTER_EDIT = 0.6
_STEPS = 1000


class BackupResult(Struct, frozen=True):
    backup: Backup
    # The characters and campaigns that could not be read. They are in the backup as they are.
    unreadable: tuple[str, ...]


class CheckedCopy(Struct, frozen=True):
    # The names of the documents that cannot be read.
    unreadable: tuple[str, ...]
    # Something cannot be read, if only a log entry, which has no name.
    flawed: bool
    # The original's search index is damaged. The copy has a new one.
    index_rebuilt: bool


def part_of(progress: Progress | None, start: float, end: float) -> Progress:
    """Reports a whole task as that share of a longer one."""

    def report(done: int, total: int) -> None:
        if progress:
            progress(int(_STEPS * (start + (end - start) * done / max(total, 1))), _STEPS)

    return report


def copy(
    source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress = ignore_progress
) -> None:
    """One transaction on the target."""
    moved_at, copied = time.monotonic(), 0

    def after_step(status: int, remaining: int, total: int) -> None:
        nonlocal moved_at, copied
        if status == sqlite3.SQLITE_OK:
            if total - remaining <= copied:
                time.sleep(_SECONDS_AFTER_EDIT)
            copied = total - remaining
            progress(copied, total)
            moved_at = time.monotonic()
        # Left to itself, the standard library waits for a lock for ever.
        elif status != sqlite3.SQLITE_DONE and time.monotonic() - moved_at >= PATIENCE:
            locked = sqlite3.OperationalError("database is locked")
            locked.sqlite_errorcode = status
            raise locked

    # At least two steps, so that even the shortest copy can be cancelled.
    pages = source.execute("PRAGMA page_count").fetchone()[0]
    source.backup(target, pages=max(1, min(_PAGES, pages // 2)), progress=after_step, sleep=0.05)


def write_again(source: sqlite3.Connection, path: Path) -> None:
    """Gives an open library whose file is gone a new file, and its folder if that went too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafts.temporary(path.parent) as draft:
        with closing(schema.open_file(draft, mode="rwc")) as target:
            copy(source, target)
        drafts.move(draft, path)


def is_due(folder: Path) -> bool:
    """Whether the library holds something that the newest backup lacks."""
    path = folder / FILE_NAME
    with explained(path), closing(opening.connect_as_it_is(path, PATIENCE)) as library:
        revision = schema.revision_of(library)
    newest = (backup_files.revision_in(one.path) for one in backup_files.listed(folder))
    return revision != (next(newest, None) or "")


def take(
    folder: Path,
    reason: str = "manual",
    progress: Progress | None = None,
    clock: Callable[[], float] = time.time,
    source: sqlite3.Connection | None = None,
    games: Games = BUILT_IN,
) -> BackupResult:
    """Copies the library, or the open `source`, and checks the copy before giving it a backup's name."""
    path, place = folder / FILE_NAME, folder / BACKUP_FOLDER
    with (
        explained(path, lambda why: tr("No backup could be made: {cause} ({path}).", cause=why, path=place)),
        nullcontext(source) if source else closing(opening.connect_as_it_is(path, PATIENCE)) as library,
    ):
        place.mkdir(exist_ok=True)
        with drafts.temporary(place) as draft:
            checked = write_checked(games, library, draft, path, progress)
            backup = backup_files.next_backup(folder, clock(), reason, checked.flawed)
            drafts.move(draft, backup.path)
        # For the other reasons, the library is about to be rewritten, or is gone.
        if checked.index_rebuilt and reason in ("automatic", "manual"):
            rebuild_index(games, library)
    # A restore is about to need an older backup.
    if reason != "restore":
        with suppress(OSError):
            thin(folder, backup.at)
    return BackupResult(backup, checked.unreadable)


def rebuild_index(games: Games, library: sqlite3.Connection) -> None:
    """For a library whose copy showed a damaged index. If this fails, the next backup tries again."""
    with suppress(sqlite3.Error):
        index_repair.rebuild(games, library)


def write_checked(
    games: Games, source: sqlite3.Connection, draft: Path, path: Path, progress: Progress | None
) -> CheckedCopy:
    """Copies the open file `path` to `draft`. Raises Damaged if the copy is not a whole library."""
    with closing(schema.open_file(draft, mode="rwc")) as target, draft.open("r+b") as written:

        def between_steps(done: int, total: int) -> None:
            # Left to the commit, the whole copy would be synced while `source` is locked against edits.
            os.fsync(written.fileno())
            part_of(progress, 0, 0.3)(done, total)

        copy(source, target, between_steps)
        rebuilt = _check(games, target, path, part_of(progress, 0.3, 0.5))
        return CheckedCopy(*_unreadable_in(games, target, part_of(progress, 0.5, 1)), rebuilt)


def _some_of(names: tuple[str, ...]) -> DisplayText:
    return join([excerpt(shown_name(name), 30) for name in names[:5]] + ["…"] * (len(names) > 5), ", ")


def unreadable_warning(names: tuple[str, ...]) -> DisplayText:
    """For a backup that has just been made. Empty with no name."""
    warning = tr(
        "The backup is made, but this could not be read: {names}. "
        "A character’s history, or an older backup, can bring it back.",
        names=_some_of(names),
    )
    return warning if names else ""


def unreadable_part(names: tuple[str, ...]) -> DisplayText:
    """For a backup that is to be restored. Empty with no name."""
    return tr("In this backup, this cannot be read: {names}.", names=_some_of(names)) if names else ""


def _check(games: Games, copied: sqlite3.Connection, path: Path, progress: Progress) -> bool:
    """Raises Damaged. Returns whether the search index had to be rebuilt."""
    stopped: list[Exception] = []

    def go_on() -> int:
        # SQLite swallows what its handler raises.
        try:
            progress(0, 1)
        except Exception as error:
            stopped.append(error)
        return len(stopped)

    copied.set_progress_handler(go_on, 200_000)
    try:
        state = index_repair.check(games, copied)
    finally:
        copied.set_progress_handler(None, 0)
        if stopped:
            raise stopped[0]
    is_current = schema.version_of(copied) == schema.VERSION
    if state == "damaged" or (is_current and not schema.has_every_column(copied)):
        raise Damaged(path)
    return state == "rebuilt"


def _unreadable_in(
    games: Games, copied: sqlite3.Connection, progress: Progress
) -> tuple[tuple[str, ...], bool]:
    """The integrity check does not look inside documents."""
    if schema.version_of(copied) != schema.VERSION:
        return (), False
    total = sum(copied.execute(f"SELECT count(*) FROM {kind.table}").fetchone()[0] for kind in KINDS.values())
    names, flawed, done = [], False, 0
    for kind in KINDS.values():
        query = f"SELECT game, {'NULL' if kind is ENTRY else 'name'}, CAST(body AS BLOB) FROM {kind.table}"
        with closing(copied.execute(query)) as rows:
            for game, name, body in rows:
                if done % 200 == 0:
                    progress(done, total)
                done += 1
                try:
                    decode(games, kind, game, body)
                except Refusal:
                    flawed = True
                    names += [] if name is None else [str(name)]
    return tuple(names), flawed


def _only_copies(backups: list[Backup]) -> list[Backup]:
    """The abandoned states, once each. An automatic backup is no second copy: it will be thinned."""
    seen = {backup_files.revision_in(one.path) for one in backups if one.reason == "manual"}
    only = []
    for backup in reversed(backups):
        if backup.reason in _ABANDONED:
            revision = backup_files.revision_in(backup.path)
            if revision is None or revision not in seen:
                only.append(backup)
            seen.add(revision)
    return only


def thin(folder: Path, now: float) -> None:
    backups = backup_files.listed(folder)
    kept = [backups[index] for index in survivors([one.at for one in backups], now, LATEST, TIERS)]
    kept += [one for one in backups if one.reason == "manual"]
    kept += [one for one in backups if one.reason in ("restore", "migration", "import")][:LATEST_PRECAUTIONS]
    kept += _only_copies(backups)
    # It may hold the last readable version of a character.
    kept += [one for one in backups if not one.flawed][:1]
    for spent in (one for one in backups if one not in kept):
        with suppress(OSError):
            spent.path.unlink()
