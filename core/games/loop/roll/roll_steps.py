"""The steps of a roll, what they cost, and what follows from it."""

from fractions import Fraction

from msgspec.structs import replace

from core.games.loop.group import contest, lead
from core.games.loop.roll import odds
from core.games.loop.roll.pool import Options, Pool
from core.games.loop.sheet import KeptDice, Kid, take_condition
from core.games.loop.sheet_actions import condition_options
from core.games.loop.state import LoopTable
from core.games.loop.terms import HINTS
from core.model.log.rolls import MAX_POOL, Roll
from core.model.text import DisplayText, join, tr, trn
from core.rules.dice import Dice
from core.rules.roll import Step

LoopRoll = Roll[Options, Pool]
REROLLS = ("push", "luck")


def faces(roll: LoopRoll) -> list[int]:
    """The dice as they lie now: a reroll takes the place of each die that is not a 6."""
    lying: list[int] = []
    for move in roll.moves:
        thrown = [face for group in move.thrown for face in group.faces]
        if move.step in REROLLS:
            fresh = iter(thrown)
            lying = [face if face == 6 else next(fresh, face) for face in lying]
        else:
            lying += thrown
    return lying


def successes(roll: LoopRoll) -> int:
    passed = roll.pool.passed + sum(move.step == "passed" for move in roll.moves)
    return faces(roll).count(6) + roll.took("pride") + passed


def spare(roll: LoopRoll) -> int:
    return max(0, successes(roll) - roll.options.needed)


def target(table: LoopTable, roll: LoopRoll) -> int:
    """The successes to reach: those that the GM asks for, or one more than a rival who has rolled."""
    rivals = contest.to_beat(table, roll.options.rival)
    return roll.options.needed if rivals is None else rivals + 1


def outcome(roll: LoopRoll) -> str | None:
    if not roll.moves:
        return None
    return "success" if successes(roll) >= roll.options.needed else "failure"


def _d6(count: int) -> tuple[Dice, ...]:
    return (Dice("d6", 6, count, tally="sixes"),) if count else ()


def steps(table: LoopTable, roll: LoopRoll) -> tuple[Step, ...]:
    if not roll.moves:
        count = roll.pool.dice
        label = trn("Roll {n} die", "Roll {n} dice", count) if count else tr("Fail without dice")
        first = odds.chance(count, target(table, roll) - roll.pool.passed)
        return (Step(id="throw", label=label, dice=_d6(count), chance=first, primary=True),)
    kid = table.sheet
    loose = sum(face != 6 for face in faces(roll))
    missing = target(table, roll) - successes(roll)
    if roll.options.rival and contest.to_beat(table, roll.options.rival) is None:
        # Nothing is won yet, and every success counts.
        missing = 0
    # On a roll that has already succeeded, a reroll is about one more success to spend.
    reroll = Step(
        id="",
        label="",
        dice=_d6(loose),
        chance=odds.chance(loose, max(1, missing)),
        chance_of=tr("to succeed") if missing > 0 else tr("to add a success"),
        unavailable=_why_not_any(roll) or ("" if loose else tr("Every die shows 6.")),
    )
    pride = Step(
        id="pride",
        hint=HINTS["pride"],
        label=tr("Pride"),
        cost=tr("one more success, with no die"),
        chance=Fraction(missing <= 1),
        chance_of=reroll.chance_of,
        unavailable=_why_not_any(roll)
        or (tr("Pride is already used.") if roll.took("pride") or (kid and kid.pride_used) else ""),
    )
    again = trn("reroll {n} die", "reroll {n} dice", loose)
    found = (_push(table, roll, reroll, again), _luck(kid, roll, reroll, again), pride)
    if kid and kid.passed:
        return (
            *found,
            replace(pride, id="passed", label=tr("Success received"), unavailable=_why_not_any(roll)),
        )
    return found


def _why_not_any(roll: LoopRoll) -> DisplayText:
    return tr("A Broken Kid cannot.") if roll.pool.broken else ""


def _push(table: LoopTable, roll: LoopRoll, reroll: Step, again: DisplayText) -> Step:
    kid = table.sheet
    breaks = kid is not None and kid.next_conditions == ("broken",)
    reason = reroll.unavailable
    if roll.took("push"):
        reason = tr("A roll is pushed only once.")
    elif breaks and table.state and table.state.strict_push:
        reason = reason or tr("In this campaign, a Kid with four conditions cannot push.")
    return replace(
        reroll,
        id="push",
        hint=tr("Try again at a price: every die that is not a 6 is rerolled."),
        label=tr("Push"),
        cost=join((tr("become Broken") if breaks else tr("take a condition"), again), ", "),
        choices=condition_options(kid) if kid else (),
        warning=tr("All four mild conditions are marked: pushing makes this Kid Broken.") if breaks else "",
        unavailable=reason,
    )


def _luck(kid: Kid | None, roll: LoopRoll, reroll: Step, again: DisplayText) -> Step:
    reason = reroll.unavailable
    if roll.took("luck"):
        reason = tr("One Luck point per roll.")
    elif kid and not kid.luck_left:
        reason = reason or tr("No Luck left.")
    point = tr("1 point of {left}", left=kid.luck_left) if kid else tr("1 point")
    return replace(
        reroll,
        id="luck",
        hint=HINTS["luck"],
        label=tr("Luck"),
        cost=join((point, again), ", "),
        unavailable=reason,
    )


def forgotten(roll: LoopRoll) -> tuple[Step, ...]:
    if roll.pool.broken or len(faces(roll)) >= MAX_POOL:
        return ()
    return (Step(id="extra", label=tr("A forgotten die"), dice=_d6(1)),)


def _spend_extras(kid: Kid, pool: Pool) -> Kid:
    kept = list(kid.kept_dice)
    for term in pool.terms:
        if term.source == "kept" and KeptDice(term.name, term.amount) in kept:
            kept.remove(KeptDice(term.name, term.amount))
    return replace(kid, kept_dice=tuple(kept), passed=max(0, kid.passed - pool.passed))


def pay(table: LoopTable, roll: LoopRoll) -> LoopTable:
    move = roll.moves[-1]
    if move.step == "throw" and not roll.pool.broken:
        # A correction pays again, when the pool may be gone.
        table = lead.hand_out(table, min(roll.options.lead_dice, lead.available(table)))
        return table.update(table.actor_id, lambda kid: _spend_extras(kid, roll.pool))
    if move.step == "passed":
        return table.update(table.actor_id, lambda kid: replace(kid, passed=max(0, kid.passed - 1)))
    if move.step == "push":
        return table.update(table.actor_id, lambda kid: take_condition(kid, move.choice))
    if move.step == "luck":
        return table.update(table.actor_id, lambda kid: replace(kid, luck=kid.luck_left - 1))
    if move.step == "pride":
        return table.update(table.actor_id, lambda kid: replace(kid, pride_used=True))
    return table
