"""Short ways to build the fields that the sheet, the roll form and NPCs have in common."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from core.model.forms.fields import Choice, Field, Group, Option, Rows
from core.model.text import DisplayText
from core.model.values import Stored

R = TypeVar("R", bound=Stored)


def rows(
    key: str,
    value: tuple[R, ...],
    blank: R,
    cells: Callable[[R], tuple[Field, ...]],
    label: DisplayText,
    row_label: DisplayText,
    add_label: DisplayText,
) -> Rows:
    """The list stored under `key`. `cells` gives a row's fields, with paths that start at the row."""
    groups = tuple(
        Group(
            path=(key, index),
            label=row_label,
            fields=tuple(replace(cell, path=(key, index, *cell.path), bare=True) for cell in cells(row)),
        )
        for index, row in enumerate(value)
    )
    return Rows(
        path=(key,), label=label, bare=True, value=value, rows=groups, blank=blank, add_label=add_label
    )


def count_chips(key: str, label: DisplayText, value: int, most: int, hint: DisplayText) -> Choice:
    """A number from 0 to `most`, as a row of chips."""
    options = tuple(Option(count, str(count), hint) for count in range(most + 1))
    return Choice(path=(key,), label=label, value=value, options=options, hint=hint, chips=True)
