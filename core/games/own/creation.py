"""The guide of a table's own game: a step for each section, with its points and its ideas."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from core.games.own.sheet_fields import by_section, title_of
from core.games.rulebook.creation import question
from core.games.rulebook.editors import editor
from core.games.rulebook.own_fields import OwnFields, sizes_of
from core.games.rulebook.parsing import parse_formula
from core.games.rulebook.values import Values
from core.model.definition import FieldDefinition, SectionDefinition, shown
from core.model.own_values import OwnValue, noted, own_of
from core.model.text import trn
from core.model.values import Stored
from core.rules.guide import Guide, GuideStep, Others, Question
from core.rules.questions import NAMES, explained, name_step

_BOUGHT = ("dots", "number", "die")
# The others change in play, or follow from these.
_ASKED = (*_BOUGHT, "text", "choice", "list", "box")
# A draw shares out the points in about this many handfuls at most.
_HANDFULS = 60


def guide(fields: OwnFields) -> Guide[Stored]:
    asked = [
        (section, kept)
        for section, some in by_section(fields.definition)
        if (kept := [one for one in some if one.kind in _ASKED and not one.resets])
    ]

    def steps(sheet: Stored, others: Others[Stored]) -> tuple[GuideStep[Stored], ...]:
        values = Values(fields, sheet)
        return (*(_step(values, section, some) for section, some in asked), name_step())

    return Guide(
        steps=steps, names=NAMES, finish=lambda sheet: noted(replace(sheet, in_creation=False), fields.marks)
    )


def _step(values: Values, section: SectionDefinition, asked: list[FieldDefinition]) -> GuideStep[Stored]:
    bought = [one for one in asked if one.kind in _BOUGHT and section.points is not None]
    traits = _traits(values)
    questions = [_question(values, one, traits) for one in asked if one not in bought]
    if bought:
        questions.insert(asked.index(bought[0]), _points(values, section, bought))
    title = title_of(section)
    return GuideStep(name=title, title=title, explanation=shown(section.hint), questions=tuple(questions))


def _question(values: Values, field: FieldDefinition, traits: set[str]) -> Question[Stored]:
    # With no points to share out, dots that kept their start would make all random characters alike.
    asked = question(
        values, replace(field, start=None) if field.kind == "dots" and field.id in traits else field
    )
    # A box is as likely to be a wound as a gift.
    return replace(asked, draw=None) if field.kind == "box" else asked


def _traits(values: Values) -> set[str]:
    """The ids of the fields that are rolled, or added to one that is."""
    rolled = [one for one in values.fields.definition.fields if one.roll]
    return {
        *(one.id for one in rolled),
        *values.fields.read_by(*(parse_formula(one.plus or 0) for one in rolled)),
    }


def _ladder(values: Values, field: FieldDefinition) -> Sequence[int]:
    """From its start upwards. Each rung costs a point."""
    start = values.start(field)
    if field.kind == "die":
        return sorted(sides for sides in sizes_of(field) if sides >= start)
    return range(start, values.bounds(field)[1] + 1)


def _spent(values: Values, field: FieldDefinition) -> int:
    """Negative for a trait that is lowered."""
    now, start = values.numbers[field.id], values.start(field)
    if field.kind == "die":
        return sum((sides <= now) - (sides <= start) for sides in sizes_of(field))
    return now - start


def _points(values: Values, section: SectionDefinition, bought: list[FieldDefinition]) -> Question[Stored]:
    points, title = section.points or 0, title_of(section)
    left = points - sum(_spent(values, one) for one in bought)
    if left > 0:
        budget = trn("{field}: {n} point left", "{field}: {n} points left", left, field=title)
    else:
        budget = trn("{field}: {n} point too many", "{field}: {n} points too many", -left, field=title)

    def draw(sheet: Stored, chance: Random) -> Stored:
        own = {key: one for key, one in own_of(sheet).items() if all(key != field.id for field in bought)}
        to_share = points
        while to_share:
            # A trait's start and bounds can follow another's.
            now = Values(values.fields, replace(sheet, own=own))
            room = [(one, _ladder(now, one)[_spent(now, one) + 1 :]) for one in bought]
            if not (room := [(one, rungs) for one, rungs in room if rungs]):
                break
            field, rungs = chance.choice(room)
            handful = min(to_share, len(rungs), 1 + points // _HANDFULS)
            own[field.id], to_share = OwnValue(number=rungs[handful - 1]), to_share - handful
        return replace(sheet, own=own)

    return Question(
        id=f"points:{section.id}",
        explanation=trn("Share out {n} point.", "Share out {n} points.", points),
        topic=title,
        parts=tuple(part for one in bought for part in explained(editor(values, one))),
        draw=draw,
        steady=True,
        budget=(budget,) if left else (),
    )
