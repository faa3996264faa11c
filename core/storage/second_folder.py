"""Copies of the backups in a second folder, such as a USB stick, which may be away."""

import os
from contextlib import closing
from pathlib import Path

from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.progress import Progress
from core.model.text import DisplayText, tr
from core.storage import backup_files, backups, drafts, links_table, schema
from core.storage.backup_files import Backup
from core.storage.errors import Damaged, explained
from core.storage.location import BACKUP_FOLDER, FILE_NAME
from core.storage.retention import DAY

LONG_ABSENCE = 14 * DAY


def new_name() -> str:
    """Each library has a subfolder, so that two computers never thin each other's copies."""
    return f"Cartable-{os.urandom(3).hex()}"


def has_copies(folder: Path) -> bool:
    """Whether it is, or directly holds, the second folder of some library."""
    return any(any(folder.glob(f"{above}Cartable-??????/{BACKUP_FOLDER}/*")) for above in ("", "*/"))


def _failure(place: Path, cause: DisplayText) -> DisplayText:
    return tr("The backups could not be copied to {path}: {cause}.", path=place, cause=cause)


def prepare(folder: Path, place: Path) -> None:
    """Makes `place`, the library's subfolder. Nothing else does: another stick may come at the same path."""
    if place.resolve().is_relative_to(folder.resolve()):
        raise Refusal(tr("Choose a folder outside the library’s own, on another disk if you can."))
    links_table.check_not_shared(folder / FILE_NAME, place)
    with explained(place, lambda cause: _failure(place.parent, cause)):
        place.mkdir(exist_ok=True)


def is_there(place: Path) -> bool:
    # Path.is_dir raises for a drive that does not answer.
    return os.path.isdir(place)  # noqa: PTH112


def _is_among(backup: Backup, copies: list[Backup]) -> bool:
    # Copies have numbers of their own, which go on if the library's start again.
    twins = [copy for copy in copies if (copy.at, copy.reason) == (backup.at, backup.reason)]
    return any(backup_files.revision_in(copy.path) == backup_files.revision_in(backup.path) for copy in twins)


def _waiting(folder: Path, place: Path) -> list[Backup]:
    """Oldest first. Of the automatic backups made since the last copy, only the latest are worth the time."""
    copies, since = backup_files.listed(place), []
    for backup in backup_files.listed(folder):
        if _is_among(backup, copies):
            break
        since.append(backup)
    latest = since[:1] + [one for one in since if not one.flawed][:1]
    return [one for one in reversed(since) if one in latest or one.reason != "automatic"]


def copy_backups(folder: Path, place: Path, progress: Progress | None = None) -> bool:
    """False if `place` is away, which is no error. The copies are checked, then thinned as backups are."""
    if not is_there(place):
        return False
    links_table.check_not_shared(folder / FILE_NAME, place)
    try:
        with explained(place, lambda cause: _failure(place, cause)):
            waiting = _waiting(folder, place)
            for index, backup in enumerate(waiting):
                share = backups.part_of(progress, index / len(waiting), (index + 1) / len(waiting))
                try:
                    _copy(backup, place, share)
                except Damaged:
                    # An old backup that has gone bad must not hold back the newest.
                    if backup is waiting[-1]:
                        raise Refusal(_failure(place, tr("the copy does not pass its check"))) from None
            if waiting:
                backups.thin(place, waiting[-1].at)
    except Refusal:
        if is_there(place):
            raise
        return False
    return True


def _copy(backup: Backup, place: Path, progress: Progress) -> None:
    with explained(backup.path, lambda cause: _failure(place, cause)):
        (place / BACKUP_FOLDER).mkdir(exist_ok=True)
        with drafts.temporary(place / BACKUP_FOLDER) as draft:
            with closing(schema.open_file(backup.path, mode="ro")) as source:
                # Its documents were judged when the backup was taken: only the file is checked here.
                backups.write_checked(BUILT_IN, source, draft, backup.path, progress)
            drafts.move(draft, backup_files.next_backup(place, backup.at, backup.reason, backup.flawed).path)
