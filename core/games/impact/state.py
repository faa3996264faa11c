"""What an IMPACT campaign keeps: its decks, the Challenge on the table, and those prepared ahead."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.games.impact.cards import CardKind, DeckCard, DeckId, Decks
from core.games.impact.sheet import Sheet
from core.games.impact.terms import Outcome
from core.model.documents import Id
from core.model.log.rolls import MAX_POOL
from core.model.own_values import HasOwnValues
from core.model.secrecy import Secret, secret_with_entry
from core.model.values import Prose, RowsOf, Stored
from core.rules.game import GameAction
from core.rules.roll import Consequence
from core.rules.table import Table

# Surpassing throws up to two dice a card, and must always fit in one pool.
MAX_CARDS = MAX_POOL // 2
MAX_LINKED = 8
MAX_SIDES = 12

Kind = Literal["obstacle", "conflict", "competition"]
# The last three are for cards taken in a Competition: by all the players, by a `Side`, by the Intrigueur.
Place = Literal["hidden", "visible", "discarded", "players", "side", "intrigueur"]
Result = Literal[
    "",
    "won",
    "side_won",
    "lost",
    "draw",
    "players_conceded",
    "intrigueur_conceded",
    "defeated",
    "surpassed",
    "disaster",
]
_UNLESS_VISIBLE = Secret(unless=("place", "visible"))


class Card(Stored, frozen=True, kw_only=True):
    id: Id
    row: Id
    place: Place = "hidden"
    label: Annotated[Prose, _UNLESS_VISIBLE] = ""
    bonus: Annotated[bool, _UNLESS_VISIBLE] = False
    kind: Annotated[CardKind, _UNLESS_VISIBLE] = ""
    text: Annotated[Prose, _UNLESS_VISIBLE] = ""
    # The id that it has in the deck that it was dealt from. Empty for a card laid blank.
    source: Annotated[Prose, Secret()] = ""

    @property
    def face(self) -> DeckCard:
        kind: CardKind = "bonus" if self.bonus else self.kind
        return DeckCard(id=self.id, kind=kind, name=self.label, text=self.text)

    def showing(self, dealt: DeckCard) -> "Card":
        bonus = dealt.kind == "bonus"
        return replace(self, source=dealt.id, kind=dealt.kind, label=dealt.name, text=dealt.text, bonus=bonus)

    @property
    def on_table(self) -> bool:
        return self.place in ("hidden", "visible")


class Row(Stored, frozen=True, kw_only=True):
    id: Id
    name: Prose = ""


class Side(Stored, frozen=True, kw_only=True):
    """One character or several, who compete against the other sides and the Intrigueur."""

    id: Id
    name: Prose = ""
    # NPCs can be among them.
    members: Annotated[RowsOf[Id], Secret()] = ()
    # The ids of the cards that it has taken.
    cards: RowsOf[Id] = ()


class Earned(Stored, frozen=True, kw_only=True):
    """An outcome whose move is still to be made."""

    id: Id
    # None for someone who has no sheet here.
    character: Id | None = None
    outcome: Outcome
    manoeuvre: bool = False
    # The cards that a manoeuvre was promised. Formats 1 and 2 leave that to the outcome.
    reveals: Annotated[int, Meta(ge=1, le=2)] | None = None
    # The side that the character was on, in a Competition that has sides.
    side: Id | None = None
    # The log entry that earned it. Players see it only if they see that entry.
    entry: Id | None = None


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
    # Its rows are laid as columns, the first on the right.
    columns: bool = False
    # Where the cards added to it come from. None lays them blank.
    deck: DeckId | None = None
    # Oldest first.
    earned: Annotated[RowsOf[Earned], secret_with_entry()] = ()
    conceded: RowsOf[Id] = ()
    surpass: Surpass | None = None
    result: Result = ""
    # Of a Competition. With none, the players are one side.
    sides: Annotated[tuple[Side, ...], Meta(max_length=MAX_SIDES)] = ()
    # The name of the side, when the result is "side_won".
    winner: Prose = ""

    def side_of(self, character_id: str | None) -> Side | None:
        sides = self.sides if self.kind == "competition" else ()
        return next((side for side in sides if character_id in side.members), None)

    def at(self, place: str) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.place == place)

    def in_row(self, row_id: str) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.row == row_id and card.on_table)

    @property
    def on_table(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.on_table)


class ImpactState(HasOwnValues, frozen=True):
    challenge: Challenge | None = None
    prepared: Annotated[RowsOf[Challenge], Secret()] = ()
    decks: Annotated[Decks, Secret()] = Decks()
    # The Intrigueur's.
    hand: Annotated[RowsOf[DeckCard], Secret()] = ()

    @property
    def challenges(self) -> tuple[Challenge, ...]:
        """The one on the table, then those prepared."""
        return (self.challenge, *self.prepared) if self.challenge else self.prepared

    @property
    def laid_ids(self) -> list[str]:
        """The ids, in their decks, of the cards that are in a Challenge."""
        return [card.source for one in self.challenges for card in one.cards if card.place != "discarded"]


ImpactTable = Table[Sheet, ImpactState]
ImpactAction = GameAction[Sheet, ImpactState]
ImpactConsequence = Consequence[Sheet, ImpactState]
