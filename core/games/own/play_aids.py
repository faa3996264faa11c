"""How to roll and what time does, for the foot of a printed sheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from core.games.rulebook.formula_words import labelled
from core.games.rulebook.rules_text import LONGEST, TOO_LONG, RollText, Row, time_rows, worked_out
from core.model.definition import Definition
from core.model.text import DisplayText, excerpt, say, tr
from core.rules.play_aid import PlayAid

# A card is never cut across pages, so a long text goes on in another. Both are in characters.
_MOST_ON_A_CARD = 2400
_SHORTEST_LINE = 100
# A table's names never wrap.
_LONGEST_NAME = 30
_MOST_CARDS = 30


def play_aids(definition: Definition) -> tuple[PlayAid, ...]:
    aids = tuple(islice(_aids(definition), _MOST_CARDS + 1))
    if aids[_MOST_CARDS:]:
        return *aids[:_MOST_CARDS], PlayAid(title=tr("Rules"), sentences=(TOO_LONG,))
    return aids


def _aids(definition: Definition) -> Iterator[PlayAid]:
    for roll in definition.rolls:
        yield from _of_roll(RollText(definition, roll))
    worked, times = worked_out(definition), [labelled(*row) for row in time_rows(definition)]
    span = 6 if worked and times else 12
    yield from _cards(tr("To work out"), "", span, _alone(worked))
    yield from _cards(tr("Time passes"), "clock", span, _alone(times))


def _alone(sentences: Iterable[str]) -> list[Row]:
    return [(one,) for one in sentences if one]


def _of_roll(text: RollText) -> Iterator[PlayAid]:
    before, after = _alone((text.additions(), *text.options(), *text.throw())), _alone(text.steps())
    outcomes = text.outcomes()
    flags = [(say("Also: {name}", name=name), *rest) for name, *rest in text.flags()]
    if outcomes[1:] or flags:
        yield from _cards(text.title, "dices", 5, before)
        yield from _cards(tr("Outcome: the first that holds"), "", 7, [*outcomes, *flags, *after])
    else:
        only = _alone(labelled(name, what) for name, _, what in outcomes)
        yield from _cards(text.title, "dices", 12, before + only + after)


def _cards(title: DisplayText, icon: str, span: int, rows: Sequence[Row]) -> Iterator[PlayAid]:
    """A row of one cell is a sentence."""
    cards, room = list[list[Row]](), 0
    for row in rows:
        row = tuple(excerpt(cell, LONGEST // len(row)) for cell in row)
        length = max(_SHORTEST_LINE, sum(map(len, row)))
        if length > room:
            cards.append([])
            room = _MOST_ON_A_CARD
        cards[-1].append(row)
        room -= length
    for some in cards:
        yield PlayAid(
            title=title,
            icon=icon,
            span=span,
            rows=tuple((excerpt(name, _LONGEST_NAME), *cells) for name, *cells in some if cells),
            sentences=tuple(name for name, *cells in some if not cells),
        )
