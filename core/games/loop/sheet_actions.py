"""What a player does on the sheet outside a roll: XP, birthdays, taking a condition."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from core.games.loop.sheet import MAX_LEVEL, Kid, level_path
from core.games.loop.state import LoopAction, LoopTable
from core.games.loop.terms import ATTRIBUTES
from core.games.loop.variant import Variant
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, Option
from core.model.text import DisplayText, join, tr
from core.model.values import set_at
from core.rules.game import GameAction
from core.rules.record_fields import Questions


def _ask_raise(
    variant: Variant, key: str, label: DisplayText, traits: Iterable[str], table: LoopTable, answers: Answers
) -> tuple[Field, ...]:
    """Asks which of those traits gains a level. Nothing, if none can."""
    options = [
        Option(
            trait,
            tr("{field}: {before} → {after}", field=variant.names[trait], before=level, after=level + 1),
            variant.hints[trait],
        )
        for trait in traits
        if (level := table.own_sheet.level(trait)) < MAX_LEVEL
    ]
    return (Questions(answers).choice(key, label, options),) if options else ()


def why_no_training(variant: Variant, kid: Kid) -> DisplayText:
    if kid.xp < variant.skill_price:
        return tr("A skill level costs {price} XP, and there are {xp}.", price=variant.skill_price, xp=kid.xp)
    return "" if min(map(kid.level, variant.skills)) < MAX_LEVEL else tr("Every skill is at 5.")


def _train(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    kid = table.own_sheet
    if reason := why_no_training(variant, kid):
        raise Refusal(reason)
    skill = answers.one_of("skill", variant.skills)
    trained = set_at(kid, level_path(skill), kid.level(skill) + 1)
    return table.with_sheet(table.actor_id, replace(trained, xp=kid.xp - variant.skill_price))


def _birthday(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    kid = table.own_sheet
    older = set_at(kid, ("age",), kid.age + 1)
    if not variant.attribute_points and (attribute := answers.one_of("attribute", ("", *ATTRIBUTES), "")):
        older = set_at(older, ("attributes", attribute), kid.level(attribute) + 1)
    return table.with_sheet(table.actor_id, variant.settle(kid, older))


def ask_condition(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    options = variant.options(variant.next_conditions(table.own_sheet))
    return (Questions(answers).choice("condition", tr("Condition"), options, chips=True),)


def take_chosen(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    """The actor takes the condition that `ask_condition` asked for."""
    if table.own_sheet.broken:
        raise Refusal(tr("Already Broken."))
    return table.update(table.actor_id, lambda kid: variant.take_condition(kid, answers.text("condition")))


def actions(variant: Variant) -> tuple[LoopAction, ...]:
    growing = {} if variant.attribute_points else ATTRIBUTES
    return (
        GameAction(
            id="finish_creation",
            label=tr("Finish creation"),
            run=lambda table, _: table.update(table.actor_id, lambda kid: replace(kid, in_creation=False)),
        ),
        GameAction(
            id="train",
            label=tr("Spend XP"),
            hint=tr("{price} XP buys one skill level, up to 5.", price=variant.skill_price),
            ask=partial(_ask_raise, variant, "skill", tr("Skill"), variant.skills),
            run=partial(_train, variant),
        ),
        GameAction(
            id="birthday",
            label=tr("Birthday"),
            hint=join((variant.hints["age"], variant.retirement), " "),
            ask=partial(_ask_raise, variant, "attribute", tr("Attribute"), growing),
            run=partial(_birthday, variant),
        ),
        GameAction(
            id="take_condition",
            label=tr("Take a condition"),
            hint=tr("With every mild condition marked, the next one is Broken."),
            ask=partial(ask_condition, variant),
            run=partial(take_chosen, variant),
        ),
    )
