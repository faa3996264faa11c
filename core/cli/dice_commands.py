"""`odds` and `roll`, the GM's quick roll with no sheet, and `dice`, a formula as in Plain dice."""

import json
import re
from argparse import Namespace
from collections.abc import Sequence

from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.forms.answers import Answer, Answers
from core.model.log.entry import LogEntry
from core.model.log.rolls import Thrown
from core.model.text import excerpt, percent, tr
from core.play.words.log_text import lines_of
from core.rules import formula_parser
from core.rules.dice import Dice, ListedFaces, parse_numbers, random_source
from core.rules.game import AnyGame, QuickKey


def read_keys(game: AnyGame, pairs: Sequence[str]) -> Answers:
    keys = {key.name: key for key in game.rolls.quick.keys}
    given: dict[str, Answer] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(tr("“{pair}” is not of the form key=value.", pair=excerpt(pair)))
        if name not in keys:
            raise Refusal(
                tr("Unknown key “{name}”. The keys are: {known}.", name=excerpt(name), known=", ".join(keys))
            )
        if name in given:
            raise Refusal(tr("The key “{name}” is given twice.", name=name))
        given[name] = _read_value(keys[name], value)
    defaults: dict[str, Answer] = {name: () if key.listed else key.default for name, key in keys.items()}
    return Answers(defaults | given)


def _read_value(key: QuickKey, value: str) -> int | tuple[int, ...]:
    if not key.listed:
        return _read_number(key, value)
    words = [word for word in value.split(",") if word.strip() not in ("", "0")]
    if len(words) > key.listed:
        raise Refusal(tr("{name} takes {most} values at most.", name=key.name, most=key.listed))
    return tuple(_read_number(key, word) for word in words)


def _read_number(key: QuickKey, word: str) -> int:
    if re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", word) and int(word) in key.allowed:
        return int(word)
    if isinstance(key.allowed, range):
        allowed = tr("a whole number from {least} to {most}", least=key.allowed[0], most=key.allowed[-1])
    else:
        allowed = tr("one of {values}", values=", ".join(map(str, key.allowed)))
    raise Refusal(
        tr("{name} takes {allowed}, not “{value}”.", name=key.name, allowed=allowed, value=excerpt(word, 20))
    )


def odds(arguments: Namespace) -> None:
    game = BUILT_IN[arguments.game]
    chances = game.rolls.quick.odds(read_keys(game, arguments.keys))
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
    game = BUILT_IN[arguments.game]
    keys = read_keys(game, arguments.keys)
    listed = None if arguments.faces is None else ListedFaces(parse_numbers(arguments.faces))
    thrown = game.rolls.quick.roll(keys, listed or random_source(arguments.seed))
    if listed:
        listed.check_all_used()
    display = game.rolls.read(thrown)
    if arguments.json:
        faces = [face for move in thrown.moves for group in move.thrown for face in group.faces]
        print(json.dumps({"outcome": display.outcome, **game.rolls.quick.facts(thrown), "faces": faces}))
    else:
        print("\n".join(lines_of(BUILT_IN, LogEntry(id="quick", at=0, game=game.id, roll=thrown))))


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
