"""Ranges of dice as people write them in a table's first column, and the dice that they call for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.model.log.plain_roll import Counting
from core.model.log.rolls import MAX_SIDES
from core.rules.formula import DiceTerm, Formula

# Stands for the missing end of "11+".
_OPEN = 10**6
_NUMBER = r"(-?[0-9]{1,4})(?:[.,]0+)?"
_BETWEEN = re.compile(rf"(?:de |from )?{_NUMBER}(?: ?(?:-|à|a|to|\.\.+|…) ?{_NUMBER})?[.):]?")
_FROM = re.compile(rf"{_NUMBER} ?(?:\+|(?:ou|et|or|and) (?:plus|\+|more|higher|up))|(?:≥|>=) ?{_NUMBER}")
_UP_TO = re.compile(rf"{_NUMBER} ?(?:-|(?:ou|et|or|and) (?:moins|-|less|lower))|(?:≤|<=) ?{_NUMBER}")
_DASHES = str.maketrans("‐‑‒–—−", "------")
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 100)


class Range(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def read_range(written: str) -> Range | None:
    """Reads "4", "1-3", "1 à 3", "96-00", "11+" or "6-". None for anything else."""
    text = " ".join(written.lower().translate(_DASHES).split()).removeprefix("+")
    if found := _BETWEEN.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
        if high == 0 < low:
            # The top face of a d10 is printed 0, and that of a d100, 00.
            high = 10 ** len(str(low))
        return Range(low, high) if low <= high else None
    if found := _FROM.fullmatch(text):
        return Range(int(found[1] or found[2]), _OPEN)
    if found := _UP_TO.fullmatch(text):
        return Range(-_OPEN, int(found[1] or found[2]))
    return None


def even_dice(low: int, high: int) -> Formula:
    """Gives each number from `low` to `high` the same chance. Past one die's size, it can give more."""
    count = high - low + 1
    if count <= MAX_SIDES:
        return Formula((DiceTerm(1, count),), low - 1)
    thousands = DiceTerm(1, -(-count // MAX_SIDES), Counting(times=MAX_SIDES))
    return Formula((thousands, DiceTerm(1, MAX_SIDES)), low - 1 - MAX_SIDES)


def dice_for(ranges: Sequence[Range]) -> Formula:
    """For a table that names no dice: 2d6 for 2 to 12, d66 for 11 to 66, a d100 for 00 to 99…"""
    ends = [end for one in ranges for end in one]
    written = [end for end in ends if abs(end) != _OPEN]
    low, high = min(written), max(written)
    if low == 0 and high in (9, 99, 999):
        return even_dice(1, high + 1)
    for digits in (2, 3):
        is_digits = all(re.fullmatch("[1-6]" * digits, str(end)) for end in written)
        if is_digits and low == int("1" * digits) and str(high)[0] == "6":
            return Formula((DiceTerm(digits, 6, Counting("digits")),))
    usual = [(count, sides) for count in (1, 2, 3, 4) for sides in _USUAL_SIDES]
    for count, sides in sorted(usual, key=lambda dice: (dice[0] * dice[1], dice[1] != 6)):
        starts = count == low or (-_OPEN in ends and count < low)
        if starts and (count * sides == high or (_OPEN in ends and count * sides > high)):
            return Formula((DiceTerm(count, sides),))
    return even_dice(low, high)
