"""The guide to making a Brigadiste. Its figures are our own suggestion, not the book's."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from core.games.brigades.creation.ideas import Profile, read_ideas
from core.games.brigades.sheet import Brigadiste, Knack, Skill, Tool
from core.games.brigades.sheet_fields import sheet_sections
from core.games.brigades.terms import CAPITALS, FORME
from core.model.forms.fields import Counter, Rows, Section, TextBox
from core.model.text import DisplayText, join, tr
from core.rules.guide import Guide, GuideStep, Idea, Others, Question
from core.rules.questions import (
    SheetFields,
    explained,
    name_step,
    named_rows,
    rows_question,
    text_question,
    written_rows,
)

STARTING_EXP = 15
STARTING_CAPITALS = (25, 18, 12, 8)
STARTING_SKILLS = (3, 2, 2, 1)
STARTING_FORME = 5


def _unplaced(suggested: Sequence[int], given: Iterable[int]) -> list[int]:
    """As many suggested figures as there are blanks. Other figures than ours are as good."""
    placed = [value for value in given if value]
    return list((Tally(suggested) - Tally(placed)).elements())[: max(0, len(suggested) - len(placed))]


def _to_place(what: DisplayText, figures: Sequence[int]) -> tuple[DisplayText, ...]:
    listed = ", ".join(map(str, figures))
    return (tr("{what} to place: {figures}", what=what, figures=listed),) if figures else ()


def _number(field: Counter) -> Section:
    """A card with the figure in its title line, over what it is for."""
    counter, hint = explained(replace(field, bare=True))
    return Section(id=str(field.path), title=field.caption or field.label, head=counter, fields=(hint,))


def _ranked(sheet: Brigadiste, order: Sequence[str]) -> Brigadiste:
    return replace(sheet, bases=replace(sheet.bases, **dict(zip(order, STARTING_CAPITALS, strict=True))))


def _capitals(sheet: Brigadiste, on_sheet: SheetFields) -> Question[Brigadiste]:
    def idea(profile: Profile) -> Idea[Brigadiste]:
        order = profile.capitals
        detail = join(
            f"{key.upper()}\u00a0{value}" for key, value in zip(order, STARTING_CAPITALS, strict=True)
        )
        return Idea(
            label=profile.name,
            pitch=profile.pitch,
            detail=detail,
            chosen=_ranked(sheet, order) == sheet,
            apply=lambda one: _ranked(one, order),
        )

    title = tr("Capitals")
    return Question(
        id="capitals",
        title=title,
        parts=tuple(_number(on_sheet.get(Counter, "bases", key)) for key in CAPITALS),
        ideas=tuple(map(idea, read_ideas().profiles)),
        draw=lambda one, chance: _ranked(one, chance.sample(CAPITALS, len(CAPITALS))),
        budget=_to_place(title, _unplaced(STARTING_CAPITALS, map(sheet.base, CAPITALS))),
    )


def _started(sheet: Brigadiste) -> Brigadiste:
    return replace(
        sheet, bases=replace(sheet.bases, exp=STARTING_EXP), forme=STARTING_FORME, max_forme=STARTING_FORME
    )


def _start(sheet: Brigadiste, on_sheet: SheetFields) -> Question[Brigadiste]:
    forme = replace(on_sheet.get(Counter, "max_forme"), caption="")
    return Question(
        id="start",
        title=tr("EXP and Forme"),
        parts=(_number(on_sheet.get(Counter, "bases", "exp")), _number(forme)),
        ideas=(
            Idea(
                label=f"EXP {STARTING_EXP} · {FORME} {STARTING_FORME}",
                chosen=_started(sheet) == sheet,
                apply=_started,
            ),
        ),
        draw=lambda one, _: _started(one),
        blank=not (sheet.bases.exp and sheet.max_forme),
    )


def _draw_skills(sheet: Brigadiste, chance: Random) -> Brigadiste:
    names = chance.sample(read_ideas().skills, len(STARTING_SKILLS))
    return replace(sheet, skills=tuple(map(Skill, names, STARTING_SKILLS)))


def _skills(sheet: Brigadiste, others: Others[Brigadiste], on_sheet: SheetFields) -> Question[Brigadiste]:
    left = _unplaced(STARTING_SKILLS, (skill.level for skill in named_rows(sheet.skills)))
    theirs = (skill.name.strip() for one in others for skill in named_rows(one.sheet.skills))
    offered = [Skill(name, left[0] if left else 1) for name in dict.fromkeys((*read_ideas().skills, *theirs))]
    question: Question[Brigadiste] = rows_question(
        on_sheet.get(Rows, "skills"), "", offered, len(STARTING_SKILLS)
    )
    return replace(question, draw=_draw_skills, budget=_to_place(tr("Skills"), left))


def _steps(sheet: Brigadiste, others: Others[Brigadiste]) -> tuple[GuideStep[Brigadiste], ...]:
    on_sheet, ideas = SheetFields(sheet_sections(sheet)), read_ideas()
    organisation: Question[Brigadiste] = text_question(
        on_sheet.get(TextBox, "organisation"),
        tr("Optional, if the PP agrees. A capital above 30 needs one."),
        ideas.organisations,
    )
    story: Question[Brigadiste] = text_question(
        replace(on_sheet.get(TextBox, "notes"), lines=2),
        tr("What made you join the Brigade?"),
        ideas.stories,
    )
    if sheet.notes.strip() and not any(idea.chosen for idea in story.ideas):
        # The notes can hold far more than this story.
        story = replace(story, ideas=(), draw=None)
    return (
        GuideStep(
            name=tr("Capitals"),
            title=tr("What do you bring to the Brigade?"),
            explanation=tr(
                "A roll starts from one capital. Place 25, 18, 12 and 8 in any order, or take a profile."
            ),
            questions=(_capitals(sheet, on_sheet),),
        ),
        GuideStep(
            name=tr("EXP and Forme"),
            title=tr("Where do you start from?"),
            explanation=tr("These two figures move as you play. Take our suggestion, or type your own."),
            questions=(_start(sheet, on_sheet),),
        ),
        GuideStep(
            name=tr("Skills"),
            title=tr("What have you learnt to do?"),
            explanation=tr(
                "Each level adds a d10 to your Threshold. Name four skills, at 3, 2, 2 and 1: "
                "click your best one first."
            ),
            questions=(_skills(sheet, others, on_sheet),),
        ),
        GuideStep(
            name=tr("Knack and tool"),
            title=tr("What gives you an edge?"),
            questions=(
                rows_question(
                    on_sheet.get(Rows, "knacks"),
                    tr("One knack. When it applies, it can add a d10 or a second skill."),
                    ideas.knacks,
                    1,
                ),
                rows_question(
                    on_sheet.get(Rows, "tools"),
                    tr("One tool, up to N3. Its level raises the Threshold."),
                    ideas.tools,
                    1,
                ),
            ),
        ),
        name_step(replace(story, blank=False), replace(organisation, blank=False, draw=None)),
    )


def _aside(sheet: Brigadiste) -> tuple[DisplayText, tuple[tuple[DisplayText, DisplayText], ...]]:
    line = tr("They are Cartable’s suggestion, not the book’s. If your PP gives others, type those.")
    return tr("These figures"), (("", line),)


def _finish(sheet: Brigadiste) -> Brigadiste:
    return replace(
        sheet,
        in_creation=False,
        skills=written_rows(sheet.skills, Skill()),
        knacks=written_rows(sheet.knacks, Knack()),
        tools=written_rows(sheet.tools, Tool()),
    )


GUIDE = Guide(steps=_steps, names=read_ideas().names, aside=_aside, finish=_finish)
