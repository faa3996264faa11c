"""The steps of a roll, what they cost, and what follows from it."""

from fractions import Fraction

from msgspec.structs import replace

from core.games.loop.group import contest, lead
from core.games.loop.roll import odds
from core.games.loop.roll.pool import Options, Pool
from core.games.loop.sheet import KeptDice, Kid
from core.games.loop.state import LoopTable
from core.games.loop.variant import Variant, hit_faces
from core.model.log.rolls import MAX_POOL, Roll
from core.model.text import join, tr, trn
from core.rules.dice import Dice
from core.rules.roll import Step

LoopRoll = Roll[Options, Pool]


def faces(roll: LoopRoll) -> list[int]:
    """The dice as they lie now: a reroll takes the place of each die that is not a success."""
    lying: list[int] = []
    for move in roll.moves:
        thrown = [face for group in move.thrown for face in group.faces]
        if move.step in ("push", "luck"):
            fresh = iter(thrown)
            lying = [face if face >= roll.pool.success_from else next(fresh, face) for face in lying]
        else:
            lying += thrown
    return lying


def times(roll: LoopRoll, step_id: str) -> int:
    return sum(move.step == step_id for move in roll.moves)


def passed(roll: LoopRoll) -> int:
    """The successes that other Kids gave, before the throw and after it."""
    return roll.pool.passed + times(roll, "passed")


def successes(roll: LoopRoll) -> int:
    return roll.pool.hits(faces(roll)) + roll.took("pride") + times(roll, "scar") + passed(roll)


def outcome(roll: LoopRoll) -> str | None:
    if not roll.moves:
        return None
    return "success" if successes(roll) >= roll.options.needed else "failure"


def _d6(roll: LoopRoll, count: int) -> tuple[Dice, ...]:
    # Real dice can be told as a count of sixes only where nothing else succeeds.
    return (Dice("d6", 6, count, tally="sixes" if roll.pool.success_from == 6 else ""),) if count else ()


def steps(variant: Variant, table: LoopTable, roll: LoopRoll) -> tuple[Step, ...]:
    pool, kid = roll.pool, table.sheet
    rivals = contest.to_beat(table, roll.options.rival)
    missing = (roll.options.needed if rivals is None else rivals + 1) - successes(roll)
    if not roll.moves:
        label = trn("Roll {n} die", "Roll {n} dice", pool.dice) if pool.dice else tr("Fail without dice")
        first = odds.chance(pool.success_from, pool.dice, missing)
        return (Step(id="throw", label=label, dice=_d6(roll, pool.dice), chance=first, primary=True),)
    if roll.options.rival and rivals is None:
        # Nothing is won yet, and every success counts.
        missing = 0
    loose = sum(face < pool.success_from for face in faces(roll))
    broken = tr("A Broken {kid} cannot.", kid=variant.kid) if pool.broken else ""
    # On a roll that has already succeeded, a reroll is about one more success to spend.
    reroll = Step(
        id="",
        label="",
        dice=_d6(roll, loose),
        cost=trn("reroll {n} die", "reroll {n} dice", loose),
        chance=odds.chance(pool.success_from, loose, max(1, missing)),
        chance_of=tr("to succeed") if missing > 0 else tr("to add a success"),
        unavailable=broken
        or ("" if loose else tr("Every die shows {hit}.", hit=hit_faces(pool.success_from))),
    )
    if not (pool.dice or broken):
        reroll = replace(reroll, unavailable=tr("There is no die to reroll."))
    used = roll.took("pride") or (kid and kid.pride_used)
    pride = Step(
        id="pride",
        hint=variant.hints["pride"],
        label=variant.pride,
        cost=tr("one more success, with no die"),
        chance=Fraction(missing <= 1),
        chance_of=reroll.chance_of,
        unavailable=broken or (tr("{pride} is already used.", pride=variant.pride) if used else ""),
    )
    # A reroll that was taken stays listed, so that it can be corrected once the variant has dropped it.
    spends = may_spend(variant, roll)
    offered = (
        (_push(variant, table, roll, reroll), variant.pushes or roll.took("push")),
        (_luck(variant, kid, roll, reroll), (variant.luck_base and spends) or roll.took("luck")),
        (pride, spends or roll.took("pride")),
        (replace(pride, id="passed", label=tr("Success received"), unavailable=broken), kid and kid.passed),
    )
    return tuple(step for step, applies in offered if applies)


def may_spend(variant: Variant, roll: LoopRoll) -> bool:
    """Whether more than pushing can improve this roll."""
    return variant.resources_in_contests or not roll.options.rival


def pushes_left(variant: Variant, table: LoopTable, roll: LoopRoll) -> int:
    """As many as the variant still allows in this roll, and as the Kid has conditions to pay for."""
    left, kid = max(0, variant.pushes - times(roll, "push")), table.sheet
    if kid is None:
        return left
    if kid.broken and not roll.pool.broken:
        return 0
    free = len(variant.mild_conditions) - len(variant.mild_marked(kid))
    return min(left, free + (not variant.strict_push))


def _push(variant: Variant, table: LoopTable, roll: LoopRoll, reroll: Step) -> Step:
    kid, reason = table.sheet, reroll.unavailable
    breaks = kid is not None and variant.next_conditions(kid) == ("broken",)
    if times(roll, "push") >= variant.pushes:
        reason = trn("A roll is pushed only once.", "A roll is pushed {n} times at most.", variant.pushes)
    elif kid and kid.broken:
        reason = tr("A Broken {kid} cannot.", kid=variant.kid)
    elif not reason and not pushes_left(variant, table, roll):
        reason = tr("A {kid} with every mild condition cannot push.", kid=variant.kid)
    return replace(
        reroll,
        id="push",
        hint=tr(
            "Try again at a price: every die that is not a {hit} is rerolled.",
            hit=hit_faces(roll.pool.success_from),
        ),
        label=tr("Push"),
        cost=join((tr("become Broken") if breaks else tr("take a condition"), reroll.cost), ", "),
        choices=variant.options(variant.next_conditions(kid)) if kid else (),
        warning=tr("Every mild condition is marked: pushing makes this {kid} Broken.", kid=variant.kid)
        if breaks
        else "",
        unavailable=reason,
    )


def _luck(variant: Variant, kid: Kid | None, roll: LoopRoll, reroll: Step) -> Step:
    reason = reroll.unavailable
    if roll.took("luck"):
        reason = tr("One Luck point per roll.")
    elif kid and not variant.luck_left(kid):
        reason = reason or tr("No Luck left.")
    elif not (variant.luck_on_success or roll.options.rival) and outcome(roll) == "success":
        reason = reason or tr("Luck rerolls only a roll that is failing.")
    point = tr("1 point of {left}", left=variant.luck_left(kid)) if kid else tr("1 point")
    cost = join((point, reroll.cost), ", ")
    return replace(
        reroll, id="luck", hint=variant.hints["luck"], label=tr("Luck"), cost=cost, unavailable=reason
    )


def forgotten(roll: LoopRoll) -> tuple[Step, ...]:
    if roll.pool.broken or len(faces(roll)) >= MAX_POOL:
        return ()
    return (Step(id="extra", label=tr("A forgotten die"), dice=_d6(roll, 1)),)


def _spend_extras(kid: Kid, pool: Pool) -> Kid:
    kept = list(kid.kept_dice)
    for term in pool.terms:
        if term.source == "kept" and KeptDice(term.name, term.amount) in kept:
            kept.remove(KeptDice(term.name, term.amount))
    return replace(kid, kept_dice=tuple(kept), passed=max(0, kid.passed - pool.passed))


def pay(variant: Variant, table: LoopTable, roll: LoopRoll) -> LoopTable:
    move = roll.moves[-1]
    if move.step == "throw" and not roll.pool.broken:
        # A correction pays again, when the pool may be gone.
        table = lead.hand_out(table, min(roll.options.lead_dice, lead.available(table)))
        return table.update(table.actor_id, lambda kid: _spend_extras(kid, roll.pool))
    if move.step == "passed":
        return table.update(table.actor_id, lambda kid: replace(kid, passed=max(0, kid.passed - 1)))
    if move.step == "push":
        return table.update(table.actor_id, lambda kid: variant.take_condition(kid, move.choice))
    if move.step == "luck":
        return table.update(table.actor_id, lambda kid: replace(kid, luck=max(0, variant.luck_left(kid) - 1)))
    if move.step == "pride":
        return table.update(table.actor_id, lambda kid: replace(kid, pride_used=True))
    return table
