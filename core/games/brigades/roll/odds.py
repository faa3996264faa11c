"""The five bands of the d60, and their exact odds. `highest` is the highest Threshold in the rules."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from core.rules.odds import sum_weights

D60 = 60
LOWEST = 1
SUCCESSES = ("major", "strong", "partial")


def clamped(total: int, highest: int) -> int:
    """The Threshold that a sum comes to."""
    return max(LOWEST, min(highest, total))


def bands(base: int, threshold: int, highest: int) -> dict[str, range]:
    """The faces that give each outcome. Some have none: no success reaches past the Threshold."""
    major, strong = min(base // 2, threshold), min(base, threshold)
    return {
        "major": range(1, major + 1),
        "strong": range(major + 1, strong + 1),
        "partial": range(strong + 1, threshold + 1),
        "failure": range(threshold + 1, highest + 1),
        "catastrophe": range(highest + 1, D60 + 1),
    }


def outcome_of(base: int, threshold: int, face: int, highest: int) -> str:
    # The faces of an imported roll are not bound by its dice, so the last band is open-ended.
    return next(
        (name for name, band in bands(base, threshold, highest).items() if face < band.stop), "catastrophe"
    )


def outcomes(base: int, known: int, dice: Iterable[int], highest: int) -> dict[str, Fraction]:
    """When the Threshold is `known`, base included, plus dice of these sides that are still to be thrown."""
    weights = sum_weights(dice)
    # Every total at or past a limit gives the same Threshold.
    low, high = max(0, LOWEST + 1 - known), max(0, highest - known)
    ways = [
        (LOWEST, sum(weights[:low])),
        *enumerate(weights[low:high], known + low),
        (highest, sum(weights[high:])),
    ]
    half = base // 2
    throws = major = clean = success = 0
    for threshold, weight in ways:
        throws += weight
        major += weight * (half if half < threshold else threshold)
        clean += weight * (base if base < threshold else threshold)
        success += weight * threshold
    counts = {
        "major": major,
        "strong": clean - major,
        "partial": success - clean,
        "failure": highest * throws - success,
        "catastrophe": (D60 - highest) * throws,
    }
    return {name: Fraction(count, D60 * throws) for name, count in counts.items()}


def success(chances: Mapping[str, Fraction]) -> Fraction:
    return sum((chances[name] for name in SUCCESSES), Fraction(0))
