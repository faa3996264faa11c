"""A change to a campaign's state, in words. They count the cards of decks and hands, and name none."""

from core.games.impact.cards import DECKS
from core.games.impact.challenge import log_text
from core.model.text import DisplayText, tr, trn
from core.model.values import Json, Path


def explain_state(path: Path, before: Json, after: Json) -> DisplayText:
    name = next((name for deck, name in DECKS.items() if path[:2] == ("decks", deck)), "")
    match path, before, after:
        case ("hand",), list(old), list(new):
            label = tr("The Intrigueur’s hand")
            return tr("{field}: {before} → {after}", field=label, before=len(old), after=len(new))
        case ("decks", _, "cards"), _, list(new) if name:
            return trn("{deck} deck: {n} card", "{deck} deck: {n} cards", len(new), deck=name)
        case ("decks", _, "pile"), _, list(new) if name:
            return trn("{deck} deck: {n} to draw", "{deck} deck: {n} to draw", len(new), deck=name)
    return log_text.explain_state(path, before, after)
