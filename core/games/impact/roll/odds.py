"""The exact chance of each outcome, in closed form."""

from fractions import Fraction


def outcomes(d6: int, star: int = 0, wound: int = 0, twist: int = 0) -> dict[str, Fraction]:
    # Whole numbers of ways throughout: only the six results are reduced.
    sixes = 6 ** (d6 + star)
    # No 6 on a D6*, and at most one on the D6s.
    ordinary = (5**d6 + d6 * 5**d6 // 5) * 5**star
    hit = (ordinary - 4 ** (d6 + star)) * 9**wound
    miss = ordinary * 10**wound - hit
    # A D8 twists one time in four.
    calm, single = 3**twist, twist * 3**twist // 3
    ways = sixes * 10**wound * 4**twist
    return {
        "critical": Fraction(sixes - ordinary, sixes),
        "success": Fraction(hit * calm, ways),
        "complication": Fraction(hit * single, ways),
        "opportunity": Fraction(miss * single, ways),
        "failure": Fraction(miss * calm, ways),
        "disaster": Fraction((hit + miss) * (4**twist - calm - single), ways),
    }
