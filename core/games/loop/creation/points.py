"""A new Kid's age, and the points to share out."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from core.games.loop.sheet import (
    LUCK_AGE,
    MAX_AGE,
    MAX_LEVEL,
    STARTING_SKILL_POINTS,
    YOUNGEST,
    Attributes,
    Kid,
    Skills,
    age_advice,
    attribute_advice,
    skill_advice,
    starting_limit,
)
from core.games.loop.terms import ATTRIBUTE_OF, ATTRIBUTES, HINTS, SKILLS, SKILLS_OF
from core.model.forms.fields import Counter, Note, Rating, Section
from core.model.text import join, tr, trn
from core.rules.guide import Idea, Question
from core.rules.questions import SheetFields, explained, setter

_AGES = range(YOUNGEST, LUCK_AGE + 1)


def _share(
    points: int, least: int, most: Mapping[str, int], weights: Mapping[str, int], chance: Random
) -> dict[str, int]:
    """Gives the points one by one. Any that no trait has room for are left."""
    levels = dict.fromkeys(most, least)
    for _ in range(min(points, sum(most.values())) - sum(levels.values())):
        room = [trait for trait in levels if levels[trait] < most[trait]]
        levels[chance.choices(room, [weights[trait] for trait in room])[0]] += 1
    return levels


def _draw_attributes(kid: Kid, chance: Random) -> Kid:
    served = [ATTRIBUTE_OF[skill] for skill in kid.key_skills]
    weights = {attribute: 2 + served.count(attribute) for attribute in ATTRIBUTES}
    levels = _share(kid.age, 1, dict.fromkeys(ATTRIBUTES, MAX_LEVEL), weights, chance)
    return replace(kid, attributes=Attributes(**levels))


def _draw_skills(kid: Kid, chance: Random) -> Kid:
    most = {skill: starting_limit(kid, skill) for skill in SKILLS}
    weights = {skill: 7 if skill in kid.key_skills else 1 for skill in SKILLS}
    return replace(kid, skills=Skills(**_share(STARTING_SKILL_POINTS, 0, most, weights, chance)))


def age(kid: Kid) -> Question[Kid]:
    def idea(years: int) -> Idea[Kid]:
        label = join(
            (trn("{n} year old", "{n} years old", years), tr("Luck {points}", points=LUCK_AGE - years))
        )
        return Idea(label=label, chosen=kid.age == years, apply=setter(("age",), years))

    return Question(
        id="age",
        title=tr("Age"),
        explanation=tr("A point of Luck rerolls the dice at no cost."),
        parts=(Counter(path=("age",), label=tr("Age"), bare=True, value=kid.age, least=1, most=MAX_AGE),),
        ideas=tuple(map(idea, _AGES)),
        draw=lambda sheet, chance: replace(sheet, age=chance.choice(_AGES)),
        budget=age_advice(kid),
    )


def attributes(kid: Kid, on_sheet: SheetFields) -> Question[Kid]:
    def section(attribute: str) -> Section:
        dots, hint = explained(on_sheet.get(Rating, "attributes", attribute))
        names = join(
            join((SKILLS[key], "★" * (key in kid.key_skills)), "\u00a0") for key in SKILLS_OF[attribute]
        )
        served = Note(path=(attribute, "skills"), label=tr("Skills"), bare=True, value=names)
        return Section(id=attribute, title=dots.label, head=dots, fields=(hint, served))

    return Question(
        id="attributes",
        title=tr("Attributes"),
        explanation=tr("From 1 to 5 each: that many dice in every roll that calls on it."),
        parts=tuple(map(section, ATTRIBUTES)),
        draw=_draw_attributes,
        budget=attribute_advice(kid),
    )


def skills(kid: Kid, on_sheet: SheetFields) -> Question[Kid]:
    def section(attribute: str) -> Section:
        fields = (
            replace(on_sheet.get(Rating, "skills", skill), hint=HINTS[skill])
            for skill in SKILLS_OF[attribute]
        )
        return Section(
            id=attribute,
            title=join((ATTRIBUTES[attribute], str(kid.level(attribute))), " "),
            fields=tuple(part for field in fields for part in explained(field)),
        )

    return Question(
        id="skills",
        title=tr("Skills"),
        parts=tuple(map(section, ATTRIBUTES)),
        draw=_draw_skills,
        budget=skill_advice(kid),
    )
