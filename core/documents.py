"""Characters and campaigns, each around a payload that belongs to its game."""

import os
from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from core.text import Words, tr
from core.values import Prose, RowsOf, Stored

S = TypeVar("S")
T = TypeVar("T")

Kind = Literal["character", "campaign", "entry"]
Id = Annotated[str, Meta(min_length=1, max_length=100)]
Ordinal = Annotated[int, Meta(ge=1, le=1_000_000)]
# Seconds since 1970, UTC, up to the year 3000.
Moment = Annotated[float, Meta(ge=0, le=32_503_680_000)]
MAX_CLOCK = 24


def new_id() -> str:
    return os.urandom(16).hex()


def shown_name(name: str) -> Words:
    return name.strip() or tr("Unnamed")


class Character(Stored, Generic[S], frozen=True, kw_only=True):
    kind: ClassVar[Kind] = "character"
    id: Id
    game: str
    name: Prose = ""
    player: Prose = ""
    # The SHA-256 of the image, which is stored apart.
    portrait: str = ""
    sheet: S
    # What follows is the character's place in this library, and never leaves in its own file.
    campaign: Id | None = None
    absent: bool = False
    npc: bool = False
    gm_notes: Prose = ""
    # Counted here only while the character has no campaign.
    session: Ordinal = 1
    scene: Ordinal = 1
    deleted: Moment | None = None


class Clock(Stored, frozen=True):
    id: Id
    name: Prose = ""
    size: Annotated[int, Meta(ge=2, le=MAX_CLOCK)] = 6
    filled: Annotated[int, Meta(ge=0, le=MAX_CLOCK)] = 0
    secret: bool = False

    def moved(self, steps: int) -> "Clock":
        return Clock(self.id, self.name, self.size, max(0, min(self.size, self.filled + steps)), self.secret)


class Campaign(Stored, Generic[T], frozen=True, kw_only=True):
    kind: ClassVar[Kind] = "campaign"
    id: Id
    game: str
    name: Prose = ""
    notes: Prose = ""
    session: Ordinal = 1
    scene: Ordinal = 1
    clocks: RowsOf[Clock] = ()
    state: T
    deleted: Moment | None = None


class Head(Struct, frozen=True):
    """What a list needs to know of a character or a campaign without decoding it."""

    id: str
    game: str
    name: str
    folded: str
    campaign: str | None = None
    deleted: float | None = None
