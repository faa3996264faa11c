"""The commands, their arguments and the exit codes."""

import io
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence

from core import __version__
from core.arguments import Parser, asked_language, system_language
from core.cli import (
    backup_commands,
    dice_commands,
    export_command,
    formula_command,
    import_command,
    import_into_command,
    library_commands,
    search_command,
)
from core.cli.library_commands import BAD_INPUT, complain
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.text import LANGUAGES, say, set_language


def _add_shared(parser: ArgumentParser, default: object) -> None:
    parser.add_argument("--data-dir", metavar="DIR", default=default, help=say("the library’s folder"))
    parser.add_argument("--lang", choices=LANGUAGES, default=default, help=say("the language"))


def _import(arguments: Namespace) -> int:
    plain = arguments.into is None
    return import_command.import_files(arguments) if plain else import_into_command.import_into(arguments)


def _parser() -> Parser:
    parser = Parser(prog="cartable-cli", description=say("Cartable’s dice and library, with no window."))
    parser.add_argument("--version", action="version", version=f"Cartable {__version__}")
    _add_shared(parser, None)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    odds = commands.add_parser("odds", help=say("the exact odds of a roll"))
    roll = commands.add_parser("roll", help=say("roll with no sheet"))
    listing = commands.add_parser("list", help=say("list the characters"))
    for command, run in (
        (odds, dice_commands.odds),
        (roll, dice_commands.roll),
        (listing, library_commands.list_characters),
    ):
        command.set_defaults(run=run)
        command.add_argument("--json", action="store_true", help=say("print for a program"))
    for command in (odds, roll):
        command.add_argument("game", metavar="GAME", help=", ".join(BUILT_IN.ids))
        command.add_argument("keys", metavar="key=value", nargs="*", default=[])
    formula = commands.add_parser("dice", help=say("roll a formula, such as 2d6+1"))
    formula.add_argument("formula", metavar="FORMULA", nargs="*", default=[])
    formula.add_argument("--json", action="store_true", help=say("print for a program"))
    formula.set_defaults(run=formula_command.dice)
    for command in (roll, formula):
        dice = command.add_mutually_exclusive_group()
        dice.add_argument("--faces", metavar="6,2,3", help=say("the faces of real dice"))
        dice.add_argument("--seed", metavar="N", type=int, help=say("makes the roll repeatable"))

    new = commands.add_parser("new", help=say("add a random character, ready to play"))
    new.add_argument("game", metavar="GAME", help=", ".join(BUILT_IN.ids))
    new.add_argument("--name", metavar="NAME", default="", help=say("instead of a random name"))
    new.add_argument("--seed", metavar="N", type=int, help=say("makes the draw repeatable"))
    new.add_argument("--json", action="store_true", help=say("print for a program"))
    new.set_defaults(run=library_commands.new_character)

    search = commands.add_parser("search", help=say("search the characters, the pages and the log"))
    search.add_argument("words", metavar="WORDS", nargs="+", help=say("whatever the accents and case"))
    search.add_argument("--json", action="store_true", help=say("print for a program"))
    search.set_defaults(run=search_command.search)

    importing = commands.add_parser("import", help=say("add or update characters and campaigns from files"))
    importing.add_argument("files", metavar="FILE", nargs="+", help=say("a Cartable or Foundry VTT file"))
    on_update = importing.add_mutually_exclusive_group()
    on_update.add_argument(
        "--merge",
        action="store_true",
        help=say("the default: keep what was changed here; on a conflict, keep ours and name it"),
    )
    on_update.add_argument(
        "--replace", action="store_true", help=say("take the file in every field, after a backup")
    )
    importing.add_argument(
        "--public", action="store_true", help=say("with --into: the Markdown is text for the players")
    )
    importing.add_argument(
        "--into",
        metavar="CAMPAIGN",
        help=say("Markdown files and folders become its pages; characters join it"),
    )
    importing.set_defaults(run=_import)
    export = commands.add_parser("export", help=say("write a character or a campaign to a file"))
    export.add_argument("character", metavar="CHARACTER", help=say("its id or its name, or a campaign’s"))
    export.add_argument("out", metavar="OUT", help=say("a .cartable or .md file; .csv for a campaign’s log"))
    reader = export.add_mutually_exclusive_group()
    reader.add_argument(
        "--for-players",
        action="store_true",
        help=say("only what the players know; for a character, with its own sheet"),
    )
    reader.add_argument(
        "--secrets", action="store_true", help=say("with a log’s secrets, or a diary’s private pages")
    )
    export.set_defaults(run=export_command.export)

    backup = commands.add_parser("backup", help=say("write the whole library to one file"))
    backup.add_argument("out", metavar="OUT", help=say("the file to write"))
    backup.set_defaults(run=backup_commands.backup)
    restore = commands.add_parser("restore", help=say("replace the whole library, after backing it up"))
    restore.add_argument("file", metavar="FILE", help=say("a backup of Cartable"))
    restore.set_defaults(run=backup_commands.restore)

    for command in commands.choices.values():
        _add_shared(command, SUPPRESS)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a character shows its code instead of stopping the command.
            stream.reconfigure(errors="backslashreplace")
    set_language(asked_language(words) or system_language())
    try:
        parser = _parser()
        arguments, rest = parser.parse_known_args(words)
        # argparse does not take positional arguments that follow an option.
        if hasattr(arguments, "keys") and not any(word.startswith("-") for word in rest):
            arguments.keys = [*arguments.keys, *rest]
        elif hasattr(arguments, "formula") and not any(word.startswith("--") for word in rest):
            arguments.formula = [*arguments.formula, *rest]
        elif rest:
            parser.error(f"unrecognized arguments: {' '.join(rest)}")
        return int(arguments.run(arguments))
    except Refusal as refusal:
        complain(refusal)
        return BAD_INPUT
