"""Tells which rows of a list, or lines of a text, are the same ones in a base and in two copies of it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import msgspec

from core.model.values import Json

Identity = int | tuple[str, int]
"""A row's index in the base or, for an added one, its key and how many like it came before."""
Origins = dict[int, int]
"""From an index in a copy to the index of the same row in the base."""

# Past this many pairs of lines, or letters in a line, finding the likest would take too long.
_MOST_PAIRS = 400
_MOST_LETTERS = 300


def is_pin(row: Json) -> bool:
    return isinstance(row, dict) and row.keys() == {"page", "x", "y"}


def row_id(row: Json) -> str:
    """A map's pin is known by its page."""
    found = row.get("page" if is_pin(row) else "id") if isinstance(row, dict) else None
    return found if isinstance(found, str) else ""


def row_key(row: Json) -> str:
    """Its id or, with none, all that it holds."""
    return row_id(row) or (row if isinstance(row, str) else msgspec.json.encode(row, order="sorted").decode())


def row_name(row: Json) -> str:
    """Its first text other than its id."""
    cells = [cell for key, cell in row.items() if key != "id"] if isinstance(row, dict) else []
    return next((cell for cell in cells if isinstance(cell, str)), "")


def likeness(one: str, other: str) -> float:
    """Of two lines, from 0 to 1."""
    return SequenceMatcher(None, one[:_MOST_LETTERS], other[:_MOST_LETTERS], False).ratio()


def match_by(
    key: Callable[[Json], str], base: Sequence[Json], rows: Sequence[Json], origins: Origins
) -> None:
    """Adds to `origins` the rows not yet matched that have the same key. An empty key matches nothing."""
    taken = set(origins.values())
    free: dict[str, list[int]] = {}
    for index in reversed(range(len(base))):
        if index not in taken and (found := key(base[index])):
            free.setdefault(found, []).append(index)
    for index, row in enumerate(rows):
        if index not in origins and (same := free.get(key(row))):
            origins[index] = same.pop()


def row_origins(base: Sequence[Json], rows: Sequence[Json]) -> Origins:
    """By id. A row of a type that has none goes by its contents, then by its name."""
    origins: Origins = {}
    match_by(row_key, base, rows, origins)
    match_by(lambda row: "" if row_id(row) else row_name(row), base, rows, origins)
    return origins


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The indexes of the longest series of lines that both texts have exactly once, in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: index for index, line in enumerate(old) if in_old[line] == in_new[line] == 1}
    # For each length of a series, the lowest index in `old` that ends one.
    ends: list[int] = []
    found = []
    for index, line in enumerate(new):
        if line in places:
            length = bisect_left(ends, places[line])
            ends[length : length + 1] = [places[line]]
            found.append((length, places[line], index))
    series: list[tuple[int, int]] = []
    for length, origin, index in reversed(found):
        if length == len(ends) - len(series) - 1:
            series.append((origin, index))
    return series[::-1]


def _unchanged_lines(old: Sequence[str], new: Sequence[str]) -> tuple[Origins, list[tuple[range, range]]]:
    """The lines that stayed or moved, and each passage of `old` with the one that took its place."""
    anchors = _anchors(old, new)
    origins, replaced = {index: origin for origin, index in anchors}, []
    # difflib takes quadratic time, so it gets only what lies between two anchors.
    for (start, first), (end, last) in pairwise([(-1, -1), *anchors, (len(old), len(new))]):
        was, now = range(start + 1, end), range(first + 1, last)
        if was and now:
            matcher = SequenceMatcher(None, old[was.start : end], new[now.start : last])
            for tag, a, b, c, d in matcher.get_opcodes():
                if tag == "equal":
                    origins.update(zip(now[c:d], was[a:b], strict=True))
                elif tag == "replace":
                    replaced.append((was[a:b], now[c:d]))
    match_by(row_key, old, new, origins)
    return origins, replaced


def line_origins(base: Sequence[str], *copies: Sequence[str]) -> list[Origins]:
    """For each copy. A line that took another's place is that line, edited, unless all the copies add it."""
    sides = [(lines, *_unchanged_lines(base, lines)) for lines in copies]
    added = [{one for index, one in enumerate(lines) if index not in known} for lines, known, _ in sides]
    never_edits = {"", *added[0].intersection(*added[1:])}
    for lines, origins, replaced in sides:
        taken = set(origins.values())
        for old, new in replaced:
            gone = [index for index in old if index not in taken and base[index] not in never_edits]
            come = [index for index in new if index not in origins and lines[index] not in never_edits]
            pairs = list(zip(gone, come, strict=False))
            if 1 < len(gone) * len(come) <= _MOST_PAIRS:
                pairs = [(origin, index) for origin in gone for index in come]
                pairs.sort(key=lambda pair: -likeness(base[pair[0]], lines[pair[1]]))
            for origin, index in pairs:
                if origin not in taken and index not in origins:
                    origins[index] = origin
                    taken.add(origin)
    return [origins for _, origins, _ in sides]


def identified(rows: Sequence[Json], origins: Origins) -> Iterator[tuple[Identity, Json]]:
    # A blank line goes with the line after it, so that two new paragraphs each keep their own.
    keys, following = [row_key(row) for row in rows], ""
    for index in reversed(range(len(keys))):
        following = keys[index] or following
        keys[index] = keys[index] or f"\n{following[:_MOST_LETTERS]}"
    seen: Counter[str] = Counter()
    for index, row in enumerate(rows):
        if index in origins:
            yield origins[index], row
        else:
            seen[keys[index]] += 1
            yield (keys[index], seen[keys[index]]), row


def interleaved(ours: Sequence[Identity], theirs: Sequence[Identity]) -> list[Identity]:
    """One order for the rows of both, whichever side merges: a row follows the one that it followed."""
    shared = set(ours) & set(theirs)
    runs: dict[Identity | None, tuple[list[Identity], list[Identity]]] = {
        anchor: ([], []) for anchor in (None, *shared)
    }
    for side, order in enumerate((ours, theirs)):
        anchor = None
        for identity in order:
            if identity in shared:
                anchor = identity
            else:
                runs[anchor][side].append(identity)

    def moved_first(order: list[Identity]) -> tuple[bool, str]:
        from_base = [identity for identity in order if isinstance(identity, int)]
        return from_base == sorted(from_base), repr(order)

    backbone = min(([one for one in order if one in shared] for order in (ours, theirs)), key=moved_first)
    result: list[Identity] = []
    for anchor in (None, *backbone):
        # A row of the base comes before one that was added.
        first, second = sorted(runs[anchor], key=lambda run: [(isinstance(x, tuple), repr(x)) for x in run])
        result += [*([] if anchor is None else [anchor]), *first, *second]
    return result
