"""What a table's own game stores. These types are the same whatever its rulebook says."""

from typing import Annotated

from msgspec import Meta, field

from core.model.definition import Line, Whole
from core.model.log.rolls import Roll
from core.model.own_values import HasOwnValues
from core.model.secrecy import NamesCharacters
from core.model.values import Prose, Stored

_MANY = Meta(max_length=5000)


class Sheet(HasOwnValues, frozen=True):
    notes: Prose = ""
    in_creation: bool = False


class State(HasOwnValues, frozen=True):
    pass


class Person(Stored, frozen=True):
    pass


class Options(Stored, frozen=True):
    # Empty for the first roll.
    roll: Line = ""
    # A field's id, or a list's id and a row's: see `traits.Trait`.
    trait: Line = ""
    # By the id of an option. One that is left out is at its start.
    numbers: Annotated[dict[Line, Whole], _MANY] = field(default_factory=dict)
    boxes: Annotated[dict[Line, bool], _MANY] = field(default_factory=dict)
    # The id of a choice, or of a row.
    picks: Annotated[dict[Line, Line], _MANY] = field(default_factory=dict)
    helpers: Annotated[dict[Line, Line], _MANY, NamesCharacters()] = field(default_factory=dict)
    # Where no sheet gives them: what `trait` and the fields stand for.
    given: Annotated[dict[Line, Whole], _MANY] = field(default_factory=dict)


class Term(Stored, frozen=True, omit_defaults=True):
    """What a name stood for in a roll's formulas."""

    source: Line
    value: Whole
    # The name of the row that it was read from.
    row: Prose = ""


class Pool(Stored, frozen=True):
    # The trait, the options that were offered, and the fields that the roll reads, before any cost.
    terms: Annotated[tuple[Term, ...], _MANY] = ()


OwnRoll = Roll[Options, Pool]
