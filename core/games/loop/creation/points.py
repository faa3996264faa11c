"""A new Kid's age, and the points to share out."""

from collections.abc import Mapping
from functools import partial
from random import Random

from msgspec.structs import replace

from core.games.loop import advice
from core.games.loop.sheet import MAX_LEVEL, Kid, level_path
from core.games.loop.sheet_fields import ATTRIBUTE_ICONS
from core.games.loop.terms import ATTRIBUTES
from core.games.loop.variant import Variant
from core.model.forms.fields import Counter, Note, Rating, Section
from core.model.text import join, tr, trn
from core.model.values import set_at
from core.rules.guide import Idea, Question
from core.rules.questions import SheetFields, explained, setter


def _share(
    kid: Kid, points: int, least: int, most: Mapping[str, int], weights: Mapping[str, int], chance: Random
) -> Kid:
    """Draws the levels of the traits in `most`, point by point. Any that find no room are left."""
    levels = dict.fromkeys(most, least)
    for _ in range(min(points, sum(most.values())) - sum(levels.values())):
        room = [trait for trait in levels if levels[trait] < most[trait]]
        levels[chance.choices(room, [weights[trait] for trait in room])[0]] += 1
    for trait, level in levels.items():
        kid = set_at(kid, level_path(trait), level)
    return kid


def _draw_attributes(variant: Variant, kid: Kid, chance: Random) -> Kid:
    served = [variant.attribute_of[skill] for skill in variant.key_skills(kid)]
    weights = {attribute: 2 + served.count(attribute) for attribute in ATTRIBUTES}
    most = dict.fromkeys(ATTRIBUTES, MAX_LEVEL)
    return _share(kid, variant.attribute_points or kid.age, 1, most, weights, chance)


def _draw_skills(variant: Variant, kid: Kid, chance: Random) -> Kid:
    most = {skill: variant.starting_cap(kid, skill) for skill in variant.skills}
    weights = {skill: 7 if skill in variant.key_skills(kid) else 1 for skill in variant.skills}
    return _share(kid, variant.skill_points, 0, most, weights, chance)


def age(variant: Variant, kid: Kid, on_sheet: SheetFields) -> Question[Kid]:
    ages = range(variant.youngest, variant.oldest + 1)

    def idea(years: int) -> Idea[Kid]:
        luck = tr("Luck {points}", points=variant.max_luck(Kid(age=years))) if variant.luck_base else ""
        label = join((trn("{n} year old", "{n} years old", years), luck))
        return Idea(label=label, chosen=kid.age == years, apply=setter(("age",), years))

    return Question(
        id="age",
        title=tr("Age"),
        explanation=tr("A point of Luck rerolls the dice at no cost.") if variant.luck_base else "",
        parts=(replace(on_sheet.get(Counter, "age"), bare=True, hint="", advice=""),),
        ideas=tuple(map(idea, ages)),
        draw=lambda sheet, chance: replace(sheet, age=chance.choice(ages)),
        steady=True,
        budget=advice.on_age(variant, kid),
    )


def attributes(variant: Variant, kid: Kid, on_sheet: SheetFields) -> Question[Kid]:
    def section(attribute: str) -> Section:
        dots, hint = explained(on_sheet.get(Rating, "attributes", attribute))
        names = join(
            tr("{skill} (key skill)", skill=variant.skills[key])
            if key in variant.key_skills(kid)
            else variant.skills[key]
            for key in variant.skills_of(attribute)
        )
        served = Note(path=(attribute, "skills"), label=tr("Skills"), bare=True, value=names)
        return Section(
            id=attribute, title=dots.label, icon=ATTRIBUTE_ICONS[attribute], head=dots, fields=(hint, served)
        )

    return Question(
        id="attributes",
        title=tr("Attributes"),
        explanation=tr("From 1 to 5 each: that many dice in every roll that calls on it."),
        parts=tuple(map(section, ATTRIBUTES)),
        draw=partial(_draw_attributes, variant),
        steady=True,
        budget=advice.on_attributes(variant, kid),
    )


def skills(variant: Variant, kid: Kid, on_sheet: SheetFields) -> Question[Kid]:
    def section(attribute: str) -> Section:
        fields = (
            replace(on_sheet.get(Rating, *level_path(skill)), hint=variant.hints[skill])
            for skill in variant.skills_of(attribute)
        )
        return Section(
            id=attribute,
            title=join((ATTRIBUTES[attribute], str(kid.level(attribute))), " "),
            icon=ATTRIBUTE_ICONS[attribute],
            fields=tuple(part for field in fields for part in explained(field)),
        )

    return Question(
        id="skills",
        title=tr("Skills"),
        parts=tuple(map(section, ATTRIBUTES)),
        draw=partial(_draw_skills, variant),
        steady=True,
        budget=advice.on_skills(variant, kid),
    )
