"""A line of the log: a game's roll, plain dice, or an event."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Generic

from msgspec import Meta, field

from core.change import Patch
from core.dice import Thrown
from core.documents import Id, Kind, Moment, Ordinal
from core.roll import Decision, O, P, Roll
from core.values import MAX_COUNT, Prose, RowsOf, Stored, plain


class PlainRoll(Stored, frozen=True):
    """Dice outside any game's rules, as `2d6+1`."""

    added: RowsOf[Thrown] = ()
    subtracted: RowsOf[Thrown] = ()
    modifier: Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)] = 0
    real: bool = False

    @property
    def total(self) -> int:
        return (
            sum(one.total for one in self.added) - sum(one.total for one in self.subtracted) + self.modifier
        )


class Entry(Stored, Generic[O, P], frozen=True, kw_only=True):
    kind: ClassVar[Kind] = "entry"
    id: Id
    at: Moment
    # Empty for plain dice thrown outside any campaign.
    game: str = ""
    campaign: Id | None = None
    character: Id | None = None
    session: Ordinal = 1
    scene: Ordinal = 1
    who: Prose = ""
    # What a roll decides, or the user's words about an event.
    stake: Prose = ""
    note: Prose = ""
    secret: bool = False
    # One of these three is set. An event is the id of one of the game's verbs.
    roll: Roll[O, P] | None = None
    plain: PlainRoll | None = None
    event: str = ""
    # What the steps cost, then what the consequences or the event did.
    costs: tuple[Patch, ...] = ()
    effects: tuple[Patch, ...] = ()
    # The names that the patched characters had then.
    names: dict[str, Prose] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)
    finished: bool = True
    undone: bool = False
    cancelled: bool = False
    corrected: bool = False

    @property
    def counts(self) -> bool:
        return not (self.undone or self.cancelled)


def added_in_secret(row: Stored, log: Iterable[Entry[Any, Any]]) -> bool:
    """Whether the entry that put this row in a list is secret. The log is newest first."""
    data = plain(row)
    for entry in log:
        for patch in entry.effects if entry.counts else ():
            lists = isinstance(patch.before, list) and isinstance(patch.after, list)
            if lists and data in patch.after and data not in patch.before:
                return entry.secret
    return False
