"""The pages that a game offers for a new chapter."""

from msgspec import Struct

from core.model.documents import PageCategory
from core.model.values import Stored


class DraftPage(Struct, frozen=True):
    """A page to make, in the current language. Its texts are Markdown, and link by `[[Title]]`."""

    category: PageCategory
    title: str
    text: str = ""
    gm_text: str = ""
    # A person's game values.
    person: Stored | None = None
    # The name of a file in `resources/examples`.
    picture: str = ""


class Countdown(Struct, frozen=True):
    """A secret clock, with a text for each step."""

    name: str
    steps: tuple[str, ...]
    filled: int = 0


class ChapterOutline(Struct, frozen=True):
    title: str
    # Their titles differ.
    pages: tuple[DraftPage, ...]
    countdown: Countdown | None = None
