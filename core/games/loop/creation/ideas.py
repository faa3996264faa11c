"""What the guide suggests to a Kid."""

from typing import Literal

from core.games.loop.sheet import Relationship
from core.model.values import Stored
from core.rules import content

Topic = Literal["items", "problems", "drives", "prides", "anchors"]


class TypeIdeas(Stored, frozen=True):
    id: str
    pitch: str
    items: tuple[str, ...]
    problems: tuple[str, ...]
    drives: tuple[str, ...]
    prides: tuple[str, ...]
    anchors: tuple[str, ...]


class Ideas(Stored, frozen=True):
    names: tuple[str, ...]
    # About another Kid, and about NPCs. The guide shows them four at a time.
    bonds: tuple[str, ...]
    people: tuple[Relationship, ...]
    descriptions: tuple[str, ...]
    songs: tuple[str, ...]
    types: tuple[TypeIdeas, ...]
    # For the text that the gang shares, where the guide asks for it.
    shared: tuple[str, ...] = ()

    def for_type(self, type_id: str, topic: Topic) -> tuple[str, ...]:
        """For a type that has no ideas, such as a player's own: one from every second type."""
        by_type: dict[str, tuple[str, ...]] = {one.id: getattr(one, topic) for one in self.types}
        return by_type.get(type_id) or tuple(some[0] for some in by_type.values())[::2]


def read_ideas(game_id: str) -> Ideas:
    """A variant with no ideas of its own has the Loop's."""
    return content.read_if_any(game_id, "ideas", Ideas) or content.read("loop", "ideas", Ideas)
