"""The guide to making a character: an image, the Fêlure, the Élan, then the traits."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from core.games.impact.creation.ideas import read_ideas
from core.games.impact.sheet import Named, Sheet
from core.games.impact.sheet_fields import sheet_sections
from core.games.impact.variant import Variant
from core.model.forms.fields import Rows, TextBox
from core.model.text import DisplayText, excerpt, tr
from core.rules.guide import Guide, GuideStep, Others, Question
from core.rules.questions import SheetFields, name_step, rows_question, text_question


def _steps(variant: Variant, sheet: Sheet, others: Others[Sheet]) -> tuple[GuideStep[Sheet], ...]:
    on_sheet, ideas = SheetFields(sheet_sections(variant, sheet)), read_ideas()

    def text(key: str, explanation: DisplayText, texts: Iterable[str]) -> Question[Sheet]:
        return text_question(on_sheet.get(TextBox, key), explanation, texts)

    def names(key: str, explanation: DisplayText, texts: Iterable[str]) -> Question[Sheet]:
        wanted = variant.starting_objectives if key == "objectives" else variant.starting_traits
        return rows_question(on_sheet.get(Rows, key), explanation, list(map(Named, texts)), wanted)

    elans = {one.felure: one.elan for one in ideas.trames}
    elan = text(
        "elan",
        tr("What carries you forward. It is at its best when it pulls against the Fêlure."),
        elans.values(),
    )
    # For one of our Fêlures, the first draw is the Élan that answers it.
    answer = elans.get(sheet.felure, sheet.elan)
    if answer != sheet.elan:
        elan = replace(elan, draw=lambda one, _: replace(one, elan=answer))
    return (
        GuideStep(
            name=tr("Concept"),
            title=tr("Who do you see?"),
            explanation=tr(
                "Start from an image: a figure, a trade, a way of entering a room. There are no "
                "points to count."
            ),
            questions=(text("concept", "", ideas.concepts),),
        ),
        GuideStep(
            name=tr("Fêlure and Élan"),
            title=tr("What is your story about?"),
            explanation=tr("Engaging your Trame in a roll adds a D6*, and a twist die with it."),
            questions=(
                text("felure", tr("The hurt or the flaw that always catches up with you."), elans.keys()),
                elan,
            ),
        ),
        GuideStep(
            name=tr("Reactions"),
            title=tr("What sets you off?"),
            explanation=tr(
                "A Reaction has a title, a trigger and an emotion. It is part of your Trame. "
                "We suggest {count}.",
                count=variant.starting_reactions,
            ),
            questions=(
                rows_question(
                    on_sheet.get(Rows, "reactions"),
                    "",
                    ideas.reactions,
                    variant.starting_reactions,
                    "title",
                    "text",
                ),
            ),
        ),
        GuideStep(
            name=tr("Objectives"),
            title=tr("What are you after?"),
            explanation=tr(
                "Objectives tell the Intrigueur which scenes you want to play. We suggest {count}.",
                count=variant.starting_objectives,
            ),
            questions=(names("objectives", "", ideas.objectives),),
        ),
        GuideStep(
            name=tr("Traits"),
            title=tr("What can you count on?"),
            explanation=tr(
                "Traits give you your dice. We suggest {count} of each kind; the book allows six.",
                count=variant.starting_traits,
            ),
            questions=(
                names(
                    "empreintes",
                    tr("What you would keep in any story. One per roll adds 2 D6."),
                    ideas.empreintes,
                ),
                names("marques", tr("What this story has left on you. Each adds 1 D6."), ideas.marques),
                names("backpack", tr("What you carry. Each item adds 1 D6."), ideas.backpack),
            ),
        ),
        name_step(),
    )


def _aside(sheet: Sheet) -> tuple[DisplayText, tuple[tuple[DisplayText, DisplayText], ...]]:
    lines = (("Fêlure", sheet.felure), ("Élan", sheet.elan))
    return "Trame", tuple((term, excerpt(words, 160)) for term, words in lines if words.strip())


def guide(variant: Variant) -> Guide[Sheet]:
    return Guide(
        steps=partial(_steps, variant),
        names=read_ideas().names,
        aside=_aside,
        finish=lambda sheet: replace(sheet, in_creation=False),
    )
