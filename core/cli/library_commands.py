"""The commands that open the library."""

import json
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.games import game_of
from core.model.documents import Character, shown_name
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, say, tr
from core.storage.library import Library, LogScope
from core.storage.location import data_folder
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
    from core.play.creation import create_random

    # An unknown game is refused before a library is made.
    game = game_of(arguments.game)
    with opened(arguments) as workspace:
        made = workspace.character(
            create_random(workspace, game.id, arguments.name.strip(), seed=arguments.seed)
        )
        if workspace.problem:
            raise workspace.problem
    if arguments.json:
        print(json.dumps({"id": made.id, "name": made.name, "game": made.game}))
    else:
        print(one_line(f"{made.id}  {made.game:<8}  {excerpt(made.name, 300)}"))
    return 0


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
                imported = import_file(workspace, path, arguments.merge)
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


def export(arguments: Namespace) -> int:
    from core.exchange import exporting
    from core.exchange.cartable.format import SUFFIX
    from core.exchange.for_players import export_for_players
    from core.play.lookup import find_character_or_campaign

    path = Path(arguments.out)
    suffix = path.suffix.lower()
    with opened(arguments) as workspace, workspace.library.salvaging():
        found = find_character_or_campaign(workspace, arguments.character)
        if arguments.for_players:
            for note in export_for_players(workspace, found, path):
                complain(Refusal(note))
        elif suffix in (SUFFIX, ".json"):
            if isinstance(found, Character):
                exporting.export_character(workspace, found, path)
            else:
                for note in exporting.export_campaign(workspace, found, path):
                    complain(Refusal(note))
        elif isinstance(found, Character):
            if suffix != exporting.MARKDOWN:
                raise Refusal(tr("{file}: a character is exported to a .cartable or .md file.", file=path))
            exporting.export_markdown(workspace, found, path)
        elif suffix in (exporting.MARKDOWN, exporting.CSV):
            scope = LogScope(found.id)
            for note in exporting.export_log(workspace, scope, found.name, path, secrets=True):
                complain(Refusal(note))
        else:
            raise Refusal(
                tr(
                    "{file}: a campaign is exported to a .cartable file, and its log to .md or .csv.",
                    file=path,
                )
            )
    print(one_line(tr("Exported to {file}", file=path)))
    return 0


def complain(refusal: Refusal) -> None:
    print("cartable-cli:", one_line(refusal.reason), file=sys.stderr)


def one_line(words: DisplayText) -> str:
    """A user's text is not allowed to send codes to the terminal."""
    line = " ".join(str(words).splitlines())
    return "".join(letter for letter in line if unicodedata.category(letter) != "Cc")
