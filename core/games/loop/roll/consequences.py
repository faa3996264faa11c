"""What follows from a roll: conditions, rewards, a Lead pool, and successes against a Trouble or a Kid."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from core.games.loop.group import contest, lead, trouble
from core.games.loop.roll import lone_contest, rewards
from core.games.loop.roll.pool import purpose
from core.games.loop.roll.roll_steps import LoopRoll, outcome, successes, times
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopConsequence, LoopTable
from core.games.loop.variant import Variant
from core.model.documents import Character, shown_name
from core.model.log.rolls import Decision
from core.model.text import DisplayText, agreed, join, tr, trn
from core.rules.roll import Consequence
from core.rules.table import SOMEONE_ELSE


def consequences(variant: Variant, table: LoopTable, roll: LoopRoll) -> tuple[LoopConsequence, ...]:
    if table.actor is None:
        return ()
    return (*_pushes_shared(variant, table, roll), *_of_outcome(variant, table, roll))


def _pushes_shared(variant: Variant, table: LoopTable, roll: LoopRoll) -> Iterator[LoopConsequence]:
    for number in range(times(roll, "push") if variant.helper_pays else 0):
        yield from _for_helper(variant, table, roll, f"helper_push:{number}")


def _of_outcome(variant: Variant, table: LoopTable, roll: LoopRoll) -> tuple[LoopConsequence, ...]:
    if roll.options.rival:
        return (_against_a_kid(variant, table, roll),)
    if outcome(roll) == "failure":
        return (*_setbacks(variant, table, roll), *_against_the_trouble(variant, table, roll))
    gains = (
        (_lead_pool(table, roll),)
        if purpose(roll.options) == "inspire"
        else rewards.rewards(variant, table, roll)
    )
    return (*gains, *_against_the_trouble(variant, table, roll))


def read_decisions(roll: LoopRoll, decisions: Mapping[str, Decision]) -> tuple[DisplayText, ...]:
    bought, asked = (decisions.get(key, Decision()).picks for key in ("effects", "questions"))
    return (*rewards.in_words(roll, bought, asked), *lone_contest.in_words(successes(roll), decisions))


def _setbacks(variant: Variant, table: LoopTable, roll: LoopRoll) -> Iterator[LoopConsequence]:
    options = roll.options
    deadly = options.deadly and variant.deadly
    if not (options.threat or deadly) and purpose(options) not in ("inspire", "comfort"):
        return
    imposed = options.ailment if purpose(options) == "comfort" else ""
    if table.actor and not table.actor.sheet.broken:
        yield _condition_for(variant, "condition", table.actor, "broken" if deadly else imposed)
    yield from _for_helper(variant, table, roll, "helper", imposed)


def _for_helper(
    variant: Variant, table: LoopTable, roll: LoopRoll, role: str, imposed: str = ""
) -> Iterator[LoopConsequence]:
    if (helper := table.find(roll.options.helper)) and not helper.sheet.broken:
        yield _condition_for(variant, role, helper, imposed)
    if roll.options.helper == SOMEONE_ELSE:
        name = roll.options.helper_name or tr("The helper")
        yield Consequence(id=role, label=tr("{name} takes a condition too, on their own sheet", name=name))


def _condition_for(variant: Variant, role: str, kid: Character[Kid], imposed: str) -> LoopConsequence:
    """The Kid chooses, unless Broken is imposed, or one that is still free."""

    def take(now: Kid, choice: str) -> Kid:
        return variant.break_down(now) if imposed == "broken" else variant.take_condition(now, choice)

    free = variant.next_conditions(kid.sheet)
    choices = (imposed,) if imposed in (*free, "broken") else free
    return Consequence(
        id=role,
        label=tr("{name} takes a condition", name=shown_name(kid.name)),
        choices=tuple(
            replace(one, label=agreed(one.label, kid.agreement)) for one in variant.options(choices)
        ),
        default=Decision(choice=choices[0]),
        apply=lambda table, decision: table.update(kid.id, lambda now: take(now, decision.choice)),
    )


def _lead_pool(table: LoopTable, roll: LoopRoll) -> LoopConsequence:
    dice = lead.dice_for(successes(roll))
    replaces = lead.current(table) is not None or table.own_sheet.lead_dice > 0
    label = trn("A Lead pool of {n} die", "A Lead pool of {n} dice", dice)
    return Consequence(
        id="lead_pool",
        label=join((label, tr("in place of the current one") if replaces else ""), ", "),
        apply=lambda now, _: lead.inspire(now, dice),
    )


def _against_the_trouble(variant: Variant, table: LoopTable, roll: LoopRoll) -> Iterator[LoopConsequence]:
    ongoing = trouble.current(table)
    if ongoing and ongoing.id == roll.pool.trouble and ongoing.awaits(table.actor_id):
        # A roll spent on a Lead pool adds nothing to the total.
        count = 0 if purpose(roll.options) == "inspire" else successes(roll)
        label = trn("{n} success against the Trouble", "{n} successes against the Trouble", count)
        yield Consequence(
            id="trouble", label=label, apply=lambda now, _: trouble.add_share(variant, now, count)
        )


def _against_a_kid(variant: Variant, table: LoopTable, roll: LoopRoll) -> LoopConsequence:
    rival, count = roll.options.rival, successes(roll)
    if table.campaign is None or table.find(rival) is None:
        return lone_contest.settling(variant, table.own_sheet, count)
    after = contest.current(contest.add_roll(table, rival, count))
    assert after is not None
    name = contest.name_of(variant, table, rival)
    return Consequence(
        id="contest",
        label=trn("{n} success against {name}", "{n} successes against {name}", count, name=name),
        apply=lambda now, _: contest.add_roll(now, rival, count),
        follow_ups=lambda _: lone_contest.verdict_line(contest.explanation(variant, table, after)),
    )
