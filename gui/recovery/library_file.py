"""“Save everything to…” and “Restore from a file…”."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.games import BUILT_IN, Games
from core.model.errors import Refusal
from core.model.progress import Progress
from core.model.text import DisplayText, join, tr, trn
from core.storage import backups, drafts, library_file, recovery
from core.storage.errors import Damaged
from core.storage.library_file import SUFFIX, Staged
from gui.context import Context
from gui.files import file_dialogs
from gui.recovery.auto_backup import busy, run_alone
from gui.recovery.item_list import shown_moment
from gui.widgets.windows.dialogs import ask, inform
from gui.widgets.windows.progress import run_with_progress


def save_everything(context: Context, parent: QWidget | None) -> None:
    """Raises Refusal."""
    name, kind = f"Cartable {date.today()}", tr("Cartable backups")
    path = file_dialogs.file_to_write(context, parent, tr("Save everything"), name, kind, SUFFIX)
    if path is None:
        return
    workspace = context.workspace
    folder = workspace.library.folder
    workspace.put_back()
    save = partial(library_file.save, folder, path, games=workspace.games)
    unreadable = run_alone(parent, tr("Saving everything…"), save)
    if unreadable is None:
        return
    if not workspace.saved:
        context.warn(tr("The backup is made, but without your last changes, which are not saved yet."))
    elif unreadable:
        context.warn(backups.unreadable_warning(unreadable))
    else:
        context.tell(tr("Everything is saved in {file}.", file=path))


def choose_and_restore(context: Context, parent: QWidget | None) -> None:
    if path := file_dialogs.backup_to_open(context.settings, parent):
        restore_from(context, parent, path)


def restore_from(context: Context, parent: QWidget | None, path: Path) -> None:
    workspace = context.workspace
    try:
        context.roll_closing.emit()
        workspace.put_back()
        note = replace_library(
            workspace.library.folder, parent, path, workspace.library.close, workspace.games
        )
    except Refusal as refusal:
        inform(parent, tr("Nothing was restored"), refusal.reason)
        return
    if note is not None:
        workspace.start_over()
        context.tell(join((tr("The library is restored from {file}.", file=path.name), note), "\n"))


def restore_any_backup(context: Context, parent: QWidget | None, paths: Sequence[Path]) -> list[Path]:
    """Offers to restore the backup among the files, if any. Returns the others, to be imported."""
    found = [path for path in paths if library_file.is_library(path)]
    if len(found) > 1:
        inform(parent, tr("Nothing was restored"), tr("These are several backups. Open only one of them."))
    elif found:
        restore_from(context, parent, found[0])
    return [path for path in paths if path not in found]


def replace_library(
    folder: Path, parent: QWidget | None, path: Path, release: Callable[[], object], games: Games = BUILT_IN
) -> DisplayText | None:
    """None if the user cancelled; otherwise what else they should know. `release` closes the library."""
    stage = partial(library_file.stage, folder, path, games=games)
    staged = run_with_progress(parent, tr("Checking the file…"), stage)
    if staged is None:
        return None

    def work(progress: Progress) -> DisplayText:
        library_file.restore(folder, staged, progress, games)
        return ""

    try:
        if ask(parent, tr("Restore this backup?"), _question(folder, path, staged), [tr("Restore")]) is None:
            return None
        return run_alone(parent, tr("Restoring…"), work)
    except Damaged:
        with busy:
            release()
            return recovery.set_aside_note(recovery.swap_in(folder, staged.draft))
    finally:
        drafts.discard(staged.draft)


def _question(folder: Path, path: Path, staged: Staged) -> DisplayText:
    summary = staged.summary
    contents = tr(
        "“{file}” is a whole library: {characters} and {campaigns}.",
        file=path.name,
        characters=trn("{n} character", "{n} characters", summary.characters),
        campaigns=trn("{n} campaign", "{n} campaigns", summary.campaigns),
    )
    changed = tr("It was last changed {when}.", when=shown_moment(summary.updated)) if summary.updated else ""
    replacing = tr(
        "It replaces everything that is here. "
        "The library as it is now is backed up first, so you can return to it."
    )
    try:
        effect = "" if library_file.is_blank(folder) else replacing
    except Damaged:
        effect = ""
    return join((join((contents, changed), " "), backups.unreadable_part(staged.unreadable), effect), "\n\n")
