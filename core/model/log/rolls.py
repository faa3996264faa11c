"""What the log keeps of a roll: its options, its pool, and the faces of each step."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from core.model.values import Prose, RowsOf, Stored

MAX_POOL = 60


MAX_SIDES = 1000


UNKNOWN = 0
"""The face of a real die that the player did not give one by one."""


class Thrown(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    kind: str
    sides: Annotated[int, Meta(ge=1, le=MAX_SIDES)]
    faces: Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_SIDES)], ...], Meta(max_length=MAX_POOL)]
    told_sum: Annotated[int, Meta(ge=0, le=MAX_POOL * MAX_SIDES)] = 0

    @property
    def total(self) -> int:
        return self.told_sum or sum(self.faces)


# A game's own types: the options of a roll, and its pool.
O = TypeVar("O", bound=Stored)  # noqa: E741


P = TypeVar("P", bound=Stored)


class TakenStep(Stored, frozen=True, omit_defaults=True):
    """A step that was taken."""

    step: str
    thrown: RowsOf[Thrown] = ()
    choice: Prose = ""
    real: bool = False


class Roll(Stored, Generic[O, P], frozen=True):
    """`options` is what the player chose. `pool` is what that came to, and no later edit changes it."""

    options: O
    pool: P
    moves: RowsOf[TakenStep] = ()

    def took(self, step: str) -> bool:
        return any(move.step == step for move in self.moves)

    def thrown(self, kind: str) -> tuple[Thrown, ...]:
        return tuple(group for move in self.moves for group in move.thrown if group.kind == kind)

    def faces(self, kind: str) -> tuple[int, ...]:
        return tuple(face for group in self.thrown(kind) for face in group.faces)


class Decision(Stored, frozen=True):
    """What the table made of a consequence."""

    ticked: bool = True
    choice: Prose = ""
    words: Prose = ""
    # The ids of the offers taken, once for each time.
    picks: RowsOf[Prose] = ()
