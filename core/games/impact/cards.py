"""The kinds of card, and the decks that hold them."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from core.model.documents import Id
from core.model.forms.card_fields import CardPicture
from core.model.text import DisplayText, fold, tr, trc
from core.model.values import Prose, RowsOf, Stored

FIRST_HAND = 3
ADVISED_HAND = 10
DeckId = Literal["impact", "challenge", "bonus"]
# Empty for a card whose kind no one has told.
CardKind = Literal["", "complication", "opportunity", "seed", "texture", "joker", "challenge", "bonus"]
DECKS: dict[DeckId, str] = {"impact": "Impact", "challenge": "Défi", "bonus": "Bonus"}
ANY_DECK = tuple(DECKS)


class KindRules(Struct, frozen=True):
    label: DisplayText
    # The name of an icon.
    symbol: str
    colour: str
    hint: DisplayText
    # For each card to draw after playing one, the decks that it may come from.
    draws: tuple[tuple[DeckId, ...], ...] = ()


CARD_KINDS: dict[CardKind, KindRules] = {
    "complication": KindRules(
        "Complication",
        "triangle-alert",
        "#a8352b",
        tr("Makes the situation harder. Then draw 1 card from any deck."),
        (ANY_DECK,),
    ),
    "opportunity": KindRules(
        trc("impact", "Opportunity"),
        "door-open",
        "#1d6b3c",
        tr("An opening to seize: +2 D6 on a roll. No draw."),
    ),
    "seed": KindRules(
        trc("card", "Seed"),
        "sprout",
        "#5d6b12",
        tr("Plants a detail that will matter later. Then draw 1 Impact card."),
        (("impact",),),
    ),
    "texture": KindRules(
        "Texture",
        "palette",
        "#1f6785",
        tr("Adds colour to the scene. Then draw 1 Impact card."),
        (("impact",),),
    ),
    "joker": KindRules(
        "Joker",
        "venetian-mask",
        "#8d3a86",
        tr("Stands for any other kind of Impact card, and draws as that one does."),
    ),
    "challenge": KindRules(
        "Défi",
        "swords",
        "#96500a",
        tr("Brings a trial into the story. Then draw 2 cards from any decks."),
        (ANY_DECK, ANY_DECK),
    ),
    "bonus": KindRules(
        "Bonus", "sparkles", "#6247c7", tr("Does what its text says, or stands in for a Spark. No draw.")
    ),
    "": KindRules(tr("Card"), "diamond", "#655f56", tr("Say which kind of card it is when you play it.")),
}
STANDARD_COUNTS: dict[CardKind, int] = {
    "complication": 8,
    "opportunity": 8,
    "seed": 6,
    "texture": 6,
    "joker": 2,
}
# How each kind is written in either language, once folded.
_SPELLINGS: dict[CardKind, tuple[str, ...]] = {
    "opportunity": ("opportunit",),
    "complication": ("complication",),
    "seed": ("graine", "seed"),
    "texture": ("texture",),
    "joker": ("joker",),
    "challenge": ("defi",),
    "bonus": ("bonus",),
}


class DeckCard(Stored, frozen=True, kw_only=True):
    """A card of a deck. A hand holds a copy of it, with the same id."""

    id: Id
    kind: CardKind = ""
    name: Prose = ""
    text: Prose = ""


class Deck(Stored, frozen=True):
    # Every card that belongs to it, wherever that card is now.
    cards: RowsOf[DeckCard] = ()
    # The ids of those still to be drawn, the top one first. None until it is first shuffled.
    pile: RowsOf[Id] | None = None


def deck_with(counts: Mapping[CardKind, int]) -> Deck:
    kinds = Counter(counts).elements()
    return Deck(tuple(DeckCard(id=f"impact-{number}", kind=kind) for number, kind in enumerate(kinds, 1)))


class Decks(Stored, frozen=True):
    impact: Deck = deck_with(STANDARD_COUNTS)
    challenge: Deck = Deck()
    bonus: Deck = Deck()


def deck_of(kind: CardKind) -> DeckId:
    return next((deck for deck in DECKS if deck == kind), "impact")


def kind_named_in(name: str) -> CardKind:
    """The kind that a user's words mention, if any."""
    folded = fold(name)
    if "opportunit" in folded:
        return "opportunity"
    words = "".join(letter if letter.isalpha() else " " for letter in folded).split()
    plain = [word.removesuffix("s") for word in words] + words
    return next((kind for kind, spellings in _SPELLINGS.items() if set(spellings) & set(plain)), "")


def picture(card: DeckCard) -> CardPicture:
    rules = CARD_KINDS[card.kind]
    return CardPicture(
        id=card.id,
        kind=rules.label,
        symbol=rules.symbol,
        colour=rules.colour,
        name=card.name,
        text=card.text,
        hint=rules.hint,
    )
