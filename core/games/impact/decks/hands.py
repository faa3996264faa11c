"""The hands. Their holder is a character's id, or None for the Intrigueur."""

from msgspec.structs import replace

from core.games.impact.cards import DECKS, DeckCard, DeckId, picture
from core.games.impact.decks import piles
from core.games.impact.sheet import Named, is_real
from core.games.impact.state import ImpactTable
from core.games.impact.variant import Variant
from core.model.errors import Refusal
from core.model.forms.card_fields import CardPicture
from core.model.forms.fields import ActionButton, Option
from core.model.text import tr, trc
from core.rules.table import person_options

INTRIGUEUR = "intrigueur"
"""Stands for the Intrigueur among the options of a question."""


def holder_options(table: ImpactTable) -> tuple[Option, ...]:
    present = person_options(one for one in table.everyone if not one.absent)
    return (*present, Option(INTRIGUEUR, tr("The Intrigueur"))) if table.state else present


def holder_of(table: ImpactTable, option_id: str) -> str | None:
    if all(option.id != option_id for option in holder_options(table)):
        raise Refusal(tr("Choose who gets the cards."))
    return None if option_id == INTRIGUEUR else option_id


def deck_options(variant: Variant, table: ImpactTable, allowed: tuple[DeckId, ...]) -> tuple[Option, ...]:
    return tuple(
        Option(deck, DECKS[deck], disabled=piles.why_no_draw(variant, table, deck)) for deck in allowed
    )


def hand_of(table: ImpactTable, holder: str | None) -> tuple[DeckCard, ...]:
    if character := table.find(holder):
        return character.sheet.whole_hand
    return table.state.hand if table.state and holder is None else ()


def card_in_hand(table: ImpactTable, card_id: str) -> DeckCard:
    """From the actor's hand."""
    for card in hand_of(table, table.actor_id):
        if card.id == card_id:
            return card
    raise Refusal(tr("This card is no longer in the hand."))


def note_real_card(table: ImpactTable, holder: str | None, name: str) -> ImpactTable:
    return table.update(holder, lambda sheet: replace(sheet, hand=(*sheet.hand, Named(name))))


def give(table: ImpactTable, holder: str | None, card: DeckCard) -> ImpactTable:
    if is_real(card):
        # The Intrigueur holds real cards without noting them.
        return note_real_card(table, holder, card.name)
    if holder is None:
        return table.with_state(replace(table.own_state, hand=(*table.own_state.hand, card)))
    return table.update(holder, lambda sheet: replace(sheet, cards=(*sheet.cards, card)))


def take_out(table: ImpactTable, card: DeckCard) -> ImpactTable:
    """From the actor's hand, which makes it a discard."""
    if table.actor_id is None and table.state:
        kept = tuple(one for one in table.state.hand if one.id != card.id)
        return table.with_state(replace(table.state, hand=kept))
    return table.update(table.actor_id, lambda sheet: sheet.without(card))


def draw_for(variant: Variant, table: ImpactTable, holder: str | None, deck_id: DeckId) -> ImpactTable:
    table, card = piles.draw(variant, table, deck_id)
    return give(table, holder, card)


def playable(card: DeckCard) -> CardPicture:
    """A card of a hand, with what can be done with it."""
    preset, face = {"card": card.id}, picture(card)
    actions = (
        ActionButton(label=tr("Play…"), action_id="cards_play", preset=preset, hint=face.hint),
        ActionButton(label=tr("Give…"), action_id="cards_give", preset=preset),
        ActionButton(label=trc("card", "Discard"), action_id="cards_discard", preset=preset),
    )
    return replace(face, actions=actions)
