"""Exact distributions, as whole weights or fractions."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from math import comb


def at_least(hits: int, dice: int, chance: Fraction) -> Fraction:
    """The chance that `hits` or more of `dice` dice hit, each with `chance`."""
    hit, ways = chance.numerator, chance.denominator
    short = sum(comb(dice, k) * hit**k * (ways - hit) ** (dice - k) for k in range(min(hits, dice + 1)))
    return 1 - Fraction(short, ways**dice)


def sum_weights(dice: Iterable[int]) -> list[int]:
    """For dice given by their sides: the number of ways to throw each total, indexed by total."""
    weights = [1]
    for sides in dice:
        # Each new weight is the sum of a window of the old ones, so a difference of running totals.
        running = [0] * (sides + 1) + list(accumulate(weights + [0] * (sides - 1)))
        weights = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return weights
