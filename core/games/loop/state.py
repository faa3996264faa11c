"""What a Loop campaign keeps: its settings, its hideout, and the play under way."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.games.loop.sheet import Kid, LeadDice
from core.model.documents import Id, Ordinal
from core.model.own_values import HasOwnValues
from core.model.rows import ListRow
from core.model.secrecy import IsPublic, Record, Secret, SecretRows, secret_with_entry
from core.model.values import Count, Prose, RowsOf, Stored
from core.rules.game import GameAction
from core.rules.roll import Consequence
from core.rules.table import Table

# The game session and the scene in which a thing happened. Empty where that is not known.
When = Annotated[tuple[Ordinal, ...], Meta(max_length=2)]


class Share(Stored, frozen=True):
    """One Kid's roll against an Extended Trouble."""

    character: Id
    successes: Count
    # The log entry that added it. Players see it only if they see that entry.
    entry: Id | None = None
    # The Kid's, for a library that lacks the sheet.
    name: Prose = ""
    when: When = ()


class Trouble(Stored, frozen=True, kw_only=True):
    id: Id
    name: Prose = ""
    factor: Annotated[int, Meta(ge=1, le=9)] = 2
    kids: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=500)]
    shares: Annotated[RowsOf[Share], secret_with_entry()] = ()
    # Successes bought with conditions.
    bought: Count = 0
    result: Literal["", "won", "partial", "lost"] = ""
    # Of its start, or of the last success bought.
    when: When = ()
    # As the rules stood at its start.
    half_is_enough: bool = True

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


class Handed(Stored, frozen=True):
    """Dice that left a Lead pool."""

    dice: LeadDice
    # The log entry that took them. A secret roll's dice leave the pool when the GM applies it.
    entry: Annotated[Id | None, Secret()] = None


class LeadPool(Stored, frozen=True, kw_only=True):
    # That of the log entry that made it.
    id: Id
    leader: Id
    # For a library that lacks the leader's sheet.
    leader_name: Prose = ""
    # The players' screen shows it during that scene.
    when: When = ()
    dice: LeadDice
    handed: RowsOf[Handed] = ()

    @property
    def left(self) -> int:
        return max(0, self.dice - sum(one.dice for one in self.handed))


class Score(Stored, frozen=True, kw_only=True):
    """What one Kid has against another: a roll, or one success bought with a condition."""

    # Shared by the scores of one contest. It is random: that of the first roll would tell of a secret one.
    contest: Id
    character: Id
    # That Kid's, for a library that lacks the sheet.
    name: Prose = ""
    rival: Id
    successes: Count
    bought: bool = False
    entry: Id | None = None


def _tells_a_secret_roll(score: Record, scores: Sequence[Record], is_public: IsPublic) -> bool:
    """A success is bought only on a tie, which would give away the other side's secret roll."""
    contest = (one for one in scores if one.get("contest") == score.get("contest"))
    return not all(is_public(one.get("entry")) for one in (contest if score.get("bought") else (score,)))


class SpecialAttribute(ListRow, frozen=True):
    """What makes an NPC tough: the successes needed when a Trouble bears on it."""

    name: Prose = ""
    level: Literal[2, 3] = 2


class LoopState(HasOwnValues, frozen=True):
    # As formats 1 and 2 kept it. The rules read the variant: see `Game.figures_in_state`.
    strict_push: bool = False
    trouble: Trouble | None = None
    hideout: Prose = ""
    special_attributes: Annotated[RowsOf[SpecialAttribute], Secret()] = ()
    # Only the last pool and the last contest are in play. Earlier ones stay, so that players
    # cannot tell that a secret roll has replaced them.
    lead_pools: Annotated[RowsOf[LeadPool], secret_with_entry("id")] = ()
    scores: Annotated[RowsOf[Score], SecretRows(_tells_a_secret_roll)] = ()


LoopTable = Table[Kid, LoopState]
LoopAction = GameAction[Kid, LoopState]
LoopConsequence = Consequence[Kid, LoopState]


def emptied(table: LoopTable, *lists: Literal["lead_pools", "scores"]) -> LoopTable:
    """The table with those lists of its state empty. With no campaign, there are none."""
    return table.with_state(replace(table.state, **dict.fromkeys(lists, ()))) if table.state else table
