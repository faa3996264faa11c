"""The guide to making a Brigadiste. Its figures are our own suggestion, not the book's."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from core.games.brigades.creation.ideas import Profile, read_ideas
from core.games.brigades.sheet import Brigadiste, Knack, Skill, Tool, base_path
from core.games.brigades.sheet_fields import sheet_sections
from core.games.brigades.terms import FORME, SOUTENIR
from core.games.brigades.variant import Variant
from core.model.forms.fields import Counter, Rows, Section, TextBox
from core.model.text import DisplayText, enumerated, join, tr, trn
from core.model.values import set_at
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


def _ranked(variant: Variant, sheet: Brigadiste, order: Sequence[str]) -> Brigadiste:
    for key, value in zip(order, variant.capitals_to_place, strict=True):
        sheet = set_at(sheet, base_path(key), value)
    return sheet


def _capitals(variant: Variant, sheet: Brigadiste, on_sheet: SheetFields) -> Question[Brigadiste]:
    def idea(profile: Profile) -> Idea[Brigadiste]:
        order = [
            key for key in dict.fromkeys((*profile.capitals, *variant.capitals)) if key in variant.capitals
        ]
        detail = join(
            f"{variant.base_name(key)}\u00a0{value}"
            for key, value in zip(order, variant.capitals_to_place, strict=True)
        )
        return Idea(
            label=profile.name,
            pitch=profile.pitch,
            detail=detail,
            chosen=_ranked(variant, sheet, order) == sheet,
            apply=lambda one: _ranked(variant, one, order),
        )

    title = tr("Capitals")
    return Question(
        id="capitals",
        title=title,
        parts=tuple(_number(on_sheet.get(Counter, *map(str, base_path(key)))) for key in variant.capitals),
        ideas=tuple(idea(one) for one in read_ideas().profiles if one.capitals[0] in variant.capitals),
        draw=lambda one, chance: _ranked(
            variant, one, chance.sample(variant.capitals, len(variant.capitals))
        ),
        steady=True,
        budget=_to_place(title, _unplaced(variant.capitals_to_place, map(sheet.base, variant.capitals))),
    )


def _started(variant: Variant, sheet: Brigadiste) -> Brigadiste:
    return replace(
        sheet,
        bases=replace(sheet.bases, exp=variant.start_exp),
        forme=variant.start_forme,
        max_forme=variant.start_forme,
    )


def _start(variant: Variant, sheet: Brigadiste, on_sheet: SheetFields) -> Question[Brigadiste]:
    forme = replace(on_sheet.get(Counter, "max_forme"), caption="")
    return Question(
        id="start",
        title=tr("{unit} and Forme", unit=variant.exp_name),
        parts=(_number(on_sheet.get(Counter, "bases", "exp")), _number(forme)),
        ideas=(
            Idea(
                label=f"{variant.exp_name} {variant.start_exp} · {FORME} {variant.start_forme}",
                chosen=_started(variant, sheet) == sheet,
                apply=partial(_started, variant),
            ),
        ),
        draw=lambda one, _: _started(variant, one),
        steady=True,
        blank=not (sheet.bases.exp and sheet.max_forme),
    )


def _skill_names(variant: Variant) -> list[str]:
    others = (name for name in read_ideas().skills if name != SOUTENIR)
    return list(dict.fromkeys((*map(str, variant.skill_names), *others)))


def _draw_skills(variant: Variant, sheet: Brigadiste, chance: Random) -> Brigadiste:
    names = chance.sample(_skill_names(variant), len(variant.start_skills))
    return replace(sheet, skills=tuple(map(Skill, names, variant.start_skills)))


def _skills(
    variant: Variant, sheet: Brigadiste, others: Others[Brigadiste], on_sheet: SheetFields
) -> Question[Brigadiste]:
    left = _unplaced(variant.start_skills, (skill.level for skill in named_rows(sheet.skills)))
    theirs = (skill.name.strip() for one in others for skill in named_rows(one.sheet.skills))
    offered = [
        Skill(name, left[0] if left else 1) for name in dict.fromkeys((*_skill_names(variant), *theirs))
    ]
    question: Question[Brigadiste] = rows_question(
        on_sheet.get(Rows, "skills"), "", offered, len(variant.start_skills)
    )
    return replace(question, draw=partial(_draw_skills, variant), budget=_to_place(tr("Skills"), left))


def _edge(variant: Variant, on_sheet: SheetFields) -> tuple[GuideStep[Brigadiste], ...]:
    """No step if one starts with neither a knack nor a tool."""
    ideas, level = read_ideas(), variant.start_tool_level
    tools = [replace(one, level=min(one.level, level)) for one in ideas.tools]
    of_knacks = trn(
        "One knack. When it applies, it can add a d10 or a second skill.",
        "{n} knacks. When one applies, it can add a d10 or a second skill.",
        variant.start_knacks,
    )
    of_tools = trn(
        "One tool, up to N{level}. Its level raises the Threshold.",
        "{n} tools, up to N{level}. Their level raises the Threshold.",
        variant.start_tools,
        level=level,
    )
    questions: list[Question[Brigadiste]] = []
    if variant.start_knacks:
        questions.append(
            rows_question(on_sheet.get(Rows, "knacks"), of_knacks, ideas.knacks, variant.start_knacks)
        )
    if variant.start_tools:
        questions.append(rows_question(on_sheet.get(Rows, "tools"), of_tools, tools, variant.start_tools))
    step = GuideStep(
        name=tr("Knack and tool"), title=tr("What gives you an edge?"), questions=tuple(questions)
    )
    return (step,) if questions else ()


def _steps(
    variant: Variant, sheet: Brigadiste, others: Others[Brigadiste]
) -> tuple[GuideStep[Brigadiste], ...]:
    on_sheet, ideas = SheetFields(sheet_sections(variant, sheet)), read_ideas()
    organisation: Question[Brigadiste] = text_question(
        on_sheet.get(TextBox, "organisation"),
        tr("Optional, if the PP agrees. A capital above {most} needs one.", most=variant.lone_capital),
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
                "A roll starts from one capital. Place {figures} in any order, or take a profile.",
                figures=enumerated(map(str, variant.capitals_to_place)),
            ),
            questions=(_capitals(variant, sheet, on_sheet),),
        ),
        GuideStep(
            name=tr("{unit} and Forme", unit=variant.exp_name),
            title=tr("Where do you start from?"),
            explanation=tr("These two figures move as you play. Take our suggestion, or type your own."),
            questions=(_start(variant, sheet, on_sheet),),
        ),
        GuideStep(
            name=tr("Skills"),
            title=tr("What have you learnt to do?"),
            explanation=tr(
                "Each level adds a d10 to your Threshold. Name your skills, at {figures}: "
                "click your best one first.",
                figures=enumerated(map(str, variant.start_skills)),
            ),
            questions=(_skills(variant, sheet, others, on_sheet),),
        ),
        *_edge(variant, on_sheet),
        name_step(
            replace(story, blank=False, steady=True),
            replace(organisation, blank=False, draw=None, steady=True),
        ),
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


def guide(variant: Variant) -> Guide[Brigadiste]:
    return Guide(steps=partial(_steps, variant), names=read_ideas().names, aside=_aside, finish=_finish)
