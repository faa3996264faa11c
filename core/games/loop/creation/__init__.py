"""The guide to making a Kid, in the book's order."""

from random import Random

from msgspec.structs import replace

from core.games.loop.creation import points, relationships
from core.games.loop.creation.ideas import Ideas, read_ideas
from core.games.loop.sheet import Kid, Relationship
from core.games.loop.sheet_fields import sheet_sections
from core.games.loop.terms import HINTS, OWN_TYPE, SKILLS, TYPES
from core.model.documents import shown_name
from core.model.forms.fields import Chips, TextBox, Toggle
from core.model.text import DisplayText, excerpt, fold, join, tr
from core.model.values import set_at
from core.rules.guide import Guide, GuideStep, Idea, Others, Question
from core.rules.questions import SheetFields, another, name_step, setter, text_question, written_rows


def _draw_type(kid: Kid, chance: Random, others: Others[Kid]) -> Kid:
    taken = {one.sheet.type for one in others}
    free = [key for key in TYPES if key not in taken] or list(TYPES)
    return set_at(kid, ("type",), another(chance, free, kid.type))


def _type(kid: Kid, others: Others[Kid], on_sheet: SheetFields, ideas: Ideas) -> Question[Kid]:
    pitches = {one.id: one.pitch for one in ideas.types}
    tiles: list[Idea[Kid]] = [
        Idea(
            label=name,
            pitch=pitches[key],
            detail=join(SKILLS[skill] for skill in skills),
            chosen=kid.type == key,
            apply=setter(("type",), key),
        )
        for key, (name, skills) in TYPES.items()
    ]
    own = kid.type == OWN_TYPE
    pitch = tr("Name it, and pick its three key skills.")
    tiles.append(
        Idea(label=tr("A type of my own"), pitch=pitch, chosen=own, apply=setter(("type",), OWN_TYPE))
    )
    taken = join(
        (
            f"{excerpt(one.sheet.type_name, 30)} ({excerpt(shown_name(one.name), 30)})"
            for one in others
            if one.sheet.type_name
        ),
        ", ",
    )
    return Question(
        id="type",
        title=tr("Type"),
        explanation=tr("Already at this table: {types}", types=taken) if taken else "",
        parts=(on_sheet.get(TextBox, "own_type"), on_sheet.get(Chips, "own_key_skills")),
        ideas=tuple(tiles),
        draw=lambda sheet, chance: _draw_type(sheet, chance, others),
        budget=(tr("Choose three key skills"),) if own and len(kid.key_skills) < 3 else (),
        blank=not str(kid.type_name).strip(),
    )


def _steps(kid: Kid, others: Others[Kid]) -> tuple[GuideStep[Kid], ...]:
    on_sheet, ideas = SheetFields(sheet_sections(kid)), read_ideas("loop")

    def text(key: str, explanation: DisplayText, texts: tuple[DisplayText, ...]) -> Question[Kid]:
        return text_question(on_sheet.get(TextBox, key), explanation, texts)

    problem = text(
        "problem",
        tr("An everyday worry that you cannot fix alone. The GM will bring it into play."),
        ideas.for_type(kid.type, "problems"),
    )
    drive = text(
        "drive", tr("Why you go after Mysteries when you could go home."), ideas.for_type(kid.type, "drives")
    )
    pride = text("pride", "", ideas.for_type(kid.type, "prides"))
    anchor = text(
        "anchor",
        tr("Someone who comforts you, never another Kid. A scene together heals your conditions."),
        ideas.for_type(kid.type, "anchors"),
    )
    if not anchor.blank and fold(kid.anchor.strip()) in {fold(one.name.strip()) for one in others}:
        anchor = replace(anchor, budget=(tr("An Anchor is never another Kid"),))
    return (
        GuideStep(
            name=tr("Type"),
            title=tr("What kind of Kid are you?"),
            explanation=tr(
                "Your type gives your three key skills: only they can start at 3. You can change it later."
            ),
            questions=(_type(kid, others, on_sheet, ideas),),
        ),
        GuideStep(
            name=tr("Age and attributes"),
            title=tr("How old are you, and what are you good at?"),
            explanation=tr("Each year gives an attribute point and takes away a point of Luck."),
            questions=(points.age(kid), points.attributes(kid, on_sheet)),
        ),
        GuideStep(
            name=tr("Skills"),
            title=tr("What have you learnt to do?"),
            explanation=tr(
                "Share out 10 points: up to 3 in a key skill (★), and 1 in any other. Each point "
                "is one more die."
            ),
            questions=(points.skills(kid, on_sheet),),
        ),
        GuideStep(
            name=tr("Iconic item"),
            title=tr("What do you never go out without?"),
            explanation=tr("Your iconic item adds 2 dice whenever it helps, and works for you alone."),
            questions=(text("iconic_item", "", ideas.for_type(kid.type, "items")),),
        ),
        GuideStep(
            name=tr("Problem and Drive"),
            title=tr("What weighs on you, and what spurs you on?"),
            explanation=tr("Take an idea as it is, reword it, or write your own."),
            questions=(problem, drive),
        ),
        GuideStep(
            name=tr("Pride"),
            title=tr("What makes you stand tall?"),
            explanation=tr(
                "Once per game session, your Pride gives you a success, even after the dice have failed."
            ),
            questions=(replace(pride, parts=(*pride.parts, on_sheet.get(Toggle, "pride_secret"))),),
        ),
        GuideStep(
            name=tr("Relationships and Anchor"),
            title=tr("Who matters to you?"),
            explanation=tr("A sentence about each other Kid, and about two people whom the GM will play."),
            questions=(*relationships.questions(kid, others, ideas), anchor),
        ),
        name_step(
            replace(text("description", "", ideas.descriptions), half=True),
            replace(text("song", "", ideas.songs), half=True),
        ),
    )


def _aside(kid: Kid) -> tuple[DisplayText, tuple[tuple[DisplayText, DisplayText], ...]]:
    return tr("Key skills"), tuple((join((SKILLS[key], "★"), " "), HINTS[key]) for key in kid.key_skills)


def _finish(kid: Kid) -> Kid:
    return replace(kid, in_creation=False, relationships=written_rows(kid.relationships, Relationship()))


GUIDE = Guide(steps=_steps, names=read_ideas("loop").names, aside=_aside, finish=_finish)
