"""The sample character that a game's definition describes."""

from core.games.own.stored import Sheet
from core.games.rulebook.own_fields import NUMBERS, choices_of
from core.model.definition import FieldDefinition, InBoth, SampleRow, shown
from core.model.own_values import OwnRow, OwnValue, noted
from core.model.values import Stored
from core.rules.game import AnyGame


def sample_name(game: AnyGame) -> str:
    """Empty for a game that has no sample character."""
    return str(shown(game.definition.sample)) if game.definition else ""


def sample_sheet(game: AnyGame) -> Stored:
    """A finished sheet, in the current language. A field with no sample that suits it is at its start."""
    fields = game.definition.fields if game.definition else ()
    own = {one.id: value for one in fields if not one.shared and (value := _value(one))}
    return noted(Sheet(own=own), game.own_marks)


def _value(field: FieldDefinition) -> OwnValue | None:
    match field.kind, field.sample:
        case "box", bool(ticked):
            return OwnValue(ticked=ticked)
        case kind, int(number) if kind in (*NUMBERS, "die"):
            return OwnValue(number=int(number))
        case "text", str() | InBoth() as words:
            return OwnValue(text=str(shown(words)))
        case "choice" | "boxes", str(key) if any(one.id == key for one in choices_of(field)):
            return OwnValue(chosen=key) if field.kind == "choice" else OwnValue(ticks=(key,))
        case "list", tuple(given):
            return OwnValue(rows=tuple(map(_row, given)))
    return None


def _row(row: SampleRow) -> OwnRow:
    return OwnRow(name=str(shown(row.name)), note=str(shown(row.note)), number=row.number)
