"""What the log keeps of dice thrown outside any game's rules."""

from typing import Annotated, Literal

from msgspec import Meta

from core.model.log.rolls import MAX_SIDES, Thrown
from core.model.values import MAX_COUNT, RowsOf, Stored

Factor = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Method = Literal["sum", "highest", "lowest", "digits", "fudge", "explode", "at_least", "at_most"]


class Counting(Stored, frozen=True, omit_defaults=True):
    """How a group of identical dice becomes a number."""

    method: Method = "sum"
    # How many dice are kept, or the face that makes a success.
    number: Annotated[int, Meta(ge=0, le=MAX_SIDES)] = 0
    times: Factor = 1
    # The dice that an explosion added, throw after throw.
    extra: RowsOf[Thrown] = ()

    def counted(self, faces: tuple[int, ...]) -> list[int]:
        """The places of the faces that make the number."""
        places = range(len(faces))
        match self.method:
            case "highest" | "lowest":
                return sorted(places, key=faces.__getitem__, reverse=self.method == "highest")[: self.number]
            case "at_least":
                return [place for place in places if faces[place] >= self.number]
            case "at_most":
                return [place for place in places if faces[place] <= self.number]
        return list(places)

    def value(self, thrown: Thrown) -> int:
        faces = thrown.faces
        match self.method:
            case "highest" | "lowest":
                value = sum(faces[place] for place in self.counted(faces))
            case "at_least" | "at_most":
                value = len(self.counted(faces))
            case "digits":
                value = sum(face * 10**place for place, face in enumerate(reversed(faces)))
            case "fudge":
                value = thrown.total - 2 * len(faces)
            case _:
                value = thrown.total + sum(one.total for one in self.extra)
        return value * self.times


class PlainRoll(Stored, frozen=True):
    """Dice outside any game's rules, as `2d6+1`."""

    added: RowsOf[Thrown] = ()
    subtracted: RowsOf[Thrown] = ()
    modifier: Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)] = 0
    real: bool = False
    # One for each group, the added ones first. A group that has none is summed.
    countings: RowsOf[Counting] = ()
    # Divides the whole, which is then rounded down.
    divisor: Factor = 1

    @property
    def groups(self) -> list[tuple[int, Thrown, Counting]]:
        """Each group of dice, after its sign."""
        signed = [(1, one) for one in self.added] + [(-1, one) for one in self.subtracted]
        countings = (*self.countings, *[Counting()] * len(signed))
        return [(sign, one, counting) for (sign, one), counting in zip(signed, countings, strict=False)]

    @property
    def thrown(self) -> tuple[Thrown, ...]:
        return tuple(one for _, first, counting in self.groups for one in (first, *counting.extra))

    @property
    def total(self) -> int:
        dice = sum(sign * counting.value(one) for sign, one, counting in self.groups)
        return (dice + self.modifier) // self.divisor
