"""The commands that open the library."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from core.documents import shown_name
from core.library.location import data_folder
from core.library.store import Library
from core.text import excerpt, say
from core.workspace import Workspace


@contextmanager
def opened(arguments: Namespace) -> Iterator[Workspace]:
    with closing(Library(data_folder(arguments.data_dir))) as library:
        yield Workspace(library)


def list_characters(arguments: Namespace) -> int:
    with opened(arguments) as workspace:
        heads = workspace.search()
    if arguments.json:
        print(json.dumps([{"id": head.id, "name": head.name, "game": head.game} for head in heads]))
    elif not heads:
        print(say("The library has no character yet."))
    else:
        for head in heads:
            # A name is not allowed to send codes to the terminal.
            name = "".join(filter(str.isprintable, excerpt(shown_name(head.name), 300)))
            print(f"{head.id}  {head.game:<8}  {name}")
    return 0
