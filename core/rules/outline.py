"""A chapter's pages before they are made: a game's outline for a new chapter, or its example's."""

from typing import Generic

from core.model.documents import PageCategory
from core.model.person_values import N
from core.model.values import Stored


class DraftPage(Stored, Generic[N], frozen=True):
    """A page to make. Its texts are Markdown, and link by `[[Title]]`."""

    category: PageCategory
    title: str
    text: str = ""
    gm_text: str = ""
    # A person's game values.
    person: N | None = None
    # The name of a file in `resources/games/ID`.
    picture: str = ""
    # Where its pin is on the chapter's map, in fractions of the picture.
    pin: tuple[float, float] | None = None
    # Of an outline. A page stores only the id, and shows the questions until the GM has written on it.
    id: str = ""
    questions: str = ""


class Countdown(Stored, frozen=True):
    """A secret clock, with a text for each step."""

    name: str
    steps: tuple[str, ...]
    filled: int = 0


class ChapterOutline(Stored, Generic[N], frozen=True):
    title: str
    # Their titles differ.
    pages: tuple[DraftPage[N], ...]
    countdown: Countdown | None = None
