"""A deck as lines to edit or paste: `2 × Complication : name : text`.

The count is optional, and so is what follows the kind. Only the Impact deck has kinds.
A line with tabs is a spreadsheet's row: its cells can hold colons and, between quotes, line breaks.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from io import StringIO
from itertools import dropwhile, islice

from msgspec.structs import replace

from core.games.impact.cards import CARD_KINDS, STANDARD_COUNTS, CardKind, DeckCard, DeckId, kind_named_in
from core.model.documents import new_id
from core.model.errors import Refusal
from core.model.text import excerpt, tr
from core.model.values import MAX_ROWS

_COUNT = re.compile(r"([0-9]{1,9})(?: ?×| ?[xX](?![^\s:])|$) *")
# Each draw logs the pile's ids, so they are short.
_ID_LENGTH = 12


def _wording(card: DeckCard) -> tuple[CardKind, str, str]:
    return card.kind, card.name, card.text


def write(deck_id: DeckId, cards: Sequence[DeckCard]) -> str:
    lines = StringIO()
    for (kind, name, text), count in Counter(map(_wording, cards)).items():
        cells = [str(CARD_KINDS[kind].label)] if deck_id == "impact" else []
        cells += [name, text] if text else [name] if name else []
        if ":" in name or any(mark in name + text for mark in "\t\r\n"):
            csv.writer(lines, "excel-tab", lineterminator="\n").writerow((f"{count} ×", *cells))
        else:
            lines.write(f"{count} × {' : '.join(cells)}".strip() + "\n")
    return lines.getvalue().removesuffix("\n")


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row, with the number of its first line."""
    lines, start = StringIO(text, newline=None).readlines(), 0
    while start < len(lines):
        reader = csv.reader(islice(lines, start, None), "excel-tab", strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            # These quotes are the user's own, as in `"Run!" : text`.
            cells, length = lines[start].split("\t"), 1
        yield start + 1, cells
        start += length


def _read_row(deck_id: DeckId, cells: list[str], number: int) -> tuple[int, DeckCard]:
    """`cells` are stripped, and the first is not empty."""
    count = _COUNT.match(cells[0])
    first = cells[0][count.end() :] if count else cells[0]
    if len(cells) == 1:
        cells = first.split(":", 2 if deck_id == "impact" else 1)
    else:
        cells = [first, *cells[1:]] if first else cells[1:]
    kind: CardKind
    if deck_id == "impact":
        written, *cells = cells
        kind = kind_named_in(written)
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
    name, *text = cells or [""]
    card = DeckCard(id="", kind=kind, name=name.strip(), text="\n".join(text).strip())
    return int(count[1]) if count else 1, card


def read(deck_id: DeckId, text: str) -> list[DeckCard]:
    """The cards have no id yet."""
    cards: list[DeckCard] = []
    for number, row in _rows(text):
        if cells := list(dropwhile(lambda cell: not cell, map(str.strip, row))):
            count, card = _read_row(deck_id, cells, number)
            if len(cards) + count > MAX_ROWS:
                raise Refusal(tr("A deck holds {most} cards at most.", most=MAX_ROWS))
            cards += [card] * count
    return cards


def with_ids(
    cards: Sequence[DeckCard], old: Sequence[DeckCard], in_play: Collection[str]
) -> tuple[DeckCard, ...]:
    """A card that is unchanged, or that keeps its name or its text, keeps its id. `in_play` ids go first."""
    likenesses: tuple[Callable[[DeckCard], Hashable], ...] = (
        _wording,
        lambda card: (card.kind, card.name),
        lambda card: card.text or None,
    )
    spare = sorted(old, key=lambda card: card.id not in in_play)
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
