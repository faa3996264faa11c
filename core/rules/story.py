"""An example campaign, its chapter, and the game session that has already been played in it."""

from collections.abc import Mapping
from typing import Generic, Literal

from core.model.documents import S, T
from core.model.forms.answers import Preset
from core.model.person_values import N
from core.model.values import Stored
from core.rules.outline import ChapterOutline


class DraftClock(Stored, frozen=True):
    name: str
    size: int
    filled: int
    side: Literal["", "players", "opposition"] = ""


class Example(Stored, Generic[S, T], frozen=True):
    """A small campaign to try the app with."""

    name: str
    state: T
    # By the character's name.
    sheets: Mapping[str, S]
    clocks: tuple[DraftClock, ...] = ()


class Noted(Stored, frozen=True, tag_field="kind", tag="noted"):
    """A line written in the log."""

    words: str
    secret: bool = False


class Revealed(Stored, frozen=True, tag_field="kind", tag="revealed"):
    """A page shown to the players, or a clue that they find."""

    title: str


class Rolled(Stored, frozen=True, tag_field="kind", tag="rolled"):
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


class Scene(Stored, frozen=True):
    title: str
    events: tuple[Noted | Revealed | Rolled, ...]


class Story(Stored, Generic[N], frozen=True):
    chapter: ChapterOutline[N]
    # The first game session.
    session_title: str
    scenes: tuple[Scene, ...]
    # The second one has just begun.
    next_session_title: str
    # What the campaign's notes list to tick for it. `[[Title]]` links to a page.
    to_prepare: tuple[str, ...]
