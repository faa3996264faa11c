"""Laying a Challenge's cards from a deck, and copying a Challenge."""

from collections.abc import Mapping

from msgspec.structs import replace

from core.games.impact.cards import DeckId, deck_of
from core.games.impact.challenge import board
from core.games.impact.decks import piles
from core.games.impact.state import MAX_CARDS, Card, Challenge, ImpactTable
from core.games.impact.variant import Variant
from core.model.documents import new_id


def store(table: ImpactTable, challenge: Challenge) -> ImpactTable:
    """In the place of the one with its id, on the table or prepared. A new one is prepared."""
    state = table.own_state
    if state.challenge and state.challenge.id == challenge.id:
        return board.put(table, challenge)
    prepared = {one.id: one for one in (*state.prepared, challenge)}
    return table.with_state(replace(state, prepared=tuple(prepared.values())))


def deal(
    variant: Variant, table: ImpactTable, challenge: Challenge, decks: Mapping[str, DeckId]
) -> ImpactTable:
    """Stores the Challenge. `decks` gives, for each of its cards that is still to be drawn, its deck."""
    table = store(table, challenge)
    for card_id, deck_id in decks.items():
        table, drawn = piles.draw(variant, table, deck_id)
        challenge = board.with_card(challenge, board.card_of(challenge, card_id).showing(drawn))
        table = store(table, challenge)
    return table


def deal_added(
    variant: Variant, table: ImpactTable, challenge: Challenge, known: tuple[Card, ...] = ()
) -> ImpactTable:
    """Stores the Challenge, drawing from its deck each card that is not among the `known`."""
    old, deck_id = {card.id for card in known}, challenge.deck
    added = {card.id: deck_id for card in challenge.cards if card.id not in old} if deck_id else {}
    return deal(variant, table, challenge, added)


def duplicate(variant: Variant, table: ImpactTable, original: Challenge) -> ImpactTable:
    """Prepares a copy. Cards from a deck are drawn anew, and those that had left come back hidden."""
    rows = {row.id: replace(row, id=new_id()) for row in original.rows}
    laid = sorted((card for card in original.cards if card.row in rows), key=lambda card: not card.on_table)
    cards, decks = [], {}
    for card in laid[:MAX_CARDS]:
        copy = replace(
            card,
            id=new_id(),
            row=rows[card.row].id,
            place=card.place if card.on_table else "hidden",
            source="",
        )
        cards.append(copy)
        if card.source:
            decks[copy.id] = deck_of(card.kind)
    fresh = replace(
        original,
        id=new_id(),
        rows=tuple(rows.values()),
        cards=tuple(cards),
        earned=(),
        conceded=(),
        surpass=None,
        result="",
        sides=tuple(replace(side, cards=()) for side in original.sides),
        winner="",
    )
    return deal(variant, table, fresh, decks)
