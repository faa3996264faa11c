"""The small games that a table starts from to make its own. They are in `resources/games/own/`."""

import tomllib

from msgspec import Struct

from core.model.definition import OWN_GAME, Definition, shown
from core.model.text import DisplayText
from core.model.values import typed
from core.rules.content import folder_of

# In the order in which they are offered.
IDS = ("no-rules", "sixes", "three-bands", "best-die", "twenty", "percent", "plus-minus", "exploding")


class StartingPoint(Struct, frozen=True):
    id: str
    name: DisplayText
    pitch: DisplayText
    colour: str


def starting_points() -> tuple[StartingPoint, ...]:
    """Reads only the top of each file."""
    tops = (_read(_text(key).partition("\n[[")[0]) for key in IDS)
    return tuple(StartingPoint(one.id, shown(one.name), shown(one.pitch), one.colour) for one in tops)


def starting_definition(point_id: str) -> Definition:
    """The whole game, in both languages. `point_id` is one of `IDS`."""
    return _read(_text(point_id))


def _text(point_id: str) -> str:
    return (folder_of(OWN_GAME) / f"{point_id}.toml").read_text(encoding="utf-8")


def _read(text: str) -> Definition:
    data = tomllib.loads(text)
    del data["format"], data["version"]
    return typed(data, Definition)
