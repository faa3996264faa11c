"""A change to a campaign's state, in words. They count the cards of decks and hands, and name none."""

from core.games.impact.cards import DECKS
from core.games.impact.challenge import log_text
from core.model.text import DisplayText, tr, trn
from core.model.values import Json, Path


def explain_state(path: Path, before: Json, after: Json) -> DisplayText:
    names: dict[str | int, str] = {deck: name for deck, name in DECKS.items()}
    match path, before, after:
        case ("hand",), list(old), list(new):
            label = tr("The Intrigueur’s hand")
            return tr("{field}: {before} → {after}", field=label, before=len(old), after=len(new))
        case ("decks", deck, "cards"), _, list(new) if deck in names:
            return trn("{deck} deck: {n} card", "{deck} deck: {n} cards", len(new), deck=names[deck])
        case ("decks", deck, "pile"), _, list(new) if deck in names:
            return trn("{deck} deck: {n} to draw", "{deck} deck: {n} to draw", len(new), deck=names[deck])
    return log_text.explain_state(path, before, after)
