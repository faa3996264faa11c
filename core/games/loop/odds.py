"""The exact chance of enough sixes."""

from fractions import Fraction

from core.rules.odds import at_least


def chance(dice: int, needed: int, rerolls: int = 0) -> Fraction:
    """A reroll keeps the sixes, so each die simply gets `rerolls` more tries at one."""
    return at_least(needed, dice, 1 - Fraction(5, 6) ** (1 + rerolls))


def outcomes(dice: int, needed: int, rerolls: int = 0) -> dict[str, Fraction]:
    success = chance(dice, needed, rerolls)
    return {"success": success, "failure": 1 - success}
