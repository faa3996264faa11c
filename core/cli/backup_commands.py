"""`backup` and `restore`: the whole library, as one file."""

from argparse import Namespace
from pathlib import Path

from core.cli.library_commands import complain, one_line
from core.model.errors import Refusal
from core.model.text import DisplayText, join, tr
from core.storage.errors import Damaged
from core.storage.location import data_folder


def backup(arguments: Namespace) -> int:
    from core.storage import backups, library_file

    out = Path(arguments.out)
    if unreadable := library_file.save(data_folder(arguments.data_dir), out):
        complain(Refusal(backups.unreadable_warning(unreadable)))
    print(one_line(tr("Everything is saved in {file}.", file=out)))
    return 0


def restore(arguments: Namespace) -> int:
    from core.storage import backups, drafts, library_file, recovery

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
        complain(Refusal(backups.unreadable_part(staged.unreadable)))
    print(one_line(join((tr("The library is restored from {file}.", file=file), note), " ")))
    return 0
