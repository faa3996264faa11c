"""Two libraries can deal the same card. Once they are merged, it is in one hand only."""

from typing import TypeAlias

from msgspec.structs import replace

from core.games.impact.cards import DeckCard, picture
from core.games.impact.state import ImpactTable
from core.model.documents import shown_name
from core.model.text import DisplayText, excerpt, tr

# A character's id, or one of the two below.
_Holder: TypeAlias = str
_INTRIGUEUR = "\0intrigueur"
_CHALLENGE = "\0challenge"


def _holders(table: ImpactTable) -> dict[str, list[_Holder]]:
    """By id, for the cards of the campaign's own decks."""
    state = table.state
    if state is None:
        return {}
    places = [(card_id, _CHALLENGE) for card_id in state.laid_ids]
    places += [(card.id, _INTRIGUEUR) for card in state.hand]
    places += [(card.id, one.id) for one in table.characters for card in one.sheet.cards]
    decks = (state.decks.impact, state.decks.challenge, state.decks.bonus)
    holders: dict[str, list[_Holder]] = {card.id: [] for deck in decks for card in deck.cards}
    for card_id, holder in places:
        holders.get(card_id, []).append(holder)
    return holders


def one_hand_each(before: ImpactTable, merged: ImpactTable) -> tuple[ImpactTable, tuple[DisplayText, ...]]:
    """A card stays in its Challenge, or else with whoever held it here."""
    was = _holders(before)
    keepers = {
        card_id: min(holders, key=lambda one: (one != _CHALLENGE, one not in was.get(card_id, ()), one))
        for card_id, holders in _holders(merged).items()
        if len(holders) > 1
    }
    notes: list[DisplayText] = []

    def kept(hand: tuple[DeckCard, ...], holder: _Holder, name: DisplayText) -> tuple[DeckCard, ...]:
        left = tuple(card for card in hand if keepers.get(card.id, holder) == holder)
        notes.extend(
            tr(
                "{name} gives back “{card}”, which was also dealt elsewhere, and may draw another card.",
                name=excerpt(name),
                card=excerpt(picture(card).title),
            )
            for card in hand
            if card not in left
        )
        return left

    table = merged
    for one in merged.characters:
        cards = kept(one.sheet.cards, one.id, shown_name(one.name))
        table = table.with_sheet(one.id, replace(one.sheet, cards=cards))
    if state := merged.state:
        table = table.with_state(replace(state, hand=kept(state.hand, _INTRIGUEUR, "Intrigueur")))
    return table, tuple(notes)
