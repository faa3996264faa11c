"""The exact chance of enough successes, on d6 that succeed from the face `hit` up."""

from fractions import Fraction
from functools import lru_cache

from core.rules.odds import at_least


@lru_cache(maxsize=1024)
def chance(hit: int, dice: int, needed: int, rerolls: int = 0) -> Fraction:
    """A reroll keeps the successes, so each die simply gets `rerolls` more tries at one."""
    return at_least(needed, dice, 1 - Fraction(hit - 1, 6) ** (1 + rerolls))


def contest(
    hit: int, dice: int, rival_dice: int, lead: int = 0, rerolls: int = 0, rival_rerolls: int = 0
) -> dict[str, Fraction]:
    """Kid against Kid. `lead` is by how many successes the Kid is ahead before these dice."""
    reached = [chance(hit, rival_dice, count, rival_rerolls) for count in range(rival_dice + 2)]
    win = not_lose = Fraction(0)
    for theirs in range(rival_dice + 1):
        share = reached[theirs] - reached[theirs + 1]
        win += share * chance(hit, dice, theirs - lead + 1, rerolls)
        not_lose += share * chance(hit, dice, theirs - lead, rerolls)
    return {"win": win, "tie": not_lose - win, "lose": 1 - not_lose}


def outcomes(hit: int, dice: int, needed: int, rerolls: int = 0) -> dict[str, Fraction]:
    success = chance(hit, dice, needed, rerolls)
    return {"success": success, "failure": 1 - success}
