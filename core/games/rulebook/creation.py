"""The creation guide's step for added fields."""

from random import Random

from msgspec.structs import replace

from core.games.rulebook.editors import blank_row, editor
from core.games.rulebook.layout import OWN_TITLE
from core.games.rulebook.own_fields import OwnFields
from core.games.rulebook.values import Values
from core.model.definition import FieldDefinition, shown
from core.model.forms.fields import Choice, Number, Rows, TextBox
from core.model.text import tr
from core.model.values import Stored, set_at
from core.rules.guide import Guide, GuideStep, Others, Question
from core.rules.questions import explained, rows_question, text_question

# The others change in play, or follow from these.
_ASKED = ("text", "dots", "number", "die", "choice", "list", "box")


def guide(fields: OwnFields, of_game: Guide[Stored]) -> Guide[Stored]:
    """The game's guide, with one more step before its last if any field is for the player to fill in."""
    asked = [one for one in fields.definition.fields if one.kind in _ASKED and not (one.shared or one.resets)]

    def steps(sheet: Stored, others: Others[Stored]) -> tuple[GuideStep[Stored], ...]:
        *first, last = of_game.steps(sheet, others)
        values = Values(fields, sheet)
        questions = tuple(question(values, one) for one in asked)
        return (
            *first,
            GuideStep(name=OWN_TITLE, title=tr("What your table adds"), questions=questions),
            last,
        )

    return replace(of_game, steps=steps) if asked else of_game


def question(values: Values, field: FieldDefinition) -> Question[Stored]:
    """A draw keeps a `start` that the rules give, and leaves alone a number that has no bounds."""
    part, ideas = editor(values, field), [str(shown(one)) for one in field.ideas]
    if isinstance(part, TextBox):
        asked: Question[Stored] = text_question(replace(part, hint=""), part.hint, ideas)
        return replace(asked, blank=asked.blank and bool(ideas), steady=True)
    if isinstance(part, Rows):
        rows = [replace(blank_row(values, field), name=one) for one in ideas]
        asked = rows_question(replace(part, bare=True), part.hint, rows, min(1, len(rows)))
        return replace(asked, budget=(), draw=asked.draw if rows else None, steady=True)
    is_ranged = isinstance(part, Number) and (field.kind == "dots" or None not in (field.min, field.max))

    def draw(sheet: Stored, chance: Random) -> Stored:
        if isinstance(part, Choice):
            return set_at(sheet, part.path, chance.choice(part.options).id)
        # Bounds that are formulas follow the answers drawn so far.
        follows = isinstance(field.min, str) or isinstance(field.max, str)
        least, most = (Values(values.fields, sheet) if follows else values).bounds(field)
        return set_at(sheet, part.path, chance.choice(range(least, most + 1)))

    is_drawn = (is_ranged or isinstance(part, Choice)) and field.start is None
    return Question(id=str(part.path), parts=explained(part), draw=draw if is_drawn else None, steady=True)
