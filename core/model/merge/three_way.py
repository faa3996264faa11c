"""The three-way merge of plain data: by field, by row in a list, and by line in a text.

It knows no game and no kind of document. Imports and concurrent writers both use it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import filterfalse
from typing import Literal

from msgspec import Struct

from core.model.merge.alignment import (
    Identity,
    Origins,
    identified,
    interleaved,
    is_pin,
    likeness,
    line_origins,
    row_id,
    row_key,
    row_origins,
)
from core.model.values import Json, Path, get_in, own_part, put_in

# A text under such a name is a list of lines even before it has two. Two names typed apart are a conflict.
_LINE_BY_LINE = ("notes", "text")
# A scene of another session would mean nothing.
_TOGETHER = ("session", "scene", "session_ended")
# Less alike than this, a line was not edited: it was removed, and another added.
_SAME_LINE = 0.5
# These are refilled to a maximum, so only their losses add up.
_RESERVES = ("luck", "forme")
TALLIES = ("xp", "sparks", "liberte", "filled", *_RESERVES)
"""Numbers that count gains and costs. The same change on both sides may be one event, or two."""
UNKNOWN_LINE = "\0"
"""Starts a line of the base whose words are not known."""
Otherwise = Literal["ours", "base", "undecided"]


class Merged(Struct, frozen=True):
    value: Json
    # Where both sides changed the same thing. A row or a line is named by its index in the base.
    conflicts: tuple[Path, ...]
    # Where both changed one of the `TALLIES` alike, with the number that they started from.
    alike: tuple[tuple[Path, int], ...] = ()


def three_way(
    base: Json,
    ours: Json,
    theirs: Json,
    *,
    take: Collection[Path] = (),
    otherwise: Otherwise = "ours",
    whole: Collection[Path] = (),
    valid: Callable[[Json], bool] = lambda _: True,
) -> Merged:
    """The conflicts in `take` go to theirs, and its tallies count both sides' changes.

    What is at a path of `whole` is one value. So is a field that would not be `valid` with both sides'
    changes, as a list past its limit. `otherwise="base"` is for merging two bases into one.
    With "undecided", conflicts and tallies that changed alike keep the value of the base.
    """
    merger = _Merger(take, otherwise, whole)
    value = merger.value(base, ours, theirs, ())
    if valid(value):
        return Merged(value, tuple(merger.conflicts), tuple(merger.alike))
    if () in whole:
        return Merged(ours, ((),))
    broken = [
        path for path in _changed(ours, value, ()) if not valid(put_in(ours, path, get_in(value, path)))
    ]
    more = set(broken).difference(whole) or {()}
    return three_way(base, ours, theirs, take=take, otherwise=otherwise, whole={*whole, *more}, valid=valid)


def _changed(before: Json, after: Json, path: Path) -> Iterator[Path]:
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in before:
            yield from _changed(before[key], after[key], (*path, key))
    elif before != after:
        yield path


class _Merger:
    def __init__(self, take: Collection[Path], otherwise: Otherwise, whole: Collection[Path]) -> None:
        self._otherwise, self._whole = otherwise, whole
        self._take = {path[:length] for path in take for length in range(len(path) + 1)}
        self.conflicts: list[Path] = []
        self.alike: list[tuple[Path, int]] = []

    def value(self, base: Json, ours: Json, theirs: Json, path: Path) -> Json:
        # A pin is one value: one side's x with the other's y is a place that nobody chose.
        if base not in (ours, theirs) and path not in self._whole and not is_pin(base):
            match _with_blanks(path, base, ours, theirs):
                case dict(old), dict(one), dict(other) if row_id(one) == row_id(other):
                    return self._record(old, one, other, path)
                # Numbers in a list are the faces of one throw, not rows.
                case list(old), list(one), list(other) if int not in map(type, (*one, *other)):
                    return self._rows(old, one, other, path, row_origins(old, one), row_origins(old, other))
                case str(old), str(one), str(other) if one != other and _has_lines(path, old + one + other):
                    was, mine, yours = (text.split("\n") if text else [] for text in (old, one, other))
                    if self._otherwise == "base":
                        # In a merge of bases, lines that are not known cannot be told apart, unless all
                        # three have them.
                        vague = {*filter(_unknown, (*was, *mine, *yours))} - ({*was} & {*mine} & {*yours})
                        was, mine, yours = (
                            [*filterfalse(vague.__contains__, some)] for some in (was, mine, yours)
                        )
                    lines = self._rows(was, mine, yours, path, *line_origins(was, mine, yours))
                    return "\n".join(map(str, lines))
        return self._one_value(base, ours, theirs, path)

    def _one_value(self, base: Json, ours: Json, theirs: Json, path: Path) -> Json:
        if theirs in (base, ours):
            return ours
        if ours == base:
            return theirs
        self.conflicts.append(path)
        if path in self._take:
            return theirs
        if self._otherwise == "ours":
            return ours
        if self._otherwise == "undecided":
            return base
        # A value that is not known may well be the base's.
        return theirs if _unknown(ours) else ours if _unknown(theirs) else base

    def _record(
        self, base: dict[str, Json], ours: dict[str, Json], theirs: dict[str, Json], path: Path
    ) -> dict[str, Json]:
        result = {
            key: self.value(base.get(key), ours.get(key), theirs.get(key), (*path, key))
            for key in ours | theirs
        }
        for key in TALLIES:
            was, now = base.get(key), ours.get(key)
            if isinstance(was, int) and isinstance(now, int) and was != now == theirs.get(key):
                size, twice = result.get("size"), 2 * now - was
                twice = min(twice, size) if isinstance(size, int) else twice
                if twice >= 0 and not (key in _RESERVES and now > was):
                    self.alike.append(((*path, key), was))
                    result[key] = twice if (*path, key) in self._take else now
                    result[key] = was if self._otherwise == "undecided" else result[key]
        together = [key for key in _TOGETHER if key in result]
        for group in filter(None, (together, _lists_in_dispute(base, ours, theirs, result))):
            inside = {(*path, key) for key in group}
            self.conflicts = [one for one in self.conflicts if one[: len(path) + 1] not in inside]
            old, one, other = ({key: side.get(key) for key in group} for side in (base, ours, theirs))
            chosen = self._one_value(old, one, other, (*path, group[0]))
            assert isinstance(chosen, dict)
            result |= chosen
        # A key that one side removed stays out.
        return {key: one for key, one in result.items() if one is not None or (key in ours and key in theirs)}

    def _rows(
        self,
        base: Sequence[Json],
        ours: Sequence[Json],
        theirs: Sequence[Json],
        path: Path,
        *origins: Origins,
    ) -> list[Json]:
        one, other = (dict(identified(*side)) for side in zip((ours, theirs), origins, strict=True))
        rows: dict[Identity, Json] = {}
        for identity in one | other:
            mine, yours = one.get(identity), other.get(identity)
            old = base[identity] if isinstance(identity, int) else None
            place = (*path, identity if isinstance(identity, int) else identity[0])
            left = yours if mine is None else mine
            if None in (mine, yours) and old not in (None, left) and _replaces(old, left):
                old = None
            if (row := self.value(old, mine, yours, place)) is not None:
                rows[identity] = row
        order = interleaved(*([identity for identity in side if identity in rows] for side in (one, other)))
        return [rows[identity] for identity in order]


def _with_blanks(path: Path, *sides: Json) -> tuple[Json, ...]:
    """An added field stores no empty entry or list. Each is put back, so that first values merge too."""
    own = own_part(path)
    if len(own) == 1:
        return tuple(side or {} for side in sides)
    return tuple(side or [] for side in sides) if own[1:] in (("ticks",), ("rows",)) else sides


def _has_lines(path: Path, letters: str) -> bool:
    return "\n" in letters or (bool(path) and str(path[-1]).endswith(_LINE_BY_LINE))


def _unknown(value: Json) -> bool:
    return isinstance(value, str) and value.startswith(UNKNOWN_LINE)


def _replaces(old: Json, new: Json) -> bool:
    if not (isinstance(old, str) and isinstance(new, str)) or _unknown(old):
        return False
    return likeness(old, new) < _SAME_LINE


def _lists_in_dispute(*records: dict[str, Json]) -> list[str]:
    """Where each side moved one row to another list, as a card to the hand and to the discards.

    Row by row, it would end in both. The records are the base, ours, theirs and the result.
    """
    base, ours, theirs, result = (
        {key: set(map(row_key, rows)) for key, rows in record.items() if isinstance(rows, list)}
        for record in records
    )
    was, one, other, now = (
        Counter(row for rows in lists.values() for row in rows) for lists in (base, ours, theirs, result)
    )
    doubled = {row for row in was if now[row] > max(was[row], one[row], other[row]) == was[row]}
    return [key for key in result if doubled & (result[key] | base.get(key, set()))]
