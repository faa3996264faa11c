"""The rows of a sheet's lists. Each has an id, by which merges and corrections find it again.

A new row's id is random. A row that was stored without one gets a *derived* id, from its name, so that all
libraries agree. That id would confirm a guess at the name, so it goes when the name does: the row then
takes a *renamed* id, which is random but for the row's place in its list.
"""

import os
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count
from typing import Annotated, TypeVar

from msgspec.structs import astuple, replace

from core.model.secrecy import Secret
from core.model.values import Path, Stored

V = TypeVar("V")
IdMaker = Callable[[str, Collection[str]], str]
"""From a row's name and the ids that its list has taken, gives the row an id."""
RANDOM_ID = re.compile(r"[0-9a-f]{12}")
DERIVED_ID = re.compile(r"[0-9a-f]{8}-\d+")
RENAMED_ID = re.compile(r"[0-9a-f]{12}-(\d+)")
_SCALARS = frozenset((str, int, bool, float))


class ListRow(Stored, frozen=True, kw_only=True):
    """Its first field is its name. Rules leave the id empty, and `patches_between` draws one.

    Two rows that say the same are equal, whatever their ids.
    """

    id: str = ""

    def _contents(self) -> tuple[object, ...]:
        return type(self), *astuple(replace(self, id=""))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ListRow) and self._contents() == other._contents()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._contents())


class LinkingRow(ListRow, frozen=True, kw_only=True):
    """A row that can link to a page or a character, as a relationship does. Its texts stay plain words."""

    # The target's id, or else the title that a `[[Title]]` gave while nothing bore it.
    link: Annotated[str, Secret()] = ""

    def texts(self) -> dict[str, str]:
        """By the name of their field."""
        values = {name: getattr(self, name) for name in self.__struct_fields__ if name not in ("id", "link")}
        return {name: value for name, value in values.items() if isinstance(value, str)}


def linking_rows(sheet: Stored) -> Iterator[tuple[Path, LinkingRow]]:
    """Each with its path in the sheet."""
    for name, rows in zip(sheet.__struct_fields__, astuple(sheet), strict=True):
        if isinstance(rows, tuple):
            yield from (((name, index), row) for index, row in enumerate(rows) if isinstance(row, LinkingRow))


def random_row_id(name: str, taken: Collection[str]) -> str:
    return os.urandom(6).hex()


def derived_row_id(name: str, taken: Collection[str]) -> str:
    """For a row stored without an id. Every library gives it the same, so never change the formula."""
    stem = f"{zlib.crc32(name.encode(errors='replace')):08x}"
    return next(one for number in count(1) if (one := f"{stem}-{number}") not in taken)


def renamed_row_id(index: int) -> str:
    return f"{os.urandom(6).hex()}-{index}"


def _name(row: ListRow) -> str:
    return str(getattr(row, next(name for name in row.__struct_fields__ if name != "id")))


def _tells_a_former_name(row: ListRow) -> bool:
    return bool(DERIVED_ID.fullmatch(row.id)) and row.id[:8] != derived_row_id(_name(row), ())[:8]


def _with_new_ids(parts: Iterable[tuple[str, object]], make_id: IdMaker) -> dict[str, object]:
    """By name, the parts that `with_row_ids` changes. Most are empty or scalars, and are not gone into."""
    return {
        name: new
        for name, old in parts
        if old and type(old) not in _SCALARS and (new := with_row_ids(old, make_id)) is not old
    }


def with_row_ids(value: V, make_id: IdMaker) -> V:
    """A record in which every row, at any depth, has an id of its own within its list.

    With `random_row_id`, which is for edits, no derived id outlives its row's name.
    """
    if isinstance(value, Stored):
        changed = _with_new_ids(zip(value.__struct_fields__, astuple(value), strict=True), make_id)
        return replace(value, **changed) if changed else value
    if isinstance(value, dict):
        changed = _with_new_ids(value.items(), make_id)
        return value | changed if changed else value  # type: ignore[return-value]
    if not (isinstance(value, tuple) and value and isinstance(value[0], ListRow)):
        return value
    taken = {row.id for row in value}
    rows: dict[str, ListRow] = {}
    for index, row in enumerate(value):
        if not row.id or row.id in rows:
            row = replace(row, id=make_id(_name(row), taken))
            taken.add(row.id)
        elif make_id is random_row_id and _tells_a_former_name(row):
            row = replace(row, id=renamed_row_id(index))
        rows[row.id] = row
    return value if list(rows) == [row.id for row in value] else tuple(rows.values())  # type: ignore[return-value]
