"""Where each card of a deck is, and drawing one.

Discards are not stored: they are the cards that are neither in the pile, nor in a hand, nor in a Challenge.
So no card is lost with a deleted character or Challenge.
"""

import random
from collections.abc import Iterable

from msgspec.structs import replace

from core.games.impact.cards import DECKS, Deck, DeckCard, DeckId, Decks, deck_with
from core.games.impact.state import ImpactTable
from core.games.impact.variant import Variant
from core.model.errors import Refusal
from core.model.text import DisplayText, tr

# Marks a card drawn with no campaign, so that it is not taken for a campaign's own once the sheet joins one.
_LONE = "lone:"


def deck(variant: Variant, table: ImpactTable, deck_id: DeckId) -> Deck:
    """The rules give the Impact deck until it is first used, and always to a sheet with no campaign."""
    found: Deck = getattr(table.state.decks if table.state else Decks(), deck_id)
    return deck_with(variant.deck) if deck_id == "impact" and found == Decks().impact else found


def with_deck(table: ImpactTable, deck_id: DeckId, changed: Deck) -> ImpactTable:
    state = table.own_state
    return table.with_state(replace(state, decks=replace(state.decks, **{deck_id: changed})))


def in_play(table: ImpactTable) -> set[str]:
    """The ids of the cards that are in a hand or in a Challenge."""
    in_hands = {card.id for one in table.everyone for card in one.sheet.cards}
    if state := table.state:
        return {*in_hands, *(card.id for card in state.hand), *state.laid_ids}
    return {card_id.removeprefix(_LONE) for card_id in in_hands}


def free_cards(variant: Variant, table: ImpactTable, deck_id: DeckId) -> dict[str, DeckCard]:
    """The pile and the discards together, by id."""
    taken = in_play(table)
    return {card.id: card for card in deck(variant, table, deck_id).cards if card.id not in taken}


def pile(variant: Variant, table: ImpactTable, deck_id: DeckId) -> list[DeckCard]:
    free, order = free_cards(variant, table, deck_id), deck(variant, table, deck_id).pile
    return [free[card_id] for card_id in dict.fromkeys(free if order is None else order) if card_id in free]


def discards(variant: Variant, table: ImpactTable, deck_id: DeckId) -> list[DeckCard]:
    to_draw = {card.id for card in pile(variant, table, deck_id)}
    return [card for card in free_cards(variant, table, deck_id).values() if card.id not in to_draw]


def shuffled(card_ids: Iterable[str]) -> tuple[str, ...]:
    order = list(card_ids)
    random.SystemRandom().shuffle(order)
    return tuple(order)


def why_no_draw(variant: Variant, table: ImpactTable, deck_id: DeckId) -> DisplayText:
    if not deck(variant, table, deck_id).cards:
        return tr("The {deck} deck is empty until the Intrigueur pastes cards into it.", deck=DECKS[deck_id])
    return (
        ""
        if free_cards(variant, table, deck_id)
        else tr("The {deck} deck has too few cards left.", deck=DECKS[deck_id])
    )


def draw(variant: Variant, table: ImpactTable, deck_id: DeckId) -> tuple[ImpactTable, DeckCard]:
    """Takes the top card, which the caller must put in a hand or in a Challenge before drawing again."""
    if reason := why_no_draw(variant, table, deck_id):
        raise Refusal(reason)
    before, free = deck(variant, table, deck_id), free_cards(variant, table, deck_id)
    order = tuple(card.id for card in pile(variant, table, deck_id))
    if before.pile is None or not order:
        order = shuffled(free)
    top = free[order[0]]
    if table.state is None:
        return table, replace(top, id=_LONE + top.id)
    return with_deck(table, deck_id, replace(before, pile=order[1:])), top
