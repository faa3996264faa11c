"""Gives a row one id in a base and in both copies, so that a merge can go by ids alone.

They can differ: old and hand-written files have none, and two libraries can add the same row.
"""

import re
from collections.abc import Callable, Sequence

from core.model.merge.alignment import Origins, match_by, row_id, row_key, row_name
from core.model.merge.three_way import UNKNOWN_LINE
from core.model.rows import derived_row_id
from core.model.values import Json

Row = dict[str, Json]
_DERIVED = re.compile(r"[0-9a-f]{8}-\d+")
_RANDOM = re.compile(r"[0-9a-f]{12}")


def with_same_ids(base: Json, ours: Json, theirs: Json) -> tuple[Json, Json, Json]:
    """The three values, changed in nothing but the ids of their rows."""
    if isinstance(base, dict) and isinstance(ours, dict) and isinstance(theirs, dict):
        base, ours, theirs = dict(base), dict(ours), dict(theirs)
        for key in base.keys() & ours.keys() & theirs.keys():
            base[key], ours[key], theirs[key] = with_same_ids(base[key], ours[key], theirs[key])
    elif isinstance(base, list) and isinstance(ours, list) and isinstance(theirs, list):
        old, one, other = (
            [dict(row) for row in rows if isinstance(row, dict) and "id" in row]
            for rows in (base, ours, theirs)
        )
        if (len(one), len(other)) == (len(ours), len(theirs)) and (one or other):
            _agree(old, one, other)
            return list(old), list(one), list(other)
    return base, ours, theirs


def _may_differ(row: Json) -> bool:
    """Other ids, as a clock's or that of a roll's wound, are referred to elsewhere and never change."""
    own = row_id(row)
    return bool(row_name(row) and (_DERIVED.fullmatch(own) or _RANDOM.fullmatch(own) or UNKNOWN_LINE in own))


def _by_contents(row: Json) -> str:
    return row_key(row | {"id": ""}) if isinstance(row, dict) and _may_differ(row) else ""


# A derived id only tells what a row was once called, so it counts last.
_SAME_ROW: Sequence[Callable[[Json], str]] = (
    lambda row: f"{row_id(row)} {row_name(row)}",
    lambda row: "" if _DERIVED.fullmatch(row_id(row)) else row_id(row),
    _by_contents,
    lambda row: row_name(row) if _may_differ(row) else "",
    row_id,
)


def _matched(keys: Sequence[Callable[[Json], str]], base: Sequence[Row], rows: Sequence[Row]) -> Origins:
    origins: Origins = {}
    for key in keys:
        match_by(key, base, rows, origins)
    return origins


def _agree(base: list[Row], ours: list[Row], theirs: list[Row]) -> None:
    """Changes the rows' ids in place."""
    for row in base:
        # It gets the id that the libraries gave it when they left format 2.
        row["id"] = row["id"] or derived_row_id(row_name(row), [row_id(one) for one in base])
    copies: list[list[Row]] = [[] for _ in base]
    added: list[list[Row]] = []
    for rows in (ours, theirs):
        origins = _matched(_SAME_ROW, base, rows)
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
    for was, rows in [*zip(base, copies, strict=True), *(({}, rows) for rows in new)]:
        # Both libraries choose the same: one that is still in use, and random rather than derived.
        ids = sorted(
            map(row_id, rows), key=lambda one: (UNKNOWN_LINE in one, bool(_DERIVED.fullmatch(one)), one)
        )
        chosen = next((one for one in ids if one not in taken), None)
        chosen = chosen or derived_row_id(row_name(rows[0]) if rows else "", taken)
        taken.add(chosen)
        for row in (was, *rows):
            row["id"] = chosen
