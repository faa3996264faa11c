"""What follows from a roll: conditions, rewards, a Lead pool, and successes against a Trouble or a Kid."""

from collections.abc import Iterator, Mapping

from core.games.loop.group import contest, lead, trouble
from core.games.loop.roll import lone_contest, rewards
from core.games.loop.roll.pool import purpose
from core.games.loop.roll.roll_steps import LoopRoll, outcome, successes
from core.games.loop.sheet import Kid, take_condition
from core.games.loop.sheet_actions import condition_options
from core.games.loop.state import LoopConsequence, LoopTable
from core.model.documents import shown_name
from core.model.log.rolls import Decision
from core.model.text import DisplayText, join, tr, trn
from core.rules.roll import Consequence
from core.rules.table import SOMEONE_ELSE


def consequences(table: LoopTable, roll: LoopRoll) -> tuple[LoopConsequence, ...]:
    if table.actor is None:
        return ()
    if roll.options.rival:
        return (_against_a_kid(table, roll),)
    if outcome(roll) == "failure":
        return (*_setbacks(table, roll), *_against_the_trouble(table, roll))
    gains = (_lead_pool(table, roll),) if purpose(roll.options) == "inspire" else rewards.rewards(table, roll)
    return (*gains, *_against_the_trouble(table, roll))


def read_decisions(roll: LoopRoll, decisions: Mapping[str, Decision]) -> tuple[DisplayText, ...]:
    bought, asked = (decisions.get(key, Decision()).picks for key in ("effects", "questions"))
    return (*rewards.in_words(roll, bought, asked), *lone_contest.in_words(successes(roll), decisions))


def _setbacks(table: LoopTable, roll: LoopRoll) -> Iterator[LoopConsequence]:
    options = roll.options
    if not options.threat and purpose(options) not in ("inspire", "comfort"):
        return
    for role, character_id in (("condition", table.actor_id), ("helper", options.helper)):
        if (one := table.find(character_id)) and not one.sheet.broken:
            imposed = options.ailment if purpose(options) == "comfort" else ""
            yield _condition_for(role, one.id, shown_name(one.name), one.sheet, imposed)
    if options.helper == SOMEONE_ELSE:
        name = options.helper_name or tr("The helper")
        yield Consequence(
            id="helper", label=tr("{name} takes a condition too, on their own sheet", name=name)
        )


def _condition_for(
    role: str, character_id: str, name: DisplayText, kid: Kid, imposed: str
) -> LoopConsequence:
    """The Kid chooses, unless one that is still free is imposed."""
    choices = tuple(one for one in condition_options(kid) if one.id == imposed) or condition_options(kid)
    return Consequence(
        id=role,
        label=tr("{name} takes a condition", name=name),
        choices=choices,
        default=Decision(choice=str(choices[0].id)),
        apply=lambda table, decision: table.update(
            character_id, lambda now: take_condition(now, decision.choice)
        ),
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


def _against_the_trouble(table: LoopTable, roll: LoopRoll) -> Iterator[LoopConsequence]:
    ongoing = trouble.current(table)
    if ongoing and ongoing.id == roll.pool.trouble and ongoing.awaits(table.actor_id):
        # A roll spent on a Lead pool adds nothing to the total.
        count = 0 if purpose(roll.options) == "inspire" else successes(roll)
        label = trn("{n} success against the Trouble", "{n} successes against the Trouble", count)
        yield Consequence(id="trouble", label=label, apply=lambda now, _: trouble.add_share(now, count))


def _against_a_kid(table: LoopTable, roll: LoopRoll) -> LoopConsequence:
    rival, count = roll.options.rival, successes(roll)
    if table.campaign is None or table.find(rival) is None:
        return lone_contest.settling(table.own_sheet, count)
    after = contest.current(contest.add_roll(table, rival, count))
    assert after is not None
    standing: LoopConsequence = Consequence(
        id="verdict", label=contest.explanation(table, after), required=True
    )
    return Consequence(
        id="contest",
        label=trn(
            "{n} success against {name}",
            "{n} successes against {name}",
            count,
            name=contest.name_of(table, rival),
        ),
        apply=lambda now, _: contest.add_roll(now, rival, count),
        follow_ups=lambda _: (standing,),
    )
