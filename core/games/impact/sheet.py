"""A character's sheet, and what is gained and spent on it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.games.impact.cards import DeckCard, kind_named_in
from core.model.own_values import HasOwnValues
from core.model.rows import LinkingRow, ListRow
from core.model.secrecy import Secret
from core.model.values import MAX_COUNT, Count, Prose, RowsOf

ADVISED_TRAITS = 6
MAX_BONUS = 10
# The most that a rulebook can give to one level of wound.
MAX_SLOTS = 6
OPPORTUNITY_DICE = 2
_NOTED = "noted:"
Scope = Literal["linked", "next"]


class Named(LinkingRow, frozen=True):
    """A trait, an objective or a card."""

    name: Prose = ""


class Reaction(ListRow, frozen=True):
    title: Prose = ""
    text: Prose = ""


class Bonus(ListRow, frozen=True, kw_only=True):
    origin: Prose = ""
    dice: Annotated[int, Meta(ge=1, le=MAX_BONUS)] = 1
    scope: Scope = "linked"


class Wound(ListRow, frozen=True, kw_only=True):
    name: Prose = ""
    # The milder level that it was dealt at, when earlier wounds made it worse.
    dealt: Prose = ""


class LightWound(Wound, frozen=True, kw_only=True):
    # Its D10 is still to be rolled.
    fresh: bool = True


class Sheet(HasOwnValues, frozen=True, kw_only=True):
    concept: Prose = ""
    elan: Prose = ""
    felure: Prose = ""
    reactions: RowsOf[Reaction] = ()
    objectives: RowsOf[Named] = ()
    empreintes: RowsOf[Named] = ()
    marques: RowsOf[Named] = ()
    backpack: RowsOf[Named] = ()
    # Real cards, noted by name; then those drawn from Cartable's decks.
    hand: Annotated[RowsOf[Named], Secret()] = ()
    cards: Annotated[RowsOf[DeckCard], Secret()] = ()
    sparks: Count = 0
    bonuses: RowsOf[Bonus] = ()
    contusion: bool = False
    light: Annotated[tuple[LightWound, ...], Meta(max_length=MAX_SLOTS)] = ()
    serious: Annotated[tuple[Wound, ...], Meta(max_length=MAX_SLOTS)] = ()
    critical: Annotated[tuple[Wound, ...], Meta(max_length=MAX_SLOTS)] = ()
    out: bool = False
    # The wound that earlier ones turned into Out of play.
    overflow: Annotated[tuple[Wound, ...], Meta(max_length=1)] = ()
    notes: Prose = ""
    in_creation: bool = False

    @property
    def whole_hand(self) -> tuple[DeckCard, ...]:
        """The cards drawn, then the real ones, whose kind is read from their name."""
        noted = (
            DeckCard(id=_NOTED + row.id, kind=kind_named_in(row.name), name=row.name)
            for row in self.hand
            if row.name.strip()
        )
        return (*self.cards, *noted)

    @property
    def opportunity_card(self) -> DeckCard | None:
        return next((card for card in self.whole_hand if card.kind == "opportunity"), None)

    def without(self, card: DeckCard) -> "Sheet":
        return replace(
            self,
            hand=tuple(row for row in self.hand if _NOTED + row.id != card.id),
            cards=tuple(one for one in self.cards if one.id != card.id),
        )


def is_real(card: DeckCard) -> bool:
    """Whether it was noted by name, and so belongs to none of Cartable's decks."""
    return card.id.startswith(_NOTED)


def new_sheet() -> Sheet:
    """One empty line in each list that a new character fills."""
    line = (Named(),)
    return Sheet(
        reactions=(Reaction(),),
        objectives=line,
        empreintes=line,
        marques=line,
        backpack=line,
        in_creation=True,
    )


def gain_spark(sheet: Sheet) -> Sheet:
    return replace(sheet, sparks=min(MAX_COUNT, sheet.sparks + 1))


def gain_bonus(sheet: Sheet, dice: int, origin: str, scope: Scope) -> Sheet:
    return replace(sheet, bonuses=(*sheet.bonuses, Bonus(dice=dice, origin=origin, scope=scope)))
