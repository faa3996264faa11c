"""A rulebook alone in a TOML file."""

from pathlib import Path

from core.exchange.cartable.format import FileContents
from core.exchange.exporting import write_export
from core.exchange.text_files import decode_text
from core.games import Games
from core.model.definition import Definition, shown
from core.model.documents import Rulebook, new_id
from core.model.text import DisplayText
from core.workspace import Workspace

TOML = ".toml"


def read_rules(games: Games, content: bytes) -> FileContents:
    """A refusal names the line or the key at fault."""
    from core.games.rulebook.toml_file import from_toml  # Loads the parser of formulas.

    notes: list[DisplayText] = []
    rules = from_toml(decode_text(content, notes), games)
    rulebook = Rulebook(id=new_id(), game=rules.game, name=str(shown(rules.name)), rules=rules)
    return FileContents(characters=(), rulebook=rulebook, notes=tuple(notes))


def export_rules(workspace: Workspace, definition: Definition, path: Path) -> None:
    from core.games.rulebook.toml_file import to_toml

    write_export(workspace, path, to_toml(definition).encode())
