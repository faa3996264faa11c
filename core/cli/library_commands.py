"""`list`, `new` and `search`."""

import json
from argparse import Namespace

from core.cli.opening import opened
from core.cli.output import show
from core.games import BUILT_IN
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.text import excerpt, join, tr
from core.play import search as searching
from core.play.roster.creation import create_random
from core.play.rulebooks import find_rulebook, owner_of, rulebooks, rules_title
from core.rules.game import AnyGame
from core.storage.location import FILE_NAME, data_folder


def _game_id(game: AnyGame | None, stored_id: str) -> str:
    """As `new` takes it: a table's own game goes by the id of its rules."""
    return (game.definition.based_on or game.definition.id) if game and game.definition else stored_id


def list_characters(arguments: Namespace) -> None:
    with opened(arguments) as workspace:
        headers, books = workspace.search(), rulebooks(workspace)
        owners = [owner_of(workspace, one) for one in books]
        games = {
            one.id: _game_id(workspace.game_listed(CHARACTER, one.id, one.game), one.game) for one in headers
        }
    if arguments.json:
        rows = [{"id": header.id, "name": header.name, "game": games[header.id]} for header in headers]
        if arguments.rules:
            rows = [
                {"id": one.rules.id, "name": one.name, "game": one.rules.based_on or one.rules.id}
                for one in books
            ]
        print(json.dumps(rows))
        return
    if not (headers or arguments.rules):
        show(tr("The library has no character yet."))
    for header in () if arguments.rules else headers:
        show(f"{header.id}  {games[header.id]:<8}  {excerpt(shown_name(header.name), 300)}")
    for one, owner in zip(books, owners, strict=True):
        told = join((rules_title(one.game), one.name, owner.name if owner else ""))
        show(f"{one.rules.id:<32}  {one.rules.based_on or one.rules.id:<8}  {excerpt(told, 300)}")


def new_character(arguments: Namespace) -> None:
    if not (data_folder(arguments.data_dir) / FILE_NAME).exists():
        # Refuses an unknown game before a library is made.
        BUILT_IN[arguments.game]
    with opened(arguments) as workspace:
        rules = None if arguments.game in workspace.games.ids else find_rulebook(workspace, arguments.game)
        game_id = rules.game if rules else arguments.game
        if not rules and game_id not in workspace.games.ids:
            known = dict.fromkeys((*workspace.games.ids, *(one.rules.id for one in rulebooks(workspace))))
            raise Refusal(
                tr(
                    "Unknown game “{game}”. The games are: {known}.",
                    game=excerpt(game_id),
                    known=excerpt(", ".join(known), 300),
                )
            )
        made = workspace.character(
            create_random(workspace, game_id, arguments.name.strip(), seed=arguments.seed, rules=rules)
        )
        if workspace.problem:
            raise workspace.problem
        game_id = _game_id(workspace.game_of(made), made.game)
    if arguments.json:
        print(json.dumps({"id": made.id, "name": made.name, "game": game_id}))
    else:
        show(f"{made.id}  {game_id:<8}  {excerpt(made.name, 300)}")


def search(arguments: Namespace) -> None:
    typed = " ".join(arguments.words)
    if not typed.strip():
        raise Refusal(tr("Give the words to search for."))
    with opened(arguments) as workspace:
        found = searching.search(workspace, typed)
        # Some damage only hides words. The window finds it with its backups, and commands take none.
        if not found and workspace.library.repair_index():
            found = searching.search(workspace, typed)
    named = [(one, searching.name_of(workspace.games, one)) for one in found]
    if arguments.json:
        print(json.dumps([{"kind": one.kind, "id": one.id, "name": str(name)} for one, name in named]))
    elif not found:
        show(tr("Nothing matches."))
    else:
        for one, name in named:
            told = join((excerpt(name, 120), str(searching.excerpt_of(workspace.games, one, typed))), " — ")
            show(f"{one.id}  {one.kind:<9}  {told}")
