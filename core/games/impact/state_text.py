"""A change to a campaign's state, in words. They count the cards of decks and hands, and name none."""

from core.games.impact.cards import DECKS
from core.games.impact.challenge import log_text
from core.games.impact.variant import Variant
from core.model.text import DisplayText, trn
from core.model.values import Json, Path


def explain_state(variant: Variant, path: Path, before: Json, after: Json) -> DisplayText:
    name = next((name for deck, name in DECKS.items() if path[:2] == ("decks", deck)), "")
    match path, before, after:
        case ("hand",), list(), list(new):
            return trn("The Intrigueur now holds {n} card.", "The Intrigueur now holds {n} cards.", len(new))
        case ("decks", _, "cards"), _, list(new) if name:
            return trn("The {deck} deck has {n} card.", "The {deck} deck has {n} cards.", len(new), deck=name)
        case ("decks", _, "pile"), _, list(new) if name:
            return trn(
                "{n} card is left to draw in the {deck} deck.",
                "{n} cards are left to draw in the {deck} deck.",
                len(new),
                deck=name,
            )
    return log_text.explain_state(variant, path, before, after)
