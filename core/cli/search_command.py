"""`cartable-cli search`."""

import json
from argparse import Namespace

from core.cli.library_commands import one_line, opened
from core.model.errors import Refusal
from core.model.text import excerpt, join, say, tr


def search(arguments: Namespace) -> int:
    from core.play.search import excerpt_of, name_of, search

    typed = " ".join(arguments.words)
    if not typed.strip():
        raise Refusal(tr("Give the words to search for."))
    with opened(arguments) as workspace:
        found = search(workspace, typed)
        # Some damage only hides words. The window finds it with its backups, and commands take none.
        if not found and workspace.library.repair_index():
            found = search(workspace, typed)
    if arguments.json:
        print(
            json.dumps(
                [
                    {"kind": one.kind, "id": one.id, "name": str(name_of(workspace.games, one))}
                    for one in found
                ]
            )
        )
    elif not found:
        print(say("Nothing matches."))
    else:
        for one in found:
            told = join(
                (excerpt(name_of(workspace.games, one), 120), str(excerpt_of(workspace.games, one, typed))),
                " — ",
            )
            print(one_line(f"{one.id}  {one.kind:<9}  {told}"))
    return 0
