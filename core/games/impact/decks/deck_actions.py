"""What the Intrigueur does with a deck: editing it, shuffling, dealing, and taking back a discard."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from core.games.impact.cards import ADVISED_HAND, ANY_DECK, DECKS, FIRST_HAND, Deck, DeckCard, DeckId, Decks
from core.games.impact.decks import deck_text, hands, piles
from core.games.impact.state import Challenge, ImpactAction, ImpactTable
from core.games.impact.variant import Variant
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Choice, Field, Note, TextBox
from core.model.text import tr
from core.rules.game import GameAction
from core.rules.record_fields import Questions


def chosen_deck(answers: Answers) -> DeckId:
    return answers.one_of("deck", DECKS, "impact")


def ask_deck(variant: Variant, table: ImpactTable, answers: Answers) -> Choice:
    options = hands.deck_options(variant, table, ANY_DECK)
    return Choice(path=("deck",), label=tr("Deck"), value=chosen_deck(answers), options=options, chips=True)


def _ask_lines(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    deck_id = chosen_deck(answers)
    example = (
        tr("One line for each card, as in “2 × Complication : Its name : Its text”. Only the kind is needed.")
        if deck_id == "impact"
        else tr("One line for each card, as in “2 × Its name : Its text”. Only the name is needed.")
    )
    lines = answers.text("lines", deck_text.write(deck_id, piles.deck(variant, table, deck_id).cards))
    return (
        Note(path=("example",), label=tr("Example"), bare=True, value=example),
        TextBox(path=("lines",), label=tr("{deck} deck", deck=DECKS[deck_id]), value=lines, lines=8),
    )


def _reworded(table: ImpactTable, cards: Mapping[str, DeckCard]) -> ImpactTable:
    """Brings the copies that are in hands and in Challenges into line with their deck."""

    def hand(in_hand: tuple[DeckCard, ...]) -> tuple[DeckCard, ...]:
        return tuple(cards.get(card.id, card) for card in in_hand)

    def laid(challenge: Challenge) -> Challenge:
        faces = (one.showing(cards[one.source]) if one.source in cards else one for one in challenge.cards)
        return replace(challenge, cards=tuple(faces))

    table = table.update_each(table.everyone, lambda sheet: replace(sheet, cards=hand(sheet.cards)))
    state = table.own_state
    current, prepared = laid(state.challenge) if state.challenge else None, tuple(map(laid, state.prepared))
    return table.with_state(replace(state, hand=hand(state.hand), challenge=current, prepared=prepared))


def _edit(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    deck_id = chosen_deck(answers)
    before = piles.deck(variant, table, deck_id)
    cards = deck_text.with_ids(
        deck_text.read(deck_id, answers.text("lines")), before.cards, piles.in_play(table)
    )
    old, new = ({card.id: card for card in side} for side in (before.cards, cards))
    pile = before.pile
    if pile is not None:
        pile = tuple(card_id for card_id in pile if card_id in new)
        if added := [card_id for card_id in new if card_id not in old]:
            pile = piles.shuffled((*pile, *added))
    elif cards != before.cards and Deck(cards) == Decks().impact:
        # Left unshuffled, it would be taken for a deck that the rules are still to give.
        pile = piles.shuffled(new)
    changed = {key: card for key, card in new.items() if old.get(key, card) != card}
    return _reworded(piles.with_deck(table, deck_id, Deck(cards, pile)), changed)


def _shuffle(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    deck_id = chosen_deck(answers)
    cards = piles.pile(variant, table, deck_id) + (
        piles.discards(variant, table, deck_id) if answers.flag("discards") else []
    )
    order = piles.shuffled(card.id for card in cards)
    return piles.with_deck(table, deck_id, replace(piles.deck(variant, table, deck_id), pile=order))


def _ask_deal(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    ask = Questions(answers, count=FIRST_HAND, to=(*(one.id for one in table.party), hands.INTRIGUEUR))
    return (
        ask_deck(variant, table, answers),
        ask.counter("count", tr("Cards for each"), least=1, most=ADVISED_HAND),
        ask.chips("to", tr("Dealt to"), hands.holder_options(table)),
    )


def _deal(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    holders = [hands.holder_of(table, one) for one in answers.ids("to")]
    if not holders:
        raise Refusal(tr("Choose who gets the cards."))
    for _ in range(answers.one_of("count", range(1, ADVISED_HAND + 1))):
        for holder in holders:
            table = hands.draw_for(variant, table, holder, chosen_deck(answers))
    return table


def _recover(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    """Gives the actor a card of the discards."""
    for card in piles.discards(variant, table, chosen_deck(answers)):
        if card.id == answers.text("card"):
            return hands.give(table, table.actor_id, card)
    raise Refusal(tr("This card is no longer among the discards."))


def actions(variant: Variant) -> tuple[ImpactAction, ...]:
    return (
        GameAction(
            id="cards_edit",
            label=tr("Edit a deck"),
            hint=tr("Type or paste your cards, from a spreadsheet too. New ones are shuffled into the pile."),
            place="panel",
            ask=partial(_ask_lines, variant),
            run=partial(_edit, variant),
        ),
        GameAction(
            id="cards_shuffle", label=tr("Shuffle a deck"), place="panel", run=partial(_shuffle, variant)
        ),
        GameAction(
            id="cards_deal",
            label=tr("Deal cards"),
            hint=tr("A hand holds 3 cards at first, and up to 10."),
            place="panel",
            ask=partial(_ask_deal, variant),
            run=partial(_deal, variant),
        ),
        GameAction(
            id="cards_recover", label=tr("Take back a discard"), place="panel", run=partial(_recover, variant)
        ),
    )
