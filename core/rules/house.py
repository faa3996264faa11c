"""How a game declares what house rules can change, and what it is handed once they are checked."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from core.model.definition import MAX_ITEMS, Added, FigureValue, shown
from core.model.forms.fields import Field, Option
from core.model.text import DisplayText, Gendered, tr
from core.rules.roll import Bar
from core.rules.table import Table

Modifiers = Callable[[Table[Any, Any]], tuple[tuple[DisplayText, int], ...]]
"""Gives the name and the value of each `[[modifier]]`, for the table's actor. A value may be 0.

A roll with no sheet, as on the command line, asks it for an empty table.
"""
ModifierWords = Callable[[], Iterable[DisplayText]]
"""Gives each `[[modifier]]` with its formula, in the current language, for paper."""


class Figure(Struct, frozen=True, kw_only=True):
    """One key of `[set]`: a tick, one of `options`, or else a number within its bounds."""

    id: str
    label: DisplayText
    usual: FigureValue
    least: int = 0
    most: int = 99
    options: tuple[Option, ...] = ()
    hint: DisplayText = ""
    # The title of its card in the form.
    group: DisplayText
    # For a cell of a table, as the Danger's: the titles of its row and of its column.
    cell: tuple[DisplayText, DisplayText] | None = None

    def in_words(self, value: FigureValue) -> DisplayText:
        if isinstance(value, bool):
            return tr("yes") if value else tr("no")
        return next((one.label for one in self.options if one.id == value), str(value))


def figure(
    usual: Mapping[str, FigureValue],
    group: DisplayText,
    key: str,
    label: DisplayText,
    least: int = 0,
    most: int = 99,
    hint: DisplayText = "",
    options: tuple[Option, ...] = (),
) -> Figure:
    """`usual` has the book's figures by id. A game binds it and `group`, then lists that group's figures."""
    return Figure(
        id=key, label=label, usual=usual[key], least=least, most=most, options=options, hint=hint, group=group
    )


def name_of(added: Added) -> DisplayText:
    name = shown(added.name)
    name = name if str(name).strip() else added.id
    return Gendered(name, added.feminine) if added.feminine.strip() else name


class House(Struct, frozen=True, kw_only=True):
    """A rulebook's changes to one game, checked against its `HouseRules`."""

    # Every figure by id, at its usual value where it is not set.
    figures: Mapping[str, Any]
    # Every kind of addition has its key.
    added: Mapping[str, tuple[Added, ...]]
    renamed: Mapping[str, DisplayText] = {}
    hidden: frozenset[str] = frozenset()
    modifiers: Modifiers = lambda table: ()
    modifier_words: ModifierWords = tuple

    def additions(self, kind: str) -> dict[str, Added]:
        """By the ids that they have on a sheet, which start with "+"."""
        return {f"+{one.id}": one for one in self.added[kind]}

    def kept(self, book: Mapping[str, DisplayText]) -> dict[str, DisplayText]:
        """Takes some of the book's terms, by id. Returns those that are not hidden, by their names here."""
        return {key: self.renamed.get(key, name) for key, name in book.items() if key not in self.hidden}


class Addition(Struct, frozen=True, kw_only=True):
    """One kind of `[[add.…]]`."""

    id: str
    title: DisplayText
    add_label: DisplayText
    # The keys besides its id, name and hint, each as a field whose path is `(key,)` and whose value is the
    # item's, or the default where it gives none. They edit an item in the form, and check one in a file.
    fields: Callable[[House, Added], tuple[Field, ...]] = lambda house, added: ()
    most: int = MAX_ITEMS


class HouseRules(Struct, frozen=True, kw_only=True):
    figures: tuple[Figure, ...]
    additions: tuple[Addition, ...] = ()
    # The skills and such that can be renamed or hidden: by id, their names in the book.
    terms: Mapping[str, DisplayText] = {}
    # Returns the `Game`. Raises `InvalidValue`, with the key at fault, for contradictory figures.
    make: Callable[[House], Any]
    # The odds of a few typical rolls, always the same ones, for the form to set beside the book's.
    sample_odds: Callable[[House], tuple[Bar, ...]]
