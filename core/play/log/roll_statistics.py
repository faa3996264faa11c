"""How often each outcome came up, against the odds."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from core.games import Games
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText
from core.rules.roll import Tone


class OutcomeCount(Struct, frozen=True):
    """How often an outcome came up, beside how often the odds expected it."""

    label: DisplayText
    tone: Tone
    rolled: int
    expected: Fraction


def outcome_counts(games: Games, entries: Iterable[AnyEntry]) -> dict[str, list[OutcomeCount]]:
    """By character id. Each roll is read by the rules under which it was made."""
    rolled: dict[str, Counter[str]] = {}
    expected: dict[tuple[str, str], Fraction] = {}
    outcomes: dict[str, tuple[DisplayText, Tone]] = {}
    for entry in entries:
        if not (entry.counts and entry.character and entry.roll):
            continue
        rules = games.of(entry).rolls
        if drawn := rules.expected(entry.roll):
            outcomes = {**rules.outcomes, **outcomes}
            rolled.setdefault(entry.character, Counter())[drawn[0]] += 1
            for outcome, chance in drawn[1].items():
                expected[entry.character, outcome] = expected.get((entry.character, outcome), 0) + chance
    return {
        character: [
            OutcomeCount(label, tone, counts[outcome], expected.get((character, outcome), Fraction(0)))
            for outcome, (label, tone) in outcomes.items()
        ]
        for character, counts in rolled.items()
    }
