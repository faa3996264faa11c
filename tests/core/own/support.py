from fractions import Fraction
from pathlib import Path

import tomli_w

from core.games import BUILT_IN
from core.games.rulebook.toml_file import from_toml

FOLDER = Path(__file__).parent
HEAD = 'format = "cartable-game"\nversion = 1\nid = "mine"\n'
LAST = {"id": "no", "tone": "bad"}


def sample(name):
    return from_toml((FOLDER / f"{name}.toml").read_text(encoding="utf-8"), BUILT_IN)


def file_with(field=(), **roll):
    return HEAD + tomli_w.dumps({"field": list(field), "roll": [{"id": "test", **roll}]})


def game_with(field=(), **roll):
    return from_toml(file_with(field, **roll), BUILT_IN)


def passing(test):
    return [{"id": "yes", "tone": "good", "if": test}, LAST]


def fractions(chances):
    return {key: Fraction(one) for key, one in chances.items()}
