"""Dice to throw, dice thrown, and where faces come from: the OS, a seed, or a player's real dice."""

import random
import re
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from core.model.errors import Refusal
from core.model.log.rolls import MAX_POOL, UNKNOWN, Thrown
from core.model.text import DisplayText, excerpt, tr, trn


class Dice(Struct, frozen=True):
    """Identical dice about to be thrown."""

    kind: str
    sides: int
    count: int
    label: DisplayText = ""
    # What a player with real dice may give instead of each face.
    tally: Literal["", "sixes", "sum"] = ""
    # What each face bears, if not 1, 2, 3… A player with real dice types these.
    names: tuple[str, ...] = ()

    @property
    def notation(self) -> str:
        return f"{self.count}d{self.sides}"


FaceSource = Callable[[Dice], Thrown]


def check_pool(count: int) -> None:
    if count > MAX_POOL:
        raise Refusal(tr("A pool holds {most} dice at most, not {count}.", most=MAX_POOL, count=count))


def random_source(seed: int | None = None) -> FaceSource:
    generator = random.SystemRandom() if seed is None else random.Random(seed)

    def throw(dice: Dice) -> Thrown:
        faces = tuple(generator.randint(1, dice.sides) for _ in range(dice.count))
        return Thrown(dice.kind, dice.sides, faces)

    return throw


class ListedFaces:
    """A source that hands out given faces, in order."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def __call__(self, dice: Dice) -> Thrown:
        start, self._used = self._used, self._used + dice.count
        if self._used > len(self._faces):
            raise Refusal(
                tr(
                    "Too few faces: {given} given, at least {needed} needed.",
                    given=len(self._faces),
                    needed=self._used,
                )
            )
        return from_faces(dice, self._faces[start : self._used])

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(
                tr(
                    "Too many faces: {given} given, {needed} needed.",
                    given=len(self._faces),
                    needed=self._used,
                )
            )


def from_faces(dice: Dice, faces: Sequence[int]) -> Thrown:
    if len(faces) != dice.count:
        raise Refusal(
            trn(
                "{n} face is needed, not {given}.",
                "{n} faces are needed, not {given}.",
                dice.count,
                given=len(faces),
            )
        )
    # Most d10s are printed 0 to 9, and percentile dice show 00 for 100.
    read = tuple(dice.sides if face == 0 and dice.sides in (10, 100) else face for face in faces)
    for face in read:
        if not 1 <= face <= dice.sides:
            raise Refusal(tr("A d{sides} cannot show {face}.", sides=dice.sides, face=face))
    return Thrown(dice.kind, dice.sides, read)


def from_tally(dice: Dice, number: int) -> Thrown:
    """Real dice told as one number: how many sixes, or their sum."""
    if dice.tally == "sixes":
        if not 0 <= number <= dice.count:
            raise Refusal(tr("{dice} cannot show {number} sixes.", dice=dice.notation, number=number))
        return Thrown(dice.kind, dice.sides, (6,) * number + (UNKNOWN,) * (dice.count - number))
    if dice.tally != "sum":
        raise Refusal(tr("Give each face of {dice}.", dice=dice.notation))
    if dice.count == 1:
        return from_faces(dice, [number])
    if not dice.count <= number <= dice.count * dice.sides:
        raise Refusal(
            tr(
                "{dice} add up to between {low} and {high}, not {number}.",
                dice=dice.notation,
                low=dice.count,
                high=dice.count * dice.sides,
                number=number,
            )
        )
    return Thrown(dice.kind, dice.sides, (UNKNOWN,) * dice.count, number)


def parse_numbers(typed: str) -> list[int]:
    """Whole numbers set apart by spaces, commas, semicolons, dots or plus signs."""
    words = [word for word in re.split(r"[\s,;.+]+", typed) if word]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,60}", word):
            raise Refusal(tr("“{word}” is not a whole number, zero or more.", word=excerpt(word, 20)))
    return [int(word) for word in words]


def _face_bearing(dice: Dice, word: str) -> int:
    """A lone sign is that of a Fudge die, and "00" is 0."""

    def number(text: str) -> int | None:
        text = text.replace("−", "-") + "1" * (text in ("+", "-", "−"))
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else None

    numbers = list(map(number, dice.names))
    if number(word) not in numbers:
        known = excerpt(", ".join(dict.fromkeys(dice.names)))
        raise Refusal(
            tr("This die cannot show “{face}”. Its faces are {known}.", face=excerpt(word, 20), known=known)
        )
    return numbers.index(number(word)) + 1


def from_typed(dice: Dice, typed: str) -> Thrown:
    """Faces as a player types them. Those of one digit need no spaces: "625"."""
    if dice.names:
        return from_faces(dice, [_face_bearing(dice, word) for word in re.findall(r"[^\s,;]+", typed)])
    faces = parse_numbers(typed)
    if dice.sides < 10 and dice.count > 1:
        faces = [int(digit) for digit in typed if digit.isdigit()]
    return from_faces(dice, faces)


def from_entry(dice: Dice, faces: str, tally: str = "") -> Thrown:
    """Real dice as typed: each face, or else their tally."""
    told = parse_numbers(tally)
    if not told:
        return from_typed(dice, faces)
    if faces.strip() or len(told) > 1:
        raise Refusal(tr("Give the faces or the single number, not both."))
    return from_tally(dice, told[0])
