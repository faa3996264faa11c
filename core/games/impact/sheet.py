"""A character's sheet, and what is gained and spent on it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.model.documents import new_id
from core.model.text import fold
from core.model.values import MAX_COUNT, Count, Prose, RowsOf, Stored

ADVISED_TRAITS = 6
MAX_BONUS = 10
Scope = Literal["linked", "next"]


class Named(Stored, frozen=True):
    """A trait, an objective or a card."""

    name: Prose = ""


class Reaction(Stored, frozen=True):
    title: Prose = ""
    text: Prose = ""


class Bonus(Stored, frozen=True, kw_only=True):
    # Lets a cancelled roll find what it gave, even reworded since. Empty on a row added by hand.
    id: Prose = ""
    dice: Annotated[int, Meta(ge=1, le=MAX_BONUS)] = 1
    origin: Prose = ""
    scope: Scope = "linked"


class Wound(Stored, frozen=True, kw_only=True):
    # As for a Bonus.
    id: Prose = ""
    name: Prose = ""


class LightWound(Wound, frozen=True, kw_only=True):
    # Its D10 is still to be rolled.
    fresh: bool = True


class Sheet(Stored, frozen=True, kw_only=True):
    concept: Prose = ""
    elan: Prose = ""
    felure: Prose = ""
    reactions: RowsOf[Reaction] = ()
    objectives: RowsOf[Named] = ()
    empreintes: RowsOf[Named] = ()
    marques: RowsOf[Named] = ()
    backpack: RowsOf[Named] = ()
    hand: RowsOf[Named] = ()
    sparks: Count = 0
    bonuses: RowsOf[Bonus] = ()
    contusion: bool = False
    light: Annotated[tuple[LightWound, ...], Meta(max_length=2)] = ()
    serious: Annotated[tuple[Wound, ...], Meta(max_length=1)] = ()
    critical: Annotated[tuple[Wound, ...], Meta(max_length=1)] = ()
    out: bool = False
    notes: Prose = ""

    @property
    def opportunity_card(self) -> int | None:
        """Where the hand holds an Opportunité, in either language."""
        names = (fold(card.name) for card in self.hand)
        return next((index for index, name in enumerate(names) if "opportunit" in name), None)


def new_sheet() -> Sheet:
    """One empty line in each list that a new character fills."""
    line = (Named(),)
    return Sheet(reactions=(Reaction(),), objectives=line, empreintes=line, marques=line, backpack=line)


def gain_spark(sheet: Sheet) -> Sheet:
    return replace(sheet, sparks=min(MAX_COUNT, sheet.sparks + 1))


def gain_bonus(sheet: Sheet, dice: int, origin: str, scope: Scope) -> Sheet:
    return replace(sheet, bonuses=(*sheet.bonuses, Bonus(id=new_id(), dice=dice, origin=origin, scope=scope)))
