"""The commands, their arguments and the exit codes."""

import io
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from gettext import gettext
from pkgutil import resolve_name

from core import __version__
from core.arguments import Parser, in_asked_language
from core.cli.output import BAD_INPUT, complain
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.text import LANGUAGES, excerpt, say


def _whole_number(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise ArgumentTypeError(say("“{value}” is not a whole number", value=excerpt(word))) from None


def _add_shared(parser: ArgumentParser, default: object) -> None:
    parser.add_argument("--data-dir", metavar="DIR", default=default, help=say("the library’s folder"))
    parser.add_argument("--lang", choices=LANGUAGES, default=default, help=say("the language"))


def _parser() -> Parser:
    parser = Parser(prog="cartable-cli", description=say("Cartable’s dice and library, with no window."))
    parser.add_argument(
        "--version", action="version", version=f"Cartable {__version__}", help=say("show the version")
    )
    _add_shared(parser, None)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, function: str, summary: str) -> ArgumentParser:
        """`function` is in this package, and is imported only if its command is run."""
        command = commands.add_parser(name, help=summary)
        command.set_defaults(function=f"core.cli.{function}")
        return command

    odds = add("odds", "dice_commands:odds", say("the exact odds of a roll"))
    roll = add("roll", "dice_commands:roll", say("roll with no sheet"))
    listing = add("list", "library_commands:list_characters", say("list the characters and the rules"))
    listing.add_argument("--rules", action="store_true", help=say("only the rules"))
    for command in (odds, roll):
        command.add_argument("game", metavar="GAME", help=", ".join(BUILT_IN.ids))
        command.add_argument("keys", metavar="key=value", nargs="*", default=[])
    formula = add("dice", "dice_commands:dice", say("roll a formula, such as 2d6+1"))
    formula.add_argument("formula", metavar="FORMULA", nargs="*", default=[])
    for command in (roll, formula):
        dice = command.add_mutually_exclusive_group()
        dice.add_argument("--faces", metavar="6,2,3", help=say("the faces of real dice"))
        dice.add_argument("--seed", metavar="N", type=_whole_number, help=say("makes the roll repeatable"))

    new = add("new", "library_commands:new_character", say("add a random character, ready to play"))
    games = say("{games}, or the id of imported rules", games=", ".join(BUILT_IN.ids))
    new.add_argument("game", metavar="GAME", help=games)
    new.add_argument("--name", metavar="NAME", default="", help=say("instead of a random name"))
    new.add_argument("--seed", metavar="N", type=_whole_number, help=say("makes the draw repeatable"))

    search = add("search", "library_commands:search", say("search the characters, the pages and the log"))
    search.add_argument("words", metavar="WORDS", nargs="+", help=say("whatever the accents and case"))

    importing = add(
        "import", "import_command:import_files", say("add or update characters and campaigns from files")
    )
    importing.add_argument(
        "files", metavar="FILE", nargs="+", help=say("a Cartable or Foundry VTT file, or rules in TOML")
    )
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
        help=say("Markdown files and folders become its pages; characters join it; rules become its own"),
    )

    export = add("export", "export_command:export", say("write a character or a campaign to a file"))
    export.add_argument(
        "character", metavar="CHARACTER", help=say("its id or its name, or a campaign’s, or the id of rules")
    )
    export.add_argument(
        "out", metavar="OUT", help=say("a .cartable or .md file; .csv for a campaign’s log; .toml for rules")
    )
    reader = export.add_mutually_exclusive_group()
    reader.add_argument(
        "--for-players",
        action="store_true",
        help=say("only what the players know; for a character, with its own sheet"),
    )
    reader.add_argument(
        "--for-gm", action="store_true", help=say("a player’s sheet, shared diary pages and home rolls")
    )
    reader.add_argument(
        "--secrets", action="store_true", help=say("with a log’s secrets, or a diary’s private pages")
    )

    backup = add("backup", "backup_commands:backup", say("write the whole library to one file"))
    backup.add_argument("out", metavar="OUT", help=say("the file to write"))
    restore = add("restore", "backup_commands:restore", say("replace the whole library, after backing it up"))
    restore.add_argument("file", metavar="FILE", help=say("a backup of Cartable"))

    share = add("share", "folder_commands:share", say("share a campaign through a folder that is synced"))
    share.add_argument("campaign", metavar="CAMPAIGN", help=say("its id or its name"))
    join = add("join", "folder_commands:join_table", say("join a shared campaign, as a player"))
    join.add_argument("invitation", metavar="INVITATION", help=say("the file that the GM gave you"))
    for command in (share, join):
        command.add_argument(
            "folder", metavar="FOLDER", help=say("this computer’s copy of the shared folder")
        )
    share.add_argument("--invitations", metavar="DIR", help=say("where to write each player’s invitation"))
    share.add_argument(
        "--invite",
        metavar="CHARACTER",
        action="append",
        default=[],
        help=say("give a new invitation in place of one that was withdrawn"),
    )
    withdraw = add("withdraw", "folder_commands:withdraw", say("withdraw a player’s invitation"))
    withdraw.add_argument("character", metavar="CHARACTER", help=say("its id or its name"))
    sync = add("sync", "folder_commands:sync", say("one exchange, now, for every shared campaign"))

    for command in (odds, roll, listing, formula, new, search, sync):
        command.add_argument("--json", action="store_true", help=say("print for a program"))
    for command in commands.choices.values():
        _add_shared(command, SUPPRESS)
    return parser


def _parse(words: Sequence[str]) -> Namespace:
    with in_asked_language(words):
        parser = _parser()
        arguments, rest = parser.parse_known_args(words)
        # argparse does not take positional arguments that follow an option.
        if hasattr(arguments, "keys") and not any(word.startswith("-") for word in rest):
            arguments.keys = [*arguments.keys, *rest]
        elif hasattr(arguments, "formula") and not any(word.startswith("--") for word in rest):
            arguments.formula = [*arguments.formula, *rest]
        elif rest:
            parser.error(gettext("unrecognized arguments: %s") % " ".join(rest))
        return arguments


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a character shows its code instead of stopping the command.
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
        # A command that goes on after a problem returns its own code.
        return resolve_name(arguments.function)(arguments) or 0
    except Refusal as refusal:
        complain(refusal.reason)
        return BAD_INPUT
