"""What a Loop campaign keeps: its reading of the push rule, and the Extended Trouble under way."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.games.loop.sheet import Kid
from core.model.documents import Id
from core.model.fields import Field, Toggle
from core.model.text import tr
from core.model.values import Count, Prose, RowsOf, Stored
from core.rules.game import GameAction
from core.rules.roll import Consequence
from core.rules.table import Table


class Share(Stored, frozen=True):
    """One Kid's roll against an Extended Trouble."""

    character: Id
    successes: Count
    # The log entry that added it. Players see it only if they see that entry.
    entry: Id | None = None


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
LoopAction = GameAction[Kid, LoopState]
LoopConsequence = Consequence[Kid, LoopState]


def public_state(state: LoopState, is_public: Callable[[str | None], bool]) -> LoopState:
    """Without the successes of secret rolls, which the total would give away."""
    if state.trouble is None:
        return state
    shares = tuple(share for share in state.trouble.shares if is_public(share.entry))
    return replace(state, trouble=replace(state.trouble, shares=shares))


def settings(state: LoopState) -> tuple[Field, ...]:
    return (
        Toggle(
            path=("strict_push",),
            label=tr("A Kid with four conditions cannot push"),
            hint=tr("The strict reading. Otherwise the Kid may push, and is Broken from the next roll."),
            value=state.strict_push,
        ),
    )
