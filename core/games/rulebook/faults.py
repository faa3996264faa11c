"""What is wrong in a rulebook, and where."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from msgspec import Struct

from core.model.text import DisplayText, excerpt, fold, join, tr
from core.model.values import InvalidValue, Json, Path, get_in

# With more names than this, a message does not list them.
_FEW = 12


class Fault(Struct, frozen=True):
    # By the file's keys, and places in lists from 0: ("field", 0, "max"), ("set", "luck_base").
    path: Path
    cause: DisplayText


class InvalidRules(InvalidValue):
    """Reads as its first fault. `data` is the rulebook as plain data, from which items get their ids."""

    def __init__(self, faults: Sequence[Fault], data: Json) -> None:
        super().__init__(_place(faults[0].path, data), faults[0].cause)
        self.faults = tuple(faults)


def _place(path: Path, data: Json) -> str:
    """As in `field.stress.max`. An item with no id gets its number, from 1: `modifier.2.value`."""
    parts = []
    for depth, key in enumerate(path, 1):
        try:
            parts.append(get_in(data, (*path[:depth], "id")) if isinstance(key, int) else key)
        except LookupError:
            parts.append(int(key) + 1)
    return ".".join(excerpt(str(part)) for part in parts)


def path_of(error: InvalidValue) -> Path:
    """From a place written as `field[0].max`."""
    keys = error.where.replace("[", ".").replace("]", "").split(".")
    return tuple(int(key) if key.isdecimal() else key for key in keys if key)


def with_nearest(
    cause: DisplayText, name: str, known: Iterable[str], french: Mapping[str, str] = {}
) -> DisplayText:
    """The cause, then the known name that is nearest to `name` or, failing that, a short list of them all.

    `french` has the French of some known names, by which they are found too.
    """
    folded = {fold(one): one for one in known}
    spelt = {fold(french[one]): one for one in folded.values() if one in french} | folded
    if close := get_close_matches(fold(name[:100]), spelt, 1):
        return join((cause, tr("Did you mean “{name}”?", name=spelt[close[0]])), " ")
    if 0 < len(folded) <= _FEW:
        return join((cause, tr("The choices are: {known}.", known=", ".join(folded.values()))), " ")
    return cause


def unknown_name(name: str, known: Iterable[str], french: Mapping[str, str] = {}) -> DisplayText:
    return with_nearest(tr("“{name}” is unknown.", name=excerpt(name)), name, known, french)
