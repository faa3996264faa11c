"""Gives a row one id in a base and in both copies, so that a merge can go by ids alone.

They can differ: old and hand-written files have none, a derived id goes with the name that it came from,
and two libraries can add the same row.
"""

from collections.abc import Callable, Iterator, Sequence

from core.model.merge.alignment import Origins, match_by, row_id, row_key, row_name
from core.model.merge.three_way import UNKNOWN_LINE
from core.model.rows import DERIVED_ID, RANDOM_ID, RENAMED_ID, derived_row_id, renamed_row_id
from core.model.text import fold
from core.model.values import Json, Path, put_in

Row = dict[str, Json]


def _lists(
    base: Json, ours: Json, theirs: Json, path: Path = ()
) -> Iterator[tuple[Path, list[Row], list[Row], list[Row]]]:
    """Each list of rows that have ids: its path, and its rows in each of the three values."""
    if isinstance(base, dict) and isinstance(ours, dict) and isinstance(theirs, dict):
        for key in (key for key in base if key in ours and key in theirs):
            yield from _lists(base[key], ours[key], theirs[key], (*path, key))
    elif isinstance(base, list) and isinstance(ours, list) and isinstance(theirs, list):
        old, one, other = (
            [dict(row) for row in rows if isinstance(row, dict) and "id" in row]
            for rows in (base, ours, theirs)
        )
        if (len(one), len(other)) == (len(ours), len(theirs)) and (one or other):
            yield path, old, one, other


def with_same_ids(base: Json, ours: Json, theirs: Json) -> tuple[Json, Json, Json]:
    """The three values, changed in nothing but the ids of their rows."""
    for path, old, one, other in list(_lists(base, ours, theirs)):
        _agree(old, one, other)
        base, ours = put_in(base, path, list(old)), put_in(ours, path, list(one))
        theirs = put_in(theirs, path, list(other))
    return base, ours, theirs


def renamed_and_edited(base: Json, ours: Json, theirs: Json) -> Iterator[tuple[Path, str, str]]:
    """Rows that one side changed while the other gave them another name, and so may have swapped them.

    Takes values that have the same ids. Yields the list's path, the former name and the new one.
    """
    for path, *sides in _lists(base, ours, theirs):
        old, one, other = ({row_id(row): row for row in rows} for rows in sides)
        for key in (key for key in old if key in one and key in other and _may_differ(old[key])):
            for renamed, edited in ((one[key], other[key]), (other[key], one[key])):
                was, now = row_name(old[key]), row_name(renamed)
                if row_name(edited) == was and edited != old[key] and not _one_within_the_other(was, now):
                    yield path, was, now


def perhaps_renamed_here(base: Json, ours: Json, theirs: Json) -> Iterator[tuple[Path, str]]:
    """Rows that we seem to have removed, from a list that gained rows whose ids do not say they are new.

    Takes values that have the same ids. Yields each one's place, as a conflict names it, and its name.
    """
    for path, old, one, _ in _lists(base, ours, theirs):
        was, now = set(map(row_id, old)), set(map(row_id, one))
        if any(DERIVED_ID.fullmatch(key) or RENAMED_ID.fullmatch(key) for key in now - was):
            gone = (index for index, row in enumerate(old) if row_id(row) not in now)
            yield from (((*path, index), row_name(old[index])) for index in gone)


def _one_within_the_other(name: str, other: str) -> bool:
    """Whether one name only adds to the other, as "Lampe torche" does to "Lampe"."""
    shorter, longer = sorted((fold(name), fold(other)), key=len)
    return shorter == longer or (bool(shorter) and shorter in longer)


def _is_derived(row: Json) -> bool:
    return bool(DERIVED_ID.fullmatch(row_id(row)))


def _may_differ(row: Json) -> bool:
    """Other ids, as a clock's or that of a roll's wound, are referred to elsewhere and never change."""
    own = row_id(row)
    ours = any(form.fullmatch(own) for form in (DERIVED_ID, RANDOM_ID, RENAMED_ID))
    return bool(row_name(row)) and (ours or UNKNOWN_LINE in own)


def _by_contents(row: Json) -> str:
    return row_key(row | {"id": ""}) if isinstance(row, dict) and _may_differ(row) else ""


# A derived id only tells what a row was called when it was read, so it counts last.
_SAME_ROW: Sequence[Callable[[Json], str]] = (
    lambda row: f"{row_id(row)} {row_name(row)}",
    lambda row: "" if _is_derived(row) else row_id(row),
    _by_contents,
    lambda row: row_name(row) if _may_differ(row) else "",
    row_id,
)


def _matched(keys: Sequence[Callable[[Json], str]], base: Sequence[Row], rows: Sequence[Row]) -> Origins:
    origins: Origins = {}
    for key in keys:
        match_by(key, base, rows, origins)
    return origins


def _follow_renamed(base: Sequence[Row], rows: Sequence[Row], origins: Origins, before_ids: bool) -> None:
    """Adds to `origins` the rows whose derived id went with their name.

    With `before_ids`, the base is of format 2, where a row that took another's place was that row.
    """
    gone = [
        index
        for index, row in enumerate(base)
        if index not in origins.values() and (_is_derived(row) or UNKNOWN_LINE in row_id(row))
    ]
    come = [index for index in range(len(rows)) if index not in origins]
    places = {index: int(found[1]) for index in come if (found := RENAMED_ID.fullmatch(row_id(rows[index])))}
    come = [index for index in come if index in places or _is_derived(rows[index])]

    def pair(indexes: Sequence[int], candidates: Sequence[int], spare: bool = False) -> None:
        """In their order, if there are as many of each. With `spare`, more rows may have been added after."""
        indexes = [index for index in indexes if index not in origins]
        candidates = [index for index in candidates if index not in origins.values()]
        if len(indexes) == len(candidates) or (spare and len(indexes) > len(candidates)):
            origins.update(zip(indexes, candidates, strict=False))

    for index in come:
        name = row_name(rows[index])
        pair([index], [one for one in gone if _one_within_the_other(name, row_name(base[one]))])
    pair(sorted(places, key=places.__getitem__), gone)
    if before_ids:
        # Each run of rows, by the row of the base that it follows.
        kept, staying = dict(origins), set(origins.values())
        after_now = {one: next((kept[at] for at in range(one, -1, -1) if at in kept), -1) for one in come}
        after_then = {one: max((at for at in staying if at < one), default=-1) for one in gone}
        for anchor in set(after_then.values()):
            now, then = ([one for one, at in run.items() if at == anchor] for run in (after_now, after_then))
            pair(now, then, spare=True)


def _agree(base: list[Row], ours: list[Row], theirs: list[Row]) -> None:
    """Changes the rows' ids in place."""
    before_ids = not all(map(row_id, base))
    for row in base:
        # It gets the id that the libraries gave it when they left format 2.
        row["id"] = row["id"] or derived_row_id(row_name(row), [row_id(one) for one in base])
    copies: list[list[Row]] = [[] for _ in base]
    added: list[list[Row]] = []
    for rows in (ours, theirs):
        origins = _matched(_SAME_ROW, base, rows)
        _follow_renamed(base, rows, origins, before_ids)
        for index, origin in origins.items():
            copies[origin].append(rows[index])
        added.append([row for index, row in enumerate(rows) if index not in origins])
    twins = _matched((row_id, _by_contents), *added)
    new = [[row] for row in added[0]]
    for index, row in enumerate(added[1]):
        if index in twins:
            new[twins[index]].append(row)
        else:
            new.append([row])
    taken: set[str] = set()
    for index, (was, rows) in enumerate([*zip(base, copies, strict=True), *(({}, rows) for rows in new)]):
        chosen = _common_id(rows, taken) or renamed_row_id(index)
        taken.add(chosen)
        for row in (was, *rows):
            row["id"] = chosen


def _common_id(copies: Sequence[Row], taken: set[str]) -> str:
    """Of their ids, the one that both libraries choose: random rather than derived. Empty if none fits."""
    stems = {derived_row_id(row_name(row), ())[:8] for row in copies}
    usable = [
        row
        for row in copies
        if row_id(row) not in taken and (not _is_derived(row) or stems == {row_id(row)[:8]})
    ]
    usable.sort(key=lambda row: (UNKNOWN_LINE in row_id(row), _is_derived(row), row_id(row)))
    return row_id(usable[0]) if usable else ""
