"""Earlier versions without their words, so that a file never carries a text that was erased.

A merge needs no more of its base: a line that matters is still in one of the two copies.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping

import msgspec

from core.model.merge import UNKNOWN_LINE
from core.model.values import Json


def _digest(line: str) -> str:
    return line and hashlib.sha256(line.encode()).hexdigest()[:10]


def _each_line(value: Json, change: Callable[[str], str]) -> Json:
    if isinstance(value, dict):
        return {key: _each_line(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_each_line(inner, change) for inner in value]
    return "\n".join(map(change, value.split("\n"))) if isinstance(value, str) else value


def outline_of(value: Json) -> str:
    return msgspec.json.encode(_each_line(value, _digest)).decode()


def lines_by_digest(values: Iterable[Json]) -> dict[str, str]:
    lines = {""}

    def note(line: str) -> str:
        lines.add(line)
        return line

    _each_line(list(values), note)
    return {_digest(line): line for line in lines}


def filled_in(outline: str, lines: Mapping[str, str]) -> Json:
    return _each_line(msgspec.json.decode(outline), lambda digest: lines.get(digest, UNKNOWN_LINE + digest))
