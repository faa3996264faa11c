"""`export`: a character, a campaign or its log to a file."""

from argparse import Namespace
from pathlib import Path

from core.cli.library_commands import complain, one_line, opened
from core.model.documents import Character
from core.model.errors import Refusal
from core.model.text import tr
from core.storage.library import LogScope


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
