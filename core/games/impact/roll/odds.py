"""The exact chance of each outcome, in closed form."""

from fractions import Fraction

from core.games.impact.variant import Variant


def outcomes(variant: Variant, d6: int, star: int = 0, wound: int = 0, twist: int = 0) -> dict[str, Fraction]:
    # Whole numbers of ways throughout: only the six results are reduced.
    sixes = 6 ** (d6 + star)
    # No 6 on a D6*, and at most one on the D6s.
    ordinary = (5**d6 + d6 * 5**d6 // 5) * 5**star
    hit = (ordinary - (variant.success_from - 1) ** (d6 + star)) * 9**wound
    miss = ordinary * 10**wound - hit
    quiet_faces = variant.twist_from - 1
    calm = quiet_faces**twist
    single = twist * (8 - quiet_faces) * calm // quiet_faces
    ways = sixes * 10**wound * 8**twist
    return {
        "critical": Fraction(sixes - ordinary, sixes),
        "success": Fraction(hit * calm, ways),
        "complication": Fraction(hit * single, ways),
        "opportunity": Fraction(miss * single, ways),
        "failure": Fraction(miss * calm, ways),
        "disaster": Fraction((hit + miss) * (8**twist - calm - single), ways),
    }
