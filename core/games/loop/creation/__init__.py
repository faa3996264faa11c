"""The guide to making a Kid, in the book's order."""

from functools import partial
from random import Random

from msgspec.structs import replace

from core.games.loop.creation import points, relationships
from core.games.loop.creation.ideas import Ideas, Topic, read_ideas
from core.games.loop.sheet import Kid, Relationship
from core.games.loop.sheet_fields import sheet_sections
from core.games.loop.state import LoopTable
from core.games.loop.terms import OWN_TYPE
from core.games.loop.time import shared_text
from core.games.loop.variant import Variant
from core.model.documents import shown_name
from core.model.forms.fields import Chips, TextBox, Toggle
from core.model.text import DisplayText, agreed, excerpt, fold, join, tr, trn
from core.model.values import set_at
from core.rules.guide import Guide, GuideStep, Idea, Others, Question
from core.rules.questions import SheetFields, another, name_step, setter, text_question, written_rows


def _draw_type(variant: Variant, kid: Kid, chance: Random, others: Others[Kid]) -> Kid:
    taken = {one.sheet.type for one in others}
    free = [key for key in variant.types if key not in taken] or list(variant.types)
    return set_at(kid, ("type",), another(chance, free, kid.type))


def _type(
    variant: Variant, kid: Kid, others: Others[Kid], on_sheet: SheetFields, ideas: Ideas
) -> Question[Kid]:
    pitches = {one.id: one.pitch for one in ideas.types}
    tiles: list[Idea[Kid]] = [
        Idea(
            label=name,
            pitch=pitches.get(key) or (variant.hints.get(key, "") if key.startswith("+") else ""),
            detail=join(map(variant.skills.get, skills)),
            chosen=kid.type == key,
            apply=setter(("type",), key),
        )
        for key, (name, skills) in variant.types.items()
    ]
    own = kid.type == OWN_TYPE
    pitch = tr("Name it, and pick its three key skills.")
    tiles.append(
        Idea(label=tr("A type of my own"), pitch=pitch, chosen=own, apply=setter(("type",), OWN_TYPE))
    )
    played = ((agreed(variant.type_name(one.sheet), one.agreement), shown_name(one.name)) for one in others)
    taken = join((f"{excerpt(kind, 30)} ({excerpt(name, 30)})" for kind, name in played if kind), ", ")
    return Question(
        id="type",
        title=tr("Type"),
        explanation=tr("Already at this table: {types}", types=taken) if taken else "",
        parts=(on_sheet.get(TextBox, "own_type"), on_sheet.get(Chips, "own_key_skills")),
        ideas=tuple(tiles),
        draw=lambda sheet, chance: _draw_type(variant, sheet, chance, others),
        steady=True,
        budget=(tr("Choose three key skills"),) if own and len(variant.key_skills(kid)) < 3 else (),
        blank=not str(variant.type_name(kid)).strip(),
    )


def _shared_step(
    variant: Variant, others: Others[Kid], on_sheet: SheetFields, ideas: Ideas
) -> GuideStep[Kid]:
    shared = variant.shared
    question: Question[Kid] = text_question(on_sheet.get(TextBox, shared.key), "", ideas.shared)
    if chosen := next(filter(None, (shared.of(one.sheet) for one in others)), ""):
        # Chance must not give one member of the group a text of their own.
        question = replace(question, draw=lambda sheet, _: set_at(sheet, (shared.key,), chosen))
    return GuideStep(
        name=shared.label, title=shared.title, explanation=variant.hints[shared.key], questions=(question,)
    )


def _joining(variant: Variant, kid: Kid, table: LoopTable) -> Kid:
    text = variant.shared.of(kid) or shared_text.of_gang(variant, table)
    return set_at(kid, (variant.shared.key,), text)


def _steps(variant: Variant, kid: Kid, others: Others[Kid]) -> tuple[GuideStep[Kid], ...]:
    on_sheet, ideas = SheetFields(sheet_sections(variant, kid)), read_ideas(variant.id)

    def text(key: str, topic: Topic, explanation: DisplayText = "") -> Question[Kid]:
        return text_question(on_sheet.get(TextBox, key), explanation, ideas.for_type(kid.type, topic))

    def colour(key: str, texts: tuple[str, ...]) -> Question[Kid]:
        return replace(text_question(on_sheet.get(TextBox, key), "", texts), half=True, steady=True)

    worry = tr("An everyday worry that you cannot fix alone. The GM will bring it into play.")
    comfort = tr(
        "Someone who comforts you, never another {kid}. A scene together heals your conditions.",
        kid=variant.kid,
    )
    drive = text("drive", "drives", tr("Why you go after Mysteries when you could go home."))
    pride, anchor = text("pride", "prides"), text("anchor", "anchors", comfort)
    drawn = (ideas.for_type(key, "anchors") for key in (*variant.types, OWN_TYPE))
    anchor = replace(anchor, written=not (anchor.blank or any(kid.anchor in some for some in drawn)))
    if not anchor.blank and fold(kid.anchor.strip()) in {fold(one.name.strip()) for one in others}:
        anchor = replace(anchor, budget=(tr("An Anchor is never another {kid}", kid=variant.kid),))
    return (
        GuideStep(
            name=tr("Type"),
            title=tr("What kind of {kid} are you?", kid=variant.kid),
            explanation=tr(
                "Your type gives your three key skills: only they can start at {cap}. "
                "You can change it later.",
                cap=variant.key_skill_cap,
            ),
            questions=(_type(variant, kid, others, on_sheet, ideas),),
        ),
        GuideStep(
            name=tr("Age and attributes"),
            title=tr("How old are you, and what are you good at?"),
            explanation=variant.hints["age"],
            questions=(points.age(variant, kid, on_sheet), points.attributes(variant, kid, on_sheet)),
        ),
        GuideStep(
            name=tr("Skills"),
            title=tr("What have you learnt to do?"),
            explanation=tr(
                "Share out {points} points: up to {key} in a key skill, and {other} in any other. "
                "Each point is one more die.",
                points=variant.skill_points,
                key=variant.key_skill_cap,
                other=variant.other_skill_cap,
            ),
            questions=(points.skills(variant, kid, on_sheet),),
        ),
        GuideStep(
            name=tr("Iconic item"),
            title=tr("What do you never go out without?"),
            explanation=tr("Your iconic item adds 2 dice whenever it helps, and works for you alone."),
            questions=(text("iconic_item", "items"),),
        ),
        GuideStep(
            name=tr("Problem and Drive"),
            title=tr("What weighs on you, and what spurs you on?"),
            explanation=tr("Take an idea as it is, reword it, or write your own."),
            questions=(text("problem", "problems", worry), drive),
        ),
        GuideStep(
            name=variant.pride,
            title=variant.hints["pride_step"],
            explanation=tr(
                "Once per game session, your {pride} gives you a success, even after the dice have failed.",
                pride=variant.pride,
            ),
            questions=(replace(pride, parts=(*pride.parts, on_sheet.get(Toggle, "pride_secret"))),),
        ),
        GuideStep(
            name=tr("Relationships and Anchor"),
            title=tr("Who matters to you?"),
            explanation=trn(
                "A sentence about each other {kid}, and about someone whom the GM will play.",
                "A sentence about each other {kid}, and about {n} people whom the GM will play.",
                variant.npc_relationships,
                kid=variant.kid,
            ),
            questions=(*relationships.questions(kid, others, ideas, variant.npc_relationships), anchor),
        ),
        *([_shared_step(variant, others, on_sheet, ideas)] if ideas.shared else []),
        name_step(colour("description", ideas.descriptions), colour("song", ideas.songs)),
    )


def _aside(variant: Variant, kid: Kid) -> tuple[DisplayText, tuple[tuple[DisplayText, DisplayText], ...]]:
    return tr("Key skills"), tuple(
        (variant.skills[key], variant.hints[key]) for key in variant.key_skills(kid)
    )


def _finish(kid: Kid) -> Kid:
    return replace(kid, in_creation=False, relationships=written_rows(kid.relationships, Relationship()))


def guide(variant: Variant) -> Guide[Kid]:
    return Guide(
        steps=partial(_steps, variant),
        names=read_ideas(variant.id).names,
        aside=partial(_aside, variant),
        finish=_finish,
        joining=partial(_joining, variant),
    )
