"""Tells which rows of a list, or lines of a text, are the same ones in a base and in two copies of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import msgspec

from core.model.values import Json

Identity = int | tuple[str, int]
"""A row's index in the base or, for an added one, its contents and how many like it came before."""

# Past this many pairs of rows, or letters in a row, finding the likest would take too long.
_MOST_PAIRS = 400
_MOST_LETTERS = 300


def row_id(row: Json) -> str:
    found = row.get("id") if isinstance(row, dict) else None
    return found if isinstance(found, str) else ""


def row_key(row: Json) -> str:
    """Its id or, with none, all that it holds."""
    return row_id(row) or (row if isinstance(row, str) else msgspec.json.encode(row, order="sorted").decode())


def _name(row: Json) -> str:
    """A line itself, or a row's first text."""
    cells = [cell for key, cell in row.items() if key != "id"] if isinstance(row, dict) else [row]
    return next((cell for cell in cells if isinstance(cell, str)), "")


def likeness(one: Json, other: Json) -> float:
    """From 0 to 1, which is for the same name."""
    return SequenceMatcher(None, _name(one)[:_MOST_LETTERS], _name(other)[:_MOST_LETTERS], False).ratio()


class _Side:
    def __init__(self, base: Sequence[Json], rows: Sequence[Json]) -> None:
        self._base, self._rows = base, rows
        old, self.keys = [row_key(row) for row in base], [row_key(row) for row in rows]
        # From an index in `rows` to one in the base.
        self._origins: dict[int, int] = {}
        self._replaced: list[tuple[range, range]] = []
        for tag, start, end, first, last in SequenceMatcher(None, old, self.keys).get_opcodes():
            if tag == "equal":
                self._origins.update(zip(range(first, last), range(start, end), strict=True))
            elif tag == "replace":
                self._replaced.append((range(start, end), range(first, last)))
        self._match_moved(old, self.keys)

    def _match_moved(self, old: Sequence[str], new: Sequence[str]) -> None:
        taken = set(self._origins.values())
        free: dict[str, list[int]] = {}
        for index in reversed(range(len(old))):
            if old[index] and index not in taken:
                free.setdefault(old[index], []).append(index)
        for index, key in enumerate(new):
            if index not in self._origins and free.get(key):
                self._origins[index] = free[key].pop()

    def added(self) -> set[str]:
        return {key for index, key in enumerate(self.keys) if index not in self._origins}

    def match_edited(self, added_by_both: set[str]) -> None:
        """Pairs a row that went with one that came: by name, or else where one took the other's place."""

        def editable(row: Json) -> bool:
            return row != "" and not row_id(row) and row_key(row) not in added_by_both

        self._match_moved(
            *([_name(row) if editable(row) else "" for row in rows] for rows in (self._base, self._rows))
        )
        taken = set(self._origins.values())
        for old, new in self._replaced:
            gone = [index for index in old if index not in taken and editable(self._base[index])]
            come = [index for index in new if index not in self._origins and editable(self._rows[index])]
            pairs = list(zip(gone, come, strict=False))
            if 1 < len(gone) * len(come) <= _MOST_PAIRS:
                pairs = [(origin, index) for origin in gone for index in come]
                pairs.sort(key=lambda pair: -likeness(self._base[pair[0]], self._rows[pair[1]]))
            for origin, index in pairs:
                if origin not in taken and index not in self._origins:
                    self._origins[index] = origin
                    taken.add(origin)

    def identified(self) -> Iterator[tuple[Identity, Json]]:
        # A blank line goes with the line after it, so that two new paragraphs each keep their own.
        keys, following = list(self.keys), ""
        for index in reversed(range(len(keys))):
            following = keys[index] or following
            keys[index] = keys[index] or f"\n{following[:_MOST_LETTERS]}"
        seen: Counter[str] = Counter()
        for index, row in enumerate(self._rows):
            if index in self._origins:
                yield self._origins[index], row
            else:
                seen[keys[index]] += 1
                yield (keys[index], seen[keys[index]]), row


def aligned(
    base: Sequence[Json], ours: Sequence[Json], theirs: Sequence[Json], editable: bool
) -> tuple[dict[Identity, Json], dict[Identity, Json]]:
    """Each copy's rows in their order. Unless `editable`, a row that differs is another row."""
    one, other = _Side(base, ours), _Side(base, theirs)
    if editable:
        added_by_both = one.added() & other.added()
        one.match_edited(added_by_both)
        other.match_edited(added_by_both)
    return dict(one.identified()), dict(other.identified())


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
