"""What an IMPACT campaign keeps: the Challenge on the table, and those prepared ahead."""

from typing import Annotated, Literal

from msgspec import Meta

from core.dice import MAX_POOL
from core.documents import Id
from core.game import Verb
from core.games.impact.sheet import Sheet
from core.games.impact.terms import Outcome
from core.table import Table
from core.values import Prose, RowsOf, Stored

# Surpassing throws up to two dice a card, and must always fit in one pool.
MAX_CARDS = MAX_POOL // 2
MAX_LINKED = 8

Kind = Literal["obstacle", "conflict", "competition"]
# The last two are the piles of a Competition.
Place = Literal["hidden", "visible", "discarded", "players", "intrigueur"]
Result = Literal[
    "", "won", "lost", "draw", "players_conceded", "intrigueur_conceded", "defeated", "surpassed", "disaster"
]


class Card(Stored, frozen=True, kw_only=True):
    id: Id
    row: Id
    place: Place = "hidden"
    label: Prose = ""
    bonus: bool = False

    @property
    def on_table(self) -> bool:
        return self.place in ("hidden", "visible")


class Row(Stored, frozen=True, kw_only=True):
    id: Id
    name: Prose = ""


class Earned(Stored, frozen=True, kw_only=True):
    """An outcome whose move is still to be made."""

    id: Id
    # None for someone who has no sheet here.
    character: Id | None = None
    outcome: Outcome
    manoeuvre: bool = False


class Surpass(Stored, frozen=True):
    faces: Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=MAX_POOL)]
    real: bool = False


class Challenge(Stored, frozen=True, kw_only=True):
    id: Id
    name: Prose = ""
    kind: Kind = "obstacle"
    # The first row is the bottom one.
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=MAX_LINKED)]
    cards: RowsOf[Card] = ()
    locked: bool = True
    # Oldest first.
    earned: RowsOf[Earned] = ()
    conceded: RowsOf[Id] = ()
    surpass: Surpass | None = None
    result: Result = ""

    def at(self, place: str) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.place == place)

    def in_row(self, row_id: str) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.row == row_id and card.on_table)

    @property
    def on_table(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.on_table)


class ImpactState(Stored, frozen=True):
    challenge: Challenge | None = None
    prepared: RowsOf[Challenge] = ()


ImpactTable = Table[Sheet, ImpactState]
ImpactVerb = Verb[Sheet, ImpactState]
