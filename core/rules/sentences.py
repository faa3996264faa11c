"""How a game tells, in whole sentences, what happens in play.

A predicate is a sentence less its subject, as "is no longer upset". The log puts a character's name before
all of theirs, so that no language needs a pronoun.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from core.model.changes import Patch
from core.model.documents import S
from core.model.log.entry import AnyEntry, Deed
from core.model.log.rolls import O, P, Roll
from core.model.text import DisplayText, excerpt, tr
from core.model.values import Stored

R = TypeVar("R", bound=Stored)
Predicates = Iterable[DisplayText]


class Sentences(Struct, Generic[S, O, P], frozen=True, kw_only=True):
    """What a game leaves out gets a general sentence. An entry holds only what its reader may know."""

    # By the name of a field of the sheet. Each is given two blank sheets, with the value before and after.
    sheet: Mapping[str, Callable[[S, S], Predicates]] = {}
    # A deed's predicate: empty for one that is told otherwise, None for its name in `deed_names`.
    deed: Callable[[AnyEntry, Deed], DisplayText | None] = lambda entry, deed: None
    # The sentence that opens an event, given who acts. Empty leaves it to the changes, or the action's label.
    event: Callable[[AnyEntry, DisplayText], DisplayText] = lambda entry, who: ""
    # The ids of the actions that are part of the story, which a recap tells.
    in_story: tuple[str, ...] = ()
    # A change to the campaign's state that a recap tells too. Empty leaves it to `Game.explain_state`.
    news: Callable[[AnyEntry, Patch], DisplayText] = lambda entry, patch: ""
    # The names of those whom a roll was against, besides the people of the notebook.
    opponents: Callable[[Roll[O, P]], Iterable[str]] = lambda roll: ()
    # For a recap, by the id of an outcome that its tone does not tell well: a predicate, and a sentence.
    outcomes: Mapping[str, tuple[DisplayText, DisplayText]] = {}


def quoted(name: DisplayText) -> DisplayText:
    return tr("“{name}”", name=excerpt(name))


def changed_rows(before: Sequence[R], after: Sequence[R]) -> Iterator[tuple[R | None, R | None]]:
    """Each row before and after, with None for one that is added or removed. Old rows may have no id."""

    def same(old: R, new: R) -> bool:
        return any(getattr(old, key, "") == getattr(new, key, "") != "" for key in ("id", "name"))

    gone, came = list(before), []
    for row in after:
        if row in gone:
            gone.remove(row)
        else:
            came.append(row)
    for row in came:
        if old := next((one for one in gone if same(one, row)), None):
            gone.remove(old)
        yield old, row
    yield from ((row, None) for row in gone)
