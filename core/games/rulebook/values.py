"""What the added fields hold on one sheet, at one table: the stored value, or else the start."""

from core.games.rulebook.formulas import Node, evaluate
from core.games.rulebook.own_fields import OwnFields, choices_of, sizes_of
from core.games.rulebook.parsing import parse_formula
from core.model.definition import MAX_NUMBER, FieldDefinition, InBoth, shown
from core.model.marks import without_secrets
from core.model.own_values import OwnValue, holds_a_secret, own_of
from core.model.text import DisplayText
from core.model.values import Stored
from core.rules.game import AnyTable

USUAL_DOTS = 5


class Values:
    """With no sheet, or no state, its fields are at their start."""

    def __init__(self, fields: OwnFields, sheet: Stored | None = None, state: Stored | None = None) -> None:
        self.fields = fields
        self._sheet, self._state = own_of(sheet), own_of(state)
        # What each name stands for in a formula.
        self.numbers: dict[str, int] = {}
        for field in fields.in_order:
            if field.kind == "boxes":
                ticks = self.stored(field).ticks
                for box in choices_of(field):
                    self.numbers[box.id] = fields.given.get(box.id, int(box.id in ticks))
            self.numbers[field.id] = fields.given.get(field.id, self._number(field))

    def of(self, formula: Node) -> int:
        return evaluate(formula, self.numbers.__getitem__)

    def stored(self, field: FieldDefinition) -> OwnValue:
        return (self._state if field.shared else self._sheet).get(field.id, OwnValue())

    def _formula(self, field: FieldDefinition, key: str, default: int) -> int:
        formula = self.fields.formulas[field.id].get(key, default)
        return int(formula) if isinstance(formula, int) else self.of(formula)

    def bounds(self, field: FieldDefinition) -> tuple[int, int]:
        """Of a number, or of those in a list's rows."""
        least = self._formula(field, "min", -MAX_NUMBER if field.kind in ("number", "computed") else 0)
        return least, max(
            least, self._formula(field, "max", USUAL_DOTS if field.kind == "dots" else MAX_NUMBER)
        )

    def fitted(self, field: FieldDefinition, number: int) -> int:
        """The nearest number that the field can hold."""
        if field.kind == "die":
            return min(sizes_of(field), key=lambda sides: abs(sides - number))
        least, most = (0, 1) if field.kind == "box" else self.bounds(field)
        return max(least, min(most, number))

    def start(self, field: FieldDefinition) -> int:
        """Of a number, a die or a box."""
        return self.fitted(field, self._formula(field, "start", sizes_of(field)[0] * (field.kind == "die")))

    def chosen(self, field: FieldDefinition) -> str:
        return self.stored(field).chosen or str(field.start or choices_of(field)[0].id)

    def text(self, field: FieldDefinition) -> str:
        start = shown(field.start) if isinstance(field.start, str | InBoth) else ""
        return str(start) if (text := self.stored(field).text) is None else text

    def _number(self, field: FieldDefinition) -> int:
        stored = self.stored(field)
        match field.kind:
            case "computed":
                return self.fitted(field, self._formula(field, "value", 0))
            case "text":
                return 0
            case "list":
                return len(stored.rows)
            case "boxes":
                return sum(self.numbers[box.id] for box in choices_of(field))
            case "choice":
                return next((one.value for one in choices_of(field) if one.id == self.chosen(field)), 0)
        number = stored.ticked if field.kind == "box" else stored.number
        return self.start(field) if number is None else int(number)


def modifiers(fields: OwnFields, table: AnyTable) -> tuple[tuple[DisplayText, int], ...]:
    """A campaign's quick roll has no sheet, so it takes only those that need none."""
    # Everyone reads a modifier, so a value that was secret under other rules counts as its start.
    sheet, state = (
        without_secrets(one) if one and holds_a_secret(one) else one for one in (table.sheet, table.state)
    )
    values = Values(fields, sheet, state)
    quick = table.campaign is not None and table.sheet is None
    unknown = _personal(fields) if quick else set()
    formulas = ((shown(one.name), parse_formula(one.value)) for one in fields.definition.modifiers)
    return tuple((name, values.of(one)) for name, one in formulas if unknown.isdisjoint(fields.read_by(one)))


def _personal(fields: OwnFields) -> set[str]:
    """The ids of the fields that take a sheet to be read."""
    found: set[str] = set()
    for one in fields.in_order:
        reads = fields.read_by(*fields.formulas[one.id].values())
        if found.intersection(reads) if one.kind == "computed" else not one.shared:
            found.add(one.id)
    return found
