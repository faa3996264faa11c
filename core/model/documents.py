"""The documents that users edit: characters, campaigns, pages and rulebooks."""

import os
from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from core.model.definition import Definition
from core.model.person_values import N
from core.model.secrecy import Secret
from core.model.text import Agreement, DisplayText, tr
from core.model.titles import Titles
from core.model.values import Prose, RowsOf, Stored

# A game's own types: its sheet, and a campaign's state.
S = TypeVar("S", bound=Stored)
T = TypeVar("T", bound=Stored)

KindName = Literal["character", "campaign", "page", "rulebook", "entry"]
Id = Annotated[str, Meta(min_length=1, max_length=100)]
Ordinal = Annotated[int, Meta(ge=1, le=1_000_000)]
# Seconds since 1970, UTC, up to the year 3000.
LAST_MOMENT = 32_503_680_000
Moment = Annotated[float, Meta(ge=0, le=LAST_MOMENT)]
MAX_CLOCK = 24
# How many colours characters can have.
COLOURS = 10
MAX_PAGES = 5000
# A page's picture is reduced to this many pixels a side.
PAGE_PICTURE_SIDE = 2560
PageCategory = Literal["note", "chapter", "place", "person", "clue", "map", "table"]

ID_LENGTH = 32


def new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def shown_name(name: str) -> DisplayText:
    return name.strip() or tr("Unnamed")


class Document(Stored, frozen=True, kw_only=True):
    """What the library stores under an id. `core.model.kinds` declares each kind."""

    kind: ClassVar[KindName]
    id: Id


class Character(Document, Generic[S], frozen=True, kw_only=True):
    kind: ClassVar[KindName] = "character"
    game: str
    name: Annotated[Prose, Secret(unless=("npc", False))] = ""
    player: Prose = ""
    agreement: Agreement = "neutral"
    # The SHA-256 of the image, which is stored apart.
    portrait: str = ""
    sheet: S
    # Played while the character has no campaign.
    rulebook: Id | None = None
    # What follows is the character's place in this library, and never leaves in its own file.
    campaign: Id | None = None
    absent: bool = False
    npc: bool = False
    gm_notes: Annotated[Prose, Secret()] = ""
    # Read it through `core.model.colours`, which keeps a party's colours apart.
    colour: Annotated[int, Meta(ge=0, lt=COLOURS)] | None = None
    # Counted here only while the character has no campaign.
    session: Ordinal = 1
    scene: Ordinal = 1
    session_ended: bool = False
    deleted: Moment | None = None


class Clock(Stored, frozen=True):
    id: Id
    name: Annotated[Prose, Secret(unless=("secret", False))] = ""
    size: Annotated[int, Meta(ge=2, le=MAX_CLOCK)] = 6
    filled: Annotated[int, Meta(ge=0, le=MAX_CLOCK)] = 0
    secret: bool = False
    # A line for each step. Players read only those that a public clock has reached: see `for_players`.
    steps_text: Annotated[Prose, Secret()] = ""
    # Who gains when it fills. Empty where the GM has not said.
    side: Literal["", "players", "opposition"] = ""

    @property
    def steps(self) -> tuple[str, ...]:
        """There can be fewer than `size`, and a step can be blank."""
        return tuple(line.strip() for line in self.steps_text.rstrip().splitlines())

    @property
    def full(self) -> bool:
        return self.filled >= self.size

    def step(self, number: int) -> str:
        """The text of a step, counted from 1."""
        return self.steps[number - 1] if 1 <= number <= len(self.steps) else ""

    def moved(self, steps: int) -> "Clock":
        return replace(self, filled=max(0, min(self.size, self.filled + steps)))

    def for_players(self, reached: int = MAX_CLOCK) -> "Clock":
        """Without the texts of the steps to come, nor of those past `reached`."""
        return replace(self, steps_text="\n".join(self.steps[: min(self.filled, reached)]))


class Campaign(Document, Generic[T], frozen=True, kw_only=True):
    kind: ClassVar[KindName] = "campaign"
    game: str
    name: Prose = ""
    notes: Annotated[Prose, Secret()] = ""
    session: Ordinal = 1
    scene: Ordinal = 1
    # The game session was ended: the next roll starts another.
    session_ended: bool = False
    titles: Titles = field(default_factory=dict)
    clocks: RowsOf[Clock] = ()
    state: T
    rulebook: Id | None = None
    # The page that is on the players' screen.
    shown_page: Id | None = None
    # It came from a file for the players, so it lacks the secrets of the GM's copy.
    for_players: bool = False
    deleted: Moment | None = None


class RecapSentence(Stored, frozen=True):
    """Words that a recap took from the log for the players, as they were first written."""

    words: Prose
    # By the id of each entry, character or campaign that they tell of, digests of what players saw of it.
    # Format 2 has numbers instead, which are not read.
    sources: dict[Id, str | tuple[int, ...]]


class PageSource(Stored, frozen=True):
    """The Markdown file or the folder that a page was imported from."""

    # Empty in a duplicate of that page.
    path: Annotated[str, Meta(max_length=4000)]
    # Whose the lines with no mark were taken to be. An export has none.
    read_as: Literal["gm", "players", "export"] = "gm"
    # The players' side is not what the file would give now. It is imported again once they do not know it.
    withheld: bool = False
    # The picture stood in a text for the players. Otherwise the GM is asked before it is shown.
    picture_for_players: bool = False


class Pin(Stored, frozen=True):
    """Where a page lies on a map, in fractions of the picture's width and height. It has one pin there."""

    page: Id
    x: Annotated[float, Meta(ge=0, le=1)]
    y: Annotated[float, Meta(ge=0, le=1)]


class Page(Document, Generic[N], frozen=True, kw_only=True):
    """A page of a campaign's notebook, or of a character's diary."""

    kind: ClassVar[KindName] = "page"
    game: str
    name: Prose = ""
    # One of these two owns it.
    campaign: Id | None = None
    character: Id | None = None
    category: PageCategory = "note"
    # The id of the chapter page that it is filed under.
    chapter: Id | None = None
    # Sorts it among its neighbours.
    position: Annotated[float, Meta(ge=-1e9, le=1e9)] = 0
    # Markdown, with links as `core.model.markdown.links` writes them.
    text: Annotated[Prose, Secret(unless=("known", True))] = ""
    gm_text: Annotated[Prose, Secret()] = ""
    # Whether players may see `text` and the picture.
    known: bool = False
    # Of a diary: its writer lets the GM read it.
    shared: bool = False
    picture: str = ""
    # Of a map. Players get those of the pages that they know, from `core.public.pages`.
    pins: Annotated[RowsOf[Pin], Secret()] = ()
    # A person's game values. None until one is set.
    person: Annotated[N | None, Secret()] = None
    # A chapter that has been played to its end.
    finished: bool = False
    # Of a recap. Read it through `core.public.late_secrets`.
    recap_sentences: Annotated[tuple[RecapSentence, ...], Secret()] = ()
    # The id of the outline's page that it began as, whose questions it shows.
    outline_page: Annotated[str, Meta(max_length=200)] = ""
    # These two stay in this library. Format 2 has no `source`.
    source: PageSource | None = None
    # Two digests: of the file that it was last imported from, and of the page as that left it.
    imported: Annotated[str, Meta(max_length=200)] = ""
    deleted: Moment | None = None


class Rulebook(Document, frozen=True, kw_only=True):
    """House rules for a game. A campaign, or a character who has none, points to it."""

    kind: ClassVar[KindName] = "rulebook"
    game: str
    # That of its `rules`, in the language in which they were last applied.
    name: Prose = ""
    rules: Definition
    # One of these two owns it, unless it was imported alone.
    campaign: Id | None = None
    character: Id | None = None
    deleted: Moment | None = None


# Code that serves every game knows nothing of a sheet or a state but that it is stored.
AnyCharacter = Character[Stored]
AnyCampaign = Campaign[Stored]
EditedDocument = AnyCharacter | AnyCampaign | Page | Rulebook


class ListedPage(Struct, frozen=True, array_like=True, gc=False):
    """What a notebook's table of contents needs of a page. It is read without the page's texts."""

    id: str
    name: str
    category: PageCategory
    chapter: str | None
    position: float
    known: bool
    finished: bool

    @classmethod
    def of(cls, page: Page) -> "ListedPage":
        return cls(*(getattr(page, name) for name in cls.__struct_fields__))


class DocumentHeader(Struct, frozen=True):
    """What a list needs to know of an edited document without decoding it."""

    id: str
    game: str
    name: str
    folded: str
    owner: str | None = None
    deleted: float | None = None
