"""The Lead pool: dice that a leader hands to the Kids who follow the plan."""

from msgspec.structs import replace

from core.games.loop.sheet import MAX_LEAD
from core.games.loop.state import Handed, LeadPool, LoopAction, LoopTable, emptied
from core.model.documents import new_id, shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, Option
from core.model.text import DisplayText, tr, trn
from core.model.values import Json, typed
from core.rules.game import GameAction
from core.rules.record_fields import Questions


def dice_for(successes: int) -> int:
    return min(MAX_LEAD, 2 * successes)


def current(table: LoopTable) -> LeadPool | None:
    """The pool in play, while it has dice."""
    pools = table.state.lead_pools if table.state else ()
    return pools[-1] if pools and pools[-1].left else None


def on_screen(table: LoopTable) -> LeadPool | None:
    """The pool in play, until its scene or an Extended Trouble ends. Its dice can be used after that."""
    pool = current(table)
    return pool if pool and pool.when == table.time else None


def take_off_screen(table: LoopTable) -> LoopTable:
    if table.state is None:
        return table
    pools = tuple(replace(pool, when=()) for pool in table.state.lead_pools)
    return table.with_state(replace(table.state, lead_pools=pools))


def leader_name(table: LoopTable, pool: LeadPool) -> DisplayText:
    leader = table.find(pool.leader)
    return shown_name(leader.name) if leader else pool.leader_name


def available(table: LoopTable) -> int:
    """The dice that the actor can be given. A lone Kid's leader keeps the pool on another sheet."""
    if table.campaign is None:
        return MAX_LEAD
    pool = current(table)
    return pool.left if pool and pool.leader != table.actor_id else 0


def inspire(table: LoopTable, dice: int) -> LoopTable:
    if table.state is None or table.actor is None:
        return table.update(table.actor_id, lambda kid: replace(kid, lead_dice=dice))
    pool = LeadPool(
        id=table.entry_id or new_id(),
        leader=table.actor.id,
        leader_name=table.actor.name,
        when=table.time,
        dice=dice,
    )
    return table.with_state(replace(table.state, lead_pools=(*table.state.lead_pools, pool)))


def hand_out(table: LoopTable, dice: int) -> LoopTable:
    if table.state is None or not dice:
        return table
    pool = current(table)
    if pool is None or dice > pool.left:
        raise Refusal(tr("The Lead pool does not hold that many dice."))
    pool = replace(pool, handed=(*pool.handed, Handed(dice, table.entry_id)))
    return table.with_state(replace(table.state, lead_pools=(*table.state.lead_pools[:-1], pool)))


def explain(before: Json, after: Json) -> DisplayText:
    """Tells what this one change did, never what is left, which secret rolls have a part in."""
    old, new = (typed(rows, tuple[LeadPool, ...]) for rows in (before, after))
    if len(new) > len(old):
        return trn(
            "The gang has a Lead pool of {n} die.", "The gang has a Lead pool of {n} dice.", new[-1].dice
        )
    if new and len(new) == len(old) and (dice := old[-1].left - new[-1].left) > 0:
        return trn("{n} die is taken from the Lead pool.", "{n} dice are taken from the Lead pool.", dice)
    return ""


def _ask_dice(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    pool = current(table)
    options = (Option(dice, str(dice)) for dice in range(1, (pool.left if pool else 0) + 1))
    return (Questions(answers, dice=1).choice("dice", tr("Dice"), options, chips=True),)


ACTIONS: tuple[LoopAction, ...] = (
    GameAction(
        id="lead_hand_out",
        label=tr("Hand out Lead dice"),
        hint=tr("For a roll made away from this screen. A roll made here takes its dice by itself."),
        place="panel",
        is_play=True,
        ask=_ask_dice,
        run=lambda table, answers: hand_out(table, answers.one_of("dice", range(1, MAX_LEAD + 1))),
    ),
    GameAction(
        id="lead_clear",
        label=tr("Put the Lead pool away"),
        place="panel",
        resets=True,
        run=lambda table, _: emptied(table, "lead_pools"),
    ),
)
