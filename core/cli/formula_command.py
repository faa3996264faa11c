"""`dice`: a formula, as in Plain dice."""

import json
from argparse import Namespace

from core.games import BUILT_IN
from core.model.log.entry import LogEntry
from core.model.log.rolls import Thrown
from core.play.words.log_text import lines_of
from core.rules import formula_parser
from core.rules.dice import Dice, ListedFaces, parse_numbers, random_source


def dice(arguments: Namespace) -> int:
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
    return 0
