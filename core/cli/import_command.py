"""`import`: characters and campaigns from files."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from core.cli.library_commands import BAD_INPUT, complain, one_line
from core.model.errors import Refusal
from core.model.text import tr
from core.storage.library import Library
from core.storage.location import data_folder
from core.workspace import Workspace


def import_files(arguments: Namespace) -> int:
    from core.exchange.importing import import_file, refusal_of
    from core.exchange.markdown_folder.files import is_folder
    from core.storage import library_file

    status = 0
    with closing(Library(data_folder(arguments.data_dir))) as library:
        for path in map(Path, arguments.files):
            # A workspace for each file, so that a write which failed is not tried again with the next.
            workspace = Workspace(library)
            try:
                if library_file.is_library(path):
                    cause = tr("it is a whole library; “cartable-cli restore” puts it in this one’s place")
                    raise refusal_of(path, Refusal(cause))
                imported = import_file(workspace, path, merge=not arguments.replace)
                if workspace.problem:
                    raise refusal_of(path, workspace.problem)
            except Refusal as refusal:
                hint = tr("Markdown comes in as pages of a notebook: name its campaign with --into")
                notes = path.suffix.lower() == ".md" or (is_folder(path) and any(path.rglob("*.md")))
                complain(refusal_of(path, Refusal(hint)) if notes else refusal)
                status = BAD_INPUT
                continue
            print(one_line(tr("{field}: {change}", field=path, change=imported.headline)))
            for note in imported.notes:
                print(" ", one_line(note))
    return status
