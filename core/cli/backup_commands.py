"""`backup` and `restore`: the whole library, as one file."""

from argparse import Namespace
from pathlib import Path

from core.cli.output import complain, show
from core.model.text import DisplayText, join, tr
from core.storage import backups, drafts, library_file, recovery
from core.storage.errors import Damaged
from core.storage.location import data_folder


def backup(arguments: Namespace) -> None:
    out = Path(arguments.out)
    if unreadable := library_file.save(data_folder(arguments.data_dir), out):
        complain(backups.unreadable_warning(unreadable))
    show(tr("Everything is saved in {file}.", file=out))


def restore(arguments: Namespace) -> None:
    folder, file = data_folder(arguments.data_dir), Path(arguments.file)
    staged = library_file.stage(folder, file)
    note: DisplayText = tr("What it replaced is among the backups.")
    try:
        library_file.restore(folder, staged)
    except Damaged:
        note = recovery.set_aside_note(recovery.swap_in(folder, staged.draft))
    finally:
        drafts.discard(staged.draft)
    if staged.unreadable:
        complain(backups.unreadable_part(staged.unreadable))
    show(join((tr("The library is restored from {file}.", file=file), note), " "))
