"""What the guide suggests to a character, whatever the setting."""

from core.games.impact.sheet import Reaction
from core.model.values import Stored
from core.rules import content


class Trame(Stored, frozen=True):
    """A Fêlure, with an Élan that pulls against it."""

    felure: str
    elan: str


class Ideas(Stored, frozen=True):
    names: tuple[str, ...]
    concepts: tuple[str, ...]
    trames: tuple[Trame, ...]
    reactions: tuple[Reaction, ...]
    objectives: tuple[str, ...]
    empreintes: tuple[str, ...]
    marques: tuple[str, ...]
    backpack: tuple[str, ...]


def read_ideas() -> Ideas:
    return content.read("impact", "ideas", Ideas)
