"""What a player does on the sheet outside a roll: XP, birthdays, taking a condition."""

from msgspec.structs import replace

from core.games.loop import sheet
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopAction, LoopTable
from core.games.loop.terms import ATTRIBUTES, CONDITIONS, HINTS, SKILLS
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Choice, Field, Option
from core.model.text import DisplayText, tr
from core.model.values import set_at
from core.rules.game import GameAction


def _raisable(kid: Kid, traits: dict[str, DisplayText]) -> tuple[Option, ...]:
    return tuple(
        Option(
            trait,
            tr(
                "{field}: {before} → {after}",
                field=label,
                before=kid.level(trait),
                after=kid.level(trait) + 1,
            ),
            HINTS[trait],
        )
        for trait, label in traits.items()
        if kid.level(trait) < sheet.MAX_LEVEL
    )


def _pick(key: str, label: DisplayText, options: tuple[Option, ...], answers: Answers) -> tuple[Field, ...]:
    return (
        (Choice(path=(key,), label=label, value=answers.choice(key, options[0].id), options=options),)
        if options
        else ()
    )


def why_no_training(kid: Kid) -> DisplayText:
    if kid.xp < sheet.SKILL_COST:
        return tr("A skill level costs 5 XP, and there are {xp}.", xp=kid.xp)
    return "" if _raisable(kid, SKILLS) else tr("Every skill is at 5.")


def _train(table: LoopTable, answers: Answers) -> LoopTable:
    kid = table.own_sheet
    if reason := why_no_training(kid):
        raise Refusal(reason)
    trained = set_at(kid, ("skills", answers.text("skill")), kid.level(answers.text("skill")) + 1)
    return table.with_sheet(table.actor_id, replace(trained, xp=kid.xp - sheet.SKILL_COST))


def _birthday(table: LoopTable, answers: Answers) -> LoopTable:
    kid = table.own_sheet
    older = set_at(kid, ("age",), kid.age + 1)
    if attribute := answers.text("attribute"):
        older = set_at(older, ("attributes", attribute), kid.level(attribute) + 1)
    return table.with_sheet(table.actor_id, sheet.settle(kid, older))


def condition_options(kid: Kid) -> tuple[Option, ...]:
    return tuple(
        Option(condition, CONDITIONS[condition], HINTS[condition]) for condition in kid.next_conditions
    )


def _take_condition(table: LoopTable, answers: Answers) -> LoopTable:
    if table.own_sheet.broken:
        raise Refusal(tr("Already Broken."))
    return table.update(table.actor_id, lambda kid: sheet.take_condition(kid, answers.text("condition")))


ACTIONS: tuple[LoopAction, ...] = (
    GameAction(
        id="finish_creation",
        label=tr("Finish creation"),
        run=lambda table, _: table.update(table.actor_id, lambda kid: replace(kid, in_creation=False)),
    ),
    GameAction(
        id="train",
        label=tr("Spend XP"),
        hint=tr("5 XP buys one skill level, up to 5."),
        ask=lambda table, answers: _pick("skill", tr("Skill"), _raisable(table.own_sheet, SKILLS), answers),
        run=_train,
    ),
    GameAction(
        id="birthday",
        label=tr("Birthday"),
        hint=tr("One more attribute point, one less point of maximum Luck. A Kid retires at 16."),
        ask=lambda table, answers: _pick(
            "attribute", tr("Attribute"), _raisable(table.own_sheet, ATTRIBUTES), answers
        ),
        run=_birthday,
    ),
    GameAction(
        id="take_condition",
        label=tr("Take a condition"),
        hint=tr("With all four mild conditions marked, the next one is Broken."),
        ask=lambda table, answers: _pick(
            "condition", tr("Condition"), condition_options(table.own_sheet), answers
        ),
        run=_take_condition,
    ),
)
