"""A deck as lines to edit or paste: `2 × Complication : name : text`.

The count is optional, and so is what follows the kind. Only the Impact deck has kinds.
Tabs stand for colons, as a spreadsheet copies its cells.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence

from msgspec.structs import replace

from core.games.impact.cards import CARD_KINDS, STANDARD_COUNTS, CardKind, DeckCard, DeckId, kind_named_in
from core.model.documents import new_id
from core.model.errors import Refusal
from core.model.text import excerpt, tr
from core.model.values import MAX_ROWS

_COUNT = re.compile(r"([0-9]{1,9})(?: ?×| ?[xX](?![^\s:])|\t|$) *")
_SEPARATOR = re.compile("[:\t]")
# Each draw logs the pile's ids, so they are short.
_ID_LENGTH = 12


def _wording(card: DeckCard) -> tuple[CardKind, str, str]:
    return card.kind, card.name, card.text


def write(deck_id: DeckId, cards: Sequence[DeckCard]) -> str:
    lines = []
    for (kind, name, text), count in Counter(map(_wording, cards)).items():
        cells = [str(CARD_KINDS[kind].label)] if deck_id == "impact" else []
        cells += [name, text] if text else [name] if name else []
        lines.append(f"{count} × {' : '.join(cells)}".strip())
    return "\n".join(lines)


def _read_line(deck_id: DeckId, line: str, number: int) -> tuple[int, DeckCard]:
    count = _COUNT.match(line)
    rest = line[count.end() :] if count else line
    kind: CardKind
    if deck_id == "impact":
        written, *after = _SEPARATOR.split(rest, maxsplit=1)
        kind, rest = kind_named_in(written), "".join(after)
        if kind not in STANDARD_COUNTS:
            raise Refusal(
                tr(
                    "Line {number}: “{words}” is none of Complication, Opportunity, Seed, Texture and Joker.",
                    number=number,
                    words=excerpt(written, 30),
                )
            )
    else:
        kind = deck_id
    name, *text = _SEPARATOR.split(rest, maxsplit=1)
    card = DeckCard(id="", kind=kind, name=name.strip(), text="".join(text).strip())
    return int(count[1]) if count else 1, card


def read(deck_id: DeckId, text: str) -> list[DeckCard]:
    """The cards have no id yet."""
    cards: list[DeckCard] = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            count, card = _read_line(deck_id, line.strip(), number)
            if len(cards) + count > MAX_ROWS:
                raise Refusal(tr("A deck holds {most} cards at most.", most=MAX_ROWS))
            cards += [card] * count
    return cards


def with_ids(
    cards: Sequence[DeckCard], old: Sequence[DeckCard], held: Collection[str]
) -> tuple[DeckCard, ...]:
    """A card that is unchanged, or that keeps its name or its text, keeps its id. Those `held` come first."""
    likenesses: tuple[Callable[[DeckCard], Hashable], ...] = (
        _wording,
        lambda card: (card.kind, card.name),
        lambda card: card.text or None,
    )
    spare = sorted(old, key=lambda card: card.id not in held)
    ids: dict[int, str] = {}
    for likeness in likenesses:
        alike: dict[Hashable, list[str]] = {}
        taken = set(ids.values())
        for card in spare:
            if card.id not in taken and likeness(card) is not None:
                alike.setdefault(likeness(card), []).append(card.id)
        for index, card in enumerate(cards):
            if index not in ids and (same := alike.get(likeness(card))):
                ids[index] = same.pop(0)
    return tuple(
        replace(card, id=ids.get(index) or new_id()[:_ID_LENGTH]) for index, card in enumerate(cards)
    )
