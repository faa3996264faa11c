"""The exact chance of enough sixes."""

from fractions import Fraction

from core.rules.odds import at_least


def chance(dice: int, needed: int, rerolls: int = 0) -> Fraction:
    """A reroll keeps the sixes, so each die simply gets `rerolls` more tries at one."""
    return at_least(needed, dice, 1 - Fraction(5, 6) ** (1 + rerolls))


def _sixes(dice: int, rerolls: int) -> list[Fraction]:
    """The chance of each number of sixes."""
    return [chance(dice, count, rerolls) - chance(dice, count + 1, rerolls) for count in range(dice + 1)]


def contest(
    dice: int, rival_dice: int, lead: int = 0, rerolls: int = 0, rival_rerolls: int = 0
) -> dict[str, Fraction]:
    """Kid against Kid. `lead` is by how many successes the Kid is ahead before these dice."""
    win = not_lose = Fraction(0)
    for theirs, share in enumerate(_sixes(rival_dice, rival_rerolls)):
        win += share * chance(dice, theirs - lead + 1, rerolls)
        not_lose += share * chance(dice, theirs - lead, rerolls)
    return {"win": win, "tie": not_lose - win, "lose": 1 - not_lose}


def outcomes(dice: int, needed: int, rerolls: int = 0) -> dict[str, Fraction]:
    success = chance(dice, needed, rerolls)
    return {"success": success, "failure": 1 - success}
