"""What a Loop campaign keeps: its reading of the push rule, and the Extended Trouble under way."""

from typing import Annotated, Literal

from msgspec import Meta

from core.documents import Id
from core.fields import Field, Toggle
from core.game import Verb
from core.games.loop.sheet import Kid
from core.table import Table
from core.text import tr
from core.values import Count, Prose, RowsOf, Stored


class Share(Stored, frozen=True):
    """One Kid's roll against an Extended Trouble."""

    character: Id
    successes: Count


class Trouble(Stored, frozen=True, kw_only=True):
    id: Id
    name: Prose = ""
    factor: Annotated[int, Meta(ge=2, le=4)] = 2
    kids: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=500)]
    shares: RowsOf[Share] = ()
    # Successes bought with conditions.
    bought: Count = 0
    result: Literal["", "won", "partial", "lost"] = ""

    @property
    def threat(self) -> int:
        return self.factor * len(self.kids)

    @property
    def rolled(self) -> int:
        return sum(share.successes for share in self.shares)

    @property
    def total(self) -> int:
        return self.rolled + self.bought

    def share_of(self, character_id: str | None) -> Share | None:
        return next((share for share in self.shares if share.character == character_id), None)

    def awaits(self, character_id: str | None) -> bool:
        return not self.result and character_id in self.kids and self.share_of(character_id) is None


class LoopState(Stored, frozen=True):
    strict_push: bool = False
    trouble: Trouble | None = None


LoopTable = Table[Kid, LoopState]
LoopVerb = Verb[Kid, LoopState]


def settings(state: LoopState) -> tuple[Field, ...]:
    return (
        Toggle(
            path=("strict_push",),
            label=tr("A Kid with four conditions cannot push"),
            hint=tr("The strict reading. Otherwise the Kid may push, and is Broken from the next roll."),
            value=state.strict_push,
        ),
    )
