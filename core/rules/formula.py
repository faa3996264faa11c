"""A dice formula, such as `4d6kh3+1`: its notation, its throw and its exact odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from core.model.log.plain_roll import Counting, PlainRoll
from core.model.log.rolls import Thrown
from core.model.text import signed, tr
from core.rules.dice import Dice, FaceSource
from core.rules.odds import sum_weights

MAX_EXPLOSIONS = 9
# Odds that would take more multiplications than this are not worked out.
_MOST_WORK = 300_000

Weights = dict[int, int]
"""The number of ways to throw each total."""


class DiceTerm(Struct, frozen=True):
    count: int
    sides: int
    counting: Counting = Counting()
    sign: int = 1

    @property
    def dice(self) -> Dice:
        method = self.counting.method
        label = {"digits": tr("Highest digit first"), "fudge": tr("1 for −, 2 for a blank, 3 for +")}
        return Dice("plain", self.sides, self.count, label.get(method, ""), "sum" if method == "sum" else "")

    @property
    def notation(self) -> str:
        dice, number = self.dice.notation, self.counting.number
        written = {
            "sum": dice,
            "highest": f"{dice}kh{number}",
            "lowest": f"{dice}kl{number}",
            "digits": "d" + str(self.sides) * self.count,
            "fudge": f"{self.count}dF",
            "explode": f"{dice}!",
            "at_least": f"{dice}≥{number}",
            "at_most": f"{dice}≤{number}",
        }[self.counting.method]
        times = f"×{self.counting.times}" if self.counting.times > 1 else ""
        return f"{'+' if self.sign > 0 else '−'}{written}{times}"

    @property
    def bounds(self) -> list[int]:
        """The least and the most that it adds."""
        top = self.sides * (MAX_EXPLOSIONS + 1 if self.counting.method == "explode" else 1)
        throws = (Thrown("plain", self.sides, (face,) * self.count) for face in (1, top))
        return sorted(self.sign * self.counting.value(one) for one in throws)


class Formula(Struct, frozen=True):
    terms: tuple[DiceTerm, ...]
    modifier: int = 0
    divisor: int = 1
    # What was typed around the dice.
    words: str = ""

    @classmethod
    def of(cls, roll: PlainRoll) -> "Formula":
        terms = (
            DiceTerm(len(one.faces), one.sides, replace(counting, extra=()), sign)
            for sign, one, counting in roll.groups
        )
        return cls(tuple(terms), roll.modifier, roll.divisor)

    @property
    def dice(self) -> tuple[Dice, ...]:
        return tuple(term.dice for term in self.terms)

    @property
    def notation(self) -> str:
        parts = [term.notation for term in self.terms] + [signed(self.modifier)] * bool(self.modifier)
        written = "".join(parts).removeprefix("+")
        if self.divisor == 1:
            return written
        return f"({written})÷{self.divisor}" if len(parts) > 1 else f"{written}÷{self.divisor}"

    @property
    def least(self) -> int:
        return (sum(term.bounds[0] for term in self.terms) + self.modifier) // self.divisor

    @property
    def most(self) -> int:
        return (sum(term.bounds[1] for term in self.terms) + self.modifier) // self.divisor

    @property
    def mean(self) -> Fraction | None:
        """None where the odds are too long to work out."""
        if self.divisor == 1 and all(term.counting.method == "sum" for term in self.terms):
            return Fraction(self.least + self.most, 2)
        if (weights := self.weights()) is None:
            return None
        return Fraction(sum(total * ways for total, ways in weights.items()), sum(weights.values()))

    def at_least(self, total: int) -> Fraction | None:
        """None where the odds are too long to work out."""
        if (weights := self.weights()) is None:
            return None
        return Fraction(sum(ways for one, ways in weights.items() if one >= total), sum(weights.values()))

    def weights(self) -> Weights | None:
        # A die is symmetric, so subtracting one only shifts the distribution.
        summed = [term for term in self.terms if term.counting == Counting()]
        sides = [term.sides for term in summed for _ in range(term.count)]
        shift = sum(term.bounds[0] for term in summed) - len(sides) + self.modifier
        parts = [{total + shift: ways for total, ways in enumerate(sum_weights(sides)) if ways}]
        for term in self.terms:
            if term not in summed:
                if (own := _term_weights(term)) is None:
                    return None
                parts.append({value * term.sign * term.counting.times: ways for value, ways in own.items()})
        if (whole := _added(parts)) is None:
            return None
        divided: Counter[int] = Counter()
        for total, ways in whole.items():
            divided[total // self.divisor] += ways
        return divided

    def roll(self, source: FaceSource, first: Sequence[Thrown] | None = None) -> PlainRoll:
        """Throws the dice as they are written, unless `first` has their faces, then those that explode."""
        thrown = [source(dice) for dice in self.dice] if first is None else first
        groups = [
            (term.sign, one, _exploded(term.counting, one, source))
            for term, one in zip(self.terms, thrown, strict=True)
        ]
        countings = tuple(counting for _, _, counting in sorted(groups, key=lambda group: -group[0]))
        return PlainRoll(
            added=tuple(one for sign, one, _ in groups if sign > 0),
            subtracted=tuple(one for sign, one, _ in groups if sign < 0),
            modifier=self.modifier,
            countings=countings if set(countings) != {Counting()} else (),
            divisor=self.divisor,
        )


def _exploded(counting: Counting, last: Thrown, source: FaceSource) -> Counting:
    while counting.method == "explode" and last.sides in last.faces and len(counting.extra) < MAX_EXPLOSIONS:
        last = source(Dice("plain", last.sides, last.faces.count(last.sides)))
        counting = replace(counting, extra=(*counting.extra, last))
    return counting


def _added(parts: Sequence[Weights]) -> Weights | None:
    whole, work = parts[0], 0
    for part in parts[1:]:
        if (work := work + len(whole) * len(part)) > _MOST_WORK:
            return None
        both: Counter[int] = Counter()
        for (left, left_ways), (right, right_ways) in product(whole.items(), part.items()):
            both[left + right] += left_ways * right_ways
        whole = both
    return whole


def _term_weights(term: DiceTerm) -> Weights | None:
    """Before its sign and its multiplier."""
    count, sides, number = term.count, term.sides, term.counting.number
    faces = range(1, sides + 1)
    match term.counting.method:
        case "highest":
            return _highest(count, sides, number)
        case "lowest":
            highest = _highest(count, sides, number)
            return highest and {number * (sides + 1) - total: ways for total, ways in highest.items()}
        case "digits":
            return _added([{face * 10**place: 1 for face in faces} for place in range(count)])
        case "explode":
            die = {
                depth * sides + face: sides ** (MAX_EXPLOSIONS - depth)
                for depth, face in product(range(MAX_EXPLOSIONS + 1), faces)
                if face < sides or depth == MAX_EXPLOSIONS
            }
            return _added([die] * count)
        case "at_least" | "at_most":
            hits = len(term.counting.counted(tuple(faces)))
            return _added([{1: hits, 0: sides - hits}] * count)
    shift = -2 * count if term.counting.method == "fudge" else 0
    return {total + shift: ways for total, ways in enumerate(sum_weights([sides] * count)) if ways}


def _highest(count: int, sides: int, kept: int) -> Weights | None:
    """Goes down the faces, choosing how many dice show each, until enough dice are kept."""
    if sides**2 * kept**3 > 40 * _MOST_WORK:
        return None
    done: Counter[int] = Counter()
    # For each number of dice that show a higher face, the weights of their sum.
    above: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(kept - 1))]
    for face in range(sides, 0, -1):
        for placed in reversed(range(kept)):
            left, wanted = count - placed, kept - placed
            endings = sum(comb(left, same) * (face - 1) ** (left - same) for same in range(wanted, left + 1))
            for total, ways in above[placed].items():
                done[total + wanted * face] += ways * endings
                for same in range(1, wanted):
                    above[placed + same][total + same * face] += ways * comb(left, same)
    return done
