"""`odds` and `roll`, the GM's quick roll with no sheet, and `dice`, a formula as in Plain dice."""

import json
from argparse import Namespace
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.cli.keys import given_keys
from core.cli.output import show
from core.games import BUILT_IN, Games
from core.model.definition import OWN_GAME
from core.model.documents import Rulebook
from core.model.forms.answers import Answer, Answers
from core.model.log.entry import LogEntry
from core.model.log.rolls import Thrown
from core.model.text import percent
from core.play.words.log_text import lines_of
from core.rules import formula_parser
from core.rules.dice import Dice, ListedFaces, parse_numbers, random_source
from core.rules.game import AnyGame, QuickKey


def _rulebook(arguments: Namespace) -> Rulebook | None:
    """None for a game by the book, which needs neither the library nor the formulas."""
    if arguments.game in BUILT_IN.ids:
        return None
    from core.cli import house_rules

    return house_rules.named_rules(arguments)


def _game_and_keys(games: Games, arguments: Namespace, rulebook: Rulebook | None) -> tuple[AnyGame, Answers]:
    """The game that the command names, by the book or under house rules, and a value for each of its keys."""
    if rulebook is None:
        game = games[arguments.game]
        return game, read_keys(game, arguments.keys)
    from core.cli import house_rules

    game = games.under(rulebook.game, rulebook.rules)
    own = game.rolls.quick.keys
    # Where a field has the name of one of the game's keys, the key keeps it.
    given = given_keys((*house_rules.field_keys(rulebook.rules), *own), arguments.keys)
    of_fields = {name: value for name, value in given.items() if all(key.name != name for key in own)}
    played = house_rules.with_values(games[rulebook.game], rulebook.rules, of_fields)
    return replace(played, version=game.version), _with_defaults(own, given)


def read_keys(game: AnyGame, pairs: Sequence[str]) -> Answers:
    return _with_defaults(game.rolls.quick.keys, given_keys(game.rolls.quick.keys, pairs))


def _with_defaults(keys: Sequence[QuickKey], given: Mapping[str, Answer]) -> Answers:
    return Answers({key.name: given.get(key.name, () if key.listed else key.default) for key in keys})


def odds(arguments: Namespace) -> None:
    if (rulebook := _rulebook(arguments)) and rulebook.game == OWN_GAME:
        from core.cli import own_game

        own_game.odds(rulebook.rules, arguments)
        return
    game, keys = _game_and_keys(BUILT_IN.copy(), arguments, rulebook)
    chances = game.rolls.quick.odds(keys)
    exact = {
        outcome: f"{chances[outcome].numerator}/{chances[outcome].denominator}"
        for outcome in game.rolls.outcomes
    }
    if arguments.json:
        print(json.dumps({"outcomes": exact}))
        return
    width = max(len(str(label)) for label, _ in game.rolls.outcomes.values())
    for outcome, (label, _) in game.rolls.outcomes.items():
        print(f"{label!s:<{width}}  {percent(chances[outcome])!s:>8}  {exact[outcome]}")


def roll(arguments: Namespace) -> None:
    if (rulebook := _rulebook(arguments)) and rulebook.game == OWN_GAME:
        from core.cli import own_game

        own_game.roll(rulebook.rules, arguments)
        return
    games = BUILT_IN.copy()
    game, keys = _game_and_keys(games, arguments, rulebook)
    listed = None if arguments.faces is None else ListedFaces(parse_numbers(arguments.faces))
    thrown = game.rolls.quick.roll(keys, listed or random_source(arguments.seed))
    if listed:
        listed.check_all_used()
    display = game.rolls.read(thrown)
    if arguments.json:
        faces = [face for move in thrown.moves for group in move.thrown for face in group.faces]
        print(json.dumps({"outcome": display.outcome, **game.rolls.quick.facts(thrown), "faces": faces}))
    else:
        for line in lines_of(
            games, LogEntry(id="quick", at=0, game=game.id, rules=game.version, roll=thrown)
        ):
            show(line)


def dice(arguments: Namespace) -> None:
    formula = formula_parser.parse(" ".join(arguments.formula))
    listed = None if arguments.faces is None else ListedFaces(parse_numbers(arguments.faces))
    source = listed or random_source(arguments.seed)
    faces: list[int] = []

    def throw(wanted: Dice) -> Thrown:
        thrown = source(wanted)
        faces.extend(thrown.faces)
        return thrown

    roll = formula.roll(throw)
    if listed:
        listed.check_all_used()
    if arguments.json:
        print(json.dumps({"total": roll.total, "faces": faces}))
    else:
        print("\n".join(lines_of(BUILT_IN, LogEntry(id="quick", at=0, plain=roll, stake=formula.words))))
