"""The fields that a rulebook adds: their formulas, what these read, and so which fields are secret."""

from collections.abc import Iterable, Mapping
from copy import copy
from graphlib import TopologicalSorter
from typing import Protocol

from core.games.rulebook.formulas import Node, names_in
from core.games.rulebook.parsing import parse_formula
from core.model.definition import ChoiceDefinition, Definition, FieldDefinition, Words, shown
from core.model.own_values import OwnValue
from core.model.text import DisplayText
from core.model.values import OWN, Path

NUMBERS = ("dots", "number", "counter")
USUAL_DICE = (4, 6, 8, 10, 12)
_KEYS = {
    "text": "text",
    "box": "ticked",
    "boxes": "ticks",
    "choice": "chosen",
    "list": "rows",
    "computed": "computed",
}


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> Words: ...


def name_of(part: Named) -> DisplayText:
    return shown(part.name) or part.id


def path_of_value(field: FieldDefinition) -> Path:
    """Where a sheet or a state holds it. Nothing is stored at a computed field's."""
    return OWN, field.id, _KEYS.get(field.kind, "number")


def choices_of(field: FieldDefinition) -> tuple[ChoiceDefinition, ...]:
    return tuple(one for one in field.choices if isinstance(one, ChoiceDefinition))


def sizes_of(die: FieldDefinition) -> tuple[int, ...]:
    return tuple(one for one in die.choices if isinstance(one, int)) or USUAL_DICE


def written_formulas(field: FieldDefinition) -> dict[str, str | int]:
    """By key, those that it gives. The `start` of a text or a choice is not one."""
    start = field.start if field.kind in (*NUMBERS, "die", "box") else None
    given = {"start": start, "min": field.min, "max": field.max, "value": field.value}
    return {key: one for key, one in given.items() if isinstance(one, str | int)}


def readable_names(definition: Definition) -> dict[str, FieldDefinition]:
    """Each name that a formula can use, with its field. Each box of a `boxes` has its own."""
    boxes = {box.id: one for one in definition.fields if one.kind == "boxes" for box in choices_of(one)}
    return {one.id: one for one in definition.fields if one.kind != "text"} | boxes


class OwnFields:
    """Takes a definition whose formulas are sound. Raises `graphlib.CycleError` if they go in a circle."""

    def __init__(self, definition: Definition, given: Mapping[str, int] | None = None) -> None:
        self.definition = definition
        # For a roll with no sheet: what some names stand for.
        self.given = given or {}
        self.by_id = {one.id: one for one in definition.fields}
        self.by_name = readable_names(definition)
        self.formulas = {
            one.id: {key: parse_formula(text) for key, text in written_formulas(one).items()}
            for one in definition.fields
        }
        self._reads = {key: self.read_by(*formulas.values()) for key, formulas in self.formulas.items()}
        # Each comes after those that it reads.
        self.in_order = tuple(self.by_id[key] for key in TopologicalSorter(self._reads).static_order())
        # What is worked out from a secret would give it away.
        self.secret = self.with_readers(one.id for one in definition.fields if one.secret)
        # Those that need a campaign's state to be read.
        self.of_table = self.with_readers(one.id for one in definition.fields if one.shared)
        # About how many tenths of a microsecond it takes to read them all on one sheet.
        self.effort = sum(
            50 + sum(4 * len(str(text)) for text in written_formulas(one).values())
            for one in definition.fields
        )
        self.marks = {
            key: OwnValue(name=one.name, secret=key in self.secret) for key, one in self.by_id.items()
        }

    def with_readers(self, field_ids: Iterable[str]) -> set[str]:
        """Those ids, and those of the fields that are worked out from them, directly or not."""
        found = set(field_ids)
        for one in self.in_order:
            if found.intersection(self._reads[one.id]):
                found.add(one.id)
        return found

    def with_given(self, given: Mapping[str, int]) -> "OwnFields":
        other = copy(self)
        other.given = given
        return other

    def read_by(self, *formulas: Node) -> list[str]:
        """The ids of the fields that these name."""
        return list({self.by_name[name.id].id: 0 for formula in formulas for name in names_in(formula)})
