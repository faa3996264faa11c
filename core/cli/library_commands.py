"""The commands that open the library."""

import json
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from core.games import BUILT_IN
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, say
from core.storage.library import Library
from core.storage.location import FILE_NAME, data_folder
from core.workspace import Workspace

BAD_INPUT = 2


@contextmanager
def opened(arguments: Namespace) -> Iterator[Workspace]:
    with closing(Library(data_folder(arguments.data_dir))) as library:
        yield Workspace(library)


def list_characters(arguments: Namespace) -> int:
    with opened(arguments) as workspace:
        headers = workspace.search()
    if arguments.json:
        print(json.dumps([{"id": header.id, "name": header.name, "game": header.game} for header in headers]))
    elif not headers:
        print(say("The library has no character yet."))
    else:
        for header in headers:
            print(one_line(f"{header.id}  {header.game:<8}  {excerpt(shown_name(header.name), 300)}"))
    return 0


def new_character(arguments: Namespace) -> int:
    from core.play.roster.creation import create_random

    if not (data_folder(arguments.data_dir) / FILE_NAME).exists():
        # Refuses an unknown game before a library is made.
        BUILT_IN[arguments.game]
    with opened(arguments) as workspace:
        made = workspace.character(
            create_random(workspace, arguments.game, arguments.name.strip(), seed=arguments.seed)
        )
        if workspace.problem:
            raise workspace.problem
    if arguments.json:
        print(json.dumps({"id": made.id, "name": made.name, "game": made.game}))
    else:
        print(one_line(f"{made.id}  {made.game:<8}  {excerpt(made.name, 300)}"))
    return 0


def complain(refusal: Refusal) -> None:
    print("cartable-cli:", one_line(refusal.reason), file=sys.stderr)


def one_line(words: DisplayText) -> str:
    """A user's text is not allowed to send codes to the terminal."""
    line = " ".join(str(words).splitlines())
    return "".join(letter for letter in line if unicodedata.category(letter) != "Cc")
