"""What the guide suggests to a Brigadiste."""

from core.games.brigades.sheet import Knack, Tool
from core.model.values import Stored
from core.rules import content


class Profile(Stored, frozen=True):
    name: str
    pitch: str
    # From the highest to the lowest.
    capitals: tuple[str, ...]


class Ideas(Stored, frozen=True):
    names: tuple[str, ...]
    profiles: tuple[Profile, ...]
    skills: tuple[str, ...]
    knacks: tuple[Knack, ...]
    tools: tuple[Tool, ...]
    organisations: tuple[str, ...]
    stories: tuple[str, ...]


def read_ideas() -> Ideas:
    return content.read("brigades", "ideas", Ideas)
