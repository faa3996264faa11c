"""The fields and the rows of a sheet that can be rolled."""

from collections.abc import Iterator

from msgspec import Struct

from core.games.rulebook.own_fields import name_of
from core.games.rulebook.parsing import parse_formula
from core.games.rulebook.values import Values
from core.model.definition import MAX_NUMBER, FieldDefinition
from core.model.own_values import OwnRow
from core.model.text import DisplayText, excerpt


class Trait(Struct, frozen=True):
    # What a roll's options store: the field's id, then a row's after a colon.
    key: str
    field: FieldDefinition
    # With its `plus`.
    value: int
    row: str = ""

    @property
    def worth(self) -> str:
        return f"d{self.value}" if self.field.kind == "die" else str(self.value).replace("-", "−")

    @property
    def label(self) -> DisplayText:
        return excerpt(self.row, 40) or name_of(self.field)


def keyed_rows(values: Values, field: FieldDefinition) -> dict[str, OwnRow]:
    """A list's rows, by an id that outlives a change to the others."""
    return {row.id or str(index): row for index, row in enumerate(values.stored(field).rows)}


def traits_of(values: Values, field: FieldDefinition) -> Iterator[Trait]:
    """The field itself, or each row of a list."""
    plus = values.of(parse_formula(field.plus or 0))

    def total(number: int) -> int:
        return max(-MAX_NUMBER, min(MAX_NUMBER, number + plus))

    if field.kind != "list":
        yield Trait(field.id, field, total(values.numbers[field.id]))
        return
    for key, row in keyed_rows(values, field).items():
        yield Trait(f"{field.id}:{key}", field, total(row.number), row.name)
