"""An example campaign's chapter, and the game session that has already been played in it."""

from collections.abc import Mapping

from msgspec import Struct

from core.model.forms.answers import Preset
from core.rules.outline import ChapterOutline


class Noted(Struct, frozen=True):
    """A line written in the log."""

    words: str
    secret: bool = False


class Revealed(Struct, frozen=True):
    """A page shown to the players, or a clue that they find."""

    title: str


class Rolled(Struct, frozen=True):
    """A roll, played through the game's rules with these faces."""

    who: str
    stake: str
    options: Preset
    # Of the primary step's dice, in order.
    faces: tuple[int, ...]
    # The title of a person's page.
    facing: str = ""
    # The id and the faces of a second step.
    then: tuple[str, tuple[int, ...]] | None = None
    # What is typed beside a consequence, by its id.
    words: Mapping[str, str] = {}


class Scene(Struct, frozen=True):
    title: str
    events: tuple[Noted | Revealed | Rolled, ...]


class Story(Struct, frozen=True):
    chapter: ChapterOutline
    # The first game session.
    session_title: str
    scenes: tuple[Scene, ...]
    # The second one has just begun.
    next_session_title: str
