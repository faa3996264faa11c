"""A skeleton is a version of a document without its words: each line of text is a digest.

A merge needs no more of its base, since a line that matters is still in one of the two copies. A digest
would confirm a guess, so a file keeps only those of the lines that it holds anyway.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping

import msgspec

from core.model.merge.alignment import row_id, row_key, row_name
from core.model.merge.three_way import TALLIES, UNKNOWN_LINE
from core.model.values import Json

_MASK = "?"


def _digest(line: str) -> str:
    if line.startswith(UNKNOWN_LINE):
        return line.removeprefix(UNKNOWN_LINE)
    return line and hashlib.sha256(line.encode()).hexdigest()[:10]


def _each_line(value: Json, change: Callable[[str], str]) -> Json:
    if isinstance(value, dict):
        return {key: _each_line(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_each_line(inner, change) for inner in value]
    return "\n".join(map(change, value.split("\n"))) if isinstance(value, str) else value


def skeleton_of(value: Json) -> str:
    return msgspec.json.encode(_each_line(value, _digest)).decode()


def lines_by_digest(values: Iterable[Json]) -> dict[str, str]:
    lines = {""}

    def note(line: str) -> str:
        lines.add(line)
        return line

    _each_line(list(values), note)
    return {_digest(line): line for line in lines}


def filled_in(skeleton: str, lines: Mapping[str, str]) -> Json:
    return _each_line(msgspec.json.decode(skeleton), lambda digest: lines.get(digest, UNKNOWN_LINE + digest))


def masked(earlier: str, latest: str) -> str:
    """The `earlier` skeleton, with a mask on each value that the `latest` does not have in that field."""
    return msgspec.json.encode(_masked(*map(msgspec.json.decode, (earlier, latest)))).decode()


def _masked(old: Json, now: Json) -> Json:
    match old, now:
        case dict(fields), dict(others):
            return {
                key: value if key in TALLIES and type(value) is int else _masked(value, others[key])
                for key, value in fields.items()
                if key in others
            }
        case list(rows), list(others):
            # The rows of format 2 have no ids.
            same = {row_name(row): row for row in others} | {row_key(row): row for row in others}
            keys = (row_key(row) if row_id(row) else row_name(row) or row_key(row) for row in rows)
            return [_masked(row, same.get(key)) for row, key in zip(rows, keys, strict=True)]
        case str(text), str(other):
            kept = {"", *other.split("\n")}
            return "\n".join(line if line in kept else _MASK for line in text.split("\n"))
    return old if old in (now, None) else _MASK


def combined(one: str, other: str) -> str:
    """All that two skeletons of the same version tell of it. Either may be empty."""
    if one == other or not (one and other):
        return one or other
    return msgspec.json.encode(_combined(*map(msgspec.json.decode, (one, other)))).decode()


def _combined(one: Json, other: Json) -> Json:
    match one, other:
        case dict(fields), dict(more):
            return {key: _combined(fields.get(key, _MASK), more.get(key, _MASK)) for key in fields | more}
        case list(rows), list(more) if len(rows) == len(more):
            return list(map(_combined, rows, more))
        case str(text), str(more) if text.count("\n") == more.count("\n") > 0:
            return "\n".join(map(str, map(_combined, text.split("\n"), more.split("\n"))))
    return other if one == _MASK else one
